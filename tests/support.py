"""A small catalogue, and ways to run the service."""

import csv
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import httpx
import uvicorn

from movie_agent import create_app
from movie_agent.films.catalogue.sources import STARTER
from movie_agent.stack.children import free_port

JAWS, ALIEN, FARGO, HEAT = "starter:jaws-1975", "starter:alien-1979", "starter:fargo-1996", "starter:heat-1995"
CLASSIC_KONG = "starter:king-kong-1933"


def article(title, year, cast, text, genres=()):
    return {
        "title": title,
        "year": year,
        "cast": cast,
        "genres": list(genres),
        "href": title.replace(" ", "_"),
        "extract": text,
    }


ARTICLES = [
    article(
        "Jaws",
        1975,
        ["Roy Scheider", "Lorraine Gary", "Voices of", "and"],
        "Jaws is a 1975 film in which a police chief hunts a shark off a beach town.",
    ),
    article(
        "Alien",
        1979,
        ["Sigourney Weaver"],
        "Alien is a 1979 film in which a creature stalks the crew of a cargo spaceship.",
    ),
    article("Heat", 1996, ["Somebody Else"], "Heat is a 1996 film about a boiler."),
    article("Fargo", 1996, ["Frances McDormand"], "Fargo is a city in North Dakota."),
    article(
        "Lantern Bay",
        2022,
        ["Roy Scheider", "writer)"],
        "Lantern Bay is a 2022 horror film directed by Ada Quill. A shark circles a lighthouse.",
        ["Horror"],
    ),
    article("Lantern Bay 2", 2023, [], "Lantern Bay 2 is an upcoming 2023 film."),
]


def write_catalogue(folder):
    """The starter films with made-up ratings, by raters who each like one genre, and a few made-up articles."""
    folder.mkdir(exist_ok=True)
    films = list(csv.DictReader((STARTER / "movies.csv").read_text("utf-8").splitlines()))
    films.append({"movieId": "x", "released": "2001-05-04", "title": "=<img src=x onerror=alert(1)>", "genres": "IMAX"})
    with (folder / "movies.csv").open("w", encoding="utf-8") as file:
        writer = csv.DictWriter(file, [*films[0], "imdbRating"])
        writer.writeheader()
        writer.writerows(film | {"imdbRating": 6 + len(film["title"]) % 30 / 10} for film in films)
    tastes = ["Horror", "Comedy", "Crime", "Sci-Fi", "Drama", "Adventure", "Thriller", "Animation"] * 12
    ratings = [
        f"{user},{film['movieId']},5,{user}"
        for user, genre in enumerate(tastes)
        for film in films
        if genre in film["genres"]
    ]
    (folder / "ratings.csv").write_text("\n".join(["userId,movieId,rating,timestamp", *ratings]))
    (folder / "movies-1970s.json").write_text(json.dumps(ARTICLES))
    return folder


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if result := condition():
                return result
        time.sleep(0.1)
    raise TimeoutError


@contextmanager
def serving(settings, wrap=lambda app: app, prefix=""):
    """The service in a thread, on a real socket. Yields a client, once it is ready."""
    server = uvicorn.Server(uvicorn.Config(wrap(create_app(settings)), log_config=None, timeout_graceful_shutdown=1))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}{prefix}"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with httpx.Client(base_url=url, timeout=60) as http:
                wait_for(lambda: http.get("/ready").is_success)
                yield http
        finally:
            server.should_exit = True
            thread.join()


def environment(settings, **more):
    values = {
        "NEO4J_URI": settings.neo4j_uri,
        "NEO4J_PASSWORD": settings.neo4j_password.get_secret_value(),
        "OLLAMA_BASE_URL": settings.ollama_base_url,
        "OLLAMA_MODEL": settings.ollama_model,
        "MOVIE_AGENT_HOME": settings.movie_agent_home,
    }
    return os.environ | {name: str(value or "") for name, value in (values | more).items()}


PROGRAM = [shutil.which("movie-agent", path=os.path.dirname(sys.executable))]  # noqa: PTH120


def command(settings, *args, stdin=None, **env):
    return subprocess.run(
        [*PROGRAM, *map(str, args)],
        env=environment(settings, **env),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=120,
    )


@contextmanager
def process(settings, *args, stderr=None, **env):
    """The service as a real process. Yields it and a client at once."""
    port = free_port()
    started = subprocess.Popen(
        [*PROGRAM, *map(str, args), "--port", str(port)], env=environment(settings, **env), stderr=stderr
    )
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=600) as http:
            yield started, http
    finally:
        started.terminate()
        started.wait(60)


def events(response):
    frames = [dict(line.split(": ", 1) for line in frame.splitlines()) for frame in response.text.strip().split("\n\n")]
    return [(frame.get("event"), json.loads(frame["data"])) for frame in frames if "data" in frame]

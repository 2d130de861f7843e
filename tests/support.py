"""A small catalogue, and ways to run the service."""

import csv
import gzip
import io
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from unittest.mock import AsyncMock, patch

import httpx
import pytest
import uvicorn

from movie_agent import cli, create_app
from movie_agent.api.server import listen
from movie_agent.data.catalogue.sources import STARTER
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
        "thumbnail": f"http://127.0.0.1:9/{title.replace(' ', '_')}.jpg",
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

BASICS = "tconst titleType primaryTitle originalTitle isAdult startYear endYear runtimeMinutes genres"
ENGLISH, USA = ["English"], ["United States"]
FACTS = {
    "Jaws": (124, "PG", ENGLISH, USA, None),
    "Alien": (117, "R", ENGLISH, ["United Kingdom", "United States"], "Alien"),
    "Aliens": (137, "R", ENGLISH, USA, "Alien"),
    "Fargo": (98, "R", ENGLISH, USA, None),
    "Heat": (170, "R", ["English", "Spanish"], USA, None),
    "Toy Story": (81, "G", ENGLISH, USA, "Toy Story"),
    "Titanic": (194, "PG-13", ENGLISH, USA, None),
    "Amélie": (122, "R", ["French"], ["France"], None),
    "Spirited Away": (125, "PG", ["Japanese"], ["Japan"], None),
    "Oldboy": (120, None, ["Korean"], ["South Korea"], None),
}
OSCARS = [
    ("Jaws", "Title", "BEST PICTURE", "Richard D. Zanuck|David Brown", False),
    ("Jaws", "Music", "MUSIC (Original Score)", "John Williams", True),
    ("Fargo", "Title", "BEST PICTURE", "Ethan Coen", False),
    ("Fargo", "Acting", "ACTRESS IN A LEADING ROLE", "Frances McDormand", True),
    ("Fargo", "Acting", "ACTOR IN A SUPPORTING ROLE", "William H. Macy", False),
    ("Fargo", "Writing", "WRITING (Original Screenplay)", "Ethan Coen|Joel Coen", True),
    ("Titanic", "Title", "BEST PICTURE", "James Cameron|Jon Landau", True),
    ("Titanic", "Directing", "DIRECTING", "James Cameron", True),
    ("Spirited Away", "Title", "ANIMATED FEATURE FILM", "Hayao Miyazaki", True),
]
CREDITS = {
    "Jaws": {
        "cast": {
            "Roy Scheider": "Brody",
            "Lorraine Gary": "Ellen Brody",
            "Robert Shaw": "Quint",
            "Richard Dreyfuss": "Hooper",
        },
        "writers": ["Peter Benchley", "Carl Gottlieb"],
        "composers": ["John Williams"],
        "akas": ["Lo squalo"],
    },
    "Alien": {"cast": {"Sigourney Weaver": "Ripley"}, "writers": ["Dan O'Bannon"], "composers": ["Jerry Goldsmith"]},
    "Aliens": {
        "cast": {
            "Sigourney Weaver": "Ripley",
            "Michael Biehn": "Hicks",
            "Bill Paxton": "Hudson",
            "Carrie Henn": "Newt",
            "Paul Reiser": "Burke",
            "Lance Henriksen": "Bishop",
        },
        "writers": ["James Cameron"],
        "composers": ["James Horner"],
    },
    "Fargo": {"cast": {"Frances McDormand": "Marge Gunderson"}, "composers": ["Carter Burwell"]},
    "Oldboy": {"year": 2002, "original": "Oldeuboi"},  # A year earlier than the starter has it.
    "Amélie": {"original": "Le fabuleux destin d'Amélie Poulain"},
}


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
    write_facts(folder, {film["title"]: film for film in reversed(films)})
    return folder


def write_facts(folder, films):
    """What the other sources add to a few of those films. The IMDb ids are made up."""
    ids = {title: f"tt{9000001 + number}" for number, title in enumerate(FACTS)}
    links = [f"{films[title]['movieId']},{id}" for title, id in ids.items()]
    (folder / "links.csv").write_text("\n".join(["movieId,imdbId", *links]))
    names = ("minutes", "certificate", "languages", "countries", "series")
    facts = [{"imdb_id": ids[title]} | dict(zip(names, values, strict=True)) for title, values in FACTS.items()]
    (folder / "wikidata.jsonl").write_text("\n".join(map(json.dumps, facts)))
    oscars = [
        (films[title]["released"], kind, category, title, ids[title], nominees, won or "")
        for title, kind, category, nominees, won in OSCARS
    ]
    write_tsv(folder / "oscars.csv", "Year Class CanonicalCategory Film FilmId Nominees Winner", oscars)
    titles = [
        {"id": ids[title], "title": title, "year": films[title]["released"], "rating": 6 + len(title) % 30 / 10}
        | {"directors": films[title]["director"].split("|"), "minutes": FACTS[title][0]}
        | credits
        for title, credits in CREDITS.items()
    ]
    write_imdb(folder, titles)


def write_tsv(path, header, rows):
    lines = [header.split(), *([r"\N" if cell is None else str(cell) for cell in row] for row in rows)]
    content = "".join("\t".join(line) + "\n" for line in lines).encode()
    path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)


def write_imdb(folder, titles):
    """IMDb's files. A title has an id, a title and a year, and may have more. "Name#1950" is one born in 1950."""
    folder.mkdir(exist_ok=True)
    people = {}

    def person(name):
        return people.setdefault(name, f"nm{len(people) + 1:07}")

    def crew(title, job):
        return ",".join(map(person, title.get(job, []))) or None

    basics, ratings, crews, principals, akas = [], [], [], [], []
    for title in titles:
        id, names = title["id"], (title["title"], title.get("original", title["title"]))
        basics.append(
            (id, title.get("type", "movie"), *names, 0, title["year"], None, title.get("minutes"), title.get("genres"))
        )
        ratings.append((id, title.get("rating", 7), title.get("votes", 50_000)))
        crews.append((id, crew(title, "directors"), crew(title, "writers")))
        parts = [(person(name), "actor", None, json.dumps([part])) for name, part in title.get("cast", {}).items()]
        parts += [(person(name), "composer", None, None) for name in title.get("composers", [])]
        principals += [(id, order, *part) for order, part in enumerate(parts, 1)]
        akas += [(id, 1, aka, "IT", None, "imdbDisplay", None, 0) for aka in title.get("akas", [])]
    names = [(id, name.partition("#")[0], name.partition("#")[2] or None) for name, id in people.items()]
    for name, header, rows in [
        ("title.basics", BASICS, basics),
        ("title.ratings", "tconst averageRating numVotes", ratings),
        ("title.crew", "tconst directors writers", crews),
        ("title.principals", "tconst ordering nconst category job characters", principals),
        ("title.akas", "titleId ordering title region language types attributes isOriginalTitle", akas),
        ("name.basics", "nconst primaryName birthYear", names),
    ]:
        write_tsv(folder / f"{name}.tsv.gz", header, rows)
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
def serving(settings, wrap=lambda app: app, prefix="", warm_up=False):
    """The service in a thread, on a real socket. Yields a client, once it is ready."""
    app = create_app(settings)
    if not warm_up:  # It has Neo4j plan every query, which takes seconds, and a test uses few of them.
        app.state.agent.database.warm = AsyncMock()
    server = uvicorn.Server(uvicorn.Config(wrap(app), log_config=None, timeout_graceful_shutdown=1))
    with listen(settings.model_copy(update={"movie_agent_host": "127.0.0.1"}), 0) as listener:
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


def program_without_warm_up(*changes):
    """For a process that is soon killed. Its warm-up would keep both it and Neo4j busy for all of its life."""
    imports = "from unittest.mock import AsyncMock; from movie_agent import cli; from movie_agent.core import readiness"
    return [sys.executable, "-c", "; ".join([imports, "readiness.Database.warm = AsyncMock()", *changes, "cli.main()"])]


def command(settings, *args, stdin="", **env):
    """Runs it in this process, which spares three seconds of imports. It has a thread, for its own event loop."""
    with (
        patch.dict(os.environ, environment(settings, **env)),
        patch.object(sys, "stdin", io.StringIO(stdin)),
        redirect_stdout(io.StringIO()) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
        ThreadPoolExecutor() as pool,
        pytest.raises(SystemExit) as ended,
    ):
        pool.submit(cli.run, list(map(str, args))).result()
    return subprocess.CompletedProcess(args, ended.value.code, stdout.getvalue(), stderr.getvalue())


def installed_command(settings, *args, stdin=None, **env):
    """The same as a real process."""
    return subprocess.run(
        [*PROGRAM, *map(str, args)],
        env=environment(settings, **env),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=120,
    )


@contextmanager
def process(settings, *args, stderr=None, program=None, **env):
    """The service as a real process. Yields it and a client at once."""
    program = program or program_without_warm_up()
    port = free_port()
    started = subprocess.Popen(
        [*program, *map(str, args), "--port", str(port)], env=environment(settings, **env), stderr=stderr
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


def cmu_film(title, year, imdb_id=None, minutes=100, languages=(), countries=("United States of America",), kinds=()):
    names = [json.dumps(dict(enumerate(each))) for each in (languages, countries, kinds)]
    return imdb_id, ["/m/0", title, str(year), "", f"{minutes}.0", *names]


def write_cmu(folder, *films):
    folder.mkdir(exist_ok=True)
    lines = ["\t".join([str(number), *cells]) for number, (_, cells) in enumerate(films)]
    (folder / "movie.metadata.tsv.gz").write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    ids = [f"{number}.0,{imdb_id}" for number, (imdb_id, _) in enumerate(films) if imdb_id]
    (folder / "wp2imdb.csv").write_text("\n".join(["wikipedia,imdb", *ids]))
    return folder

"""What the benchmarks share: a database, a service, users and clocks."""

import asyncio
import gc
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import httpx

from movie_agent import Agent
from movie_agent.data.catalogue.load import load
from movie_agent.data.vectors.fill import fill_vectors
from movie_agent.evaluation.report import p95
from movie_agent.settings import Settings
from movie_agent.stack import services
from movie_agent.stack.children import free_port
from movie_agent.terminal import step
from movie_cypher import Query, Row
from movie_tools import Film
from movie_tools.shelving import Entry

T = TypeVar("T")
OFFLINE: Row = {
    "movie_agent_no_model": True,
    "movie_agent_wikidata": False,
    "movie_agent_outside_posters": False,
    "movie_agent_library_minutes": 0,
    "movie_agent_query_seconds": 120,  # On a busy machine, planning a query for the first time can outlast the usual.
}
FILMS = Query(Path("films"), "MATCH (m:Movie) RETURN m.id AS id, m.shownTitle AS title ORDER BY id", {}, writes=False)
MARKS: list[Row] = [
    {"rating": 2},
    {"rating": 4},
    {"rating": 5},
    {"seen": True},
    {"lists": ["watchlist"]},
    {"unwanted": True},
]
LONGEST_START = 300


@contextmanager
def scratch(*data: Path) -> Iterator[Settings]:
    """A new, private Neo4j with this data loaded. Prints how long the load took."""
    with tempfile.TemporaryDirectory() as home:
        private = Settings(neo4j_uri=None, movie_agent_home=Path(home), movie_agent_data=list(data), **OFFLINE)
        with services(private, model=False) as settings:
            asyncio.run(once("load", load(settings)))
            yield settings


def database(*data: Path) -> AbstractContextManager[Settings]:
    """With no data, the one that the settings name. It is for scripts that write only as `guests`."""
    return scratch(*data) if data else services(Settings(**OFFLINE), model=False)


async def with_vectors(agent: Agent) -> None:
    """Does at once what a running service does behind its answers."""
    with step("Reading the films") as report:
        await fill_vectors(agent.settings, agent.graph, report)
    await agent.database.catalogue(fresh=True)


def environment(settings: Settings) -> dict[str, str]:
    """For a `movie-agent` command on the same database."""
    values = settings.model_dump(
        include={*OFFLINE, "neo4j_uri", "neo4j_username", "neo4j_database", "movie_agent_home"}
    )
    values["neo4j_password"] = settings.neo4j_password.get_secret_value()
    return os.environ | {name.upper(): str(value) for name, value in values.items() if value is not None}


@contextmanager
def service(settings: Settings, port: int | None) -> Iterator[tuple[str, int]]:
    """Runs `movie-agent serve` until it is ready, and yields its address and its process's id."""
    port, deadline = port or free_port(), time.monotonic() + LONGEST_START
    url, command = f"http://127.0.0.1:{port}", ["-m", "movie_agent", "serve", "--host=127.0.0.1", f"--port={port}"]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen([sys.executable, *command], env=environment(settings), stdout=log, stderr=log) as api,
    ):
        try:
            while not _is_ready(url):
                if api.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    sys.exit(f"The service did not get ready:\n{log.read()}")
                time.sleep(0.5)
            yield url, api.pid
        finally:
            api.terminate()


def _is_ready(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/ready").is_success
    return False


@asynccontextmanager
async def guests(agent: Agent, number: int) -> AsyncIterator[list[str]]:
    """New users, who are deleted afterwards."""
    users = [f"bench-{uuid.uuid4().hex[:12]}" for _ in range(number)]
    try:
        yield users
    finally:
        for user in users:
            await agent.threads.forget_user(user)


async def made_up_shelf(agent: Agent, size: int) -> list[Entry]:
    """Of at most four fifths of the catalogue, so that there is something left to recommend. The rest it lacks."""
    chance, catalogue = random.Random(0), [Film(**row) for row in await agent.graph.run(FILMS)]
    films = chance.sample(catalogue, min(size, len(catalogue) * 4 // 5))
    print(f"{size:,} entries, {len(films):,} of them among the catalogue's {len(catalogue):,} films", flush=True)
    films += [Film(id=f"gone:film-{number}", title=f"Film {number}") for number in range(size - len(films))]
    return [Entry(movie=film, timestamp=chance.uniform(1e9, 1.7e9), **chance.choice(MARKS)) for film in films]


@contextmanager
def clock(times: list[float]) -> Iterator[None]:
    """Appends the milliseconds that its block takes."""
    started = time.perf_counter()
    yield
    times.append((time.perf_counter() - started) * 1000)


def show(name: str, times: list[float], note: str = "") -> None:
    figures = f"median {statistics.median(times):6.0f}   p95 {p95(times):6.0f} ms   of {len(times):<4}"
    print(f"{name:<48} {figures} {note}".rstrip(), flush=True)


async def once(name: str, work: Awaitable[T]) -> T:
    started = time.perf_counter()
    result = await work
    print(f"{name:<48} {time.perf_counter() - started:6.1f} s", flush=True)
    return result


async def timed(name: str, calls: Iterable[Callable[[], Awaitable[object]]], rounds: int = 4) -> None:
    """Prints the median and p95 of the last round, the others being the warm-up."""
    calls, times = list(calls), list[float]()
    gc.freeze()  # As the server does.
    for call in calls * rounds:
        with clock(times):
            await call()
    show(name, times[-len(calls) :])

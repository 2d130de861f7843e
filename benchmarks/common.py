"""What the benchmarks share. Each runs on a database of its own, in a temporary folder."""

import asyncio
import gc
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from movie_agent import Agent
from movie_agent.data.catalogue.load import load
from movie_agent.data.vectors.fill import fill_vectors
from movie_agent.evaluation.report import p95
from movie_agent.settings import Settings
from movie_agent.stack import services
from movie_agent.terminal import step


@contextmanager
def scratch(*data: Path, model: bool = False) -> Iterator[Settings]:
    """A new, private Neo4j with this data loaded. Prints how long the load took."""
    with tempfile.TemporaryDirectory() as home:
        # On a busy machine, planning a query for the first time can outlast the usual deadline.
        private = Settings(
            neo4j_uri=None, movie_agent_home=Path(home), movie_agent_data=list(data), movie_agent_query_seconds=120
        )
        with services(private, model=model) as settings:
            started = time.perf_counter()
            asyncio.run(load(settings))
            print(f"load: {time.perf_counter() - started:.1f} s", flush=True)
            yield settings


async def with_vectors(agent: Agent) -> None:
    """Does at once what a running service does behind its answers."""
    with step("Reading the films") as report:
        await fill_vectors(agent.settings, agent.graph, report)
    await agent.database.catalogue(fresh=True)


async def timed(name: str, calls: Iterable[Callable[[], Awaitable[object]]], rounds: int = 4) -> float:
    """Prints the median and p95 of the last round, the others being the warm-up. Returns the median, in ms."""
    calls, times = list(calls), []
    gc.freeze()  # As the server does.
    for call in calls * rounds:
        started = time.perf_counter()
        await call()
        times.append((time.perf_counter() - started) * 1000)
    times = times[-len(calls) :]
    print(f"{name:<42} median {statistics.median(times):6.1f} ms   p95 {p95(times):6.1f} ms", flush=True)
    return statistics.median(times)

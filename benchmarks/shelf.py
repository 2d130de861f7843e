"""Whole turns, and the shelf's routes, for a user with 20,000 entries.

python benchmarks/shelf.py DATA... [--entries 20000]
"""

import argparse
import asyncio
import gc
import random
import time
from collections import defaultdict
from collections.abc import Awaitable
from functools import partial
from pathlib import Path
from typing import TypeVar

from common import scratch, timed, with_vectors
from movie_agent import Agent, Question, Settings
from movie_agent.data.shelf.browse import Browsing, browse
from movie_agent.data.shelf.export import export_shelf, import_shelf
from movie_agent.evaluation.report import p95
from movie_cypher import Query
from movie_tools import Film
from movie_tools.shelving import Entry, add_entries, undo

T = TypeVar("T")
USER, WARM_UP_ROUNDS = "bench", 3
CONVERSATION = [
    "recommend me something",
    "recommend a comedy from the 90s",
    "films like Alien",
    "which Steven Spielberg films haven't I seen?",
    "recommend something from my watchlist",
    "what is on my watchlist?",
    "show my ratings",
    "have I seen Fargo?",
    "I give Jaws 4 stars",
    "undo",
    "add Fargo to my watchlist",
    "undo",
    "who directed Jaws?",
]
FILMS = Query(Path("films"), "MATCH (m:Movie) RETURN m.id AS id, m.shownTitle AS title ORDER BY id", {}, writes=False)


async def made_up_shelf(agent: Agent, size: int) -> list[Entry]:
    """Of at most four fifths of the catalogue, so that there is something left to recommend. The rest it lacks."""
    chance, catalogue = random.Random(0), [Film(**row) for row in await agent.graph.run(FILMS)]
    films = chance.sample(catalogue, min(size, len(catalogue) * 4 // 5))
    print(f"{size:,} entries, {len(films):,} of them films of the catalogue")
    films += [Film(id=f"gone:film-{number}", title=f"Film {number}") for number in range(size - len(films))]
    kinds = [{"rating": 2}, {"rating": 4}, {"rating": 5}, {"seen": True}, {"lists": ["watchlist"]}, {"unwanted": True}]
    return [Entry(movie=film, timestamp=chance.uniform(1e9, 1.7e9), **chance.choice(kinds)) for film in films]


async def once(name: str, work: Awaitable[T]) -> T:
    started = time.perf_counter()
    result = await work
    print(f"{name:<42} {time.perf_counter() - started:6.1f} s", flush=True)
    return result


async def converse(agent: Agent, rounds: int) -> None:
    """Prints the tools that each message ran, so that a misreading cannot pass for speed."""
    times, steps = defaultdict(list), {}
    for number in range(WARM_UP_ROUNDS + rounds):
        if number == WARM_UP_ROUNDS:
            gc.freeze()  # As the server does.
        thread = None
        for message in CONVERSATION:
            started = time.perf_counter()
            reply = await agent.ask(Question(message=message, user_id=USER, thread_id=thread, strategy="guided"))
            thread, steps[message] = reply.thread_id, f"{[step.tool for step in reply.steps]} {reply.status}"
            if number >= WARM_UP_ROUNDS:
                times[message].append((time.perf_counter() - started) * 1000)
    for message, each in times.items():
        print(f"  {message:<46} p95 {p95(each):6.1f} ms   {steps[message]}")
    turns = [milliseconds for each in times.values() for milliseconds in each]
    print(f"{len(turns)} turns: p95 {p95(turns):.1f} ms")


async def measure(settings: Settings, size: int, rounds: int) -> None:
    async with Agent(settings.model_copy(update={"movie_agent_no_model": True})) as agent:
        await with_vectors(agent)
        context = await agent.context(USER, writes=True)
        await once("store the shelf", add_entries(context, await made_up_shelf(agent, size), "the shelf"))
        await converse(agent, rounds)
        pages = [Browsing(), Browsing(sort="title", page=100), Browsing(search="night"), Browsing(genre="Comedy")]
        await timed("a page of GET /shelf", [partial(browse, context, wanted) for wanted in pages])
        exported = await once("export", export_shelf(context))
        other = await agent.context(f"{USER}-2", writes=True)
        await once(
            f"import that ({len(exported) / 2**20:.1f} MB)", import_shelf(other, exported.encode(), "shelf.json")
        )
        await once("undo the import", undo(other))
        await once("delete the user", agent.threads.forget_user(USER))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--entries", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=20)
    flags = parser.parse_args()
    with scratch(*flags.data) as settings:
        asyncio.run(measure(settings, flags.entries, flags.rounds))

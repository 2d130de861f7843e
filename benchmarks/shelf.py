"""Whole turns, and the shelf's routes, for a user with 20,000 entries.

    python benchmarks/shelf.py [DATA...] [--entries 20000] [--rounds 20]

With no DATA, it uses the database that the settings name, as users of its own whom it deletes.
"""

import argparse
import asyncio
import gc
from collections import defaultdict
from functools import partial
from pathlib import Path

from common import clock, database, guests, made_up_shelf, once, show, timed, with_vectors
from movie_agent import Agent, Question, Settings
from movie_agent.data.shelf.browse import Browsing, browse
from movie_agent.data.shelf.export import export_shelf, import_shelf
from movie_tools.shelving import add_entries, undo

WARM_UP_ROUNDS = 2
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


async def converse(agent: Agent, user: str, rounds: int) -> None:
    """Prints the tools that each message ran, so that a misreading cannot pass for speed."""
    times, steps = defaultdict[str, list[float]](list), {}
    for number in range(WARM_UP_ROUNDS + rounds):
        if number == WARM_UP_ROUNDS:
            times.clear()
            gc.freeze()  # As the server does.
        thread = None
        for message in CONVERSATION:
            with clock(times[message]):
                reply = await agent.ask(Question(message=message, user_id=user, thread_id=thread, strategy="guided"))
            thread, steps[message] = reply.thread_id, f"{[step.tool for step in reply.steps]} {reply.status}"
    for message, each in times.items():
        show(f"  {message}", each, steps[message])
    show("all turns", [milliseconds for each in times.values() for milliseconds in each])


async def measure(settings: Settings, size: int, rounds: int) -> None:
    async with Agent(settings) as agent, guests(agent, 2) as (user, other_user):
        await with_vectors(agent)
        context = await agent.context(user, writes=True)
        await once("store the shelf", add_entries(context, await made_up_shelf(agent, size), "the shelf"))
        await converse(agent, user, rounds)
        pages = [Browsing(), Browsing(sort="title", page=100), Browsing(search="night"), Browsing(genre="Comedy")]
        await timed("a page of GET /shelf", [partial(browse, context, wanted) for wanted in pages * 5], rounds=2)
        exported = (await once("export", export_shelf(context))).encode()
        other = await agent.context(other_user, writes=True)
        await once(f"import that ({len(exported) / 2**20:.1f} MB)", import_shelf(other, exported, "shelf.json"))
        await once("undo the import", undo(other))
        await once("delete the user", agent.threads.forget_user(user))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="*")
    parser.add_argument("--entries", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=20)
    flags = parser.parse_args()
    with database(*flags.data) as settings:
        asyncio.run(measure(settings, flags.entries, flags.rounds))

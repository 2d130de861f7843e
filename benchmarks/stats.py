"""The diary and statistics of a user with 20,000 entries, all of them seen.

    python benchmarks/stats.py [DATA...] [--entries 20000]

With no DATA, it uses the database that the settings name, as users of its own whom it deletes.
"""

import argparse
import asyncio
import random
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from common import database, guests, made_up_shelf, once, timed
from movie_agent import Agent, Settings
from movie_cypher import Row
from movie_tools.parsing.days import Period
from movie_tools.shelving import Entry, Viewing, add_entries
from movie_tools.statistics.review import review

ROUNDS = 5
QUESTIONS: list[tuple[str, Row]] = [
    ("Stats", {}),
    ("Stats", {"by": "director", "measure": "best"}),
    ("Stats", {"by": "actor"}),
    ("Stats", {"by": "genre", "when": "2024"}),
    ("Stats", {"measure": "unlike_crowd"}),
    ("Stats", {"of": ["Horror", "1980s"]}),
    ("Diary", {}),
    ("Diary", {"when": "March 2024"}),
]


def watched(entry: Entry, chance: random.Random) -> Entry:
    """Nine in ten are rated, and one in five is seen twice, over twenty years."""
    days = [date(2025, 1, 1) - timedelta(chance.randrange(7300)) for _ in range(1 + (chance.random() < 0.2))]
    rating = chance.randint(1, 10) / 2 if chance.random() < 0.9 else None
    return Entry(movie=entry.movie, rating=rating, viewings=[Viewing(day=day) for day in days])


async def measure(settings: Settings, size: int) -> None:
    async with Agent(settings) as agent, guests(agent, 1) as [user]:
        chance, context = random.Random(0), await agent.context(user, writes=True)
        await add_entries(context, [watched(entry, chance) for entry in await made_up_shelf(agent, size)], "a diary")
        await once("the first statistic of a process", agent.run_tool("Stats", {}, user))
        for tool, args in QUESTIONS:
            await timed(
                f"{tool} {' '.join(map(str, args.values()))}", [partial(agent.run_tool, tool, args, user)] * ROUNDS, 2
            )
        year = Period(date(2024, 1, 1), date(2024, 12, 31))
        for name, period in (("every chart, for one year", year), ("every chart, for all time", None)):
            await timed(name, [partial(review, context, period)] * ROUNDS, 2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="*")
    parser.add_argument("--entries", type=int, default=20_000)
    options = parser.parse_args()
    with database(*options.data) as settings:
        asyncio.run(measure(settings, options.entries))

"""Load time, and the warm latency of grounding and each tool. With --times N, on the data repeated N times.

python benchmarks/latency.py DATA [WIKIPEDIA] [--times 10]
"""

import argparse
import asyncio
import csv
import random
import resource
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from movie_agent.grounding import ground

from common import scratch, timed
from movie_agent import Agent, Settings
from movie_agent.core.focus import Focus
from movie_agent.evaluation.cases import BUILT_IN, read_cases
from movie_cypher import query
from movie_tools.filters import GENRES


def multiply(source: Path, target: Path, times: int) -> None:
    """Each copy has films, people and raters of its own. A tenth of its ratings go to the first, which joins them."""
    chance = random.Random(0)
    for name in ("movies.csv", "ratings.csv"):
        with (source / name).open(encoding="utf-8") as original, (target / name).open("w", encoding="utf-8") as larger:
            rows = list(csv.DictReader(original))
            writer = csv.DictWriter(larger, rows[0])
            writer.writeheader()
            writer.writerows(rows)
            for copy in range(1, times):
                mark = "Q" + chr(96 + copy) * 3
                for row in map(dict, rows):
                    if "title" in row or chance.random() > 0.1:
                        row["movieId"] += f"-{copy}"
                    for column in row.keys() & {"title", "actors", "director", "userId"}:
                        row[column] = "|".join(f"{mark}{item.strip()}" for item in row[column].split("|"))
                    writer.writerow(row)


async def measure(settings: Settings) -> None:
    async with Agent(settings) as agent:
        context, chance = await agent.context("bench"), random.Random(0)
        await agent.database.warm()
        pages = [await agent.run_tool("Search", {"limit": 50, "page": page}) for page in range(1, 25)]
        films = [film for page in pages for film in page.movies]
        rows = await agent.graph.run(query("films/by_id"), ids=[film.id for film in chance.sample(films, 100)])
        sample = [row["film"] for row in rows if row["film"]["actors"]]

        def calls(tool: str, arguments: list[dict[str, object]], user: str = "bench") -> list[partial]:
            return [partial(agent.run_tool, tool, args, user) for args in arguments]

        messages = [case.turns[0] for case in read_cases(BUILT_IN)]
        await timed("grounding", [partial(ground, message, Focus(), replace(context)) for message in messages], 6)
        await timed("Information", calls("Information", [{"entity": f"{f['title']} ({f['year']})"} for f in sample]))
        await timed("Search, by person", calls("Search", [{"actors": f["actors"][:1]} for f in sample]))
        chains = [{"movie": f"{f['title']} ({f['year']})", "same": "actors", "show": "directors"} for f in sample]
        await timed("Search, three hops", calls("Search", chains))
        await timed(
            "Search, by genre", calls("Search", [{"genres": [g], "year_from": y} for g in GENRES for y in (1950, 1990)])
        )
        await timed(
            "Search, all films", calls("Search", [{"sort": "best", "min_rating": n / 4} for n in range(12, 36)])
        )
        if context.holdings.has_plots:
            stories = [{"description": " ".join(f["summary"].split()[-25:])} for f in sample if f["summary"]]
            await timed("PlotSearch", calls("PlotSearch", stories))
        for count in (0, 100, 1000):
            users = [f"bench-{count}-{number}" for number in range(10)]
            for user in users:
                rated = [
                    {"id": f.id, "rating": chance.choice([2, 3, 4, 4, 5]), "timestamp": t}
                    for t, f in enumerate(chance.sample(films, count))
                ]
                await agent.graph.run(query("ratings/store"), viewer=user, ratings=rated)
            await timed(
                f"Recommender, {count} ratings", [c for user in users for c in calls("Recommender", [{}] * 4, user)]
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--times", type=int, default=1)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if flags.times > 1:
            multiply(flags.data[0], Path(folder), flags.times)
        with scratch(*([Path(folder)] if flags.times > 1 else flags.data)) as settings:
            print(f"the loader's peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")
            asyncio.run(measure(settings))

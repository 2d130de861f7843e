"""Load time, and the warm latency of reading, a turn and each tool. With --times N, on the data repeated N times.

python benchmarks/latency.py DATA... [--times 10]
"""

import argparse
import asyncio
import csv
import random
import tempfile
from functools import partial
from itertools import islice, pairwise
from pathlib import Path

from common import scratch, timed, with_vectors
from movie_agent import Agent, Settings
from movie_agent.core.turn import Turn
from movie_agent.evaluation.cases import BUILT_IN, read_cases
from movie_agent.films.dialogue_state import FilmState
from movie_cypher import Row, query
from movie_tools import Film
from movie_tools.genres import GENRES
from movie_tools.shelving import Entry, add_entries

USER = "bench"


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


async def reading(agent: Agent) -> None:
    messages = [case.turns[0] for case in read_cases(BUILT_IN)]

    async def read(message: str) -> None:
        await agent.domain.read(Turn(message, FilmState(), await agent.context(USER), agent.tools, agent.models, 1))

    await timed("reading, with its look-up of names", [partial(read, message) for message in messages], 6)
    await timed("a whole turn", [partial(agent.ask, message) for message in messages])


def arguments(sample: list[Row]) -> dict[str, list[Row]]:
    """For each line that is printed, the calls of the tool that it starts with."""
    titles = [f"{film['title']} ({film['year']})" for film in sample]
    actors = [film["actors"][0] for film in sample]
    stories = [" ".join(film["summary"].split()[-25:]) for film in sample if film["summary"]]
    return {
        "Information": [{"entity": title} for title in titles],
        "Search, by person": [{"actors": [actor]} for actor in actors],
        "Search, three hops": [{"movie": title, "same": "actors", "show": "directors"} for title in titles],
        "Search, by genre": [{"genres": [genre], "year_from": year} for genre in GENRES for year in (1950, 1990)],
        "Search, all films": [{"sort": "best", "min_rating": quarters / 4} for quarters in range(12, 36)],
        "PlotSearch": [{"description": story} for story in stories],
        "Connection": [{"first": first, "second": second} for first, second in pairwise(actors)],
        "Compare": [{"movies": list(both), "by": "oldest"} for both in pairwise(titles)],
        "Recommender, like a film": [{"movie": title} for title in titles],
    }


async def writing(agent: Agent, films: list[Film]) -> None:
    """Each call changes the shelf, so that none is quick for having nothing to do."""
    unused = iter(films)
    for tool, args in [("Memory", {"rating": 4}), ("Mark", {"mark": "wanted"})]:
        calls = [partial(agent.run_tool, tool, args | {"movie": str(film)}, USER) for film in islice(unused, 60)]
        for call in calls[:20]:
            await call()
        await timed(tool, calls[20:], rounds=1)
    for tool in ("Ratings", "Shelf", "Undo"):
        await timed(tool, [partial(agent.run_tool, tool, {}, USER)] * 10)


async def recommending(agent: Agent, films: list[Film], chance: random.Random) -> None:
    for count in (0, 100, min(1000, len(films))):
        users = [f"{USER}-{count}-{number}" for number in range(10)]
        for user in users:
            entries = [
                Entry(movie=film, rating=chance.choice([2, 3, 4, 4, 5]), timestamp=time)
                for time, film in enumerate(chance.sample(films, count))
            ]
            await add_entries(await agent.context(user, writes=True), entries, "the ratings")
        calls = [partial(agent.run_tool, "Recommender", {}, user) for user in users * 4]
        await timed(f"Recommender, {count} ratings", calls)


async def measure(settings: Settings) -> None:
    async with Agent(settings.model_copy(update={"movie_agent_no_model": True})) as agent:
        chance = random.Random(0)
        await with_vectors(agent)
        await agent.database.warm()
        pages = [await agent.run_tool("Search", {"limit": 50, "page": page}) for page in range(1, 25)]
        films = [film for page in pages for film in page.movies]
        rows = await agent.graph.run(query("films/by_id"), ids=[film.id for film in chance.sample(films, 100)])
        await reading(agent)
        for name, calls in arguments([row["film"] for row in rows if row["film"]["actors"]]).items():
            if calls:
                await timed(name, [partial(agent.run_tool, name.partition(",")[0], args, USER) for args in calls])
        await writing(agent, films)
        await recommending(agent, films, chance)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--times", type=int, default=1)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if flags.times > 1:
            multiply(flags.data[0], Path(folder), flags.times)
        with scratch(*([Path(folder)] if flags.times > 1 else flags.data)) as settings:
            asyncio.run(measure(settings))

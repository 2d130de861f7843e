"""The warm latency of each kind of condition, on a generated catalogue in which most films have every fact.

    python benchmarks/conditions.py [--films 50000] [--entries 20000] [--calls 20]

Its films have made-up notes and vectors, but no kin, themes or whole plots.
"""

import argparse
import asyncio
import csv
import gc
import random
import tempfile
from pathlib import Path

import numpy as np
from wordfreq import top_n_list

from common import clock, made_up_shelf, once, scratch, show
from movie_agent import Agent, Settings
from movie_cypher import Query, Row, query
from movie_tools.genres import GENRES
from movie_tools.ranking.matrices import WIDTH, packed
from movie_tools.shelving import add_entries

USER, BATCH, WARM_UP = "bench", 1000, 3
SOURCES = {"sources": ["movies", "oscars", "imdb", "wikidata"], "has_library": True, "has_plots": True}
SET_FACTS = Query(Path("facts"), "UNWIND $rows AS row MATCH (m:Movie {id: row.id}) SET m += row", {}, writes=True)
REQUESTS: dict[str, Row] = {
    "no condition": {},
    "a length": {"max_minutes": 90},
    "a language": {"language": "Korean"},
    "a genre and an age": {"genres": "Comedy", "age": 7},
    "either of two genres": {"any_genres": ["War", "Western"]},
    "not of a genre": {"not_genres": "Horror"},
    "a composer": {"composers": "Person 7"},
    "a character": {"character": "Part 7"},
    "an Oscar": {"award_category": "Best Picture", "year_from": 1994, "year_to": 1994},
    "unseen, of a director": {"directors": "Person 7", "unseen": True},
    "unseen, of a genre": {"genres": "Comedy", "unseen": True},
    "short, from the watchlist": {"on_list": "watchlist", "max_minutes": 90},
    "owned": {"owned": True},
    "nothing fits": {"genres": "War", "language": "Korean", "max_minutes": 10},
}
WISHES: dict[str, Row] = {
    "like a film": {"movie": "Film 7"},
    "like a film, of a genre": {"movie": "Film 7", "genre": "Western"},
    "like a film, in a mood": {"movie": "Film 7", "mood": "lighter"},
    "a mood": {"mood": "mind-bending"},
    "a topic": {"topic": "journalism"},
    "two viewers": {"movie": "Film 7", "their_genres": ["Romance", "Comedy"]},
}
WORDS = top_n_list("en", 10_000)[300:]
FEELS = ["funny", "tense", "warm", "bleak", "mind-bending", "slow", "cosy", "violent"]


def someone(chance: random.Random, films: int) -> str:
    return f"Person {chance.randrange(films // 10)}"


def write_films(folder: Path, films: int, chance: random.Random) -> None:
    with (folder / "movies.csv").open("w", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["movieId", "title", "released", "genres", "actors", "director", "imdbRating"])
        for id in range(films):
            genres, cast = "|".join(chance.sample(GENRES, 2)), "|".join(someone(chance, films) for _ in range(8))
            year, rating = chance.randint(1930, 2025), chance.randint(30, 90) / 10
            writer.writerow([id, f"Film {id}", year, genres, cast, someone(chance, films), rating])


def facts(id: int, films: int, chance: random.Random) -> Row:
    fame = 300 * chance.random() ** 20  # Few films are famous.
    is_noted = chance.random() < 0.4
    vectors = np.random.default_rng(id).standard_normal((3 if is_noted else 1, WIDTH), np.float32)
    row: Row = {
        "id": str(id),
        "fame": fame,
        "appeal": fame * chance.random(),
        "minutes": chance.randint(70, 180),
        "certificate": chance.choice(["G", "PG", "PG-13", "R", None, None]),
        "languages": chance.choice([["English"], ["English"], ["English", "French"], ["Korean"], None]),
        "composerNames": [someone(chance, films)],
        "characterNames": [f"Part {chance.randrange(films)}" for _ in range(8)],
        "summary": " ".join(chance.choices(WORDS, k=60)),
        "storyWords": 60,
        "packedVectors": packed(vectors),
        "alikeIds": [str(other) for other in chance.sample(range(films), min(films, 100))],
        "alikeWeights": [0.05 / place for place in range(1, min(films, 100) + 1)],
        "owned": True if chance.random() < 0.04 else None,
    }
    if is_noted:
        pitch = " ".join(chance.choices(WORDS, k=20))
        row |= {"pitch": pitch, "feel": chance.sample(FEELS, 3), "about": chance.sample(WORDS, 5)}
    if chance.random() < 0.1:
        won = chance.choice([[], ["Best Sound"], ["Best Picture"]])
        row |= {"oscarYear": chance.randint(1930, 2025), "oscarsWon": won, "oscarNominations": [*won, "Best Actor"]}
    return row


async def add_facts(agent: Agent, films: int, chance: random.Random) -> None:
    for start in range(0, films, BATCH):
        rows = [facts(id, films, chance) for id in range(start, min(start + BATCH, films))]
        await agent.graph.run(SET_FACTS, rows=rows)
    await agent.graph.run(query("catalogue/describe"), state=SOURCES | {"vector_films": films})
    await agent.graph.run(query("catalogue/settle"))


async def time_tool(agent: Agent, tool: str, kind: str, request: Row, calls: int) -> None:
    """Prints how many films came, so that a refusal cannot pass for speed."""
    times = list[float]()
    for _ in range(WARM_UP + calls):
        with clock(times):
            result = await agent.run_tool(tool, request, USER)
    show(f"{tool}, {kind}", times[WARM_UP:], f"{len(result.movies)} films, {result.status}")


async def measure(settings: Settings, films: int, entries: int, calls: int, chance: random.Random) -> None:
    async with Agent(settings) as agent:
        await once("add the facts", add_facts(agent, films, chance))
        await add_entries(await agent.context(USER, writes=True), await made_up_shelf(agent, entries), "the shelf")
        await once("the first suggestion of a process", agent.run_tool("Recommender", {}, USER))
        gc.freeze()  # As the server does.
        for tool, requests in (("Search", REQUESTS), ("Recommender", REQUESTS | WISHES)):
            for kind, request in requests.items():
                await time_tool(agent, tool, kind, request, calls)
        await time_tool(agent, "PlotSearch", "ten words", {"description": " ".join(chance.sample(WORDS, 10))}, calls)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--films", type=int, default=50_000)
    parser.add_argument("--entries", type=int, default=20_000)
    parser.add_argument("--calls", type=int, default=20, help="Of each request.")
    flags, chance = parser.parse_args(), random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        write_films(Path(folder), flags.films, chance)
        with scratch(Path(folder)) as settings:
            asyncio.run(measure(settings, flags.films, flags.entries, flags.calls, chance))

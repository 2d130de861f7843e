"""The warm latency of each kind of condition, on a generated catalogue in which most films have every fact.

python benchmarks/conditions.py [--films 50000] [--entries 20000]
"""

import argparse
import asyncio
import csv
import random
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from wordfreq import top_n_list

from common import scratch, timed
from movie_agent import Agent, Settings
from movie_agent.reading.encoder import WIDTH
from movie_cypher import Query, Row, query
from movie_tools import Film
from movie_tools.genres import GENRES
from movie_tools.shelving import Entry, add_entries

USER, BATCH = "bench", 1000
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
SUBJECTS = 200
"""The made-up vectors lie around so many centres: an index of uniform noise is far slower than a real one."""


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
    row = {
        "id": str(id),
        "fame": fame,
        "appeal": fame * chance.random(),
        "minutes": chance.randint(70, 180),
        "certificate": chance.choice(["G", "PG", "PG-13", "R", None, None]),
        "languages": chance.choice([["English"], ["English"], ["English", "French"], ["Korean"], None]),
        "composerNames": [someone(chance, films)],
        "characterNames": [f"Part {chance.randrange(films)}" for _ in range(8)],
        "summary": " ".join(chance.choices(WORDS, k=60)),
        "alikeIds": [str(other) for other in chance.sample(range(films), min(films, 100))],
        "alikeWeights": [0.05 / place for place in range(1, min(films, 100) + 1)],
        "owned": True if chance.random() < 0.04 else None,
    }
    if chance.random() < 0.1:
        won = chance.choice([[], ["Best Sound"], ["Best Picture"]])
        row |= {"oscarYear": chance.randint(1930, 2025), "oscarsWon": won, "oscarNominations": [*won, "Best Actor"]}
    return row


async def add_vectors(agent: Agent, films: int) -> None:
    chance = np.random.default_rng(0)
    centres = chance.normal(size=(SUBJECTS, WIDTH))
    for start in range(0, films, BATCH):
        ids = range(start, min(start + BATCH, films))
        vectors = centres[chance.integers(SUBJECTS, size=len(ids))] + chance.normal(size=(len(ids), WIDTH))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        rows = [
            {"id": str(id), "digest": "", "story_words": 60, "vector": vector}
            for id, vector in zip(ids, vectors.tolist(), strict=True)
        ]
        await agent.graph.within(300).run(query("vectors/store"), rows=rows)
    await agent.graph.within(300).run(query("catalogue/settle"))


async def measure(settings: Settings, films: int, entries: int, chance: random.Random) -> None:
    async with Agent(settings) as agent:
        for start in range(0, films, BATCH):
            rows = [facts(id, films, chance) for id in range(start, min(start + BATCH, films))]
            await agent.graph.run(SET_FACTS, rows=rows)
        await add_vectors(agent, films)
        await agent.graph.run(query("schema/tally"))
        kinds = [{"rating": 2}, {"rating": 4}, {"rating": 5}, {"seen": True}, {"unwanted": True}] * 4
        kinds.append({"lists": ["watchlist"]})
        shelf = [Film(id=str(id), title=f"Film {id}") for id in chance.sample(range(films), entries)]
        for start in range(0, entries, BATCH):
            batch = [Entry(movie=film, **chance.choice(kinds)) for film in shelf[start : start + BATCH]]
            await add_entries(await agent.context(USER), batch, "a made-up shelf")

        async def call(name: str, request: Row) -> None:
            tool, context = agent.tools[name], await agent.context(USER)
            context.catalogue = context.catalogue.model_copy(update=SOURCES | {"vector_films": films})
            await tool.call(tool.args_schema(**request), context)

        for name in ("Search", "Recommender"):
            for kind, request in REQUESTS.items():
                await timed(f"{name}, {kind}", [partial(call, name, request)] * 20, rounds=2)
        for kind, request in WISHES.items():
            await timed(f"Recommender, {kind}", [partial(call, "Recommender", request)] * 20, rounds=2)
        descriptions = [{"description": " ".join(chance.choices(WORDS, k=10))} for _ in range(20)]
        await timed("PlotSearch", [partial(call, "PlotSearch", each) for each in descriptions], rounds=2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--films", type=int, default=50_000)
    parser.add_argument("--entries", type=int, default=20_000)
    flags, chance = parser.parse_args(), random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        write_films(Path(folder), flags.films, chance)
        with scratch(Path(folder)) as settings:
            asyncio.run(measure(settings, flags.films, flags.entries, chance))

"""How often ten recommendations for a film hold one that a person suggested, and how famous they are.

    python benchmarks/suggestions.py FILE        (while `movie-agent up` is running)

FILE has a line {"liked": "Title (Year)", "suggested": ["Title (Year)", ...]} for each pair. The shipped weights were
fitted on such pairs, so this flatters them: fit_ranking.py gives the cross-validated figure.
"""

import asyncio
import json
import statistics
import sys
from contextlib import suppress
from pathlib import Path

from common import with_vectors
from movie_agent import Agent, Settings
from movie_agent.stack import running
from movie_cypher import Query
from movie_tools import Film
from movie_tools.linking.lookup import FOR_A_GUESS, find_film
from movie_tools.results import Unanswered

FAME = Query(Path("fame"), "UNWIND $ids AS id MATCH (m:Movie {id: id}) RETURN m.fame AS fame", {}, writes=False)


async def read_pairs(agent: Agent, file: Path) -> list[tuple[Film, set[str]]]:
    """Each liked film that the catalogue has, with the ids of those that were suggested."""
    rows, films = [json.loads(line) for line in file.read_text("utf-8").splitlines()], {}
    for title in {title for row in rows for title in (row["liked"], *row["suggested"])}:
        with suppress(Unanswered):
            films[title] = await find_film(await agent.context("bench"), title, FOR_A_GUESS)
    return [
        (films[row["liked"]], {films[title].id for title in row["suggested"] if title in films})
        for row in rows
        if row["liked"] in films
    ]


async def main(file: Path) -> None:
    async with Agent(running(Settings())) as agent:
        await with_vectors(agent)
        hits, offered = [], []
        for liked, suggested in await read_pairs(agent, file):
            result = await agent.run_tool("Recommender", {"movie": str(liked), "limit": 10}, "bench")
            hits.append(any(film.id in suggested for film in result.movies))
            offered += [film.id for film in result.movies]
        fame = statistics.median(row["fame"] for row in await agent.graph.run(FAME, ids=offered))
    print(f"hits {statistics.mean(hits):.3f} of {len(hits)}, median fame {fame:.1f}, {len(set(offered))} films")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))

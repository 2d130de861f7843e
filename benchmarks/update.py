"""The time of a load; the time and memory of an update from IMDb, and of its repetition; then each tool's latency.

python benchmarks/update.py DATA... [--scale 1] [--imdb FOLDER]       (without --imdb, the files are generated)
"""

import argparse
import asyncio
import os
import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from common import scratch, timed, with_vectors
from movie_agent import Agent, Settings
from movie_tools.genres import GENRES


async def update(agent: Agent, name: str, imdb: Path, min_votes: int) -> None:
    """Runs the command, and asks a question each second meanwhile. One that fails ends the benchmark."""
    database = {
        "NEO4J_URI": agent.settings.neo4j_uri,
        "NEO4J_PASSWORD": agent.settings.neo4j_password.get_secret_value(),
    }
    command = ["-m", "movie_agent", "update", "--imdb", "--yes", "--data", str(imdb), "--min-votes", str(min_votes)]
    started, waits = time.perf_counter(), []
    process = subprocess.Popen([sys.executable, *command], env=os.environ | database)
    ended = asyncio.create_task(asyncio.to_thread(os.wait4, process.pid, 0))
    while not ended.done():
        asked = time.perf_counter()
        assert (await agent.run_tool("Information", {"entity": "Jaws (1975)"})).status == "answered"
        waits.append(time.perf_counter() - asked)
        await asyncio.wait([ended], timeout=1)
    _, status, usage = ended.result()
    assert status == 0
    print(f"{name}: {time.perf_counter() - started:.0f} s, {usage.ru_maxrss >> 10} MB without Neo4j", flush=True)
    print(f"  {len(waits)} questions meanwhile, the slowest in {max(waits):.2f} s", flush=True)


async def measure(settings: Settings, imdb: Path, min_votes: int) -> None:
    async with Agent(settings) as agent:
        await agent.database.warm()
        await update(agent, "update", imdb, min_votes)
        await update(agent, "the same update again", imdb, min_votes)
        await with_vectors(agent)  # The tools do more work once they are there.
        print(f"films: {(await agent.database.catalogue(fresh=True)).films:,}")
        pages = [await agent.run_tool("Search", {"limit": 50, "page": page}) for page in range(1, 4)]
        titles = [str(film) for film in random.Random(0).sample([film for page in pages for film in page.movies], 40)]
        casts = [await agent.run_tool("Information", {"entity": title, "fact": "actors"}) for title in titles]
        actors = [cast.people[0].name for cast in casts if cast.people]
        for tool, kind, arguments in [
            ("Information", "a film", [{"entity": title} for title in titles]),
            ("Information", "a person", [{"entity": name} for name in actors]),
            ("Search", "by person", [{"actors": [name]} for name in actors]),
            ("Search", "by genre", [{"genres": [genre], "year_from": 1990} for genre in GENRES]),
            ("Search", "by length", [{"max_minutes": minutes} for minutes in range(80, 120, 2)]),
            ("Search", "by award", [{"award": "won", "year_from": year} for year in range(1980, 2000)]),
            ("Recommender", "from a film", [{"movie": title} for title in titles]),
            ("Recommender", "by genre", [{"genre": genre} for genre in GENRES]),
            ("PlotSearch", "two words", [{"description": f"{genre} journey"} for genre in GENRES]),
        ]:
            await timed(f"{tool}, {kind}", [partial(agent.run_tool, tool, args) for args in arguments])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--scale", default="1")
    parser.add_argument("--imdb", type=Path)
    parser.add_argument("--min-votes", type=int, default=1400, help="With the default data, 1,400 gives 52,000 films.")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if not flags.imdb:
            generator = Path(__file__).with_name("imdb_files.py")
            subprocess.run([sys.executable, generator, folder, "--scale", flags.scale], check=True)
        with scratch(*flags.data) as settings:
            asyncio.run(measure(settings, flags.imdb or Path(folder), flags.min_votes))

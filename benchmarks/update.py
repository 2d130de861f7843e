"""The time and memory of an update from IMDb, and of its repetition, and the wait of a question meanwhile.

python benchmarks/update.py DATA... [--scale 1] [--imdb FOLDER]       (without --imdb, the files are generated)
"""

import argparse
import asyncio
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import environment, scratch
from movie_agent import Agent, Settings


async def update(agent: Agent, name: str, imdb: Path, min_votes: int) -> None:
    """Runs the command, and asks a question each second meanwhile. One that fails ends the benchmark."""
    command = ["-m", "movie_agent", "update", "--imdb", "--yes", "--data", str(imdb), "--min-votes", str(min_votes)]
    started, waits = time.perf_counter(), []
    process = subprocess.Popen([sys.executable, *command], env=environment(agent.settings))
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
        print(f"films: {(await agent.database.catalogue(fresh=True)).films:,}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+")
    parser.add_argument("--scale", default="1")
    parser.add_argument("--imdb", type=Path)
    parser.add_argument("--min-votes", type=int, default=1400, help="At scale 1, 1,400 adds some 35,000 films.")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if not flags.imdb:
            generator = Path(__file__).with_name("imdb_files.py")
            subprocess.run([sys.executable, generator, folder, "--scale", flags.scale], check=True)
        with scratch(*flags.data) as settings:
            asyncio.run(measure(settings, flags.imdb or Path(folder), flags.min_votes))

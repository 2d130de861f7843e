"""Fills the private Neo4j's disk while it writes, and checks that the next start keeps all that was acknowledged.

    unshare -rm sh -c 'mount -t tmpfs -o size=400m tmpfs /mnt && python benchmarks/full_disk.py /mnt'

The folder must be a small filesystem of its own. The guard that refuses writes is off, as if the disk had filled
between its look and the write.
"""

import asyncio
import os
import shutil
import sys
import uuid
from contextlib import suppress
from pathlib import Path

from neo4j.exceptions import Neo4jError

from movie_agent.settings import Settings
from movie_agent.stack import services
from movie_cypher import Failure, Query

LARGEST_DISK = 2**30
WRITE = "UNWIND range(1, $rows) AS row CREATE (:Probe {batch: $batch, text: $text + row})"
COUNT = "MATCH (p:Probe) RETURN p.batch AS batch, count(*) AS rows"
# Bytes left free, rows in each write, and whether the space is freed while the server still runs.
# The log's files have 16 MB, so the later moments fall at the change to a new one.
MOMENTS = [
    (300_000, 4000, True),
    (0, 4000, False),
    (8192, 500, True),
    (100_000, 50, True),
    (20_000_000, 4000, True),
    (5_000_000, 4000, True),
]


async def write_until_refused(settings: Settings, moment: tuple[int, int, bool], acknowledged: dict[str, int]) -> str:
    (free, rows, is_freed), filler = moment, settings.movie_agent_home.parent / "filler"
    async with settings.model_copy(update={"movie_agent_database_folder": None}).graph(120) as graph:

        async def write() -> None:
            batch = uuid.uuid4().hex
            await graph.run(Query(Path("write"), WRITE, {}, writes=True), rows=rows, batch=batch, text="x" * 200)
            acknowledged[batch] = rows

        await write()
        with filler.open("wb") as file:
            os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(filler).free - free)
        try:
            while True:
                await write()
        except (Failure, Neo4jError) as error:
            if is_freed:
                filler.unlink()
            with suppress(Failure, Neo4jError):
                await write()
            return str(error)


async def lost(settings: Settings, acknowledged: dict[str, int]) -> int:
    async with settings.graph(120) as graph:
        held = {row["batch"]: row["rows"] for row in await graph.run(Query(Path("count"), COUNT, {}, writes=False))}
    return sum(held.get(batch) != rows for batch, rows in acknowledged.items())


def main(disk: Path) -> None:
    if not disk.is_mount() or shutil.disk_usage(disk).total > LARGEST_DISK:
        sys.exit(f"{disk} is not a filesystem of its own, of at most 1 GB. This would fill it.")
    settings, acknowledged = Settings(neo4j_uri=None, movie_agent_home=disk / "home"), dict[str, int]()
    for moment in [*MOMENTS, None]:
        with services(settings, model=False) as started:
            print(
                f"Started: {asyncio.run(lost(started, acknowledged))} of {len(acknowledged)} writes lost.", flush=True
            )
            if moment:
                refusal = asyncio.run(write_until_refused(started, moment, acknowledged))
                print(f"{moment[0]:,} bytes free, {moment[1]:,} rows a write: {refusal[:200]}", flush=True)
        (disk / "filler").unlink(missing_ok=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

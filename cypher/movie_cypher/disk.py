"""Keeps room on the database's disk. Neo4j stops when a write fails, and needs room to recover."""

import shutil
from pathlib import Path

from movie_cypher.failure import Failure

RESERVE = 64 * 2**20


def check_room(folder: Path) -> None:
    try:
        free = shutil.disk_usage(folder).free
    except OSError as error:
        remedy = "Correct MOVIE_AGENT_DATABASE_FOLDER, or unset it."
        raise Failure("bad_setting", f"{folder} cannot be read: {error.strerror}. {remedy}") from None
    if free < RESERVE:
        raise Failure(
            "disk_full",
            f"The database's disk has {free >> 20} MB free, so nothing is stored until it has {RESERVE >> 20} MB. "
            f"Free some space on the disk of {folder}.",
        )

"""An owned film's poster. The caller gives only a film's id: the path or address comes from the last sync."""

import asyncio
import re
from pathlib import Path
from typing import NamedTuple

from movie_agent.data.libraries import jellyfin, plex
from movie_agent.data.libraries.folder import read_inside
from movie_agent.data.libraries.registry import Library, read_libraries
from movie_agent.settings import Settings
from movie_cypher import Failure, Graph, query

LARGEST_POSTER, POSTER_SECONDS = 8 * 2**20, 10
# By a picture's first bytes, whatever its name or its server says. SVG is left out, since it can hold scripts.
TYPES = {rb"\xff\xd8\xff": "image/jpeg", rb"\x89PNG\r\n": "image/png", rb"RIFF....WEBP": "image/webp"}


class Poster(NamedTuple):
    content: bytes
    media_type: str


async def library_poster(settings: Settings, graph: Graph, film_id: str) -> Poster | None:
    """None if no library has one, or if it is too large, too slow, unreachable or not a picture."""
    rows = await graph.run(query("libraries/poster"), id=film_id)
    if not rows:
        return None
    name, place = rows[0]["poster"]
    try:
        library = read_libraries(settings).get(name)
        async with asyncio.timeout(POSTER_SECONDS):
            content = await _fetch(library, place) if library else b""
    except (Failure, TimeoutError):
        return None
    return as_poster(content)


def as_poster(content: bytes) -> Poster | None:
    return next((Poster(content, kind) for start, kind in TYPES.items() if re.match(start, content, re.DOTALL)), None)


async def _fetch(library: Library, place: str) -> bytes:
    if library.kind == "folder":
        return await asyncio.to_thread(read_inside, Path(library.location), place, LARGEST_POSTER)
    if not place.startswith("/"):  # It is from a folder that had this name, and would change the address's host.
        return b""
    connect = jellyfin.connect if library.kind == "jellyfin" else plex.connect
    async with connect(library) as server:
        return await server.get(place, None, LARGEST_POSTER, POSTER_SECONDS)

"""A film's poster: a library's, else Wikimedia's. The address comes from the graph, and never from a caller."""

import asyncio
import hashlib
import re
import time
import uuid
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import httpx
from cachetools import TTLCache

from movie_agent.data.libraries.posters import Poster, as_poster, library_poster
from movie_agent.settings import Settings
from movie_cypher import Graph, query

WIKIMEDIA = "https://upload.wikimedia.org/"
HEADERS = {
    "User-Agent": f"movie-agent/{version('movie-agent')} (self-hosted film assistant)",
    "Accept-Encoding": "identity",
}
LARGEST, SECONDS, AT_ONCE = 2**20, 8, 2
MOST_KEPT = 5000
PAUSE_SECONDS, MISSING_SECONDS = 60, 24 * 3600
# Wikimedia refuses most widths, the data's 320 among them. This is the next smaller one that it serves.
DATA_WIDTH, STANDARD_WIDTH = re.compile(r"(?<=[/-])320px-(?=[^/]+$)"), "250px-"


class Posters:
    def __init__(self, settings: Settings, graph: Graph) -> None:
        self._settings, self._graph = settings, graph
        self._folder = settings.movie_agent_cache / "posters"
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._missing: TTLCache[str, bool] = TTLCache(MOST_KEPT, MISSING_SECONDS)
        self._paused_until = 0.0

    async def of(self, film_id: str) -> Poster | None:
        if owned := await library_poster(self._settings, self._graph, film_id):
            return owned
        if not self._settings.movie_agent_outside_posters:
            return None
        rows = await self._graph.run(query("pages/poster"), id=film_id)
        address = rows[0]["address"] if rows else None
        if not address or not address.startswith(WIKIMEDIA) or not address.isprintable():
            return None
        return await self._outside(DATA_WIDTH.sub(STANDARD_WIDTH, address, count=1))

    async def _outside(self, address: str) -> Poster | None:
        file = self._folder / hashlib.sha256(address.encode()).hexdigest()
        if kept := await asyncio.to_thread(_read, file):
            return kept
        async with self._slots:
            if address in self._missing or time.monotonic() < self._paused_until:
                return None
            try:
                poster = as_poster(await _download(address))
            except (httpx.HTTPError, TimeoutError):
                # Offline, or asked to slow down: a page of films must not wait for each poster in turn.
                self._paused_until = time.monotonic() + PAUSE_SECONDS
                return None
        if poster:
            await asyncio.to_thread(_keep, file, poster.content)
        else:
            self._missing[address] = True
        return poster


async def _download(address: str) -> bytes:
    """Empty if there is no such file or it is too large. Raises if trying later may help. It follows no redirect."""
    http = await asyncio.to_thread(httpx.AsyncClient, headers=HEADERS, timeout=None)  # It reads certificates.
    content = bytearray()
    async with http, asyncio.timeout(SECONDS), http.stream("GET", address) as reply:
        if reply.status_code == 429 or reply.is_server_error:
            reply.raise_for_status()
        if reply.status_code != 200:
            return b""
        async for piece in reply.aiter_raw():
            content += piece
            if len(content) > LARGEST:
                return b""
    return bytes(content)


def _read(file: Path) -> Poster | None:
    try:
        return as_poster(file.read_bytes())
    except OSError:
        return None


def _keep(file: Path, content: bytes) -> None:
    """The oldest make room. A cache that cannot be written costs only speed."""
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        draft = file.with_name(f"{uuid.uuid4().hex}.part")
        draft.write_bytes(content)
        draft.replace(file)
        files = list(file.parent.iterdir())
        if len(files) > MOST_KEPT:
            for old in sorted(files, key=lambda each: each.stat().st_mtime)[:-MOST_KEPT]:
                old.unlink()

"""A film's poster: a library's, else Wikimedia's. The address comes from the graph, and never from a caller."""

import asyncio
import hashlib
import re
import time
import uuid
from contextlib import suppress
from pathlib import Path

import httpx
from cachetools import TTLCache

from movie_agent.data.libraries.posters import Poster, as_poster, library_poster
from movie_agent.retry_after import retry_after
from movie_agent.settings import Settings
from movie_cypher import Failure, Graph, query

WIKIMEDIA = "https://upload.wikimedia.org/"
LARGEST, SECONDS, AT_ONCE = 2**20, 8, 2
MOST_KEPT = 5000
PAUSE_SECONDS, MISSING_SECONDS = 60, 24 * 3600
LONGEST_PAUSE_SECONDS = 24 * 3600
WIDTHS = 250, 120
"""Wikimedia refuses originals and most widths. The second is for a picture that is narrower than the first."""
ORIGINAL = re.compile(r"(.*/)(\w/\w\w)/([^/]+)")
WIDTH = re.compile(r"(?<=[/-])\d+px-(?=[^/]+$)")


class Posters:
    def __init__(self, settings: Settings, graph: Graph) -> None:
        self._settings, self._graph = settings, graph
        self._folder = settings.movie_agent_cache / "posters"
        self._answer = settings.movie_agent_home / "outside-posters"
        self._slots = asyncio.Semaphore(AT_ONCE)
        self._missing: TTLCache[str, bool] = TTLCache(MOST_KEPT, MISSING_SECONDS)
        self._paused_until = 0.0

    @property
    def outside(self) -> bool | None:
        """Whether Wikimedia may be asked: by the setting, else by the owner's answer. None until there is either."""
        if self._settings.movie_agent_outside_posters is not None:
            return self._settings.movie_agent_outside_posters
        with suppress(OSError):
            return self._answer.read_text().strip() == "yes"
        return None

    def allow_outside(self, is_allowed: bool) -> None:
        try:
            self._answer.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._answer.write_text("yes" if is_allowed else "no")
        except OSError as error:
            remedy = "Set MOVIE_AGENT_OUTSIDE_POSTERS instead."
            raise Failure("bad_setting", f"{self._answer} cannot be written: {error.strerror}. {remedy}") from None

    async def of(self, film_id: str) -> Poster | None:
        if owned := await library_poster(self._settings, self._graph, film_id):
            return owned
        if not self.outside:
            return None
        rows = await self._graph.run(query("pages/poster"), id=film_id)
        address = rows[0]["address"] if rows else None
        if not address or not address.startswith(WIKIMEDIA) or not address.isprintable():
            return None
        return await self._outside(address)

    async def _outside(self, address: str) -> Poster | None:
        file = self._folder / hashlib.sha256(address.encode()).hexdigest()
        if kept := await asyncio.to_thread(_read, file):
            return kept
        async with self._slots:
            if address in self._missing or time.monotonic() < self._paused_until:
                return None
            try:
                poster = await _first_served(address, self._settings.user_agent)
            except (httpx.HTTPError, TimeoutError) as error:
                # Offline, or asked to slow down: a page of films must not wait for each poster in turn.
                pause = min(max(retry_after(error) or 0, PAUSE_SECONDS), LONGEST_PAUSE_SECONDS)
                self._paused_until = time.monotonic() + pause
                return None
        if poster:
            await asyncio.to_thread(_keep, file, poster.content)
        else:
            self._missing[address] = True
        return poster


async def _first_served(address: str, user_agent: str) -> Poster | None:
    for thumbnail in dict.fromkeys(_thumbnail(address, width) for width in WIDTHS):
        if content := await _download(thumbnail, user_agent):
            return as_poster(content)
    return None


def _thumbnail(address: str, width: int) -> str:
    if "/thumb/" in address:
        return WIDTH.sub(f"{width}px-", address, count=1)
    return ORIGINAL.sub(rf"\1thumb/\2/\3/{width}px-\3", address) if ORIGINAL.fullmatch(address) else address


async def _download(address: str, user_agent: str) -> bytes:
    """Empty if there is no such file or it is too large. Raises if trying later may help. It follows no redirect."""
    headers = {"User-Agent": user_agent, "Accept-Encoding": "identity"}
    http = await asyncio.to_thread(httpx.AsyncClient, headers=headers, timeout=None)  # It reads certificates.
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

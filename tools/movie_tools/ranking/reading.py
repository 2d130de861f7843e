"""Reads the table of films from the graph, and again when the catalogue has changed."""

import asyncio
import logging
import time
from weakref import WeakKeyDictionary

from movie_cypher import Graph, query
from movie_tools.context import CatalogueInfo, Context
from movie_tools.ranking.table import Table, TableBuilder

AT_ONCE = 500
BATCH_SECONDS = 120
SMALL = 2000
"""A catalogue of so few films is read in a moment, so a request waits for it."""
REST_SECONDS = 30
"""Between two readings of a larger one, since it changes all the time while its vectors are computed."""
MOSTLY = 0.9

log = logging.getLogger("movie_agent")


class _Reader:
    def __init__(self) -> None:
        self._latest: tuple[CatalogueInfo, Table] | None = None
        self._reading: asyncio.Task[None] | None = None
        self._rest_until = 0.0

    async def table(self, graph: Graph, catalogue: CatalogueInfo) -> Table:
        if not self._latest or self._must_wait(self._latest[0], catalogue):
            if self._reading:  # It may have begun before the change.
                await asyncio.wait([self._reading])
            if not self._latest or self._latest[0] != catalogue:
                await asyncio.shield(self._begin(graph, catalogue))
        elif self._latest[0] != catalogue and time.monotonic() > self._rest_until:
            self._begin(graph, catalogue)
        assert self._latest
        return self._latest[1]

    @staticmethod
    def _must_wait(held: CatalogueInfo, catalogue: CatalogueInfo) -> bool:
        return held != catalogue and (catalogue.films <= SMALL or held.base != catalogue.base)

    def _begin(self, graph: Graph, catalogue: CatalogueInfo) -> asyncio.Task[None]:
        if not self._reading or self._reading.done():
            self._reading = asyncio.create_task(self._read(graph.within(BATCH_SECONDS), catalogue))
            self._reading.add_done_callback(self._rest)
        return self._reading

    async def _read(self, graph: Graph, catalogue: CatalogueInfo) -> None:
        [every] = await graph.run(query("films/ranked"))
        ids, builder = every["ids"], TableBuilder(every["ids"])
        for start in range(0, len(ids), AT_ONCE):
            [batch] = await graph.run(query("films/traits"), ids=ids[start : start + AT_ONCE])
            await asyncio.to_thread(builder.add, batch["films"])
        [all_of] = await graph.run(query("films/themes"))
        self._latest = catalogue, await asyncio.to_thread(builder.build, all_of["themes"])

    def _rest(self, reading: asyncio.Task[None]) -> None:
        self._rest_until = time.monotonic() + REST_SECONDS
        if not reading.cancelled() and (error := reading.exception()):
            log.warning(f"The films could not be read for ranking, which will be tried again: {error}")


_readers = WeakKeyDictionary[Graph, _Reader]()


async def film_table(context: Context) -> Table:
    """It may lag behind a change by half a minute. Conditions are always tested in the graph."""
    return await _readers.setdefault(context.graph, _Reader()).table(context.graph, context.catalogue)


def still_reading(context: Context) -> str:
    """What to say beside a search by meaning."""
    held, films = context.catalogue.vector_films, context.catalogue.films
    if held >= MOSTLY * films:
        return ""
    return f"I can search {held:,} of {films:,} films by meaning so far; a running service adds the rest by itself."

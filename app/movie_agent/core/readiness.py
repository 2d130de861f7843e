"""Whether the database is ready for a chat."""

import asyncio
import logging
import math
import time

from neo4j.exceptions import Neo4jError

from movie_agent.core.domain import Domain
from movie_cypher import Failure, Graph
from movie_cypher.queries import queries_in
from movie_cypher.schema import ensure_users
from movie_tools.context import CatalogueInfo
from movie_tools.names import commonness

FRESH_SECONDS = 1
PREPARING_SECONDS = 600
"""The deadline of what is done once at a start. On a busy machine it takes far longer than a turn's query may."""

log = logging.getLogger("movie_agent")


class Database:
    def __init__(self, graph: Graph, store: Graph, domain: Domain) -> None:
        """`store` has the threads."""
        self._store = store
        self._graph, self._patient, self._domain = graph, graph.within(PREPARING_SECONDS), domain
        self._unchecked = [statement for tool in domain.tools.values() for statement in tool.queries]
        self._reading: asyncio.Task[CatalogueInfo] | None = None
        self._fresh_until = -math.inf

    async def catalogue(self, *, fresh: bool = False) -> CatalogueInfo:
        """Raises unless the graph can be asked. Another process may start a load at any time."""
        if not self._reading or (self._reading.done() and (fresh or time.monotonic() > self._fresh_until)):
            self._reading = asyncio.create_task(self._read())  # All who ask meanwhile share this one reading.
        return await asyncio.shield(self._reading)

    async def _read(self) -> CatalogueInfo:
        self._fresh_until = -math.inf  # So that a failure is not taken for fresh.
        catalogue = await self._domain.catalogue(self._graph)
        if self._store is not self._graph:
            await ensure_users(self._store)
        while self._unchecked:
            await self._patient.check(self._unchecked[0])
            del self._unchecked[0]
        self._fresh_until = time.monotonic() + FRESH_SECONDS
        return catalogue

    async def warm(self) -> None:
        """On a cold JVM a query's first run takes up to seconds. A chat works without this, so it never raises."""
        await asyncio.to_thread(commonness, "")
        try:
            for folder in self._domain.query_folders:
                for statement in queries_in(folder):
                    if statement.writes:
                        await self._patient.check(statement)
                    else:
                        await self._patient.run(statement, **await self._patient.examples(statement))
        except (Failure, Neo4jError) as error:
            log.warning(f"The database was not warmed up, so the first answers may be slow: {error}")

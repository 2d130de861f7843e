"""The work on the catalogue that a serving process does behind its answers."""

import asyncio
from contextlib import suppress

from neo4j.exceptions import Neo4jError
from tenacity import retry, retry_if_exception_type, wait_fixed

from movie_agent.agent import Agent
from movie_agent.core.engine import DEFAULT_USER
from movie_agent.data.libraries.sync import keep_libraries_synced
from movie_agent.data.vectors.fill import keep_vectors_filled
from movie_agent.films.domain import Films
from movie_cypher import Failure
from movie_tools.ranking.reading import film_table

RETRY_SECONDS = 2


class Chores:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self.under_way: list[str] = []

    async def run(self) -> None:
        if not isinstance(self._agent.domain, Films):
            return
        await self._until_loaded()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._read_the_films())
            tasks.create_task(keep_libraries_synced(self._agent.settings, self._agent.graph))
            tasks.create_task(keep_vectors_filled(self._agent.settings, self._agent.graph, self._note_progress))

    async def _read_the_films(self) -> None:
        """So that the first request for films need not wait for it."""
        with suppress(Failure, Neo4jError):
            await film_table(await self._agent.context(DEFAULT_USER))

    def _note_progress(self, progress: str | None) -> None:
        self.under_way = [progress] if progress else []

    @retry(retry=retry_if_exception_type(Failure), wait=wait_fixed(RETRY_SECONDS))
    async def _until_loaded(self) -> None:
        await self._agent.database.catalogue()

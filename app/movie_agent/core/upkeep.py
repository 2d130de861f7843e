"""What a serving process does in the background: warming up, and expiring old threads."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from movie_agent.core.agent import Agent
from movie_cypher import Failure

RETRY_SECONDS, EXPIRY_SECONDS = 2, 3600
WARMING_SECONDS = 20
"""How long readiness waits for the database's warm-up. After that it goes on in the background."""
WARMING_UP = Failure("warming", "The database is warming up. Try again in a few seconds.")

log = logging.getLogger("movie_agent")


class Upkeep:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._unready: Failure | None = WARMING_UP

    async def check(self) -> None:
        """Raises unless a chat would work now. It costs a start nothing, and later one small query and one ping."""
        if self._unready:
            raise Failure(self._unready.code, self._unready.message)
        await self._agent.database.holdings(fresh=True)
        await self._agent.models.check()

    async def run(self) -> None:
        await self._until_done(self._agent.database.holdings)
        async with asyncio.TaskGroup() as tasks:
            warming = tasks.create_task(self._agent.database.warm())
            self._report(WARMING_UP)
            await asyncio.wait([warming], timeout=WARMING_SECONDS)
            await self._until_done(self._warm_model)
            self._unready = None
            log.info("Ready.")
            await self._expire_threads()

    async def _warm_model(self) -> None:
        await self._agent.models.check()
        if self._unready and self._unready.code != "model_failed":  # A model that will not load is worse news.
            self._report(Failure("warming", "The model is reading its instructions: on a CPU, a few minutes."))
        await self._agent.warm()

    async def _until_done(self, step: Callable[[], Awaitable[object]]) -> None:
        """Each step is tried again by itself, so that a start never does an earlier one over."""
        while True:
            try:
                await step()
                return
            except Failure as failure:
                self._report(failure)
            except Exception as error:
                self._report(Failure("warming", f"Warming up failed: {error}"))
            await asyncio.sleep(RETRY_SECONDS)

    def _report(self, cause: Failure) -> None:
        if self._unready and self._unready.message != cause.message:
            log.log(logging.INFO if cause.code == "warming" else logging.WARNING, cause.message)
        self._unready = cause

    async def _expire_threads(self) -> None:
        while days := self._agent.settings.movie_agent_thread_days:
            with suppress(Failure):
                await self._agent.threads.expire(days)
            await asyncio.sleep(EXPIRY_SECONDS)

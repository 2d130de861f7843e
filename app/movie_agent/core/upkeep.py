"""What a serving process does in the background: warming up, and expiring old threads."""

import asyncio
import logging
from contextlib import suppress

from movie_agent.core.agent import Agent
from movie_cypher import Failure

RETRY_SECONDS, EXPIRY_SECONDS = 2, 3600

log = logging.getLogger("movie_agent")


class Upkeep:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._unready: Failure | None = Failure("warming", "The database is warming up. Try again in a few seconds.")

    async def check(self) -> None:
        """Raises unless a chat would work now."""
        await self._agent.database.holdings(fresh=True)
        await self._agent.models.check()
        if self._unready:
            raise Failure(self._unready.code, self._unready.message)

    async def run(self) -> None:
        await self._warm()
        while days := self._agent.settings.movie_agent_thread_days:
            with suppress(Failure):
                await self._agent.threads.expire(days)
            await asyncio.sleep(EXPIRY_SECONDS)

    async def _warm(self) -> None:
        logged = None
        while self._unready:
            try:
                await self._agent.database.holdings(fresh=True)
                await self._agent.database.warm()
                await self._agent.models.check()
                if self._unready.code != "model_failed":  # A model that will not load is worse news than this.
                    self._unready = Failure(
                        "warming", "The model is reading its instructions: on a CPU, a few minutes."
                    )
                    log.info(self._unready.message)
                await self._agent.warm()
                self._unready = None
            except Exception as error:
                self._unready = (
                    error if isinstance(error, Failure) else Failure("warming", f"Warming up failed: {error}")
                )
                if logged != (logged := self._unready.message):
                    log.warning(logged)
                await asyncio.sleep(RETRY_SECONDS)
        log.info("Ready.")

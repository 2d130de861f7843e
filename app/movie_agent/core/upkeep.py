"""What a serving process does in the background: warming up, and expiring old threads."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from movie_agent.core.engine import Engine
from movie_cypher import Failure

RETRY_SECONDS, PING_SECONDS, EXPIRY_SECONDS = 2, 1, 3600
WARMING_SECONDS = 5
"""How long readiness waits for the database's warm-up. After that it goes on in the background."""
STARTING = Failure("warming", "The service is warming up. Try again in a few seconds.")
MODEL_WARMING = Failure("warming", "The chat model is warming up. On a CPU that takes a minute or more.")

log = logging.getLogger("movie_agent")


class Upkeep:
    def __init__(self, agent: Engine) -> None:
        self._agent = agent
        self._unready: Failure | None = STARTING
        self._logged: set[str] = set()

    async def check(self) -> None:
        """Raises unless a chat with the default strategy would work now."""
        if self._unready:
            raise Failure(self._unready.code, self._unready.message)
        await self._agent.database.catalogue(fresh=True)
        self._agent.store.check_room()
        if await self._agent.needs_a_model():
            await self._check_model()

    async def model_state(self) -> str:
        try:
            async with asyncio.timeout(PING_SECONDS):
                await self._check_model()
        except TimeoutError:
            return "The model server is slow to answer."
        except Failure as failure:
            return "No chat model is in use." if failure.code == "no_model" else failure.message
        return "ready"

    async def _check_model(self) -> None:
        if obstacle := self._agent.models.obstacle:
            raise Failure(obstacle.code, obstacle.message)
        await self._agent.models.check()

    async def run(self) -> None:
        # Whether the default is `guided` depends on the model that is there.
        needs_a_model = await self._agent.needs_a_model()
        if not self._agent.settings.movie_agent_no_model:
            self._agent.models.obstacle = MODEL_WARMING
        async with asyncio.TaskGroup() as tasks:
            reader = tasks.create_task(self._until_done(self._agent.domain.prepare, self._report))
            await self._until_done(self._agent.database.catalogue, self._report)
            warming = tasks.create_task(self._agent.database.warm())
            await asyncio.wait([warming], timeout=WARMING_SECONDS)
            if not needs_a_model:
                await reader
            self._unready = None
            log.info("The database is ready." if needs_a_model else "Ready.")
            tasks.create_task(self._expire_threads())
            await warming  # The model would take its cores.
            await self._until_done(self._warm_model, self._report_model)

    async def _warm_model(self) -> None:
        models = self._agent.models
        await models.check()
        await models.name()
        if models.obstacle and models.obstacle.code != "model_failed":  # A model that will not load is worse news.
            self._report_model(MODEL_WARMING)
        await self._agent.warm(await models.own_strategy())
        await self._agent.domain.try_out(models)
        models.obstacle = None
        log.info("The chat model is ready.")

    async def _until_done(self, step: Callable[[], Awaitable[object]], report: Callable[[Failure], None]) -> None:
        """Each step is tried again by itself, so that a start never does an earlier one over."""
        while True:
            try:
                await step()
                return
            except Failure as failure:
                report(failure)
                if failure.code == "no_model":
                    return
            except Exception as error:
                report(Failure("warming", f"Warming up failed: {error}"))
            await asyncio.sleep(RETRY_SECONDS)

    def _report(self, cause: Failure) -> None:
        self._log_once(cause)
        if self._unready:
            self._unready = cause

    def _report_model(self, cause: Failure) -> None:
        if cause.code != "model_coming":  # A download shows its own progress.
            self._log_once(cause)
        self._agent.models.obstacle = cause

    def _log_once(self, cause: Failure) -> None:
        if cause.message not in self._logged:
            self._logged.add(cause.message)
            log.log(logging.INFO if cause.code in ("warming", "no_model") else logging.WARNING, cause.message)

    async def _expire_threads(self) -> None:
        while days := self._agent.settings.movie_agent_thread_days:
            with suppress(Failure):
                await self._agent.threads.expire(days)
            await asyncio.sleep(EXPIRY_SECONDS)

"""The two things that a chat needs, the database and the model, and whether each is ready."""

import asyncio
import logging
import math
import time

from neo4j.exceptions import Neo4jError

from movie_agent.model.choice import default_model, default_strategy, find
from movie_agent.model.gate import Gate, Queue
from movie_agent.model.servers import Ollama, connect
from movie_agent.settings import Settings, StrategyName
from movie_cypher import Failure, Graph
from movie_cypher.queries import queries_in
from movie_cypher.schema import VERSION, ensure_schema, read_state
from movie_tools import Tool
from movie_tools.context import Holdings
from movie_tools.names import commonness

FRESH_SECONDS = 1
PREPARING_SECONDS = 600
"""The deadline of what is done once at a start. On a busy machine it takes far longer than a turn's query may."""

log = logging.getLogger("movie_agent")


class Database:
    def __init__(self, graph: Graph, tools: dict[str, Tool]) -> None:
        self._graph, self._patient = graph, graph.within(PREPARING_SECONDS)
        self._unchecked = [statement for tool in tools.values() for statement in tool.queries]
        self._reading: asyncio.Task[Holdings] | None = None
        self._fresh_until = -math.inf

    async def holdings(self, *, fresh: bool = False) -> Holdings:
        """Raises unless a whole catalogue is loaded. Another process may start a load at any time."""
        if not self._reading or (self._reading.done() and (fresh or time.monotonic() > self._fresh_until)):
            self._reading = asyncio.create_task(self._read())  # All who ask meanwhile share this one reading.
        return await asyncio.shield(self._reading)

    async def _read(self) -> Holdings:
        self._fresh_until = -math.inf  # So that a failure is not taken for fresh.
        state = await read_state(self._graph)  # With the usual deadline, so that a frozen Neo4j is noticed.
        if state and state.get("version") != VERSION:
            state = await ensure_schema(self._patient)
        if state.get("loading"):
            raise Failure(
                "not_loaded", "The films are being loaded. Wait; if that load was cut off, run `movie-agent load`."
            )
        if not state.get("source"):
            raise Failure("not_loaded", "The database has no films yet. Run `movie-agent load`.")
        while self._unchecked:
            await self._patient.check(self._unchecked[0])
            del self._unchecked[0]
        self._fresh_until = time.monotonic() + FRESH_SECONDS
        return Holdings(**state)

    async def warm(self) -> None:
        """On a cold JVM a query's first run takes up to seconds. A chat works without this, so it never raises."""
        await asyncio.to_thread(commonness, "")
        try:
            for folder in ("films", "threads", "shelf"):
                for statement in queries_in(folder):
                    if statement.writes:
                        await self._patient.check(statement)
                    else:
                        await self._patient.run(statement, **await self._patient.examples(statement))
        except (Failure, Neo4jError) as error:
            log.warning(f"The database was not warmed up, so the first answers may be slow: {error}")


class Models:
    def __init__(self, settings: Settings) -> None:
        self.server = connect(settings)
        self._settings, self._queue, self._gates = settings, Queue(settings), dict[str, Gate]()
        self._name = settings.ollama_model if isinstance(self.server, Ollama) else settings.movie_agent_openai_model

    async def name(self) -> str:
        if not self._name:
            installed = await self.server.models()
            chosen = default_model(installed) if isinstance(self.server, Ollama) else next(iter(installed), "a model")
            if not find(chosen, installed):
                raise self.server.missing(chosen)
            self._name = chosen
        return self._name

    async def strategy(self) -> StrategyName:
        return self._settings.movie_agent_strategy or default_strategy(await self.name())

    async def gate(self, name: str | None = None) -> Gate:
        name = name or await self.name()
        return self._gates.get(name) or self._gates.setdefault(
            name, Gate(self.server, name, self._queue, self._settings)
        )

    async def check(self) -> None:
        installed = await self.server.models()
        # Some OpenAI-compatible servers take any name, so only Ollama's list is binding.
        if isinstance(self.server, Ollama) and not find(name := await self.name(), installed):
            raise self.server.missing(name)

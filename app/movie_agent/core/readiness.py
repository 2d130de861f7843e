"""The two things that a chat needs, the database and the model, and whether each is ready."""

import asyncio
import math
import time

from movie_agent.model.choice import default_model, default_strategy, find
from movie_agent.model.gate import Gate, Queue
from movie_agent.model.servers import Ollama, connect
from movie_agent.settings import Settings, StrategyName
from movie_cypher import Failure, Graph, query
from movie_cypher.queries import queries_in
from movie_cypher.schema import ensure_schema
from movie_tools import Tool
from movie_tools.context import Holdings
from movie_tools.names import commonness

FRESH_SECONDS = 1


class Database:
    def __init__(self, graph: Graph, tools: dict[str, Tool]) -> None:
        self._graph, self._tools = graph, tools
        self._reading: asyncio.Task[Holdings] | None = None
        self._fresh_until, self._prepared = -math.inf, False

    async def holdings(self, *, fresh: bool = False) -> Holdings:
        """Raises unless a whole catalogue is loaded. Another process may start a load at any time."""
        if not self._reading or (self._reading.done() and (fresh or time.monotonic() > self._fresh_until)):
            self._reading = asyncio.create_task(self._read())  # All who ask meanwhile share this one reading.
        return await asyncio.shield(self._reading)

    async def _read(self) -> Holdings:
        self._fresh_until = -math.inf  # So that a failure is not taken for fresh.
        state = await ensure_schema(self._graph)
        if state.get("loading"):
            raise Failure(
                "not_loaded", "The films are being loaded. Wait; if that load was cut off, run `movie-agent load`."
            )
        if not state.get("source"):
            raise Failure("not_loaded", "The database has no films yet. Run `movie-agent load`.")
        if not self._prepared:
            for tool in self._tools.values():
                for statement in tool.queries:
                    await self._graph.check(statement)
            self._prepared = True
        self._fresh_until = time.monotonic() + FRESH_SECONDS
        return Holdings(**state)

    async def warm(self) -> None:
        """On a cold JVM a query's first run takes up to seconds."""
        commonness("")
        for statement in (*queries_in("films"), query("ratings/taste"), query("threads/focus")):
            await self._graph.run(statement, **await self._graph.examples(statement))
        for name in ("threads/append", "ratings/store"):
            await self._graph.check(query(name))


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

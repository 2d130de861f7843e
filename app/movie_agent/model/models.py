"""Which chat model there is, and whether it can be called."""

from contextlib import suppress

from movie_agent.model.choice import default_model, default_strategy, find
from movie_agent.model.gate import Gate, Queue
from movie_agent.model.servers import NoServer, Ollama, Server
from movie_agent.settings import Settings, StrategyName
from movie_cypher import Failure


class Models:
    def __init__(self, settings: Settings) -> None:
        self.server = connect(settings)
        self._settings, self._queue, self._gates = settings, Queue(settings), dict[str, Gate]()
        self.chosen = settings.ollama_model if isinstance(self.server, Ollama) else settings.movie_agent_openai_model
        self.is_in_use = not isinstance(self.server, NoServer)
        self.obstacle: Failure | None = None
        """Why a call would fail or take minutes now. Only a serving process, which warms the model up, knows."""

    async def name(self) -> str:
        if not self.chosen:
            installed = await self.server.models()
            name = default_model(installed) if isinstance(self.server, Ollama) else next(iter(installed), "a model")
            if not find(name, installed):
                raise self.server.missing(name)
            self.chosen = name
        return self.chosen

    async def strategy(self) -> StrategyName:
        """The default. Until the model can be called, it is the one that needs none, unless the settings name one."""
        return self._settings.movie_agent_strategy or ("guided" if self.obstacle else await self.own_strategy())

    async def own_strategy(self) -> StrategyName:
        """The default once the model is there."""
        if not self._settings.movie_agent_strategy:
            with suppress(Failure):
                await self.name()
        return self._settings.movie_agent_strategy or default_strategy(self.chosen or "")

    async def gate(self, name: str | None = None) -> Gate:
        name = name or await self.name()
        if name not in self._gates:
            self._gates[name] = Gate(self.server, name, self._queue, self._settings)
        return self._gates[name]

    async def check(self) -> None:
        installed = await self.server.models()
        # Some OpenAI-compatible servers take any name, so only Ollama's list is binding.
        if isinstance(self.server, Ollama) and not find(name := await self.name(), installed):
            raise self.server.missing(name)


def connect(settings: Settings) -> Server:
    if settings.movie_agent_no_model:
        return NoServer("This needs a chat model. Use the strategy guided, or unset MOVIE_AGENT_NO_MODEL.")
    if settings.movie_agent_openai_base_url:
        # A second of start-up and 40 MB, so only when it is used.
        from movie_agent.model.openai_server import OpenAICompatible

        return OpenAICompatible(settings)
    if settings.ollama_base_url or settings.movie_agent_local_ollama:
        return Ollama(settings)
    return NoServer("No model server is running or named. Run `movie-agent up`, or set OLLAMA_BASE_URL.")

"""What a model server must do, Ollama as one, and a stand-in for none."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import urlsplit

import httpx
from langchain_core.messages import AIMessageChunk
from langchain_ollama import ChatOllama

from movie_agent.model.arrival import arrival
from movie_agent.model.prompt import Message, Prompt
from movie_agent.settings import Settings
from movie_cypher import Failure

PING_SECONDS = 4
ROOM_FOR_A_GRAMMAR = {"description": " " * 65_536}
"""Ollama cuts off a grammar at four times the size of its schema, and then crashes. The model sees no schema."""


class Server(ABC):
    name: str
    setting: str
    listing: tuple[str, str, str]
    """The path that lists its models, the key of the list, and the key of a model's name."""

    def __init__(self, url: str, key: str = "") -> None:
        self.url = url.rstrip("/")
        self.http = httpx.AsyncClient(timeout=PING_SECONDS, headers={"Authorization": f"Bearer {key}"} if key else {})

    @property
    def is_private(self) -> bool:
        """Whether it is the user's own Ollama or on this machine, so that a call costs nothing and tells nobody."""
        return isinstance(self, Ollama) or urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1")

    @abstractmethod
    def stream(self, model: str, prompt: Prompt, messages: list[Message]) -> AsyncIterator[AIMessageChunk]: ...

    def restored(self, prompt: Prompt, reply: str) -> str:
        """The reply as the prompt asked for it, where the server had to be asked in another way."""
        return reply

    async def models(self) -> list[str]:
        path, entries, name = self.listing
        try:
            response = await self.http.get(self.url + path)
            if response.status_code in (401, 403):
                raise self.refused()
            return [entry[name] for entry in response.raise_for_status().json()[entries] or []]
        except (httpx.HTTPError, ValueError, KeyError, TypeError) as error:
            raise self.unreachable() from error

    def unreachable(self) -> Failure:
        address = urlsplit(self.url).netloc.rpartition("@")[2]
        return Failure(
            "model_unavailable", f"{self.name} at {address} does not answer. Start it, or correct {self.setting}."
        )

    def refused(self) -> Failure:
        return Failure("model_refused", f"{self.name} refused the key. Check the key that goes with {self.setting}.")

    @abstractmethod
    def missing(self, model: str) -> Failure: ...


class Ollama(Server):
    name, setting, listing = "Ollama", "OLLAMA_BASE_URL", ("/api/tags", "models", "name")

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.ollama_base_url or settings.movie_agent_local_ollama_url)
        self._context = settings.movie_agent_context_tokens
        self._chat = ChatOllama(
            model="set for each call",
            base_url=self.url,
            keep_alive=-1,
            reasoning=False,
            client_kwargs={"timeout": httpx.Timeout(None, connect=PING_SECONDS)},
        )

    def stream(self, model: str, prompt: Prompt, messages: list[Message]) -> AsyncIterator[AIMessageChunk]:
        # Options given for a call replace all others, and a change of num_ctx would reload the model.
        options: dict[str, Any] = {
            "temperature": 0,
            "repeat_penalty": 1,
            "num_ctx": self._context,
            "num_predict": prompt.max_tokens,
        }
        if prompt.stop:
            options["stop"] = prompt.stop
        extras: dict[str, Any] = {"tools": prompt.prefix.tools} if prompt.prefix.tools else {}
        schema = prompt.schema | ROOM_FOR_A_GRAMMAR if prompt.schema else None
        return self._chat.astream(messages, model=model, options=options, format=schema, **extras)

    def unreachable(self) -> Failure:
        return arrival.obstacle() or super().unreachable()

    def missing(self, model: str) -> Failure:
        return arrival.obstacle() or Failure(
            "model_missing", f"Ollama does not have {model}. Run `ollama pull {model}`, or change OLLAMA_MODEL."
        )


class NoServer(Server):
    """Stands where the settings allow no model server. It opens no connection."""

    name = "No model server"

    def __init__(self, cause: str) -> None:
        super().__init__("")
        self._cause = cause

    def stream(self, model: str, prompt: Prompt, messages: list[Message]) -> AsyncIterator[AIMessageChunk]:
        raise self.unreachable()

    async def models(self) -> list[str]:
        raise self.unreachable()

    def unreachable(self) -> Failure:
        return Failure("no_model", self._cause)

    def missing(self, model: str) -> Failure:
        return self.unreachable()

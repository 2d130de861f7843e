"""The two kinds of model server, each through its LangChain chat model."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from typing import Any
from urllib.parse import urlsplit

import httpx
from langchain_core.messages import AIMessageChunk
from langchain_ollama import ChatOllama

from movie_agent.model.prompt import Message, Prompt
from movie_agent.settings import Settings
from movie_cypher import Failure

PING_SECONDS = 4


class Server(ABC):
    name: str
    setting: str
    listing: tuple[str, str, str]
    """The path that lists its models, the key of the list, and the key of a model's name."""

    def __init__(self, url: str, key: str = "") -> None:
        self.url = url.rstrip("/")
        self.http = httpx.AsyncClient(timeout=PING_SECONDS, headers={"Authorization": f"Bearer {key}"} if key else {})

    @abstractmethod
    def stream(self, model: str, prompt: Prompt, messages: list[Message]) -> AsyncIterator[AIMessageChunk]: ...

    async def models(self) -> list[str]:
        path, entries, name = self.listing
        try:
            response = await self.http.get(self.url + path)
            if response.status_code in (401, 403):
                raise self.refused()
            return [entry[name] for entry in response.raise_for_status().json()[entries] or []]
        except (httpx.HTTPError, ValueError, KeyError, TypeError) as error:
            raise self.away() from error

    def away(self) -> Failure:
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
        super().__init__(settings.ollama_base_url or "http://127.0.0.1:11434")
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
        options = {"temperature": 0, "repeat_penalty": 1, "num_ctx": self._context, "num_predict": prompt.max_tokens}
        extras: dict[str, Any] = {"tools": prompt.prefix.tools} if prompt.prefix.tools else {}
        options |= {"stop": prompt.stop} if prompt.stop else {}  # type: ignore[dict-item]
        return self._chat.astream(messages, model=model, options=options, format=prompt.schema, **extras)

    def missing(self, model: str) -> Failure:
        return Failure(
            "model_missing", f"Ollama does not have {model}. Run `ollama pull {model}`, or change OLLAMA_MODEL."
        )


class OpenAICompatible(Server):
    name, setting, listing = "The model server", "MOVIE_AGENT_OPENAI_BASE_URL", ("/models", "data", "id")

    def __init__(self, settings: Settings) -> None:
        from langchain_openai import ChatOpenAI  # A second of start-up and 40 MB, so only when it is used.

        key = settings.movie_agent_openai_api_key
        super().__init__(settings.movie_agent_openai_base_url or "", key.get_secret_value())
        self._chat = ChatOpenAI(
            base_url=self.url,
            api_key=key if key else lambda: "none",
            temperature=0,
            max_retries=0,
            stream_usage=True,
            stream_chunk_timeout=None,  # A CPU reads a long prompt in silence for more than the default two minutes.
            use_responses_api=False,
        )

    def stream(self, model: str, prompt: Prompt, messages: list[Message]) -> AsyncIterator[AIMessageChunk]:
        # In the body, since LangChain would rename the limit to one that Ollama ignores and parse the reply itself.
        body: dict[str, Any] = {"max_tokens": prompt.max_tokens}
        if prompt.schema:
            body["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": prompt.schema}}
        if prompt.prefix.tools:
            body["tools"] = prompt.prefix.tools
        return self._chat.astream(messages, model=model, stop=prompt.stop, extra_body=body)

    def missing(self, model: str) -> Failure:
        return Failure("model_missing", f"The model server does not have {model}. Correct MOVIE_AGENT_OPENAI_MODEL.")


def connect(settings: Settings) -> Server:
    return OpenAICompatible(settings) if settings.movie_agent_openai_base_url else Ollama(settings)

"""A server with OpenAI's protocol: OpenAI, Mistral, vLLM, llama.cpp. Each refuses something that another needs."""

import json
import re
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from langchain_core.messages import AIMessageChunk
from langchain_openai import ChatOpenAI
from openai import BadRequestError, UnprocessableEntityError

from movie_agent.model.prompt import Message, Prompt, Schema, compact, exactly
from movie_agent.model.servers import Server
from movie_agent.settings import Settings
from movie_cypher import Failure

OPTIONAL = ("max_tokens", "temperature", "stop", "stream_options")
"""Sent until a model refuses them. No list of models' names would stay true."""
REFUSAL = re.compile(r"unsupported|not support|not permitted", re.IGNORECASE)
THINKING_TOKENS = 4000
"""A reasoning model's hidden thoughts count against its limit."""
WRAPPER = "reply"


class OpenAICompatible(Server):
    name, setting, listing = "The model server", "MOVIE_AGENT_OPENAI_BASE_URL", ("/models", "data", "id")

    def __init__(self, settings: Settings) -> None:
        key = settings.movie_agent_openai_api_key
        super().__init__(settings.movie_agent_openai_base_url or "", key.get_secret_value())
        self._refused = defaultdict[str, set[str]](set)
        self._chat = ChatOpenAI(
            base_url=self.url,
            api_key=key if key else lambda: "none",
            max_retries=0,
            stream_usage=False,  # Asked for in the body.
            stream_chunk_timeout=None,  # A CPU reads a long prompt in silence for more than the default two minutes.
            use_responses_api=False,
        )

    async def stream(self, model: str, prompt: Prompt, messages: list[Message]) -> AsyncIterator[AIMessageChunk]:
        while True:
            # In the body, since LangChain would rename the limit to one that Ollama ignores and parse the reply itself.
            body = _body(prompt, self._refused[model])
            try:
                async for chunk in self._chat.astream(messages, model=model, extra_body=body):
                    yield chunk
                return
            except (BadRequestError, UnprocessableEntityError) as error:
                complaint = str(error.body)
                named = {name for name in OPTIONAL if name in body and re.search(rf"\b{name}\b", complaint)}
                if not (named and REFUSAL.search(complaint)):
                    raise
                self._refused[model] |= named

    def restored(self, prompt: Prompt, reply: str) -> str:
        if not prompt.schema:
            for stop in prompt.stop or []:
                reply = reply.partition(stop)[0]
        elif _needs_wrapping(prompt.schema):
            with suppress(ValueError, TypeError, KeyError):  # The strategy deals with a reply that breaks its schema.
                return compact(json.loads(reply)[WRAPPER])
        return reply

    def missing(self, model: str) -> Failure:
        return Failure("model_missing", f"The model server does not have {model}. Correct MOVIE_AGENT_OPENAI_MODEL.")


def _body(prompt: Prompt, refused: set[str]) -> dict[str, Any]:
    body: dict[str, Any] = {
        "max_tokens": prompt.max_tokens,
        "temperature": 0,
        "stream_options": {"include_usage": True},
    }
    if "max_tokens" in refused:
        body["max_completion_tokens"] = prompt.max_tokens + THINKING_TOKENS
    if prompt.stop:
        body["stop"] = prompt.stop
    if prompt.schema:
        schema = _wrapped(prompt.schema) if _needs_wrapping(prompt.schema) else prompt.schema
        body["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
    if prompt.prefix.tools:
        body["tools"] = prompt.prefix.tools
    return {name: value for name, value in body.items() if name not in refused}


def _needs_wrapping(schema: Schema) -> bool:
    """OpenAI takes only a plain object at the root."""
    return schema.get("type") != "object" or any(key in schema for key in ("anyOf", "oneOf", "allOf"))


def _wrapped(schema: Schema) -> Schema:
    inner = {key: value for key, value in schema.items() if key != "$defs"}
    definitions = {"$defs": schema["$defs"]} if "$defs" in schema else {}  # References start from the root.
    return exactly({WRAPPER: inner}) | definitions

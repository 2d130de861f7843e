"""What is sent to a model, and what comes back."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic import BaseModel

Message = dict[str, Any]
Schema = dict[str, Any]


def user(content: str) -> Message:
    return {"role": "user", "content": content}


def assistant(content: str) -> Message:
    return {"role": "assistant", "content": content}


def exactly(properties: dict[str, Schema]) -> Schema:
    """The schema of an object with all of these keys, in this order, and no others."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def compact(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]


def tokens(messages: list[Message]) -> int:
    """An estimate on the high side: three ASCII characters a token, and a token for each further byte."""
    texts = [message["content"] + str(message.get("tool_calls", "")) for message in messages]
    return sum(5 + len(text) // 3 + len(text.encode()) - len(text) for text in texts)


@dataclass(frozen=True, eq=False)
class Prefix:
    """The bytes that all of a strategy's calls start with, so that the server reads them only once."""

    messages: list[Message]
    tools: list[Schema] = field(default_factory=list)

    @cached_property
    def id(self) -> str:
        return digest([self.messages, self.tools])

    @cached_property
    def tokens(self) -> int:
        return tokens([*self.messages, user(compact(self.tools))])


@dataclass(frozen=True)
class Prompt:
    prefix: Prefix
    messages: list[Message]
    schema: Schema | None = None
    stop: list[str] | None = None
    max_tokens: int = 300
    history: list[tuple[str, str]] = field(default_factory=list)
    """Earlier exchanges. As many of the latest as fit go between the prefix and the messages."""


class Call(BaseModel):
    model: str
    prefix: str
    messages: list[Message]
    reply: str
    tool_calls: list[dict[str, Any]] = []
    cut_off: bool = False
    output_tokens: int = 0
    seconds: float = 0
    cached: bool = False

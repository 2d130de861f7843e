"""OpenAI's chat protocol, for its client and for front ends such as Open WebUI."""

import time
import uuid
from collections.abc import AsyncGenerator, Iterator
from typing import Any, get_args

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from movie_agent.agent import Agent
from movie_agent.api import sse
from movie_agent.api.dependencies import TheAgent, user_of
from movie_agent.api.errors import body_of
from movie_agent.api.front_ends import housekeeping
from movie_agent.api.history import Content, paired, text_of
from movie_agent.core.events import Acting, Event, Reply, Started, Token, Usage
from movie_agent.core.question import LONGEST_HISTORY, Id, Question
from movie_agent.settings import StrategyName
from movie_cypher import Failure

MODELS: dict[str, StrategyName | None] = {"movie-agent": None} | {f"movie-agent:{s}": s for s in get_args(StrategyName)}

router = APIRouter(prefix="/v1", tags=["OpenAI"])


class ChatMessage(BaseModel):
    role: str
    content: Content = None


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class Completion(BaseModel):
    """What else a client sends, such as `temperature` or `tools`, is accepted and not used."""

    model: Id = "movie-agent"
    messages: list[ChatMessage] = Field(min_length=1, max_length=2 * LONGEST_HISTORY)
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    user: Id | None = None


@router.get("/models")
async def models() -> dict[str, Any]:
    return {
        "object": "list",
        "data": [{"id": id, "object": "model", "created": 0, "owned_by": "movie-agent"} for id in MODELS],
    }


@router.post("/chat/completions", responses=sse.DOCUMENTED)
async def complete(call: Completion, request: Request, agent: TheAgent) -> Response:
    events = _events(call, request, agent)
    envelope = {"id": f"chatcmpl-{uuid.uuid4().hex}", "created": int(time.time()), "model": call.model}
    if call.stream:
        usage = bool(call.stream_options and call.stream_options.include_usage)
        return await sse.stream(
            events, lambda event: _chunks(event, envelope, usage), lambda f: sse.frame(body_of(f, "/v1/"))
        )
    *_, reply = [event async for event in events]
    assert isinstance(reply, Reply)
    message = {
        "role": "assistant",
        "content": reply.answer,
        "reasoning_content": "".join(f"{step}\n" for step in reply.steps),
    }
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    return JSONResponse(envelope | {"object": "chat.completion", "choices": [choice], "usage": _usage(reply)})


def _chunks(event: Event, envelope: dict[str, Any], usage: bool) -> Iterator[sse.Frame]:
    envelope = envelope | {"object": "chat.completion.chunk"}

    def delta(finish_reason: str | None = None, **delta: str) -> sse.Frame:
        return sse.frame(envelope | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]})

    match event:
        case Started():
            yield delta(role="assistant", content="")
        case Acting():  # Never as tool_calls, which Open WebUI would take as an order to run the tool.
            yield delta(reasoning_content=f"{event}\n")
        case Token():
            yield delta(content=event.text)
        case Reply():
            yield delta("stop")
            if usage:
                yield sse.frame(envelope | {"choices": [], "usage": _usage(event)})
            yield {"data": "[DONE]"}


def _usage(reply: Reply) -> dict[str, int]:
    return {
        "prompt_tokens": 0,
        "completion_tokens": reply.usage.output_tokens,
        "total_tokens": reply.usage.output_tokens,
    }


def _events(call: Completion, request: Request, agent: Agent) -> AsyncGenerator[Event]:
    texts = [(message.role, text_of(message.content)) for message in call.messages]
    if answer := housekeeping(texts, call.model, request.headers.get("x-openwebui-task")):
        return _fixed_reply(answer)
    history = paired(texts)
    if not history or history[-1][1]:
        raise Failure("bad_request", "The last message must be the user's.")
    message, _ = history.pop()
    user_id = user_of(request, call.user or request.headers.get("x-openwebui-user-id"))
    return agent.stream(Question(message=message, user_id=user_id, strategy=MODELS.get(call.model)), history)


async def _fixed_reply(answer: str) -> AsyncGenerator[Event]:
    yield Started(thread_id="", strategy="")
    yield Token(text=answer)
    yield Reply(
        answer=answer, thread_id="", steps=[], usage=Usage(model_calls=0, output_tokens=0, model_seconds=0, seconds=0)
    )

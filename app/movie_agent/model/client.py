"""One model call: retried where the trouble is passing, and ended where the server has stopped answering."""

import asyncio
import re
import time
from contextlib import suppress

from langchain_core.messages import AIMessageChunk

from movie_agent.model.prompt import Call, Message, Prompt
from movie_agent.model.servers import PING_SECONDS, Server
from movie_cypher import Failure

TRIES, LONGEST_PAUSE = 3, 60
PASSING = (408, 429, 502, 503, 504)
THOUGHTS = re.compile(r"^.*</think>|<think>.*", re.DOTALL)


async def complete(server: Server, model: str, prompt: Prompt, messages: list[Message]) -> Call:
    """A long prompt is read in silence for minutes, so only a ping can tell a slow server from a frozen one."""
    calling = asyncio.create_task(_with_retries(server, model, prompt, messages))
    try:
        missed = 0
        while not (await asyncio.wait([calling], timeout=PING_SECONDS / 2))[0]:
            try:
                await server.models()
                missed = 0
            except Failure:
                if (missed := missed + 1) == 2 and not calling.done():
                    raise
        return calling.result()
    finally:
        calling.cancel()


async def _with_retries(server: Server, model: str, prompt: Prompt, messages: list[Message]) -> Call:
    tries = 0
    while True:
        try:
            return await _once(server, model, prompt, messages)
        except Exception as error:  # Each client library has its own family of errors, with the status in common.
            status, pause = getattr(error, "status_code", None), 0.25 * 2**tries
            with suppress(AttributeError, KeyError, ValueError):
                pause = float(error.response.headers["retry-after"])  # type: ignore[attr-defined]
            if (tries := tries + 1) == TRIES or status not in (None, *PASSING) or pause > LONGEST_PAUSE:
                raise _explained(error, status, server, model) from None
            await asyncio.sleep(pause)


async def _once(server: Server, model: str, prompt: Prompt, messages: list[Message]) -> Call:
    started = time.perf_counter()
    chunks = [chunk async for chunk in server.stream(model, prompt, prompt.prefix.messages + messages)]
    whole = AIMessageChunk(content="") + chunks
    if not (ending := whole.response_metadata.get("done_reason") or whole.response_metadata.get("finish_reason")):
        raise Failure("model_failed", f"{server.name} broke off its reply. Try again; if it goes on, read its log.")
    return Call(
        model=model,
        prefix=prompt.prefix.id,
        messages=messages,
        reply=THOUGHTS.sub("", whole.text).strip(),
        tool_calls=[{"name": call["name"], "arguments": call["args"]} for call in whole.tool_calls],
        cut_off=ending == "length",
        output_tokens=whole.usage_metadata["output_tokens"] if whole.usage_metadata else 0,
        seconds=round(time.perf_counter() - started, 4),
    )


def _explained(error: Exception, status: int | None, server: Server, model: str) -> Failure:
    if status is None:
        return error if isinstance(error, Failure) else server.away()
    if status in (401, 403):
        return server.refused()
    if status == 404:
        return server.missing(model)
    if status == 400 and "tool" in str(error).lower():
        return Failure(
            "no_native_tools", f"{model} has no tool calling of its own. Use the strategy react-json or guided."
        )
    cause = str(getattr(error, "error", error))[:200].replace(
        server.http.headers.get("Authorization", "\0")[7:] or "\0", "…"
    )
    return Failure(
        "model_failed", f"{server.name} could not run {model}: {cause}. Try again, or choose a smaller model."
    )

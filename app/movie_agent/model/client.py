"""One model call: retried after a transient error, and ended where the server has stopped answering."""

import asyncio
import re
import time

from langchain_core.messages import AIMessageChunk

from movie_agent.model.arrival import arrival
from movie_agent.model.prompt import Call, Message, Prompt
from movie_agent.model.servers import PING_SECONDS, Server
from movie_agent.retry_after import retry_after
from movie_cypher import Failure

TRIES, LONGEST_PAUSE = 3, 60
TRANSIENT = (408, 429, 502, 503, 504)
NO_TOOLS = re.compile(r"not support tools|tools?\b.*(not supported|requires)", re.IGNORECASE)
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
                missed += 1
                if missed == 2 and not calling.done():
                    raise
        call = calling.result()
        arrival.failure = None  # The user has got the model by other means.
        return call
    finally:
        calling.cancel()


async def _with_retries(server: Server, model: str, prompt: Prompt, messages: list[Message]) -> Call:
    tries = 0
    while True:
        try:
            return await _once(server, model, prompt, messages)
        except Exception as error:  # Each client library has its own family of errors, with the status in common.
            status, asked = getattr(error, "status_code", None), retry_after(error)
            pause = 0.25 * 2**tries if asked is None else asked
            tries += 1
            if tries == TRIES or status not in (None, *TRANSIENT) or pause > LONGEST_PAUSE:
                raise _explained(error, status, server, model, prompt) from None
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
        reply=server.restored(prompt, THOUGHTS.sub("", whole.text)).strip(),
        tool_calls=[{"name": call["name"], "arguments": call["args"]} for call in whole.tool_calls],
        cut_off=ending == "length",
        output_tokens=whole.usage_metadata["output_tokens"] if whole.usage_metadata else 0,
        seconds=round(time.perf_counter() - started, 4),
    )


def _explained(error: Exception, status: int | None, server: Server, model: str, prompt: Prompt) -> Failure:
    if status is None:
        return error if isinstance(error, Failure) else server.unreachable()
    if status in (401, 403):
        return server.refused()
    if status == 404:
        return server.missing(model)
    message = _server_message(error)
    if status == 400 and prompt.prefix.tools and NO_TOOLS.search(message):
        return Failure(
            "no_native_tools", f"{model} has no tool calling of its own. Use the strategy react-json or guided."
        )
    if key := server.http.headers.get("Authorization", "").removeprefix("Bearer "):
        message = message.replace(key, "…")
    return Failure(
        "model_failed", f"{server.name} could not run {model}: {message[:200]}. Try again, or choose a smaller model."
    )


def _server_message(error: Exception) -> str:
    """The server's own words. Ollama's client keeps them in `error`, and OpenAI's in `body`."""
    message = getattr(error, "error", None) or getattr(error, "body", None) or error
    return str(message.get("message", message) if isinstance(message, dict) else message)

"""Server-sent events, for all three streaming protocols."""

import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable
from contextlib import aclosing
from typing import Any

from sse_starlette import EventSourceResponse

from movie_agent.api.errors import as_failure
from movie_agent.core.events import Event
from movie_cypher import Failure

DRAIN_SECONDS = 15
"""How long running turns may go on after the server is told to stop."""
DOCUMENTED: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}


def frame(data: Any, event: str | None = None) -> str:
    return (f"event: {event}\n" if event else "") + f"data: {json.dumps(data)}\n\n"


async def stream(
    events: AsyncGenerator[Event], frames: Callable[[Event], Iterable[str]], failed: Callable[[Failure], str]
) -> EventSourceResponse:
    """Waits for the first event, so that what fails before it still gets an HTTP status."""
    first = await anext(events)

    async def body() -> AsyncIterator[bytes]:
        async with aclosing(events):
            try:
                yield "".join(frames(first)).encode()
                async for event in events:
                    yield "".join(frames(event)).encode()
            except Exception as error:
                yield failed(as_failure(error)).encode()

    headers = {"Cache-Control": "no-cache"}
    return EventSourceResponse(body(), headers=headers, sep="\n", shutdown_grace_period=DRAIN_SECONDS)

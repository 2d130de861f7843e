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


Frame = dict[str, str | None]
"""The fields of one event, which sse-starlette encodes."""


def frame(data: Any, event: str | None = None) -> Frame:
    return {"event": event, "data": json.dumps(data)}


async def stream(
    events: AsyncGenerator[Event], frames: Callable[[Event], Iterable[Frame]], failed: Callable[[Failure], Frame]
) -> EventSourceResponse:
    """Waits for the first event, so that what fails before it still gets an HTTP status."""
    first = await anext(events)

    async def body() -> AsyncIterator[Frame]:
        async with aclosing(events):
            try:
                event: Event | None = first
                while event:
                    for each in frames(event):
                        yield each
                    event = await anext(events, None)
            except Exception as error:
                yield failed(as_failure(error))

    headers = {"Cache-Control": "no-cache"}
    return EventSourceResponse(body(), headers=headers, sep="\n", shutdown_grace_period=DRAIN_SECONDS)

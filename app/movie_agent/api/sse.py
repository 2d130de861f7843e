"""Server-sent events, for all three streaming protocols."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Iterable
from typing import Any

from starlette.responses import StreamingResponse

from movie_agent.api.errors import as_failure
from movie_agent.core.events import Event
from movie_cypher import Failure

PING_SECONDS = 15
DOCUMENTED: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}


def frame(data: Any, event: str | None = None) -> str:
    return (f"event: {event}\n" if event else "") + f"data: {json.dumps(data)}\n\n"


async def stream(
    events: AsyncGenerator[Event], frames: Callable[[Event], Iterable[str]], failed: Callable[[Failure], str]
) -> StreamingResponse:
    """Waits for the first event, so that what fails before it still gets an HTTP status."""
    first = await anext(events)

    async def body() -> AsyncIterator[str]:
        event: Event | None = first
        coming = None
        try:
            while event:
                if text := "".join(frames(event)):
                    yield text
                coming = asyncio.ensure_future(anext(events, None))
                while not (await asyncio.wait([coming], timeout=PING_SECONDS))[0]:
                    yield ": ping\n\n"
                event = coming.result()
        except Exception as error:
            yield failed(as_failure(error))
        finally:
            if coming:
                coming.cancel()

    headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
    return StreamingResponse(body(), media_type="text/event-stream", headers=headers)

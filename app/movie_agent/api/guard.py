"""Stands around every request: access, the size of the body, a request id, errors, and a client that leaves."""

import asyncio
import logging
import re
import time
import uuid
from urllib.parse import unquote

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from movie_agent.api.access import admit
from movie_agent.api.errors import as_failure, respond
from movie_agent.data.imports.exports import LARGEST_FILE
from movie_agent.logs import request_id
from movie_agent.settings import Settings
from movie_cypher import Failure

LARGEST_BODY = 512 * 1024
BODY_SECONDS = 60

log = logging.getLogger("movie_agent")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, started, status = Headers(scope=scope), time.perf_counter(), None
        scope["path"] = _with_ids_whole(scope)
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        given = headers.get("x-request-id", "")
        request_id.set(id := given if re.fullmatch(r"[\w-]{1,64}", given, re.ASCII) else uuid.uuid4().hex)

        async def stamped(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [
                    *message["headers"],
                    (b"x-request-id", id.encode()),
                    (b"x-content-type-options", b"nosniff"),
                ]
            await send(message)

        try:
            scope.setdefault("state", {})["key_user"] = admit(self._settings, path, headers)
            is_upload = scope["method"] == "POST" and path.endswith("/ratings/import")
            body = await _body(receive, headers, is_upload)
            await self._until_the_client_leaves(scope, body, receive, stamped)
        except (Exception, asyncio.CancelledError) as error:
            stopping = Failure("stopping", "The service is stopping. Try again when it is back.")
            failure = stopping if isinstance(error, asyncio.CancelledError) else as_failure(error)
            if status is None:
                await respond(failure, path)(scope, receive, stamped)
        fields = {
            "method": scope["method"],
            "path": path,
            "status": status,
            "seconds": round(time.perf_counter() - started, 4),
        }
        return log.info("request", extra={"fields": fields})

    async def _until_the_client_leaves(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        """Cancelling the handler closes its connection to the model, which stops the model."""
        unread: list[Message] = [{"type": "http.request", "body": body}]
        leaving = asyncio.ensure_future(receive())  # After the body, the only message is the disconnection.
        answered = False

        async def replay() -> Message:
            return unread.pop() if unread else await asyncio.shield(leaving)

        async def watched(message: Message) -> None:
            nonlocal answered
            answered = message["type"] == "http.response.body" and not message.get("more_body")
            await send(message)

        handling = asyncio.ensure_future(self._app(scope, replay, watched))
        try:
            await asyncio.wait([handling, leaving], return_when=asyncio.FIRST_COMPLETED)
            if handling.done() or answered:
                await handling
        finally:
            handling.cancel()
            leaving.cancel()


def _with_ids_whole(scope: Scope) -> str:
    """The server decodes %2F, which would split an id that has a slash. We route with it encoded: see `PathId`."""
    sent = (scope.get("raw_path") or b"").decode("latin-1")
    is_as_sent = unquote(sent) == scope["path"]  # Something in front of us may have rewritten it.
    segments = map(unquote, sent.split("/")) if is_as_sent else scope["path"].split("/")
    return "/".join(segment.replace("%", "%25").replace("/", "%2F") for segment in segments)


async def _body(receive: Receive, headers: Headers, is_upload: bool) -> bytes:
    limit = LARGEST_FILE if is_upload else LARGEST_BODY
    too_large = Failure("too_large", f"The body is over the limit of {limit >> 10:,} KB. Send less.")
    if is_upload:
        too_large = Failure("too_large", f"The file is over the limit of {limit >> 20} MB. Split it.")
    if int(headers.get("content-length", 0)) > limit:
        raise too_large
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while more:
                if (message := await receive())["type"] != "http.request":
                    raise TimeoutError
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > limit:
                    raise too_large
    except TimeoutError:
        raise Failure(
            "slow_request", f"The body did not arrive whole within {BODY_SECONDS} s. Send it again."
        ) from None
    return bytes(body)

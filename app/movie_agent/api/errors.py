"""Failures as HTTP responses, each protocol in its own shape."""

import json
import logging
from typing import Any

from pydantic import BaseModel
from starlette.responses import Response

from movie_cypher import Failure

STATUS = {
    "bad_request": 422,
    "bad_file": 422,
    "shelf_full": 422,
    "household_full": 422,
    "no_native_tools": 400,
    "bad_key": 401,
    "forbidden": 403,
    "not_found": 404,
    "unknown_thread": 404,
    "unknown_tool": 404,
    "unknown_film": 404,
    "unknown_list": 404,
    "unknown_invitation": 404,
    "nothing_to_undo": 404,
    "method_not_allowed": 405,
    "slow_request": 408,
    "deleted": 409,
    "settled": 409,
    "too_large": 413,
    "too_many_turns": 429,
    "internal": 500,
    "deadline": 504,
}
"""Any other code means that something we need is away: 503."""
RETRY_SECONDS = 5

log = logging.getLogger("movie_agent")


class Problem(BaseModel):
    code: str
    message: str


class ErrorBody(BaseModel):
    error: Problem


def as_failure(error: BaseException) -> Failure:
    if isinstance(error, Failure):
        return error
    log.error("Unexpected error", exc_info=error)
    return Failure("internal", "Something went wrong in the service. Its log has the cause, under this request's id.")


def status_of(failure: Failure) -> int:
    return STATUS.get(failure.code, 503)


def body_of(failure: Failure, path: str) -> dict[str, Any]:
    error: dict[str, Any] = {"code": failure.code, "message": failure.message}
    if path.startswith("/v1/"):
        return {
            "error": error
            | {"type": "server_error" if status_of(failure) >= 500 else "invalid_request_error", "param": None}
        }
    if path.startswith("/mcp"):
        return {"jsonrpc": "2.0", "id": None, "error": error | {"code": -32600}}
    return {"error": error} | ({"detail": failure.message} if path.startswith("/movie-agent/") else {})


def respond(failure: Failure, path: str, headers: dict[str, str] | None = None) -> Response:
    status, headers = status_of(failure), dict(headers or {})
    if status in (429, 503):
        headers["Retry-After"] = str(RETRY_SECONDS)
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    return Response(json.dumps(body_of(failure, path)), status, headers, "application/json")

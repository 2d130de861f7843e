"""Schemas 1 to 3 stored a thread's open request as the last tool call. It becomes a `Request` when it is read."""

from typing import Any

from pydantic import ValidationError

from movie_tools.finding.tools import REQUESTS
from movie_tools.request.request import Request


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    if "offered_ids" not in state:
        return state
    call, offered, turned_down = state.get("request"), state["offered_ids"], state.get("turned_down", [])
    request = _request_of(call) if call else Request()
    excluded = [id for id in request.excluded if id not in offered + turned_down]
    request = request.but(offered=tuple(offered), turned_down=tuple(turned_down), excluded=tuple(excluded))
    return state | {"request": request, "is_on_the_request": bool(call) and call == state.get("action")}


def _request_of(call: dict[str, Any]) -> Request:
    try:
        schema, request_of = REQUESTS[call["tool"]]
        return request_of(schema(**call["args"] | {"page": 1}), Request())
    except (KeyError, ValidationError):
        return Request()

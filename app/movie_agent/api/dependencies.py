"""What the routes share: the agent, the user who is asking, and a context to read or write as that user."""

from typing import Annotated
from urllib.parse import unquote

from fastapi import Depends, Request, Response
from pydantic import BeforeValidator, TypeAdapter, ValidationError

from movie_agent.agent import Agent
from movie_agent.core.engine import DEFAULT_USER
from movie_agent.core.question import Id
from movie_cypher import Failure
from movie_tools import Context
from movie_tools.shelving import Change


def user_of(request: Request, claimed: str | None) -> str:
    return str(request.state.key_user or claimed or DEFAULT_USER)


def checked_user_id(given: object) -> str | None:
    """For an id that FastAPI has not validated, since no route declares it."""
    try:
        return TypeAdapter[str | None](Id | None).validate_python(given)
    except ValidationError:
        raise Failure("bad_request", "user_id must be text of 1 to 200 characters.") from None


PathId = Annotated[Id, BeforeValidator(lambda segment: unquote(segment))]
"""An id in a path, where the guard leaves its slashes and per cent signs encoded."""


async def _own(user_id: PathId, request: Request) -> str:
    if user_of(request, user_id) != user_id:
        raise Failure("forbidden", f"This key belongs to another user. Use /users/{user_of(request, None)}.")
    return user_id


User = Annotated[str, Depends(_own)]


async def _agent(request: Request) -> Agent:
    agent: Agent = request.app.state.agent
    return agent


TheAgent = Annotated[Agent, Depends(_agent)]


async def _reading(user: User, agent: TheAgent) -> Context:
    return await agent.context(user)


async def _writing(user: User, agent: TheAgent) -> Context:
    return await agent.context(user, writes=True)


Reading = Annotated[Context, Depends(_reading)]
Writing = Annotated[Context, Depends(_writing)]


def name_change(response: Response, change: Change) -> None:
    """With this id a client can undo this very change, whatever has happened since."""
    if change.id:
        response.headers["X-Change-Id"] = change.id

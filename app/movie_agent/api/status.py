"""How the service is."""

from typing import get_args

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel

from movie_agent.api.access import TheAgent, user_of
from movie_agent.core.request import Id
from movie_agent.settings import StrategyName

router = APIRouter(tags=["status"])


class Identity(BaseModel):
    user_id: str
    strategies: list[str]


@router.get("/health")
async def health() -> dict[str, str]:
    """The process is alive."""
    return {"status": "ok"}


@router.get("/ready")
async def ready(request: Request, agent: TheAgent) -> dict[str, str]:
    """200 only when a chat would work; else 503, with the cause."""
    await request.app.state.upkeep.check()
    return {"status": "ready", "model": await agent.models.name(), "strategy": await agent.models.strategy()}


@router.get("/me")
async def me(request: Request, user_id: Id | None = None) -> Identity:
    """Who the service takes the caller to be."""
    return Identity(user_id=user_of(request, user_id), strategies=list(get_args(StrategyName)))


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

"""How the service is."""

from typing import get_args

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel, Field

from movie_agent.api.dependencies import TheAgent, user_of
from movie_agent.core.question import Id
from movie_agent.core.upkeep import Upkeep
from movie_agent.data.catalogue.about import About, describe
from movie_agent.settings import StrategyName
from movie_cypher.schema import read_state

router = APIRouter(tags=["status"])


class Ready(BaseModel):
    status: str = "ready"
    model: str = Field(description="Empty until there is one.")
    model_state: str = Field(description="`ready`, or why it is not. `guided` answers without it.")
    strategy: str
    catalogue: About | None
    background: list[str] = Field(description="What is still loading.")


class Identity(BaseModel):
    user_id: str
    strategies: list[str]
    subject: str | None = Field(None, description="What the service answers about, under `--graph`.")


@router.get("/health")
async def health() -> dict[str, str]:
    """The process is alive."""
    return {"status": "ok"}


@router.get("/ready")
async def ready(request: Request, agent: TheAgent) -> Ready:
    """200 only when a chat with the default strategy would work; else 503, with the cause."""
    upkeep: Upkeep = request.app.state.upkeep
    await upkeep.check()
    state = await read_state(agent.store)
    return Ready(
        model=agent.models.chosen or "",
        model_state=await upkeep.model_state(),
        strategy=await agent.models.strategy(),
        catalogue=describe(state) if state.get("source") and not agent.settings.movie_agent_graph else None,
        background=request.app.state.chores.under_way,
    )


@router.get("/me", response_model_exclude_none=True)
async def me(request: Request, agent: TheAgent, user_id: Id | None = None) -> Identity:
    """Who the service takes the caller to be."""
    subject = agent.domain.subject if agent.settings.movie_agent_graph else None
    return Identity(user_id=user_of(request, user_id), strategies=list(get_args(StrategyName)), subject=subject)


@router.get("/metrics", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

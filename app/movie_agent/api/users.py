"""A user's threads and ratings."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from movie_agent.api.access import TheAgent, User
from movie_agent.core.request import Id
from movie_cypher import Failure, query
from movie_tools import Film

router = APIRouter(prefix="/users/{user_id}", tags=["users"])


class Stars(BaseModel):
    rating: float = Field(ge=0.5, le=5, strict=True)


class Rating(Stars):
    movie: Film


class ThreadSummary(BaseModel):
    thread_id: str
    title: str
    turns: int
    updated: str


@router.delete("", status_code=204)
async def forget_user(user: User, agent: TheAgent) -> None:
    """Forgets all about the user."""
    await agent.threads.forget_user(user)


@router.get("/threads")
async def list_threads(user: User, agent: TheAgent) -> list[ThreadSummary]:
    return [ThreadSummary(**row) for row in await agent.threads.of(user)]


@router.get("/ratings", response_model_exclude_none=True)
async def list_ratings(user: User, agent: TheAgent) -> list[Rating]:
    return [Rating(**row) for row in await agent.graph.run(query("ratings/list"), viewer=user)]


@router.put("/ratings/{movie_id}", response_model_exclude_none=True)
async def store_rating(user: User, movie_id: Id, stars: Stars, agent: TheAgent) -> Rating:
    await agent.database.holdings()
    rows = await agent.graph.run(
        query("ratings/store"), viewer=user, ratings=[{"id": movie_id, "rating": stars.rating}]
    )
    if not rows:
        raise Failure("unknown_film", "The catalogue has no film with that id. Take one from a reply's `movies`.")
    return Rating(**rows[0])


@router.delete("/ratings/{movie_id}", status_code=204)
async def forget_rating(user: User, movie_id: Id, agent: TheAgent) -> None:
    await agent.database.holdings()
    await agent.graph.run(query("ratings/forget"), viewer=user, id=movie_id)

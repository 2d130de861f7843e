"""A user's threads and ratings."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from movie_agent.api.dependencies import PathId, TheAgent, User, Writing, name_change
from movie_cypher import query
from movie_cypher.schema import ensure_users
from movie_tools import Film
from movie_tools.shelving import UNRATE, Edit, read_entries, revise_entry

router = APIRouter(prefix="/users/{user_id}", tags=["users"])
ratings = APIRouter(prefix=router.prefix, tags=["users"])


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


@ratings.get("/ratings", response_model_exclude_none=True)
async def list_ratings(user: User, agent: TheAgent) -> list[Rating]:
    await ensure_users(agent.graph)
    rows = await agent.graph.run(query("ratings/list"), viewer=user)
    return [Rating(**row) for row in rows if row["rating"] and row["movie"]["id"] and row["movie"]["title"]]


@ratings.put("/ratings/{movie_id}", response_model_exclude_none=True)
async def store_rating(context: Writing, movie_id: PathId, stars: Stars, response: Response) -> Rating:
    change = await revise_entry(context, movie_id, Edit(rating=stars.rating))
    name_change(response, change)
    return Rating(movie=change.revisions[0].after.movie, rating=stars.rating)


@ratings.delete("/ratings/{movie_id}", status_code=204)
async def forget_rating(context: Writing, movie_id: PathId, response: Response) -> None:
    """The film stays on its lists, and counts as seen only if that has a date."""
    if await read_entries(context, [movie_id]):
        name_change(response, await revise_entry(context, movie_id, UNRATE))

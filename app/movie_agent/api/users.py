"""A user's threads and ratings."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, Field

from movie_agent.api.access import TheAgent, user_of
from movie_agent.core.request import Id
from movie_agent.films.imports.transfer import ImportReport, export_ratings, import_ratings
from movie_cypher import Failure, query
from movie_tools import Context, Film

router = APIRouter(prefix="/users/{user_id}", tags=["users"])


async def _own(user_id: Id, request: Request) -> str:
    if user_of(request, user_id) != user_id:
        raise Failure("forbidden", f"This key belongs to another user. Use /users/{user_of(request, None)}.")
    return user_id


User = Annotated[str, Depends(_own)]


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


FILE_BODY = {
    "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
}


@router.post("/ratings/import", openapi_extra=FILE_BODY)
async def import_file(
    user: User, request: Request, agent: TheAgent, filename: Annotated[str, Query(max_length=200)] = "The file"
) -> ImportReport:
    """The body is a Letterboxd export (the zip, or one CSV) or an IMDb export."""
    return await import_ratings(await agent.context(user), await request.body(), filename)


@router.get("/ratings/export", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def export_file(user: User, agent: TheAgent) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="ratings.csv"'}
    return Response(await export_ratings(Context(agent.graph, user)), headers=headers, media_type="text/csv")

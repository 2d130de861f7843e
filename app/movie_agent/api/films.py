"""Films, their posters and their people, for a page to show."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from movie_agent.api.access import PathId, TheAgent
from movie_agent.api.shelf import Reading
from movie_agent.core.engine import DEFAULT_USER
from movie_agent.core.question import Id
from movie_agent.data.details import Credits, FilmDetails, read_cards, read_credits, read_details
from movie_agent.data.shelf.browse import ShelfEntry
from movie_agent.data.starters import read_starters
from movie_cypher import Failure
from movie_tools import Film
from movie_tools.genres import GENRES

router = APIRouter(tags=["films"])

PICTURES: dict[str, object] = {"image/jpeg": {}, "image/png": {}, "image/webp": {}}


@router.get("/films/{movie_id}", response_model_exclude_none=True)
async def read_film(movie_id: PathId, agent: TheAgent) -> FilmDetails:
    """All that the catalogue holds on a film."""
    return await read_details(await agent.context(DEFAULT_USER), movie_id)


@router.get("/films/{movie_id}/poster", response_class=Response, responses={200: {"content": PICTURES}})
async def read_poster(movie_id: PathId, request: Request) -> Response:
    """From a library, else from Wikimedia."""
    poster = await request.app.state.posters.of(movie_id)
    if not poster:
        raise Failure("not_found", "There is no poster for that film, or it cannot be fetched now.")
    headers = {"Cache-Control": "private, max-age=86400", "Vary": "Authorization"}
    return Response(poster.content, headers=headers, media_type=poster.media_type)


@router.get("/people/{name}", response_model_exclude_none=True)
async def read_person(name: PathId, agent: TheAgent) -> Credits:
    """A person's films. The name is spelled as a reply or a film gave it."""
    return await read_credits(await agent.context(DEFAULT_USER), name)


@router.get("/genres")
async def list_genres() -> list[str]:
    return list(GENRES)


@router.get("/users/{user_id}/films", response_model_exclude_none=True)
async def read_marked_films(
    context: Reading, ids: Annotated[list[Id], Query(alias="id", max_length=100)]
) -> list[ShelfEntry]:
    """Several films, each with the user's marks. An unknown id is left out."""
    return await read_cards(context, ids)


@router.get("/users/{user_id}/starters", response_model_exclude_none=True)
async def list_starters(
    context: Reading,
    without: Annotated[list[Id], Query(max_length=100, description="Ids to leave out.", default_factory=list)],
    limit: Annotated[int, Query(ge=1, le=50)] = 10,
) -> list[Film]:
    """Well-known films of varied kinds that are not on the user's shelf, for them to rate."""
    return await read_starters(context, limit, without)

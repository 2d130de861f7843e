"""Films, their posters and their people, for a page to show."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field, StrictBool

from movie_agent.api.access import is_the_owner
from movie_agent.api.dependencies import PathId, Reading, TheAgent, Writing
from movie_agent.core.engine import DEFAULT_USER
from movie_agent.core.question import Id
from movie_agent.data.choice import Choice, close_choices, read_choice
from movie_agent.data.details import Credits, FilmDetails, read_cards, read_credits, read_details
from movie_agent.data.shelf.browse import ShelfEntry
from movie_agent.data.starters import read_starters
from movie_cypher import Failure
from movie_tools import Film
from movie_tools.genres import GENRES

router = APIRouter(tags=["films"])

PICTURES: dict[str, object] = {"image/jpeg": {}, "image/png": {}, "image/webp": {}}


class PosterChoice(BaseModel):
    outside: StrictBool


class PosterState(BaseModel):
    outside: bool | None = Field(description="Null until the owner has answered. None is fetched meanwhile.")
    may_choose: bool = Field(description="Whether this caller may answer.")


@router.get("/films/{movie_id}", response_model_exclude_none=True)
async def read_film(movie_id: PathId, agent: TheAgent) -> FilmDetails:
    """All that the catalogue holds on a film."""
    return await read_details(await agent.context(DEFAULT_USER), movie_id)


@router.get("/films/{movie_id}/poster", response_class=Response, responses={200: {"content": PICTURES}})
async def read_poster(movie_id: PathId, request: Request) -> Response:
    """From a library, else from Wikimedia if the owner has allowed that."""
    poster = await request.app.state.posters.of(movie_id)
    if not poster:
        raise Failure("not_found", "There is no poster for that film, or it cannot be fetched now.")
    headers = {"Cache-Control": "private, max-age=86400", "Vary": "Authorization"}
    return Response(poster.content, headers=headers, media_type=poster.media_type)


@router.get("/posters")
async def read_poster_choice(request: Request) -> PosterState:
    """Whether posters are fetched from Wikimedia."""
    settings = request.app.state.agent.settings
    may_choose = settings.movie_agent_outside_posters is None and is_the_owner(settings, request)
    return PosterState(outside=request.app.state.posters.outside, may_choose=may_choose)


@router.put("/posters")
async def store_poster_choice(choice: PosterChoice, request: Request) -> PosterState:
    """The owner's yes or no, for all users. Only on a service that listens on loopback alone."""
    if not (await read_poster_choice(request)).may_choose:
        raise Failure("forbidden", "On this service, the setting MOVIE_AGENT_OUTSIDE_POSTERS decides that.")
    request.app.state.posters.allow_outside(choice.outside)
    return await read_poster_choice(request)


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


@router.get("/users/{user_id}/choice", response_model_exclude_none=True)
async def read_last_choice(context: Reading) -> Choice | None:
    """The film that the user last settled on in a chat, for a week, or until they rate it."""
    return await read_choice(context)


@router.delete("/users/{user_id}/choice", status_code=204)
async def close_last_choice(context: Writing) -> None:
    """Ends the question of how it was. The shelf does not change."""
    await close_choices(context)

"""A user's own statistics, for charts."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from movie_agent.api.dependencies import Reading
from movie_agent.data.shelf.browse import ShelfEntry, shown
from movie_tools.parsing.days import Period
from movie_tools.shelving import read_entries
from movie_tools.statistics.review import Review, review
from movie_tools.statistics.watched import Group, read_watched

router = APIRouter(prefix="/users/{user_id}/stats", tags=["statistics"])
Year = Annotated[int | None, Field(ge=1, le=9999, description="Only the viewings of this year.")]


class Bar(BaseModel):
    by: Group
    name: str = Field(max_length=1000, description="A row's `name`.")
    year: Year = None
    page: int = Field(1, ge=1, le=1_000_000)
    limit: int = Field(50, ge=1, le=500)


class BarFilms(BaseModel):
    entries: list[ShelfEntry]
    total: int


def _period(year: int | None) -> Period | None:
    return Period(date(year, 1, 1), date(year, 12, 31)) if year else None


@router.get("", response_model_exclude_none=True)
async def read_review(context: Reading, year: Annotated[Year, Query()] = None) -> Review:
    """Totals, and the rows of every chart, for all that the user has seen or for one year."""
    return await review(context, _period(year))


@router.get("/films", response_model_exclude_none=True)
async def read_bar(context: Reading, bar: Annotated[Bar, Query()]) -> BarFilms:
    """The films that one row counts, the user's best first."""
    watched = await read_watched(context, _period(bar.year))
    films = sorted(
        (film for film in watched if bar.name in film.names(bar.by)), key=lambda film: (-film.stars, film.id)
    )
    entries = await read_entries(context, [film.id for film in films[(bar.page - 1) * bar.limit :][: bar.limit]])
    return BarFilms(entries=await shown(context, list(entries.values())), total=len(films))

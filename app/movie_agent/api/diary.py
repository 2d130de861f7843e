"""A user's diary, and the time zone that its days are counted in."""

from datetime import date
from typing import Annotated
from zoneinfo import available_timezones

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict, Field, field_validator

from movie_agent.api.dependencies import PathId, Reading, Writing, name_change
from movie_agent.data.shelf.browse import ShelfEntry, shown
from movie_tools import shelving
from movie_tools.parsing.days import Period
from movie_tools.shelving import Edit, Entry, Viewing
from movie_tools.shelving.clock import time_zone
from movie_tools.shelving.diary import DiaryPage, read_diary
from movie_tools.shelving.entry import Note

router = APIRouter(prefix="/users/{user_id}", tags=["diary"])


class Days(BaseModel):
    first: date = Field(date.min, description="The first day of the period.")
    last: date = Field(date.max, description="Its last day.")


class Paging(Days):
    page: int = Field(1, ge=1, le=1_000_000)
    limit: int = Field(50, ge=1, le=500)


class Remarks(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rating: float | None = Field(None, ge=0.5, le=5, strict=True, description="That day's.")
    note: Note | None = None


class Zone(BaseModel):
    time_zone: str = Field(max_length=100, examples=["America/Los_Angeles"])

    @field_validator("time_zone")
    @classmethod
    def _known(cls, name: str) -> str:
        if name not in available_timezones():
            raise ValueError("it is no IANA time zone, such as Europe/London")
        return name


@router.get("/diary", response_model_exclude_none=True)
async def read_viewings(context: Reading, wanted: Annotated[Paging, Query()]) -> DiaryPage:
    """A page of viewings, the latest first."""
    return await read_diary(context, Period(wanted.first, wanted.last), (wanted.page - 1) * wanted.limit, wanted.limit)


@router.put("/diary/{day}/{movie_id}", response_model_exclude_none=True)
async def log_viewing(context: Writing, day: date, movie_id: PathId, body: Remarks, response: Response) -> ShelfEntry:
    """Adds that day's viewing, or replaces it. A new rating of the latest viewing becomes the film's rating too."""

    def edit(entry: Entry) -> Edit:
        held = entry.viewing_on(day)
        is_the_verdict = day >= (entry.seen_on or day) and body.rating != (held and held.rating)
        rating = body.rating if is_the_verdict or not entry.rating else None
        return Edit(take_days=[day], log=[Viewing(day=day, **vars(body))], rating=rating)

    change = await shelving.revise_entry(context, movie_id, edit)
    name_change(response, change)
    return (await shown(context, [change.revisions[0].after]))[0]


@router.delete("/diary/{day}/{movie_id}", status_code=204)
async def remove_viewing(context: Writing, day: date, movie_id: PathId, response: Response) -> None:
    """The film stays seen, and keeps its rating."""
    if await shelving.read_entries(context, [movie_id]):
        name_change(response, await shelving.revise_entry(context, movie_id, Edit(take_days=[day])))


@router.get("/time-zone")
async def read_time_zone(context: Reading) -> Zone:
    """What "last night" is counted in. It is the server's until it is set."""
    return Zone.model_construct(time_zone=(await time_zone(context)).key)


@router.put("/time-zone")
async def store_time_zone(context: Writing, zone: Zone) -> Zone:
    await context.write(lambda _: context.run("diary/store_time_zone", viewer=context.user_id, zone=zone.time_zone))
    return zone

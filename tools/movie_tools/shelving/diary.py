"""A user's viewings, in the order of their days."""

from datetime import date

from pydantic import BaseModel, Field

from movie_tools.context import Context
from movie_tools.parsing.days import Period
from movie_tools.results import Film
from movie_tools.shelving.entry import Entry, Viewing
from movie_tools.shelving.reading import is_whole

ALL_TIME = Period(date.min, date.max)


class DiaryLine(Viewing):
    movie: Film
    is_rewatch: bool = Field(description="Whether the diary has an earlier viewing of the film.")


class DiaryPage(BaseModel):
    viewings: list[DiaryLine]
    total: int


async def read_diary(
    context: Context, period: Period, skip: int, limit: int, ids: list[str] | None = None
) -> DiaryPage:
    days = {"first": period.first.isoformat(), "last": period.last.isoformat()}
    q = {"viewer": context.user_id, "ids": ids, "skip": skip, "limit": limit} | days
    [row] = await context.run("diary/viewings", q=q)
    entries = [(Entry.from_node(each["entry"]), each["day"]) for each in row["viewings"] if is_whole(each["entry"])]
    lines = [
        DiaryLine(**vars(viewing), movie=entry.movie, is_rewatch=number > 0)
        for entry, day in entries
        for number, viewing in enumerate(entry.viewings)
        if viewing.day.isoformat() == day
    ]
    return DiaryPage(viewings=lines, total=row["total"])

"""The user's own calendar. A viewing is a day on it, with no time, so it never shifts."""

from datetime import date, datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field
from tzlocal import get_localzone_name

from movie_tools.arguments import Words
from movie_tools.context import Context
from movie_tools.parsing.days import Period, period_in
from movie_tools.results import Result, Unanswered
from movie_tools.shelving.edit import is_to_come
from movie_tools.shelving.wording import not_yet

Day = Annotated[date | Words | None, Field(union_mode="left_to_right", description="the day, in the user's words")]
When = Annotated[Words | None, Field(description="a day or period, in the user's words")]


async def time_zone(context: Context) -> ZoneInfo:
    """The machine's, until the user has set theirs."""
    [row] = await context.run("diary/time_zone", viewer=context.user_id)
    return ZoneInfo(row["zone"] or get_localzone_name() or "UTC")


async def today(context: Context) -> date:
    return datetime.now(await time_zone(context)).date()


async def period_of(context: Context, words: str | None) -> Period | None:
    """Ends the tool if the words are not understood, since all time would be an answer to something else."""
    if not words:
        return None
    if period := period_in(words, await today(context)):
        return period
    lack = f"I can't tell when “{words}” was. Try a date such as 3 April, a month, or “last week”."
    raise Unanswered(Result(status="unsupported", answer=lack))


async def day_of(context: Context, given: date | str | None) -> date | None:
    """Ends the tool unless it is one day that has begun."""
    if not given:
        return None
    period = Period(given, given) if isinstance(given, date) else await period_of(context, given)
    if not (day := period and period.day):
        lack = f"“{given}” is not one day, so nothing was saved. Give the day, or leave it out."
        raise Unanswered(Result(status="unsupported", answer=lack))
    if is_to_come(day):
        raise Unanswered(Result(status="unsupported", answer=not_yet(day)))
    return day

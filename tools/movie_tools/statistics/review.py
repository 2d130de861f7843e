"""All of a user's statistics at once: for all time, or a year in review."""

import asyncio

from pydantic import BaseModel, Field

from movie_tools.context import Context
from movie_tools.parsing.days import Period
from movie_tools.statistics import wording
from movie_tools.statistics.figures import Figures, figures, in_order, ranked, with_titles
from movie_tools.statistics.watched import Group, Watched, read_watched

BARS, FILMS = 10, 5
NAMED: tuple[Group, ...] = ("genre", "director", "actor", "country", "feel")


class Review(BaseModel):
    summary: str = Field(description="Up to three sentences.")
    years: list[int] = Field([], description="Those that the diary has, the latest first.")
    totals: Figures
    minutes: int = Field(description="Of the films whose length is known, for each viewing.")
    groups: dict[Group, list[Figures]] = Field(description="The ten most watched, or all of a scale in its order.")
    films: dict[str, list[Figures]] = Field(description="`best`, `above_crowd`, `below_crowd` and `most` rewatched.")


async def review(context: Context, period: Period | None) -> Review:
    whole = await asyncio.to_thread(_counted, await read_watched(context, period), period)
    whole.films = {measure: await with_titles(context, rows) for measure, rows in whole.films.items()}
    whole.years = [int(row["year"]) for row in await context.run("diary/years", viewer=context.user_id)]
    return whole


def _counted(films: list[Watched], period: Period | None) -> Review:
    scales: tuple[Group, ...] = ("month" if period else "year", "rating", "decade")
    groups = {group: in_order(films, group) for group in scales}
    groups |= {group: ranked(films, group, "most", BARS).rows for group in NAMED}
    return Review(
        summary=wording.taste(films, "films", str(period or "")) if films else "",
        totals=figures(films),
        minutes=sum((film.facts.minutes or 0) * (len(film.days) or 1) for film in films),
        groups=groups,
        films={
            "best": ranked(films, "film", "best", FILMS).rows,
            "above_crowd": ranked(films, "film", "above_crowd", FILMS).rows,
            "below_crowd": ranked(films, "film", "below_crowd", FILMS).rows,
            "most": ranked([film for film in films if len(film.days) > 1], "film", "most", FILMS).rows,
        },
    )

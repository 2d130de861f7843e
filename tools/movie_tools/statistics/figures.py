"""Counts and averages of some films, and of each group of them."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from movie_tools.context import Context
from movie_tools.shelving import read_entries
from movie_tools.statistics.watched import Group, Watched

Measure = Literal["most", "least", "best", "worst", "above_crowd", "below_crowd", "unlike_crowd"]
AGAINST_THE_CROWD = ("above_crowd", "below_crowd", "unlike_crowd")
ENOUGH = 3
"""An average is ranked only if it has this many ratings, unless no group has."""


class Figures(BaseModel):
    name: str = Field("", description="Of the group. For a film, its id.")
    label: str = Field("", description="The same, as it is shown.")
    films: int = Field(description="How many were seen.")
    viewings: int = Field(description="Those that have a day.")
    rated: int
    average: float | None = Field(description="In stars.")
    compared: int = Field(description="The rated films that have an IMDb rating too.")
    gap: float | None = Field(description="Over those, the user's stars less half of IMDb's rating.")


class Ranking(NamedTuple):
    rows: list[Figures]
    least: int
    """How many ratings a group needed."""


def figures(films: Sequence[Watched], name: str = "", group: Group | None = None) -> Figures:
    stars, gaps = _stars(films), _gaps(films)
    return Figures(
        name=name,
        label=name,
        films=len(films),
        viewings=sum(group not in ("month", "year") or day.startswith(name) for film in films for day in film.days),
        rated=len(stars),
        average=round(_mean(stars), 2) if stars else None,
        compared=len(gaps),
        gap=round(_mean(gaps), 2) if gaps else None,
    )


def grouped(films: Sequence[Watched], group: Group) -> dict[str, list[Watched]]:
    groups = defaultdict(list)
    for film in films:
        for name in film.names(group):
            groups[name].append(film)
    return groups


def in_order(films: Sequence[Watched], group: Group) -> list[Figures]:
    """Every decade, month, year or rating, from the lowest."""
    return [figures(own, name, group) for name, own in sorted(grouped(films, group).items())]


def ranked(films: Sequence[Watched], group: Group, measure: Measure, limit: int) -> Ranking:
    """Ties go to the group with more films, and then by name."""
    if measure in ("most", "least"):
        groups, least, sign = grouped(films, group), 0, -1 if measure == "most" else 1
        keys = [(sign * _size(own, group), 0, name) for name, own in groups.items()]
        first = heapq.nsmallest(limit, keys)
        return Ranking([figures(groups[name], name, group) for *_, name in first], least)

    is_a_gap = measure in AGAINST_THE_CROWD
    groups = grouped([film for film in films if film.stars and (film.facts.crowd or not is_a_gap)], group)
    least = min(ENOUGH, max(map(len, groups.values()), default=1))
    values = _gaps if is_a_gap else _stars
    means = [(KEYS[measure](_mean(values(own))), -len(own), name) for name, own in groups.items() if len(own) >= least]
    # Whoever rates all films above the crowd has none that is furthest below it.
    best = heapq.nsmallest(limit, [each for each in means if each[0] < 0 or not is_a_gap])
    return Ranking([figures(groups[name], name, group) for *_, name in best], least)


async def with_titles(context: Context, rows: list[Figures]) -> list[Figures]:
    """For rows that are films."""
    entries = await read_entries(context, [row.name for row in rows])
    return [row.model_copy(update={"label": str(entries[row.name].movie)}) for row in rows if row.name in entries]


KEYS: dict[str, Callable[[float], float]] = {
    "best": lambda mean: -mean,
    "worst": lambda mean: mean,
    "above_crowd": lambda mean: -round(mean, 2),
    "below_crowd": lambda mean: round(mean, 2),
    "unlike_crowd": lambda mean: -abs(round(mean, 2)),
}


def _size(films: list[Watched], group: Group) -> int:
    return len(films[0].days) if group == "film" else len(films)


def _stars(films: Sequence[Watched]) -> list[float]:
    return [film.stars for film in films if film.stars]


def _gaps(films: Sequence[Watched]) -> list[float]:
    return [film.stars - film.facts.crowd for film in films if film.stars and film.facts.crowd]


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)

"""Counts and averages of some films, and of each group of them."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from movie_tools.context import Context
from movie_tools.shelving import read_entries
from movie_tools.statistics.watched import OF_A_DAY, Group, Watched

Measure = Literal["most", "least", "best", "worst", "above_crowd", "below_crowd", "unlike_crowd"]
AGAINST_THE_CROWD = ("above_crowd", "below_crowd", "unlike_crowd")
ENOUGH = 3
"""An average is ranked only if it has this many ratings, unless no group has."""
SORT_KEYS: dict[str, Callable[[float], float]] = {
    "best": lambda mean: -mean,
    "worst": lambda mean: mean,
    "above_crowd": lambda mean: -round(mean, 2),
    "below_crowd": lambda mean: round(mean, 2),
    "unlike_crowd": lambda mean: -abs(round(mean, 2)),
}
"""What a mean is sorted by, the lowest first."""


class Figures(BaseModel):
    name: str = Field("", description="Of the group. For a film, its id.")
    label: str = Field("", description="The same, as it is shown.")
    films: int = Field(description="How many were seen.")
    viewings: int = Field(description="Those that have a day.")
    rated: int
    average: float | None = Field(None, description="In stars.")
    compared: int = Field(description="The rated films that have an IMDb rating too.")
    gap: float | None = Field(None, description="Over those, the user's stars less half of IMDb's rating.")


class Ranking(NamedTuple):
    rows: list[Figures]
    least: int
    """How many ratings a group needed."""


def figures(films: Sequence[Watched], name: str = "", group: Group | None = None) -> Figures:
    stars, gaps, days = _stars(films), _gaps(films), [day for film in films for day in film.days]
    return Figures(
        name=name,
        label=name,
        films=len(films),
        viewings=sum(day.startswith(name) for day in days) if group in OF_A_DAY else len(days),
        rated=len(stars),
        average=round(_mean(stars), 2) if stars else None,
        compared=len(gaps),
        gap=round(_mean(gaps), 2) if gaps else None,
    )


def grouped(films: Sequence[Watched], group: Group) -> dict[str, list[Watched]]:
    groups = defaultdict(list)
    for film, names in zip(films, _names(films, group), strict=True):
        for name in names:
            groups[name].append(film)
    return groups


def sizes(films: Sequence[Watched], group: Group) -> Counter[str]:
    return Counter(chain.from_iterable(_names(films, group)))


def in_order(films: Sequence[Watched], group: Group) -> list[Figures]:
    """Every decade, month, year or rating, from the lowest."""
    return [figures(own, name, group) for name, own in sorted(grouped(films, group).items())]


def ranked(films: Sequence[Watched], group: Group, measure: Measure, limit: int) -> Ranking:
    """Ties go to the group with more films, and then by name."""
    if group == "film":
        return Ranking([figures([film], film.id) for film in _first_films(films, measure, limit)], 1)
    if measure in ("most", "least"):
        names, sign = _names(films, group), -1 if measure == "most" else 1
        keys = [(sign * size, name) for name, size in sizes(films, group).items()]
        first = [name for _, name in heapq.nsmallest(limit, keys)]
        chosen = set(first)
        groups = grouped([film for film, own in zip(films, names, strict=True) if not chosen.isdisjoint(own)], group)
        return Ranking([figures(groups[name], name, group) for name in first], 0)

    groups, values = grouped(_judged(films, measure), group), _gaps if measure in AGAINST_THE_CROWD else _stars
    least = min(ENOUGH, max(map(len, groups.values()), default=1))
    means = [
        (SORT_KEYS[measure](_mean(values(own))), -len(own), name) for name, own in groups.items() if len(own) >= least
    ]
    best = [name for key, _, name in heapq.nsmallest(limit, means) if _is_on_that_side(key, measure)]
    return Ranking([figures(groups[name], name, group) for name in best], least)


def _first_films(films: Sequence[Watched], measure: Measure, limit: int) -> list[Watched]:
    if measure in ("most", "least"):
        values = [len(film.days) * (-1.0 if measure == "most" else 1.0) for film in films]
    else:
        films = _judged(films, measure)
        values = list(map(SORT_KEYS[measure], _gaps(films) if measure in AGAINST_THE_CROWD else _stars(films)))
    first = heapq.nsmallest(limit, zip(values, films, strict=True))
    return [film for key, film in first if _is_on_that_side(key, measure)]


def _judged(films: Sequence[Watched], measure: Measure) -> list[Watched]:
    needs_a_crowd = measure in AGAINST_THE_CROWD
    return [film for film in films if film.stars and (film.facts.crowd or not needs_a_crowd)]


def _is_on_that_side(key: float, measure: Measure) -> bool:
    """Whoever rates all films above the crowd has none that is furthest below it."""
    return key < 0 or measure not in AGAINST_THE_CROWD


async def with_titles(context: Context, rows: list[Figures]) -> list[Figures]:
    """For rows that are films."""
    entries = await read_entries(context, [row.name for row in rows])
    return [row.model_copy(update={"label": str(entries[row.name].movie)}) for row in rows if row.name in entries]


def _names(films: Sequence[Watched], group: Group) -> list[Sequence[str]]:
    if group in ("film", "rating", *OF_A_DAY):
        return [film.names(group) for film in films]
    return [film.facts.names.get(group, ()) for film in films]  # The same, in half the time.


def _stars(films: Sequence[Watched]) -> list[float]:
    return [film.stars for film in films if film.stars]


def _gaps(films: Sequence[Watched]) -> list[float]:
    return [film.stars - film.facts.crowd for film in films if film.stars and film.facts.crowd]


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)

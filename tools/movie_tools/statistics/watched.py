"""The films that a user has seen, with what the catalogue says of each."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from movie_tools.context import Context
from movie_tools.parsing.days import Period
from movie_tools.statistics.facts import UNKNOWN, Facts, facts_of
from movie_tools.statistics.kinds import Kind

Group = Literal["film", "director", "actor", "genre", "decade", "country", "feel", "month", "year", "rating"]
OF_A_DAY = {"month": len("2024-06"), "year": len("2024")}


class Watched(NamedTuple):
    id: str
    stars: float
    """0 if it is not rated."""
    days: Sequence[str]
    facts: Facts

    def names(self, group: Group) -> Sequence[str]:
        """Those that it counts under."""
        if group in OF_A_DAY:
            return list({day[: OF_A_DAY[group]] for day in self.days})
        if group == "rating":
            return [f"{int(self.stars * 2 + 0.5) / 2:g}"] if self.stars else []
        return [self.id] if group == "film" else self.facts.names.get(group, ())


async def read_watched(
    context: Context, period: Period | None = None, kinds: Sequence[Kind] = (), with_days: bool = True
) -> list[Watched]:
    """With a period, only the films that have a viewing in it, and only those viewings."""
    since = period and period.first.isoformat()
    [row] = await context.run("stats/seen", viewer=context.user_id, since=since, with_days=with_days or bool(period))
    films = row["films"]
    if period:
        first, last = period.first.isoformat(), period.last.isoformat()
        films = [(id, stars, [day for day in days or () if first <= day <= last]) for id, stars, days in films]
        films = [film for film in films if film[2]]
    facts = await facts_of(context, [film[0] for film in films])
    watched = [Watched(id, stars, days or (), facts.get(id, UNKNOWN)) for id, stars, days in films]
    return [film for film in watched if all(kind.fits(film.facts) for kind in kinds)] if kinds else watched

"""From some years, or not from them."""

from collections.abc import Sequence
from datetime import date
from statistics import median
from typing import Literal, Self

from pydantic import Field

from movie_tools.arguments import Year
from movie_tools.conditions.award import Award
from movie_tools.conditions.condition import Condition, Test, given
from movie_tools.context import Context
from movie_tools.linking.lookup import catalogue_ends
from movie_tools.parsing.bounds import with_its_bounds
from movie_tools.parsing.dates import UNITS, Span, years_in
from movie_tools.parsing.phrases import Choice
from movie_tools.part import Arguments, Part, Phrase
from movie_tools.predicates import Start, between
from movie_tools.results import Film
from movie_tools.tool import Input

ERAS = Choice("years", "eras")
OLD_UNTIL, MODERN_FROM, RECENT_YEARS = 1979, 2000, 5


class YearInputs(Input):
    year_from: Year | None = Field(None, description="this year or later")
    year_to: Year | None = Field(None, description="this year or earlier")
    not_year_from: Year | None = Field(None, description="first year to leave out")
    not_year_to: Year | None = Field(None, description="last year to leave out")


class Years(Condition):
    Inputs, labels = YearInputs, ("year", "not_year", "after", "before", "year_of")
    called, firmness = "year decade era period date when", 3

    kind: Literal["years"] = "years"
    first: int | None = None
    last: int | None = None
    wanted: bool = True
    is_a_denial: bool = False

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        if not (span := _span(phrase)):
            return []
        first, last = span
        if phrase.label != "not_year":
            return [cls(first=first, last=last)]
        if first and last:
            return [cls(first=first, last=last, wanted=False)]
        return [cls(first=last and last + 1, last=first and first - 1, is_a_denial=True)]

    @classmethod
    def from_arguments(cls, args: YearInputs) -> list[Self]:
        both = cls(first=args.year_from, last=args.year_to)
        neither = cls(first=args.not_year_from, last=args.not_year_to, wanted=False)
        return [years for years in (both, neither) if years.first or years.last]

    def arguments(self) -> Arguments:
        ends = given(year_from=self.first, year_to=self.last)
        return ends if self.wanted else {f"not_{name}": year for name, year in ends.items()}

    @property
    def chip(self) -> str:
        if self.first == self.last:
            years = f"{self.first}"
        elif self.first and self.last:
            years = f"{self.first}–{self.last}"
        else:
            years = f"{self.first} on" if self.first else f"{self.last} or earlier"
        return f"from {years}" if self.wanted else f"not from {years}"

    @property
    def may_give_way(self) -> bool:
        return self.wanted and not self.is_a_denial

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        if not self.wanted:
            return Test([between("releaseYear", self.first, self.last, wanted=False)])
        if any(isinstance(other, Award) and other.category for other in beside):
            # "Best picture of 1943" is about the year that the Academy gave a film, not that of its release.
            return Test([between("oscarYear", self.first, self.last)])
        ends = {"year_from": self.first, "year_to": self.last}
        share = 0.06 + ((self.last or 2030) - (self.first or 1900)) / 100
        return Test([between("releaseYear", self.first, self.last)], Start("years", share, ends), tallied=ends)

    def caveats(self, context: Context, films: Sequence[Film]) -> list[str]:
        """Someone who asks for the last few years should know that we lack some of them."""
        end = context.catalogue.last_year
        reaches_it = self.wanted and end and (self.first or 0) >= end - 2 and (self.last or end) >= end
        return [catalogue_ends(context)] if reaches_it else []

    def joined(self, alternative: Condition) -> list[Condition]:
        """ "The 70s or the 90s" is 1970 to 1999, but not the 80s."""
        if not (isinstance(alternative, Years) and self.wanted and alternative.wanted):
            return []
        earlier, later = sorted((self, alternative), key=lambda years: years.first or 0)
        last = earlier.last and later.last and max(earlier.last, later.last)
        whole = Years(first=earlier.first, last=last)
        if earlier.last and later.first and earlier.last + 1 < later.first:
            gap = Years(first=earlier.last + 1, last=later.first - 1, wanted=False)
            return [gap, whole] if whole.first or whole.last else [gap]
        return [whole] if whole.first or whole.last else []

    def replaces(self, old: Part) -> bool:
        return self.contradicts(old) or (isinstance(old, Years) and old.may_give_way and self.may_give_way)

    def contradicts(self, old: Part) -> bool:
        if not isinstance(old, Years):
            return False
        if old.wanted and self.wanted:
            return (old.last or 9999) < (self.first or 0) or (self.last or 9999) < (old.first or 0)
        return old.wanted != self.wanted and (old.first, old.last) == (self.first, self.last)

    def is_called(self, text: str) -> bool:
        return super().is_called(text) or bool(years_in(text) or ERAS.of(text))


def _span(phrase: Phrase) -> Span | None:
    if phrase.label in ("after", "before", "year_of"):
        year = next((film.year for film in phrase.films if film.year), None)
        spans = {"after": (year, None), "before": (None, year), "year_of": (year, year)}
        return spans[phrase.label] if year else None
    return years_in(with_its_bounds(phrase, UNITS)) or _era(phrase)


def _era(phrase: Phrase) -> Span | None:
    newest = phrase.newest_year or date.today().year
    eras: dict[str | None, Span] = {
        "old": (None, OLD_UNTIL),
        "new": (newest - RECENT_YEARS, None),
        "modern": (MODERN_FROM, None),
        "not_old": (MODERN_FROM - 10, None),
        "not_new": (None, newest - RECENT_YEARS),
    }
    eras |= {"older": (None, MODERN_FROM - 1), "newer": (MODERN_FROM + 10, None)}
    if phrase.offered_years:
        middle = int(median(phrase.offered_years))
        eras |= {"older": (None, middle - 5), "newer": (min(middle + 5, newest - 1), None)}
    return eras.get(ERAS.of(phrase.text))

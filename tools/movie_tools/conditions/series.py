"""Of a series, or after a film in its series."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.conditions.condition import Condition, Test, given
from movie_tools.context import Context
from movie_tools.linking.series import films_of_series, sequels_of, stem_of
from movie_tools.linking.tables import series_called, series_with
from movie_tools.part import Arguments, Phrase
from movie_tools.predicates import Start, is_among
from movie_tools.results import Film
from movie_tools.sources import SERIES
from movie_tools.tool import Input


class SeriesInputs(Input):
    series: str | None = Field(None, max_length=100, description="its name, or words that the titles share")


class Series(Condition):
    Inputs, labels, called, firmness = SeriesInputs, ("series", "sequel_of"), "series franchise", 10

    kind: Literal["series"] = "series"
    name: str
    after: Film | None = None

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        if phrase.label == "series":
            return [cls(name=phrase.text.removeprefix("The ").removeprefix("the ")[:100])] if phrase.text else []
        return [cls(name=_series_of(film.film), after=film.film) for film in phrase.films[:1]]

    @classmethod
    def from_arguments(cls, args: SeriesInputs) -> list[Self]:
        return [cls(name=args.series)] if args.series else []

    def arguments(self) -> Arguments:
        return given(series=self.name, year_from=self.after and self.after.year)

    @property
    def chip(self) -> str:
        return f"that follow {self.after}" if self.after else f"“{self.name}”"

    @property
    def is_an_adjective(self) -> bool:
        return not self.after

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        ids = await (sequels_of(context, self.after) if self.after else films_of_series(context, self.name))
        return Test([is_among(ids)], Start("ids", 0, {"ids": ids}))

    def caveats(self, context: Context, films: Sequence[Film]) -> list[str]:
        if SERIES.is_loaded(context):
            return []
        source = "a model-written list of series" if series_called(self.name) else "titles and summaries"
        return [f"I went by {source}, so I may miss a film."]


def _series_of(film: Film) -> str:
    known = series_with(film.title, film.year)
    return known.names[0] if known else stem_of(film.title)[:100]

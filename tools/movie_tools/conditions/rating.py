"""Rated at least, or at most, so much on IMDb."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.conditions.condition import Condition, Test, given
from movie_tools.context import Context
from movie_tools.parsing.numbers import end_of, score_in
from movie_tools.parsing.phrases import Choice
from movie_tools.part import Arguments, Phrase
from movie_tools.predicates import Start, between
from movie_tools.results import Film
from movie_tools.tool import Input

STANDARDS = Choice("rating", "standards")
BOUNDS: dict[str | None, dict[str, float]] = {"good": {"least": 7.5}, "decent": {"least": 6.5}, "bad": {"most": 5}}
UNITS = r"stars?|out of|and a half|percent"
HIGHEST_FOR_STARS = 8
"""IMDb gives no film a 10, so "five-star films" asks for 8."""


class RatingInputs(Input):
    min_rating: float | None = Field(None, ge=0, le=10, description="on IMDb, of 10")
    max_rating: float | None = Field(None, ge=0, le=10, description="on IMDb, of 10")


class Rating(Condition):
    Inputs, labels, called, firmness = RatingInputs, ("score",), "rating rated score imdb", 1

    kind: Literal["rating"] = "rating"
    least: float | None = None
    most: float | None = None

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        if not (found := score_in(phrase.text)):
            bounds = BOUNDS.get(STANDARDS.of(phrase.text))
            return [cls.model_validate(bounds)] if bounds else []
        score, scale = found
        if scale == 5 and ("star" in phrase.text.lower() or " of " in phrase.text):
            score = min(score * 2, HIGHEST_FOR_STARS)
        elif scale == 100:
            score /= 10
        end = end_of(phrase.text, UNITS)
        if score > 10 or end in (None, "other"):
            return []
        return [cls(most=score) if end in ("below", "at_most") else cls(least=score)]

    @classmethod
    def from_arguments(cls, args: RatingInputs) -> list[Self]:
        rating = cls(least=args.min_rating, most=args.max_rating)
        return [rating] if rating.arguments() else []

    def arguments(self) -> Arguments:
        return given(min_rating=self.least, max_rating=self.most)

    @property
    def chip(self) -> str:
        if self.most is None:
            return f"rated {self.least:g} or higher"
        return f"rated {self.most:g} or lower" if self.least is None else f"rated {self.least:g} to {self.most:g}"

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        test = Test([between("imdbRating", self.least, self.most)])
        if self.most is None:
            test.tallied = {"min_rating": self.least}
            test.start = Start("rating", 0.06 if (self.least or 0) >= 8 else 0.9, test.tallied)
        return test

    def figure(self, film: Film) -> str:
        return str(film.rating or "")

"""Lasting at least, or at most, so many minutes."""

import re
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.arguments import Minutes
from movie_tools.conditions.condition import Condition, Test, given
from movie_tools.context import Context
from movie_tools.parsing.bounds import with_its_bounds
from movie_tools.parsing.numbers import end_of, numbers_in
from movie_tools.parsing.phrases import Choice
from movie_tools.part import Arguments, Phrase
from movie_tools.predicates import Start, between
from movie_tools.results import Film, listing
from movie_tools.sources import LENGTH, Fact
from movie_tools.tool import Input

LENGTHS = Choice("length", "lengths")
BOUNDS: dict[str | None, dict[str, int]] = {
    "short": {"most": 95},
    "not_long": {"most": 115, "is_loose": True},
    "long": {"least": 150},
}
UNITS = r"(?:half )?(?:an )?hours?|hrs?|h|minutes?|mins?|m|and a half|and (?:a|three) quarters?|(?<=hour )and"
PARTS_OF_AN_HOUR = {"half an hour": 30, "half": 30, "three quarters": 45, "quarter": 15}
ABOUT = 12


class LengthInputs(Input):
    min_minutes: Minutes | None = Field(None, description="at least")
    max_minutes: Minutes | None = Field(None, description="at most")


class Length(Condition):
    Inputs, labels, firmness = LengthInputs, ("length",), 2
    called = "length runtime running time duration long longer short shorter hour minute"

    kind: Literal["length"] = "length"
    least: int | None = None
    most: int | None = None
    is_loose: bool = False
    """Whether it only rules out long films. Most films are not long, so one of unknown length may be offered."""

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        minutes, text = _minutes(phrase.text.lower()), with_its_bounds(phrase, UNITS)
        if len(minutes) > 1:
            return [cls(least=min(minutes), most=max(minutes))]
        bounds = _bounds(minutes[0], end_of(text, UNITS)) if minutes else BOUNDS.get(LENGTHS.of(phrase.text))
        return [cls.model_validate(bounds)] if bounds else []

    @classmethod
    def from_arguments(cls, args: LengthInputs) -> list[Self]:
        return [cls(least=args.min_minutes, most=args.max_minutes)] if args.min_minutes or args.max_minutes else []

    def arguments(self) -> Arguments:
        return given(min_minutes=self.least, max_minutes=self.most)

    @property
    def chip(self) -> str:
        if self.is_loose:
            return "that are not long"
        if self.least and self.most:
            return f"lasting {self.least} to {self.most} minutes"
        return f"lasting at least {self.least} minutes" if self.least else f"lasting at most {self.most} minutes"

    @property
    def needs(self) -> Fact | None:
        return None if self.is_loose else LENGTH

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        if self.is_loose:
            return Test([between("minutes", None, self.most, if_unknown=True)])
        return Test([between("minutes", self.least, self.most)], Start("minutes", 0.4, self.arguments()))

    def caveats(self, context: Context, films: Sequence[Film]) -> list[str]:
        unknown = [film.title for film in films if not film.minutes]
        return [f"I don't know the length of {listing(unknown, 'or')}."] if unknown else []

    def figure(self, film: Film) -> str:
        return f"{film.minutes} minutes" if film.minutes else ""


def _minutes(text: str) -> list[int]:
    text = re.sub(r"\ban hour,? (?=hour)", "", text)
    text = re.sub(r"(?<!half )\b(an |^)hour", "1 hour", text)
    for words, minutes in PARTS_OF_AN_HOUR.items():
        text = text.replace(words, f" {minutes} ")
    numbers = numbers_in(text)
    if re.search(r"hour|hrs?\b|\dh", text) and len(numbers) == 2 and numbers[0] < 6 < numbers[1] < 60:  # "1h 45".
        numbers = [numbers[0] * 60 + numbers[1]]
    return [minutes for number in numbers if 0 < (minutes := int(number * 60 if number < 10 else number)) <= 600]


def _bounds(minutes: int, end: str | None) -> dict[str, int] | None:
    if end == "about":
        return {"least": max(minutes - ABOUT, 1), "most": minutes + ABOUT}
    if end in ("above", "at_least"):
        return {"least": minutes}
    return {"most": minutes} if end in ("exact", "below", "at_most") else None

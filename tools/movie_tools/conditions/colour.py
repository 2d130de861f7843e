"""In black and white, or in colour."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.conditions.condition import Condition, Test
from movie_tools.context import Context
from movie_tools.parsing.phrases import Choice
from movie_tools.part import Arguments, Phrase
from movie_tools.predicates import predicate
from movie_tools.sources import DEFAULT, Fact
from movie_tools.tool import Input

COLOURS = Choice("colour", "colours")
COLOUR = Fact("colour", "records of which films are in black and white", ("cmu", "notes"), DEFAULT)
COLOUR_USUAL_FROM = 1970
"""From this year, a film is taken to be in colour unless something says otherwise."""


class ColourInputs(Input):
    black_and_white: bool | None = Field(None, description="false: in colour")


class Colour(Condition):
    Inputs, labels, called, firmness = ColourInputs, ("colour", "not_colour"), "colour color black white", 4

    kind: Literal["colour"] = "colour"
    is_black_and_white: bool

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        colour = COLOURS.of(phrase.text)
        return [cls(is_black_and_white=(colour == "monochrome") == (phrase.label == "colour"))] if colour else []

    @classmethod
    def from_arguments(cls, args: ColourInputs) -> list[Self]:
        return [] if args.black_and_white is None else [cls(is_black_and_white=args.black_and_white)]

    def arguments(self) -> Arguments:
        return {"black_and_white": self.is_black_and_white}

    @property
    def chip(self) -> str:
        return "in black and white" if self.is_black_and_white else "in colour"

    @property
    def may_give_way(self) -> bool:
        return self.is_black_and_white

    @property
    def needs(self) -> Fact:
        return COLOUR

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        if self.is_black_and_white:
            return Test([predicate("is one of", "blackAndWhite", [True])])
        return Test([predicate("is in colour", None, COLOUR_USUAL_FROM)])

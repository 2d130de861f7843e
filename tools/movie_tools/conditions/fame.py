"""Well known, or little known."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.conditions.condition import Condition, Test
from movie_tools.context import Context
from movie_tools.parsing.phrases import Choice
from movie_tools.part import Arguments, Phrase
from movie_tools.predicates import between
from movie_tools.tool import Input

FAME = Choice("fame", "fame")
# The best-known film has a fame of about 300.
OBSCURE_BELOW, FAMOUS_FROM = 10, 30
OFTEN_NAMED = 5
"""By notes, as kin. Recent films have few ratings however well known they are."""


class FameInputs(Input):
    fame: Literal["obscure", "famous"] | None = Field(None, description="how well known")


class Fame(Condition):
    Inputs, labels, called, firmness = FameInputs, ("fame",), "obscure fame famous known", 0

    kind: Literal["fame"] = "fame"
    is_famous: bool

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        return [cls(is_famous=fame == "famous")] if (fame := FAME.of(phrase.text)) else []

    @classmethod
    def from_arguments(cls, args: FameInputs) -> list[Self]:
        return [cls(is_famous=args.fame == "famous")] if args.fame else []

    def arguments(self) -> Arguments:
        return {"fame": "famous" if self.is_famous else "obscure"}

    @property
    def chip(self) -> str:
        return "well-known" if self.is_famous else "little-known"

    @property
    def is_an_adjective(self) -> bool:
        return True

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        if self.is_famous:
            return Test([between("fame", FAMOUS_FROM, None)])
        seldom_named = between("kinNamed", OFTEN_NAMED, None, wanted=False) | {"if_unknown": True}
        return Test([between("fame", OBSCURE_BELOW, None, wanted=False), seldom_named])

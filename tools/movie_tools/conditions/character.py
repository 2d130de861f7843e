"""With a character."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.arguments import Words
from movie_tools.conditions.condition import Condition, Test
from movie_tools.context import Context
from movie_tools.part import Arguments, Phrase
from movie_tools.predicates import by_phrases, containing, predicate
from movie_tools.results import Film
from movie_tools.sources import CHARACTERS, Fact, few_parts
from movie_tools.tool import Input


class CharacterInputs(Input):
    character: Words | None = Field(None, description="a character's name")


class Character(Condition):
    Inputs, labels, called, firmness = CharacterInputs, ("character",), "character", 8

    kind: Literal["character"] = "character"
    name: str

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        return [cls(name=phrase.text[:100])]

    @classmethod
    def from_arguments(cls, args: CharacterInputs) -> list[Self]:
        return [cls(name=args.character)] if args.character else []

    def arguments(self) -> Arguments:
        return {"character": self.name}

    @property
    def chip(self) -> str:
        return f"featuring the character {self.name}"

    @property
    def needs(self) -> Fact:
        return CHARACTERS

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        has_it = predicate("has one like", "characterNames", containing(self.name))
        return Test([has_it], by_phrases({"characterNames": [self.name]}, 0.002))

    def caveats(self, context: Context, films: Sequence[Film]) -> list[str]:
        return [reason] if (reason := few_parts(context)) else []

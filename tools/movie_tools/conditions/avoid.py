"""Without something: one of the notes' cautions, a mood or a subject."""

import re
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.arguments import Phrases
from movie_tools.conditions.condition import Condition, Test
from movie_tools.context import Context
from movie_tools.names import commonness, words
from movie_tools.parsing.phrases import Choice
from movie_tools.part import Arguments, Part, Phrase
from movie_tools.predicates import predicate
from movie_tools.tool import Input

CAUTIONS = Choice("avoid", "cautions", is_strict=False)
WIDER = {
    "sadness": ["sad ending", "suicide"],
    "heaviness": ["suicide", "sexual violence", "sad ending", "child harm"],
    "violence": ["violence", "gore", "sexual violence"],
    "sex": ["sex", "sexual violence"],
}
"""The cautions of each meaning that is more than the caution of its name."""
FEELS = {
    "sadness": "sad tearjerk tragic heartbreak bleak devastat harrow mournful grief",
    "heaviness": "heavy dark grim bleak harrow disturb devastat brutal intense sombre unsettl haunting gritty",
    "scares": "scary terrif creepy frighten",
}
"""How the words begin by which a note gives a film that feel."""
PADDING = 5.2
"""Words as common as "stuff" and "really" say nothing of a film."""
BY_NOTES = "What to avoid is judged by model-written notes, which can miss things, and only among films that have one."


class AvoidInputs(Input):
    avoid: Phrases = Field([], description="none of these, such as gore, sad ending, superheroes")


class Avoid(Condition):
    Inputs, labels, firmness = AvoidInputs, ("not_mood",), 0

    kind: Literal["avoid"] = "avoid"
    text: str

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        return [cls(text=phrase.text[:100])] if words(phrase.text) else []

    @classmethod
    def from_arguments(cls, args: AvoidInputs) -> list[Self]:
        return [cls(text=text) for text in args.avoid]

    def arguments(self) -> Arguments:
        return {"avoid": [self.text]}

    @property
    def chip(self) -> str:
        return f"avoiding “{self.text}”"

    @property
    def may_give_way(self) -> bool:
        return False

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        if not (meaning := CAUTIONS.of(self.text)):
            stems = [_stem(word) for word in words(self.text) if commonness(word) < PADDING]
            return Test([_not_described(r"\w*\W*".join(stems))] if stems else [])
        test = Test([predicate("has one of", "cautions", cautions_against(self.text), wanted=False)])
        if meaning in FEELS:
            test.predicates.append(_not_described("|".join(FEELS[meaning].split())))
        return test

    @property
    def advice(self) -> str:
        return BY_NOTES if CAUTIONS.of(self.text) else ""

    def replaces(self, old: Part) -> bool:
        return False


def cautions_against(text: str) -> list[str]:
    meaning = CAUTIONS.of(text)
    return WIDER.get(meaning, [meaning]) if meaning else []


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{4})(es|s|y|ies)$", "", word)


def _not_described(start_of_a_word: str) -> dict[str, object]:
    return predicate("is described as", None, rf"(?isu)(.*\W)?({start_of_a_word}).*", wanted=False)

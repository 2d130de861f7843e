"""Without something: one of the notes' cautions, a mood or a subject."""

import re
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.arguments import Phrases
from movie_tools.conditions.condition import Condition, Test
from movie_tools.conditions.genre import wants_horror
from movie_tools.context import Context
from movie_tools.linking.series import films_titled
from movie_tools.linking.tables import series_called
from movie_tools.names import commonness, words
from movie_tools.parsing.phrases import Choice
from movie_tools.part import Arguments, Part, Phrase
from movie_tools.predicates import is_among, predicate
from movie_tools.tool import Input

CAUTIONS = Choice("avoid", "cautions", is_strict=False)
WIDER = {
    "sadness": ["sad ending", "suicide"],
    "heaviness": ["suicide", "sexual violence", "sad ending", "child harm"],
    "death": [],
    "jump scares": ["scares"],
    "violence": ["violence", "gore", "sexual violence"],
    "sex": ["sex", "sexual violence"],
}
"""The cautions of each meaning that is not just the caution of its name."""
SIGNS = {"death": ["illness", "suicide", "sad ending"]}
"""Cautions that make it likely, but do not say that a film has it."""
FEELS = {
    "sadness": "sad tearjerk tragic heartbreak bleak devastat harrow mournful",
    "heaviness": "heavy dark grim bleak harrow disturb devastat brutal intense sombre unsettl haunting gritty",
    "death": "death grief griev bereave mourn funeral widow dying tearjerk",
    "scares": "scary terrif creepy frighten",
}
"""How the words begin by which a note says that of a film."""
PADDING = 5.2
"""Words as common as "stuff" and "really" say nothing of a film, beside a rarer one."""
A_NAME = 3.5
"""A word as rare as "Austen" tells by itself."""
SHORT_WORD = 4
BY_NOTES = "I judged what to avoid by unchecked notes, so I may have missed something."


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
        meaning, said = CAUTIONS.of(self.text) or "", words(self.text)
        telling = [word for word in said if commonness(word) < PADDING] or [min(said, key=commonness, default="")]
        names = [_forms(word) for word in telling if commonness(word) < A_NAME]
        described = [r"\W*".join(map(_forms, telling)), *names, *FEELS.get(meaning, "").split()]
        test = Test([_not_described("|".join(described))] if said else [])
        if series := series_called(self.text):
            its_films = [film.film.id for film in await films_titled(context, series.films)]
            test.predicates.append(is_among(its_films, wanted=False))
        # The notes do not tell one kind of scare from another, and nearly all horror has some.
        if meaning and not (meaning == "jump scares" and wants_horror(beside)):
            cautions = _cautions(meaning) + SIGNS.get(meaning, [])
            test.predicates.append(predicate("has one of", "cautions", cautions, wanted=False))
        return test

    @property
    def advice(self) -> str:
        return BY_NOTES if CAUTIONS.of(self.text) else ""

    def is_called(self, text: str) -> bool:
        meaning = CAUTIONS.of(self.text)
        return super().is_called(text) or bool(meaning and meaning == CAUTIONS.of(text))

    def replaces(self, old: Part) -> bool:
        return False


def cautions_against(text: str) -> list[str]:
    meaning = CAUTIONS.of(text)
    return _cautions(meaning) if meaning else []


def _cautions(meaning: str) -> list[str]:
    return WIDER.get(meaning, [meaning])


def _forms(word: str) -> str:
    """A short word must be whole: a warm film is not about war."""
    stem = re.sub(r"(?<=\w{4})(es|y|ies)$|(?<=\w{3})s$", "", word)
    return rf"{stem}\w*" if len(stem) > SHORT_WORD else rf"{stem}(e?s?|y|ies|ing|ed)\b"


def _not_described(start_of_a_word: str) -> dict[str, object]:
    return predicate("is described as", None, rf"(?isu)(.*\W)?({start_of_a_word}).*", wanted=False)

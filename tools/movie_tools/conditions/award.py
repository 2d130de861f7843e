"""With an Oscar, or a nomination for one."""

import re
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.arguments import Words
from movie_tools.conditions.condition import Condition, Test, given
from movie_tools.context import Context
from movie_tools.names import words
from movie_tools.parsing.phrases import Choice, Vocabulary
from movie_tools.part import Arguments, Part, Phrase
from movie_tools.predicates import FEW, Start, predicate
from movie_tools.sources import OSCARS, Fact
from movie_tools.tool import Input

OUTCOMES, CATEGORIES = Choice("award", "outcomes"), Vocabulary("award", "categories")


def category_pattern(name: str | None) -> str:
    """ "Screenplay" finds both the original and the adapted one, but "Actor" does not find Best Supporting Actor."""
    if name is None:
        return ".*"
    return rf"(?iu)(best )?(original |adapted )?{re.escape(_spelt(name).lower().removeprefix('best '))}(\W.*)?"


def _spelt(category: str) -> str:
    return next(iter(CATEGORIES.found(f"best {category.lower().removeprefix('best ')}")), category)


class AwardInputs(Input):
    award: Literal["won", "nominated"] | None = Field(None, description="an Oscar")
    award_category: Words | None = Field(None, description="such as Best Picture")


class Award(Condition):
    Inputs, labels, called, firmness = AwardInputs, ("award",), "award oscar", 4

    kind: Literal["award"] = "award"
    outcome: Literal["won", "nominated"] = "won"
    category: str | None = None

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        category = next(iter(CATEGORIES.found(phrase.text)), None)
        rest = [word for word in words(phrase.text) if not (category and CATEGORIES.is_part_of_a_name(word))]
        outcome = OUTCOMES.of(" ".join(rest)) if rest else "won"
        return [cls.model_validate({"outcome": outcome, "category": category})] if outcome else []

    @classmethod
    def from_arguments(cls, args: AwardInputs) -> list[Self]:
        category = args.award_category and _spelt(args.award_category)
        return [cls(outcome=args.award or "won", category=category)] if args.award or category else []

    def arguments(self) -> Arguments:
        return given(award=self.outcome, award_category=self.category)

    @property
    def chip(self) -> str:
        prize = f"the Oscar for {self.category}" if self.category else "an Oscar"
        return f"nominated for {prize}" if self.outcome == "nominated" else f"that won {prize}"

    @property
    def needs(self) -> Fact:
        return OSCARS

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        of = "oscarsWon" if self.outcome == "won" else "oscarNominations"
        return Test([predicate("has one like", of, category_pattern(self.category))], Start("oscars", FEW))


def with_awards_merged(parts: Sequence[Part]) -> list[Part]:
    """ "Best Picture" and "nominees" are one condition. An outcome goes to the next category, or else to the last."""
    awards: list[Award] = []
    is_nominated = False
    for award in (part for part in parts if isinstance(part, Award)):
        is_nominated = is_nominated or award.outcome == "nominated"
        if award.category:
            awards.append(Award(outcome="nominated" if is_nominated else "won", category=award.category))
            is_nominated = False
    if is_nominated:
        awards[-1:] = [Award(outcome="nominated", category=awards[-1].category if awards else None)]
    first = next((place for place, part in enumerate(parts) if isinstance(part, Award)), None)
    if first is None:
        return list(parts)
    return [*parts[:first], *(awards or [Award()]), *(part for part in parts[first:] if not isinstance(part, Award))]

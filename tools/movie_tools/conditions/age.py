"""Fit for a viewer of some age, or with one of some US certificates."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field

from movie_tools.arguments import Age, OneOrMore
from movie_tools.conditions.condition import Condition, Test
from movie_tools.conditions.genre import wants_horror
from movie_tools.context import Context
from movie_tools.names import key
from movie_tools.parsing.bounds import with_its_bounds
from movie_tools.parsing.numbers import end_of, numbers_in
from movie_tools.parsing.phrases import Vocabulary
from movie_tools.part import Arguments, Part, Phrase
from movie_tools.predicates import between, predicate
from movie_tools.results import Film, listing
from movie_tools.sources import AGE_RATING
from movie_tools.tool import Input

GROUPS, CERTIFICATES = Vocabulary("age", "groups"), Vocabulary("age", "certificates")
YOUNGEST = {"G": 0, "PG": 7, "PG-13": 13, "R": 17, "NC-17": 18}
"""The age from which we offer a film of each certificate. PG names no age itself."""
NOTED_AGES = {"G": (0, 6), "PG": (6, 10), "PG-13": (13, 13), "R": (15, 17), "NC-17": (17, 17)}
"""What a note usually says of a film of each certificate."""
OLDER_CHILD, TEENAGER, ADULT = 11, 13, 18
SHORTEST_FEATURE = 40
FIRST_GRADE, YEAR_ONE = 6, 5
"""The ages at which American and British children start them."""
CERTIFICATE = r"pg\W*(?:13|thirteen)|nc\W*(?:17|seventeen)|pg|g|r"
HEAD_COUNT = re.compile(r"^(two|three|four|five|six|seven|eight|nine|ten) (?=\w+[ -]year)")
"""As in "five twelve-year-olds"."""
UNCHECKED = "Age advice comes from notes that are mostly model-written and unchecked."

CertificateName = Literal["G", "PG", "PG-13", "R", "NC-17"]
_SPELLINGS = {key(name): name for name in get_args(CertificateName)}
Certificate = Annotated[CertificateName, BeforeValidator(lambda given: _SPELLINGS.get(key(str(given)), given))]


def aged(age: int) -> str:
    if age == 0:
        return "a baby"
    article = "an" if age in (8, 11, 18) or 80 <= age < 90 else "a"
    return f"{article} {age}-year-old"


def _years_in(text: str) -> int | None:
    """The youngest age that it gives in years, months or a year of school."""
    text = HEAD_COUNT.sub("", text)
    numbers = numbers_in(re.sub(r"1/2|(?<=years)\W+(and )?\w+ months?|\w+ quarters?", "", text))
    if not numbers or not 1 <= (youngest := int(min(numbers))) <= 100:
        return None
    if "month" in text and "year" not in text:
        return youngest // 12
    if "grade" in text:
        return youngest + FIRST_GRADE - 1
    if re.match(r"year \w", text):
        return youngest + YEAR_ONE - 1
    return youngest - 1 if end_of(text, r"s|years?|olds?") == "below" else youngest


class AgeInputs(Input):
    age: Age | None = Field(None, description="of the youngest viewer")


class ForAge(Condition):
    """The stricter of the certificate and the note holds, and a film with neither is not offered."""

    Inputs, labels, called, firmness = AgeInputs, ("age",), "age kid child children old", 0

    kind: Literal["age"] = "age"
    years: int

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        text = phrase.text.lower()
        if CERTIFICATES.found(text):
            return []
        if not GROUPS.is_all_of(text) and (years := _years_in(text)) is not None:  # "The little one" is not one.
            return [cls(years=years)]
        return [cls(years=min(map(int, groups)))] if (groups := GROUPS.found(text)) else []

    @classmethod
    def from_arguments(cls, args: AgeInputs) -> list[Self]:
        return [] if args.age is None else [cls(years=args.age)]

    def arguments(self) -> Arguments:
        return {"age": self.years}

    @property
    def chip(self) -> str:
        return f"for {aged(self.years)}"

    @property
    def may_give_way(self) -> bool:
        return False

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        if self.years >= ADULT:
            return Test([])
        allowed = [name for name, youngest in YOUNGEST.items() if youngest <= self.years]
        test = Test([predicate("suits", None, {"age": self.years, "certificates": allowed})])
        if self.years < TEENAGER and not wants_horror(beside):  # Jaws and Poltergeist are rated PG.
            test.predicates.append(predicate("has one of", "genreNames", ["Horror"], wanted=False))
        if self.years < OLDER_CHILD:  # Most of the shorts in the catalogue are for small children.
            is_a_feature = between("minutes", SHORTEST_FEATURE, None, if_unknown=True)
            test.hints = [predicate("has one of", "genreNames", ["Children"]), is_a_feature]
        else:
            test.hints = [between("noteAge", self.years - 4, self.years)]
        return test

    @property
    def advice(self) -> str:
        return UNCHECKED if self.years < ADULT else ""

    def contradicts(self, old: Part) -> bool:
        return isinstance(old, ForAge)


class CertificateInputs(Input):
    certificates: Annotated[list[Certificate], Field(max_length=5), OneOrMore] = Field([], description="any of these")


class Certified(Condition):
    Inputs, labels, called, firmness = CertificateInputs, ("age",), "pg certificate", 0

    kind: Literal["certificate"] = "certificate"
    any_of: tuple[str, ...]

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        if not (named := CERTIFICATES.found(phrase.text)):
            return []
        ladder = list(YOUNGEST)
        lowest, highest = min(map(ladder.index, named)), max(map(ladder.index, named))
        meant: dict[str | None, list[str]] = {
            "exact": named,
            "other": ladder[:lowest],
            "below": ladder[:lowest],
            "at_most": ladder[: highest + 1],
            "above": ladder[highest + 1 :],
            "at_least": ladder[lowest:],
        }
        as_a_number = replace(phrase, text=re.sub(rf"(?i)\b(?:{CERTIFICATE})\b", "0", phrase.text))
        names = meant.get(end_of(with_its_bounds(as_a_number, "rated"), "rated"))
        return [cls(any_of=tuple(names))] if names else []

    @property
    def and_milder(self) -> "Certified":
        ladder = list(YOUNGEST)
        return Certified(any_of=tuple(ladder[: max(map(ladder.index, self.any_of)) + 1]))

    @classmethod
    def from_arguments(cls, args: CertificateInputs) -> list[Self]:
        return [cls(any_of=tuple(args.certificates))] if args.certificates else []

    def arguments(self) -> Arguments:
        return {"certificates": list(self.any_of)}

    @property
    def chip(self) -> str:
        return f"rated {listing(self.any_of, 'or')}"

    @property
    def may_give_way(self) -> bool:
        return False

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        if AGE_RATING.is_loaded(context):
            return Test([predicate("is one of", "certificate", list(self.any_of))])
        ages = [age for name in self.any_of for age in NOTED_AGES[name]]
        return Test([between("noteAge", min(ages), max(ages))])

    def caveats(self, context: Context, films: Sequence[Film]) -> list[str]:
        if AGE_RATING.is_loaded(context):
            return []
        return [f"{AGE_RATING.lack}, so I went by the age advice of notes, mostly model-written and unchecked."]

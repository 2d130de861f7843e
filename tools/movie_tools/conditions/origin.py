"""In a language, not in one, or made in a country."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.arguments import Words
from movie_tools.conditions.condition import Condition, Test
from movie_tools.context import Context
from movie_tools.parsing.phrases import Vocabulary, read_examples
from movie_tools.part import Arguments, Part, Phrase
from movie_tools.predicates import Start, by_phrases, containing, predicate
from movie_tools.results import capitalised, listing
from movie_tools.sources import COUNTRY, LANGUAGE, Fact
from movie_tools.tool import Input

LANGUAGES, COUNTRIES, MARKERS = (Vocabulary("origin", table) for table in ("languages", "countries", "markers"))
WITH_THE = ("United", "Netherlands", "Soviet", "Czech Republic", "Philippines", "Middle East")
HOMES = read_examples("origin", "homes")
ALSO = {"Chinese": ["Mandarin", "Cantonese"]} | read_examples("origin", "regions")


class OriginInputs(Input):
    language: Words | None = Field(None, description="such as French")
    not_language: Words | None = Field(None, description="English: foreign films")
    country: Words | None = Field(None, description="where it was made")


class Origin(Condition):
    Inputs, labels = OriginInputs, ("language", "country", "not_language")
    called, firmness = "language country foreign subtitle", 6

    kind: Literal["origin"] = "origin"
    by: Literal["language", "country"]
    any_of: tuple[str, ...]
    wanted: bool = True
    is_a_denial: bool = False

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        """ "French" is taken as the language."""
        markers, is_a_denial = MARKERS.found(phrase.text), phrase.label == "not_language"
        wanted = not is_a_denial and "denial" not in markers
        if languages := LANGUAGES.found(phrase.text):
            return [cls(by="language", any_of=tuple(languages), wanted=wanted)]
        if countries := COUNTRIES.found(phrase.text):
            return [cls(by="country", any_of=tuple(countries), wanted=wanted)]
        if "abroad" in markers:
            return [cls(by="language", any_of=("English",), wanted=not wanted, is_a_denial=not wanted)]
        return []

    @classmethod
    def from_arguments(cls, args: OriginInputs) -> list[Self]:
        def spelt(name: str, known: Vocabulary) -> tuple[str, ...]:
            return tuple(known.found(name)) or (capitalised(name),)

        return [
            *([cls(by="country", any_of=spelt(args.country, COUNTRIES))] if args.country else []),
            *([cls(by="language", any_of=spelt(args.language, LANGUAGES))] if args.language else []),
            *([cls(by="language", any_of=spelt(name, LANGUAGES), wanted=False)] if (name := args.not_language) else []),
        ]

    def arguments(self) -> Arguments:
        if self.wanted:
            return {self.by: listing(self.any_of, "or")}
        return {"not_language": listing(self.any_of, "or")} if self.by == "language" else {}

    @property
    def chip(self) -> str:
        names = listing(self.any_of, "or")
        if self.by == "country":
            names = listing([f"the {name}" if name.startswith(WITH_THE) else name for name in self.any_of], "or")
            return f"made in {names}" if self.wanted else f"not made in {names}"
        return f"in {names}" if self.wanted else f"in a language other than {names}"

    @property
    def may_give_way(self) -> bool:
        return self.wanted and not self.is_a_denial

    @property
    def needs(self) -> Fact:
        return LANGUAGE if self.by == "language" else COUNTRY

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        names = [each for name in self.any_of for each in (name, *ALSO.get(name, []))]
        share = 0.8 if {"English", "United States"} & set(names) else 0.1
        if self.by == "country":
            # Hollywood films often have money from elsewhere.
            unless = [] if set(names) & set(HOMES["English"]) else ["United States"]
            is_so = predicate("is made in", None, {"pattern": containing(*names), "unless": unless}, self.wanted)
            start = by_phrases({"countries": names}, share)
        else:
            homes = [country for name in self.any_of for country in HOMES.get(name, [])]
            # A film that an English-speaking country helped to make is most likely in English.
            others = [] if "English" in names else HOMES["English"]
            spoken = {"pattern": containing(*names), "countries": homes, "unless": others}
            is_so = predicate("is spoken in", "languages", spoken, self.wanted)
            start = by_phrases({"languages": names, "countries": homes}, share)
        return Test([is_so], start if self.wanted else Start())

    def joined(self, alternative: Condition) -> list[Condition]:
        if isinstance(alternative, Origin) and (self.by, True, True) == (
            alternative.by,
            self.wanted,
            alternative.wanted,
        ):
            return [Origin(by=self.by, any_of=tuple(dict.fromkeys(self.any_of + alternative.any_of)))]
        return []

    def replaces(self, old: Part) -> bool:
        return self.contradicts(old) or (isinstance(old, Origin) and old.wanted and self.wanted)

    def contradicts(self, old: Part) -> bool:
        if not (isinstance(old, Origin) and old.by == self.by):
            return False
        is_the_same = old.any_of == self.any_of
        return not is_the_same if old.wanted and self.wanted else is_the_same and old.wanted != self.wanted

"""With a person in some role, with one of several people, or without one."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.arguments import People
from movie_tools.conditions.condition import Condition, Test
from movie_tools.context import Context
from movie_tools.linking.lookup import find_person
from movie_tools.names import words
from movie_tools.part import Arguments, Part, Phrase
from movie_tools.predicates import Start, by_phrases, predicate
from movie_tools.results import listing
from movie_tools.sources import COMPOSERS, WRITERS, Fact
from movie_tools.tool import Input

Role = Literal["actor", "director", "writer", "composer", "any"]
ROLES: dict[str, tuple[Role, ...]] = {
    "actor": ("actor",),
    "director": ("director",),
    "writer": ("writer",),
    "composer": ("composer",),
    "actor_director": ("actor", "director"),
}
WORDS = {"actor": "with", "director": "directed by", "writer": "written by", "composer": "scored by"}
CALLED = {"actor": "actor actress cast star he she him her", "director": "director he she him her"}


class CreditInputs(Input):
    actors: People = Field([], description="all of these")
    directors: People = Field([], description="all of these")
    writers: People = Field([], description="all of these")
    composers: People = Field([], description="all of these")
    any_people: People = Field([], description="any of these acts or directs")
    not_people: People = Field([], description="none of these")


class Credit(Condition):
    Inputs, labels, firmness = CreditInputs, (*ROLES, "person", "not_person"), 9

    kind: Literal["credit"] = "credit"
    role: Role
    any_of: tuple[str, ...]
    wanted: bool = True

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        if not phrase.person:
            return []
        if phrase.label == "not_person":
            return [cls(role="any", any_of=(phrase.person.name,), wanted=False)]
        return [cls(role=role, any_of=(phrase.person.name,)) for role in ROLES.get(phrase.label, [phrase.person.role])]

    @classmethod
    def from_arguments(cls, args: CreditInputs) -> list[Self]:
        roles: tuple[Role, ...] = ("director", "writer", "actor", "composer")
        return [
            *(cls(role=role, any_of=(name,)) for role in roles for name in getattr(args, f"{role}s")),
            *([cls(role="any", any_of=tuple(args.any_people))] if args.any_people else []),
            *(cls(role="any", any_of=(name,), wanted=False) for name in args.not_people),
        ]

    def arguments(self) -> Arguments:
        name = "any_people" if self.role == "any" else f"{self.role}s"
        return {name if self.wanted else "not_people": list(self.any_of)}

    async def resolved(self, context: Context) -> Self:
        return self.model_copy(update={"any_of": tuple([await find_person(context, name) for name in self.any_of])})

    @property
    def chip(self) -> str:
        return f"{WORDS.get(self.role, 'with or by') if self.wanted else 'without'} {listing(self.any_of, 'or')}"

    @property
    def may_give_way(self) -> bool:
        return self.wanted

    @property
    def needs(self) -> Fact | None:
        return {"writer": WRITERS, "composer": COMPOSERS}.get(self.role)

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        names, of = list(self.any_of), f"{self.role}Names"
        in_any_role = predicate("credits one of", None, names, self.wanted)
        test = Test([in_any_role if self.role == "any" else predicate("has one of", of, names, self.wanted)])
        if self.wanted:
            test.start = by_phrases({of: names}, 0.002) if self.needs else Start("people", 0.001, {"people": names})
        return test

    def joined(self, alternative: Condition) -> list[Condition]:
        if isinstance(alternative, Credit) and self.wanted and alternative.wanted and not self.needs:
            return [Credit(role="any", any_of=tuple(dict.fromkeys(self.any_of + alternative.any_of)))]
        return []

    def replaces(self, old: Part) -> bool:
        is_alike = isinstance(old, Credit) and old.wanted and (old.role == self.role or "any" in (old.role, self.role))
        return self.contradicts(old) or (is_alike and self.wanted)

    def contradicts(self, old: Part) -> bool:
        return isinstance(old, Credit) and old.wanted != self.wanted and set(old.any_of) <= set(self.any_of)

    def is_called(self, text: str) -> bool:
        said = {word.removesuffix("s") for word in words(text)}
        return super().is_called(text) or not said.isdisjoint(CALLED.get(self.role, self.role).split())

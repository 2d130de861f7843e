"""Taste: sets or lifts a standing taste, which holds in every conversation."""

from dataclasses import replace
from typing import Literal, Self, TypeVar

from pydantic import Field, model_validator

from movie_tools.context import Context
from movie_tools.genres import Genre
from movie_tools.linking.lookup import FOR_WRITING, candidates, choose
from movie_tools.names import commonness, key
from movie_tools.results import Result, listing
from movie_tools.shelving import Tastes, read_summary, revise_tastes
from movie_tools.shelving.wording import tastes_in_words
from movie_tools.tool import Input, PersonName, tool

T = TypeVar("T")
COMMON = 4.5
"""The Zipf frequency from which a word is too common to name one person."""


class TasteInput(Input):
    rule: Literal["never", "always", "allow"] = Field(description="for suggestions")
    genre: Genre | None = Field(None, description="on this genre")
    person: PersonName | None = Field(None, description="on this person")
    owned: bool | None = Field(None, description="on the user's library")

    @model_validator(mode="after")
    def _is_about_something(self) -> Self:
        if not self.genre and not self.person and self.owned is None:
            raise ValueError("give a genre, a person or owned")
        return self

    @property
    def only_owned(self) -> bool:
        """Always what is owned, or never what is not."""
        return (self.rule, self.owned) in (("always", True), ("never", False))

    def applied_to(self, tastes: Tastes) -> Tastes:
        tastes = tastes.model_copy(deep=True)
        if self.genre:
            _include(tastes.never_genres, self.genre, self.rule == "never")
            _include(tastes.always_genres, self.genre, self.rule == "always")
        if self.person:
            _include(tastes.never_people, self.person, self.rule == "never")
        if self.owned is not None:
            tastes.only_owned = self.only_owned
        return tastes


async def _question(args: TasteInput, context: Context) -> Result:
    args, changes = _as_meant(args), []
    if about := listing([each for each in (args.genre, args.person) if each]):
        verb = {"never": "never suggest", "always": "always favour", "allow": "lift the rule on"}[args.rule]
        changes.append(f"{verb} {about}")
    if args.owned is not None:
        changes.append("suggest only films in your library" if args.only_owned else "lift the rule on your library")
    return Result(answer=f"Shall I {listing(changes)}, in every conversation?")


@tool(writes=True, labels={rule: {"rule": rule} for rule in ("never", "always", "allow")}, question=_question)
async def taste(args: TasteInput, context: Context) -> Result:
    """Stores a lasting rule for the user's suggestions. allow lifts it."""
    args = _as_meant(args)
    if refusal := _refusal(args, context):
        return Result(status="unsupported", answer=refusal)
    if args.person:
        args = args.model_copy(update={"person": await _spelled(context, args.person)})
    change = await revise_tastes(context, args.applied_to)
    assert change.tastes
    return Result(answer=f"{'Saved.' if change.id else 'That changes nothing.'} {tastes_in_words(change.tastes[1])}")


def _as_meant(args: TasteInput) -> TasteInput:
    """Beside a genre or a person, `owned=False` is a model's way to leave it out."""
    is_left_out = args.owned is False and (args.genre or args.person)
    return args.model_copy(update={"owned": None}) if is_left_out else args


def _refusal(args: TasteInput, context: Context) -> str | None:
    if args.rule == "always" and args.person:
        return "I can keep a favourite genre, but not a favourite person. Rate films of theirs, and I will go by those."
    if args.rule == "never" and args.owned:
        return "I can keep to the films that you own, but not away from them. Nothing was saved."
    if args.only_owned and not context.catalogue.has_library:
        return "No library is connected, so I do not know which films you own. Nothing was saved."
    return None


async def _spelled(context: Context, name: str) -> str:
    """A person who is avoided can be allowed again, even if today's catalogue lacks them."""
    avoided = (await read_summary(context)).tastes.never_people
    if known := next((each for each in avoided if key(each) == key(name)), None):
        return known
    people = await candidates(context, name, "person")
    # "Tom" is somebody's surname, but the user most likely means somebody else, so they are asked.
    is_doubtful = people[0].shortened and commonness(name.lower()) >= COMMON
    if is_doubtful:
        people = [replace(each, is_a_guess=True) for each in people]
    return choose(name, people, FOR_WRITING).name


def _include(items: list[T], item: T, wanted: bool) -> None:
    if wanted and item not in items:
        items.append(item)
    if not wanted and item in items:
        items.remove(item)

"""Seen or not, owned or not, or on one of the user's lists."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.arguments import Words
from movie_tools.conditions.condition import Condition, Test
from movie_tools.context import Context
from movie_tools.household.members import read_household
from movie_tools.names import words
from movie_tools.parsing.phrases import Vocabulary
from movie_tools.part import Arguments, Phrase
from movie_tools.predicates import Start, on_the_shelf, predicate
from movie_tools.shelving import WATCHLIST, list_key, read_summary
from movie_tools.shelving.sharing import shared_list
from movie_tools.shelving.wording import your_list
from movie_tools.sources import LIBRARY, Fact
from movie_tools.tool import Input

WATCHLIST_NAMES = Vocabulary("shelf", "watchlist")
SHARED = ("shared", "household")
"""Words that belong to the name of any list that is shared."""


def list_name(text: str) -> str:
    """Without "my" and "list"."""
    parts = text.strip(" \"'“”").split()
    if len(parts) > 1 and parts[0].lower() in ("my", "our", "the"):
        parts = parts[1:]
    if not parts or WATCHLIST_NAMES.is_all_of(text):
        return WATCHLIST
    return " ".join(parts[:-1] if len(parts) > 1 and parts[-1].lower() == "list" else parts)[:100]


async def existing_list(context: Context, name: str) -> str:
    """The one list, the user's or shared with them, that has these words in its name, or else the name as it is."""
    lists = (await read_summary(context)).tally.lists
    exact = [each for each in lists if list_key(each) == list_key(name)]
    partly = [each for each in lists if words(name) and set(words(name)) <= set(words(each))]
    if not (exact or partly) and words(name) and name != WATCHLIST:
        household = await read_household(context)
        shared = [*household.me.shared, *(each.label for each in household.lists)]
        partly = [each for each in shared if set(words(name)) <= {*words(each), *SHARED}]
    return exact[0] if exact else partly[0] if len(partly) == 1 else name


class SeenInputs(Input):
    unseen: bool = Field(False, description="only what the user has not seen")
    seen: bool = Field(False, description="only what they have")


class Seen(Condition):
    Inputs, labels, called, firmness = SeenInputs, ("unseen", "seen_only"), "unseen seen unwatched rewatch", 7

    kind: Literal["seen"] = "seen"
    wanted: bool

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        return [cls(wanted=phrase.label == "seen_only")]

    @classmethod
    def from_arguments(cls, args: SeenInputs) -> list[Self]:
        return [cls(wanted=args.seen)] if args.seen or args.unseen else []

    def arguments(self) -> Arguments:
        return {"seen" if self.wanted else "unseen": True}

    @property
    def chip(self) -> str:
        return "that you have seen" if self.wanted else "that you have not seen"

    @property
    def may_give_way(self) -> bool:
        return self.wanted

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        return Test([on_the_shelf("seen", context.user_id, self.wanted)])


class OwnedInputs(Input):
    owned: bool = Field(False, description="only the user's library")
    not_owned: bool = Field(False, description="only outside it")


class Owned(Condition):
    Inputs, labels, firmness = OwnedInputs, ("owned", "not_owned"), 7
    called = "library own owned collection plex jellyfin"

    kind: Literal["owned"] = "owned"
    wanted: bool = True

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        return [cls(wanted=phrase.label == "owned")]

    @classmethod
    def from_arguments(cls, args: OwnedInputs) -> list[Self]:
        return [cls(wanted=args.owned)] if args.owned or args.not_owned else []

    def arguments(self) -> Arguments:
        return {"owned" if self.wanted else "not_owned": True}

    @property
    def chip(self) -> str:
        return "in your library" if self.wanted else "not in your library"

    @property
    def may_give_way(self) -> bool:
        return self.wanted

    @property
    def needs(self) -> Fact:
        return LIBRARY

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        is_owned = predicate("is one of", "owned", [True], self.wanted, if_unknown=not self.wanted)
        return Test([is_owned], Start("owned", 0.02) if self.wanted else Start())


class ListInputs(Input):
    on_list: Words | None = Field(None, max_length=100, description="watchlist, or a list's name")


class OnList(Condition):
    Inputs, labels, called, firmness = ListInputs, ("list",), "list watchlist", 7

    kind: Literal["list"] = "list"
    name: str
    is_a_members: bool = False

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        return [cls(name=list_name(phrase.text))]

    @classmethod
    def from_arguments(cls, args: ListInputs) -> list[Self]:
        return [cls(name=args.on_list)] if args.on_list else []

    def arguments(self) -> Arguments:
        return {"on_list": self.name}

    async def resolved(self, context: Context) -> Self:
        name = await existing_list(context, self.name)
        return self.model_copy(update={"name": name, "is_a_members": bool(await shared_list(context, name))})

    @property
    def chip(self) -> str:
        return f"on {self.name if self.is_a_members else your_list(self.name)}"

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        viewer, name = context.user_id, list_key(self.name)
        if self.is_a_members and (shared := await shared_list(context, self.name)):
            viewer, name = shared.owner.user_id, list_key(shared.name)
        start = Start("list", 0.01, {"viewer": viewer, "list": name})
        return Test([on_the_shelf("listed", viewer, list_key=name)], start)

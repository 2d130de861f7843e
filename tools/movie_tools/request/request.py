"""What a user is looking for. It is the state of a thread, and the one input of the finder."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from movie_tools.conditions import KINDS, AnyCondition, Avoid, Credit, ForAge, Series, Shared
from movie_tools.context import Context
from movie_tools.part import Arguments, P, Part, distinct
from movie_tools.request.order import Order
from movie_tools.request.viewers import Watcher
from movie_tools.request.wishes import AnyWish, Message, Preference
from movie_tools.results import listing, quoted

Purpose = Literal["choose", "list", "recall"]
Show = Literal["movies", "count", "whether", "actors", "directors", "genres", "years"]
Wishes = tuple[Annotated[AnyWish, Field(discriminator="kind")], ...]
SHARED = ("excluding ", "without ")


class Request(BaseModel):
    """Threads store it as JSON, so it may only gain optional fields."""

    model_config = ConfigDict(frozen=True)

    purpose: Purpose | None = None
    """To choose a film, to list those that fit, or to recall one. None while nothing is being looked for."""
    conditions: tuple[Annotated[AnyCondition, Field(discriminator="kind")], ...] = ()
    wishes: Wishes = ()
    background: Wishes = ()
    """What the conversation has shown of the user's taste, apart from this request."""
    viewers: tuple[Watcher, ...] = ()
    """The members of the household who watch too."""
    order: Order | None = None
    limit: int | None = None
    skip: int = 0
    show: Show = "movies"
    offered: tuple[str, ...] = ()
    """The ids of the films that it has been answered with so far."""
    passed_over: tuple[str, ...] = ()
    """Those that it was answered with before its last change. They come again only if too few others fit."""
    turned_down: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    """Those that are no part of the answer, nor of its total: a tool's `without`, or the film that dates the rest."""
    among: tuple[str, ...] = ()
    """The only films that may be suggested, where one of a list is to be picked."""
    has_refusals: bool = False
    """Whether one of its own films was turned down, which shows that the user is choosing."""
    turn: int = 0

    @property
    def parts(self) -> list[Part]:
        return [*self.conditions, *self.wishes, *self.viewers]

    def of(self, kind: type[P]) -> list[P]:
        return [part for part in self.parts if isinstance(part, kind)]

    def has(self, *kinds: type[Part]) -> bool:
        return any(isinstance(part, kinds) for part in self.parts)

    @property
    def has_wishes(self) -> bool:
        """The prose of a short message does not count, since it may be mere courtesy."""
        return any(not isinstance(wish, Message) or wish.strength >= 1 for wish in self.wishes)

    @property
    def is_ranked(self) -> bool:
        """Whether wishes order its films, and not a fact."""
        if self.show not in ("movies", "whether"):
            return False
        is_a_look_up = self.order or self.purpose == "list" or self.has(Series, Shared)
        return bool(self.wishes or (self.viewers and self.purpose == "choose")) or not is_a_look_up

    @property
    def is_complete(self) -> bool:
        """Whether it is a filmography, a series, a count or an asked-for order, from which no film may be missing."""
        if self.show != "movies":
            return True
        is_a_filmography = bool(self.conditions) and all(isinstance(each, Credit | Shared) for each in self.conditions)
        is_whole = bool(self.order or self.of(Series) or is_a_filmography)
        return is_whole and not self.is_ranked and not self.has_refusals

    @property
    def tool(self) -> str:
        """The tool whose arguments come nearest to it."""
        return "PlotSearch" if self.purpose == "recall" else "Recommender" if self.is_ranked else "Search"

    def arguments(self) -> Arguments:
        parts = self.parts
        if self.purpose == "recall":
            parts += [wish.condition for wish in self.of(Preference)]
        whole: Arguments = {}
        for name, value in (argument for part in parts for argument in part.arguments().items()):
            if name in whole and isinstance(value, list) and isinstance(whole[name], list):
                value = list(dict.fromkeys(whole[name] + value))
            elif name in whole and name in ("mood", "topic", "description"):
                value = f"{whole[name]}, {value}"
            whole[name] = value
        rest = {"sort": self.order, "limit": self.limit, "show": self.show if self.show != "movies" else None}
        return whole | {name: value for name, value in rest.items() if value}

    async def resolved(self, context: Context) -> Self:
        """Raises `Unanswered` for an unknown or doubtful name."""
        conditions = distinct([await condition.resolved(context) for condition in self.conditions])
        wishes = [await wish.resolved(context) for wish in self.wishes]
        return self.but(conditions=conditions, wishes=tuple(wishes))

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def without(self, *parts: Part) -> Self:
        conditions = tuple(condition for condition in self.conditions if condition not in parts)
        wishes = tuple(wish for wish in self.wishes if wish not in parts)
        return self.but(conditions=conditions, wishes=wishes, viewers=tuple(v for v in self.viewers if v not in parts))

    def subject(self, noun: str = "films") -> str:
        """ "Comedy films from 1990–1999 with Bill Murray": its conditions, restated."""
        conditions = sorted(self.conditions, key=lambda each: (not each.may_give_way, KINDS.index(type(each))))
        adjectives = [each.chip for each in conditions if each.is_an_adjective]
        firsts = [each.chip for each in conditions if isinstance(each, ForAge) or each.chip.startswith("from ")]
        chips = [
            each.chip for each in conditions if not isinstance(each, Avoid) and each.chip not in adjectives + firsts
        ]
        clauses = [chip for chip in chips if chip.startswith("that ")]
        phrases = [chip for chip in chips if chip not in clauses]
        subject = " ".join(filter(None, [*adjectives, noun, *firsts, listing(_shortened(phrases)), listing(clauses)]))
        avoided = quoted([each.text for each in self.of(Avoid)])
        return f"{subject}, avoiding {avoided}" if avoided else subject


def _shortened(phrases: list[str]) -> list[str]:
    """ "Excluding Horror" and "excluding War" need the word only once."""
    return [
        phrase.partition(" ")[2] if phrase.startswith(SHARED) and before.split()[:1] == phrase.split()[:1] else phrase
        for before, phrase in pairwise(["", *phrases])
    ]

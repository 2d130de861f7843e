"""Messages and taps become edits. Applying them is pure, and loses nothing that no edit names."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

from movie_tools.conditions import Condition, ForAge, OfGenre
from movie_tools.names import key
from movie_tools.part import Part, distinct
from movie_tools.request.order import Arrangement
from movie_tools.request.request import Purpose, Request, Show
from movie_tools.request.viewers import Watcher
from movie_tools.request.wishes import Likeness, Message, Preference, Proposal, Wish

IDS_KEPT, WISHES_KEPT = 500, 250


class Edit:
    def applied_to(self, request: Request) -> Request:
        raise NotImplementedError


def apply(request: Request, edits: Iterable[Edit]) -> Request:
    """The edits of one message."""
    return reduce(lambda edited, edit: edit.applied_to(edited), edits, request.but(turn=request.turn + 1))


@dataclass(frozen=True)
class Start(Edit):
    """A new subject. It keeps a child's age and the films turned down, and the old wishes become background."""

    purpose: Purpose | None
    """None closes the request."""
    show: Show = "movies"

    def applied_to(self, request: Request) -> Request:
        genres = [each for each in request.of(OfGenre) if each.wanted]
        old = [*request.wishes, *(Preference(condition=genre, turn=request.turn - 1) for genre in genres)]
        old = [] if request.purpose == "recall" else [wish for wish in old if not isinstance(wish, Proposal)]
        return Request(
            purpose=self.purpose,
            show=self.show,
            conditions=tuple(request.of(ForAge)),
            viewers=tuple(each for each in request.viewers if self.purpose == "choose" or each.age is not None),
            turned_down=request.turned_down,
            turn=request.turn,
        ).but(background=(*request.background, *old)[-WISHES_KEPT:])


@dataclass(frozen=True)
class Set(Edit):
    """Each part takes the place of older ones of its kind: "make it the 80s"."""

    parts: Sequence[Part]

    def applied_to(self, request: Request) -> Request:
        replaced = [old for old in request.parts if any(new.replaces(old) for new in self.parts)]
        changed = _with(request, self.parts, replaced)
        if not any(isinstance(part, Condition) for part in self.parts):
            return changed
        return changed.but(offered=(), passed_over=_latest([*changed.passed_over, *changed.offered]))


@dataclass(frozen=True)
class Add(Edit):
    """Each part joins the rest: "only the funny ones". Films that were offered may be offered again."""

    parts: Sequence[Part]

    def applied_to(self, request: Request) -> Request:
        return _with_none_offered(_with(request, self.parts, []))


@dataclass(frozen=True)
class Correct(Edit):
    """Each part takes the place of the latest of its kind, or of its namesake: "no, I meant…"."""

    parts: Sequence[Part]

    def applied_to(self, request: Request) -> Request:
        mistakes = []
        for part in self.parts:
            alike = [old for old in request.parts if type(old) is type(part) and old not in mistakes]
            namesakes = [old for old in alike if _title(old) and _title(old) == _title(part)]
            mistakes += (namesakes or alike)[-1:]
        return _with_none_offered(_with(request, self.parts, mistakes))


@dataclass(frozen=True)
class Drop(Edit):
    parts: Sequence[Part]

    def applied_to(self, request: Request) -> Request:
        return _with_none_offered(_afresh(_without(request, self.parts))) if self.parts else request


@dataclass(frozen=True)
class TurnDown(Edit):
    ids: Sequence[str]

    def applied_to(self, request: Request) -> Request:
        turned_down = _latest([*request.turned_down, *self.ids])
        if set(self.ids).isdisjoint(request.offered):
            return request.but(turned_down=turned_down)
        return _afresh(request.but(turned_down=turned_down, has_refusals=True))


@dataclass(frozen=True)
class Exclude(Edit):
    ids: Sequence[str]

    def applied_to(self, request: Request) -> Request:
        return request.but(excluded=_latest([*request.excluded, *self.ids]))


@dataclass(frozen=True)
class Arrange(Edit):
    arrangement: Arrangement

    def applied_to(self, request: Request) -> Request:
        order, limit, skip = self.arrangement.order, self.arrangement.limit, self.arrangement.skip
        if order:
            return request.but(order=order, limit=limit, skip=skip, offered=())
        return request.but(limit=limit or request.limit)


@dataclass(frozen=True)
class More(Edit):
    """The next films, or after a count or a yes the films themselves."""

    def applied_to(self, request: Request) -> Request:
        return request.but(show="movies") if request.show in ("count", "whether") else request


@dataclass(frozen=True)
class Offered(Edit):
    ids: Sequence[str]

    def applied_to(self, request: Request) -> Request:
        return request.but(offered=_latest([*request.offered, *self.ids]))


@dataclass(frozen=True)
class Keep(Edit):
    """These films may be offered again."""

    ids: Sequence[str]

    def applied_to(self, request: Request) -> Request:
        return request.but(offered=tuple(id for id in request.offered if id not in self.ids))


@dataclass(frozen=True)
class Remember(Edit):
    """What a remark, or another party's answer, shows of the user's taste."""

    wishes: Sequence[Wish]

    def applied_to(self, request: Request) -> Request:
        new = [wish.model_copy(update={"turn": request.turn}) for wish in self.wishes]
        return request.but(turn=request.turn + bool(new), background=(*request.background, *new)[-WISHES_KEPT:])


def _with(request: Request, parts: Sequence[Part], replaced: Sequence[Part]) -> Request:
    if not parts:
        return request
    gone = [old for old in request.parts if old in replaced or any(_ends(old, new) for new in parts)]
    kept = _without(request, gone)
    conditions = [part for part in parts if isinstance(part, Condition)]
    wishes = {
        _identity(part): part.model_copy(update={"turn": request.turn}) for part in parts if isinstance(part, Wish)
    }
    return _afresh(kept).but(
        conditions=distinct([*kept.conditions, *conditions]),
        viewers=distinct([*kept.viewers, *(part for part in parts if isinstance(part, Watcher))]),
        wishes=(*kept.wishes, *wishes.values())[-WISHES_KEPT:],
    )


def _without(request: Request, gone: Sequence[Part]) -> Request:
    glosses = [wish for wish in request.of(Message) if wish.is_a_gloss and gone]
    return request.without(*gone, *glosses)


def _ends(old: Part, new: Part) -> bool:
    """Whether the new part repeats the old one, or cannot stand beside it."""
    is_a_repeat = isinstance(old, Wish) and isinstance(new, Wish) and _identity(old) == _identity(new)
    return is_a_repeat or new.contradicts(old) or (isinstance(old, Wish) and old.contradicts(new))


def _identity(wish: Wish) -> str:
    return wish.model_dump_json(exclude={"turn", "strength"})


def _afresh(request: Request) -> Request:
    """A list starts again from the top. Someone who is choosing has not chosen one of the films so far."""
    return request.but(skip=0, offered=request.offered if request.is_ranked else ())


def _with_none_offered(request: Request) -> Request:
    """Every film may come again, in any place."""
    return request.but(offered=(), passed_over=())


def _title(part: Part) -> str:
    return key(part.film.title) if isinstance(part, Likeness) else ""


def _latest(ids: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ids))[-IDS_KEPT:]

"""What a user's shelf and standing tastes add to a request."""

from dataclasses import dataclass, field, replace

from movie_cypher import Row
from movie_tools.conditions import Condition, Credit, OfGenre, Owned
from movie_tools.context import Context
from movie_tools.household.members import Adult, read_household
from movie_tools.request.request import Request
from movie_tools.results import listing

LATEST_RATINGS = 300
NAMED = 4


@dataclass(frozen=True)
class Standing:
    ratings: list[Row]
    """The latest first."""
    has_seen_any: bool
    unwanted: list[str]
    never_genres: list[str]
    never_people: list[str]
    always_genres: list[str]
    only_owned: bool
    members: list[tuple[Adult, "Standing"]] = field(default_factory=list)
    """The same for each member who watches too. No answer, reason or transcript may show any of it."""

    @property
    def conditions(self) -> list[Condition]:
        return [
            *(OfGenre(any_of=(genre,), wanted=False) for genre in self.never_genres),
            *([Credit(role="any", any_of=tuple(self.never_people), wanted=False)] if self.never_people else []),
            *([Owned()] if self.only_owned else []),
            *(condition for _, theirs in self.members for condition in theirs.conditions),
        ]

    def note(self) -> str:
        done = []
        never = self.never_genres + self.never_people
        if len(never) > NAMED + 1:
            never = [*never[:NAMED], f"{len(never) - NAMED} others"]
        if never:
            done.append(f"left out {listing(never)}")
        if self.always_genres:
            done.append(f"favoured {listing(self.always_genres)}")
        if self.only_owned:
            done.append("kept to your library")
        return f"As you asked before, I {listing(done)}." if done else ""


async def read_standing(context: Context, request: Request) -> Standing:
    names = {viewer.name for viewer in request.viewers if request.purpose == "choose"}
    adults = [adult for adult in (await read_household(context)).others if adult.name in names] if names else []
    members = [(adult, await _of_one(context.untraced(adult.user_id), request)) for adult in adults]
    return replace(await _of_one(context, request), members=members)


async def _of_one(context: Context, request: Request) -> Standing:
    """Tastes hold when the user is choosing, unless the request itself speaks of that genre or person.

    Preferred genres count only for a request that has no direction of its own.
    """
    limit = LATEST_RATINGS if request.is_ranked else 0
    [viewer] = await context.run("films/viewer", viewer=context.user_id, limit=limit)
    named = {name for each in request.conditions if isinstance(each, OfGenre | Credit) for name in each.any_of}
    is_choosing = request.purpose == "choose" and request.is_ranked
    has_a_direction = request.has_wishes or any(genre.wanted for genre in request.of(OfGenre))

    def holding(names: list[str]) -> list[str]:
        return [name for name in names if name not in named] if is_choosing else []

    return Standing(
        ratings=viewer["ratings"],
        has_seen_any=viewer["has_seen_any"],
        unwanted=viewer["unwanted"],
        never_genres=holding(viewer["never_genres"]),
        never_people=holding(viewer["never_people"]),
        always_genres=[] if has_a_direction else holding(viewer["always_genres"]),
        only_owned=is_choosing and viewer["only_owned"] and context.catalogue.has_library and not request.of(Owned),
    )

"""One film on one user's shelf."""

import unicodedata
from collections.abc import Iterable
from datetime import date
from itertools import zip_longest
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, model_validator

from movie_cypher import Row
from movie_tools.results import Film

WATCHLIST = "watchlist"
LONGEST_LIST_NAME, LONGEST_NOTE = 100, 2000


def _tidy(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not name:
        raise ValueError("a list needs a name")
    if name.lower() in (WATCHLIST, "watch list"):
        return WATCHLIST
    return name


ListName = Annotated[str, Field(min_length=1, max_length=LONGEST_LIST_NAME), AfterValidator(_tidy)]
Stars = Annotated[float, Field(ge=0.5, le=5)]
Time = Annotated[float, Field(ge=-62_135_596_800, le=253_402_300_799)]
"""Seconds since 1970, within the years that a date can have."""
Basis = Literal["guessed", "undated", "given"]
"""Where a rating came from, the weakest first: words such as "loved", a file's row with no date, the user's number."""
Note = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NOTE)]


def list_key(name: str) -> str:
    """Names that differ only in case or spacing are one list."""
    return _tidy(name).lower()


class Viewing(BaseModel):
    """A film has at most one a day."""

    day: date
    rating: Stars | None = None
    note: Note | None = None


def one_a_day(viewings: Iterable[Viewing]) -> list[Viewing]:
    """The earliest first. Of two on one day, the second's rating and note stand, where it has them."""
    days: dict[date, Viewing] = {}
    for new in viewings:
        old = days.get(new.day)
        days[new.day] = Viewing(day=new.day, rating=new.rating or old.rating, note=new.note or old.note) if old else new
    return [days[day] for day in sorted(days)]


class Entry(BaseModel):
    movie: Film
    rating: Stars | None = None
    rating_basis: Basis = "given"
    seen: bool = False
    seen_on: date | None = None
    """The day of the latest viewing. One that `viewings` lacks is added to them."""
    viewings: list[Viewing] = Field(default_factory=list)
    unwanted: bool = False
    lists: list[ListName] = Field(default_factory=list)
    timestamp: Time | None = None
    """When the rating was given or, with no rating, when the entry last changed."""
    listed_at: Time | None = None
    """When the film was last put on a list."""

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.seen_on and not self.viewing_on(self.seen_on):
            self.viewings = [*self.viewings, Viewing(day=self.seen_on)]
        if len(self.viewings) > 1:
            self.viewings = one_a_day(self.viewings)
        if self.viewings:
            self.seen_on = self.viewings[-1].day
        if self.rating or self.seen_on:
            self.seen = True
        if not self.rating:
            self.rating_basis = "given"
        if not self.lists:
            self.listed_at = None
        if len(self.lists) > 1:
            spellings: dict[str, str] = {}
            for name in self.lists:
                spellings.setdefault(list_key(name), name)
            self.lists = list(spellings.values())
        return self

    @classmethod
    def from_node(cls, node: Row) -> Self:
        days = node.get("seenDays", [])
        viewings = zip_longest(days, node.get("dayRatings", [])[: len(days)], node.get("dayNotes", [])[: len(days)])
        return cls(
            movie=Film(id=node["movieId"], title=node["title"], year=node.get("year")),
            rating=node.get("rating"),
            rating_basis=node.get("ratingBasis", "given"),
            seen=node.get("seen", True),
            seen_on=node.get("seenOn"),
            viewings=[Viewing(day=day, rating=stars or None, note=note or None) for day, stars, note in viewings],
            unwanted=node.get("unwanted", False),
            lists=node.get("lists", []),
            timestamp=node.get("timestamp"),
            listed_at=node.get("listedAt"),
        )

    def node(self) -> Row:
        # A list in Neo4j cannot hold a null.
        ratings, notes = [each.rating or 0.0 for each in self.viewings], [each.note or "" for each in self.viewings]
        return {
            "movieId": self.movie.id,
            "title": self.movie.title,
            "year": self.movie.year,
            "rating": self.rating,
            "ratingBasis": None if self.rating_basis == "given" else self.rating_basis,
            "seen": self.seen,
            "seenOn": self.seen_on.isoformat() if self.seen_on else None,
            "seenDays": [each.day.isoformat() for each in self.viewings] or None,
            "dayRatings": ratings if any(ratings) else None,
            "dayNotes": notes if any(notes) else None,
            "unwanted": self.unwanted,
            "lists": self.lists,
            "listKeys": self.list_keys,
            "timestamp": self.timestamp,
            "listedAt": self.listed_at,
        }

    @property
    def list_keys(self) -> list[str]:
        return [list_key(name) for name in self.lists]

    @property
    def is_empty(self) -> bool:
        """An empty entry is not stored."""
        return not (self.seen or self.unwanted or self.lists)

    @property
    def has_own_rating(self) -> bool:
        return bool(self.rating) and self.rating_basis != "guessed"

    def says_the_same(self, other: "Entry") -> bool:
        marks = ("rating", "rating_basis", "seen", "viewings", "unwanted")
        same_marks = all(getattr(self, mark) == getattr(other, mark) for mark in marks)
        return same_marks and set(self.list_keys) == set(other.list_keys)

    def but(self, **changes: Any) -> "Entry":
        """A new `seen_on` moves the latest viewing to that day, and None removes that viewing."""
        if "seen_on" in changes and "viewings" not in changes:
            day, latest = changes["seen_on"], vars(self.viewings[-1]) if self.viewings else {}
            changes["viewings"] = self.viewings[:-1] + ([Viewing(**latest | {"day": day})] if day else [])
        return Entry(**vars(self) | {"seen_on": None} | changes)

    def viewing_on(self, day: date) -> Viewing | None:
        return next((viewing for viewing in reversed(self.viewings) if viewing.day == day), None)

    def is_on(self, name: str) -> bool:
        return list_key(name) in self.list_keys

    def lists_without(self, name: str) -> list[str]:
        return [each for each in self.lists if list_key(each) != list_key(name)]

    def joined_by(self, new: "Entry") -> "Entry":
        """All that both say. Of two ratings, the one with the stronger basis stands, and else the later."""
        joined = self._with_marks_of(new)
        is_repeated = (new.rating, new.rating_basis) == (self.rating, "undated")
        if new.rating and new._weight() >= self._weight() and not (is_repeated and self.has_own_rating):
            return joined.but(rating=new.rating, rating_basis=new.rating_basis, timestamp=new.timestamp)
        return joined if self.rating or joined.says_the_same(self) else joined.but(timestamp=new.timestamp)

    def _weight(self) -> tuple[bool, int, float]:
        return bool(self.rating), get_args(Basis).index(self.rating_basis), self.timestamp or 0

    def _with_marks_of(self, new: "Entry") -> "Entry":
        return self.but(
            seen=self.seen or new.seen,
            viewings=new.viewings + self.viewings,
            unwanted=self.unwanted or new.unwanted,
            lists=self.lists + new.lists,
            listed_at=self.listed_at or new.listed_at or (new.timestamp if new.lists else None),
        )

"""What a user asks of one entry. The log keeps it, so that it can be made again when an earlier change is undone."""

from datetime import UTC, date, datetime, timedelta
from typing import Literal, Self

from pydantic import BaseModel

from movie_tools.shelving.entry import Basis, Entry, ListName, Stars, Time, Viewing, list_key

Mark = Literal["rating", "seen", "seen_on", "unwanted", "lists"]
FURTHEST_AHEAD_OF_UTC = timedelta(hours=14)


def is_to_come(day: date | None) -> bool:
    """Whether the day has begun nowhere on earth."""
    return day is not None and day > (datetime.now(UTC) + FURTHEST_AHEAD_OF_UTC).date()


class Edit(BaseModel):
    """First `clear`, `take_off` and `take_days` remove, and then the other fields set. What it does not name stays."""

    clear: list[Mark] = []
    """To clear `seen_on` removes every viewing."""
    take_off: list[ListName] = []
    take_days: list[date] = []
    rating: Stars | None = None
    rating_basis: Basis = "given"
    seen: bool = False
    seen_on: date | None = None
    log: list[Viewing] = []
    """Each joins the viewings, and so does `seen_on`."""
    unwanted: bool = False
    put_on: list[ListName] = []
    at: Time | None = None
    """When it was made. The write sets it."""

    @property
    def viewings(self) -> list[Viewing]:
        return self.log + ([Viewing(day=self.seen_on)] if self.seen_on else [])

    @classmethod
    def between(cls, before: Entry, after: Entry) -> Self:
        """The least that makes the one of the other."""
        marks: list[Mark] = ["rating", "seen", "unwanted"]
        changed = {mark: getattr(after, mark) for mark in marks if getattr(before, mark) != getattr(after, mark)}
        if before.rating_basis != after.rating_basis:
            changed["rating"] = after.rating
        return cls(
            clear=[mark for mark, value in changed.items() if not value],
            take_off=[name for name in before.lists if not after.is_on(name)],
            put_on=[name for name in after.lists if not before.is_on(name)],
            take_days=[each.day for each in before.viewings if each != after.viewing_on(each.day)],
            log=[each for each in after.viewings if each != before.viewing_on(each.day)],
            rating_basis=after.rating_basis,
            at=after.timestamp,
            **{str(mark): value for mark, value in changed.items() if value},
        )

    def applied_to(self, before: Entry) -> Entry:
        empty, taken_off = Entry(movie=before.movie), set(map(list_key, self.take_off))
        cleared = ["viewings" if mark == "seen_on" else mark for mark in self.clear]
        entry = before.but(**{mark: getattr(empty, mark) for mark in cleared})
        entry = entry.but(
            seen=entry.seen or self.seen,
            viewings=[each for each in entry.viewings if each.day not in self.take_days] + self.viewings,
            unwanted=entry.unwanted or self.unwanted,
            lists=[name for name in entry.lists if list_key(name) not in taken_off] + self.put_on,
        )
        if self.rating and not (self.rating_basis == "guessed" and entry.has_own_rating):
            entry = entry.but(rating=self.rating, rating_basis=self.rating_basis, timestamp=self.at)
        elif not entry.rating and not entry.says_the_same(before):
            entry = entry.but(timestamp=self.at)
        is_newly_listed = set(entry.list_keys) - set(before.list_keys)
        return entry.but(listed_at=self.at if is_newly_listed else entry.listed_at)


REMOVE = Edit(clear=["rating", "seen", "seen_on", "unwanted", "lists"])
UNSEE = Edit(clear=["rating", "seen", "seen_on"])
UNRATE = Edit(clear=["rating", "seen"])
"""The rating was all that said that the film was seen, unless there is a date."""

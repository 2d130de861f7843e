"""What is kept of a shelf as a whole: its counts, and the standing tastes."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, Field

from movie_cypher import Failure
from movie_tools.genres import Genre
from movie_tools.shelving.entry import Entry, list_key
from movie_tools.tool import Text

T = TypeVar("T")
MOST_ENTRIES, MOST_LISTS, MOST_PEOPLE = 50_000, 200, 200


class Tastes(BaseModel):
    model_config = ConfigDict(extra="forbid")

    never_genres: list[Genre] = Field([], description="Never recommended.")
    never_people: list[Text] = Field([], description="Never recommended, acting or directing.")
    always_genres: list[Genre] = Field([], description="Preferred.")
    only_owned: bool = Field(False, description="Only films in the library are recommended.")

    def joined_by(self, new: "Tastes") -> "Tastes":
        """All that both say. Where they disagree about a genre, these stand."""
        settled = self.never_genres + self.always_genres
        never = [genre for genre in dict.fromkeys(new.never_genres) if genre not in settled]
        always = [genre for genre in dict.fromkeys(new.always_genres) if genre not in settled + never]
        return Tastes(
            never_genres=self.never_genres + never,
            always_genres=self.always_genres + always,
            never_people=list(dict.fromkeys(self.never_people + new.never_people)),
            only_owned=self.only_owned or new.only_owned,
        )

    def changed_as(self, before: "Tastes", after: "Tastes") -> "Tastes":
        """These, with what `after` added to `before`, and without what it removed."""
        never = _changed(self.never_genres, before.never_genres, after.never_genres)
        always = _changed(self.always_genres, before.always_genres, after.always_genres)
        return Tastes(
            never_genres=_without(never, _without(after.always_genres, before.always_genres)),
            always_genres=_without(always, _without(after.never_genres, before.never_genres)),
            never_people=_changed(self.never_people, before.never_people, after.never_people),
            only_owned=self.only_owned if before.only_owned == after.only_owned else after.only_owned,
        )


def _changed(own: list[T], before: list[T], after: list[T]) -> list[T]:
    removed, added = _without(before, after), _without(after, before)
    return list(dict.fromkeys(_without(own, removed) + added))


def _without(items: list[T], others: list[T]) -> list[T]:
    return [item for item in items if item not in others]


class Tally(BaseModel):
    """Stored with every write, so that no turn has to count a shelf."""

    all: int = 0
    rated: int = 0
    seen: int = 0
    unwanted: int = 0
    lists: dict[str, int] = Field({}, description="How many films each list has, by its name.")

    def count(self, entry: Entry, times: int) -> None:
        """A negative number takes the entry away."""
        if entry.is_empty:
            return
        self.all += times
        self.rated += times if entry.rating else 0
        self.seen += times if entry.seen else 0
        self.unwanted += times if entry.unwanted else 0
        for name in entry.lists:
            spelling = self.spelling(name)
            self.lists[spelling] = self.lists.get(spelling, 0) + times
            if not self.lists[spelling]:
                del self.lists[spelling]

    def spelling(self, name: str) -> str:
        """A list keeps the spelling that it was first given."""
        if name in self.lists:
            return name
        wanted = list_key(name)
        return next((known for known in self.lists if known.lower() == wanted), name)


class Summary(BaseModel):
    tally: Tally
    tastes: Tastes

    def refuse_growth_past_limits(self, earlier: "Summary") -> None:
        """A shelf that is past a limit already, as a migrated one may be, can still be changed and shrunk."""
        sizes = [
            ("films", MOST_ENTRIES, earlier.tally.all, self.tally.all),
            ("lists", MOST_LISTS, len(earlier.tally.lists), len(self.tally.lists)),
            ("people to avoid", MOST_PEOPLE, len(earlier.tastes.never_people), len(self.tastes.never_people)),
        ]
        for what, limit, before, after in sizes:
            if after > max(limit, before):
                remedy = "Nothing was changed. Remove some first."
                raise Failure("shelf_full", f"A shelf holds {limit:,} {what}, and this would make {after:,}. {remedy}")

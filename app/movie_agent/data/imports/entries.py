"""What every format is read into."""

import re
from dataclasses import dataclass, field, replace
from datetime import UTC, date, tzinfo
from typing import Literal

from movie_agent.data.dates import Order
from movie_agent.data.table import column_name, tidy
from movie_cypher import Failure
from movie_tools.shelving.entry import LONGEST_LIST_NAME, Viewing

Kind = Literal["watched", "watchlist", "list"]
LONGEST_TITLE = 300
MOST_ROWS = 50_000
A_SITTING = 60
"""Minutes."""


@dataclass(slots=True)
class Entry:
    """What a file says of one film."""

    place: str
    titles: list[str]
    year: int | None = None
    imdb_id: str | None = None
    directors: list[str] = field(default_factory=list)
    rating: float | None = None
    guessed: bool = False
    """The rating stands for a thumb."""
    day: date | None = None
    """When it was rated, or else noted."""
    seen: bool = False
    seen_on: date | None = None
    viewings: list[Viewing] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)
    minutes_played: float | None = None
    address: str | None = None
    """Letterboxd's address of the film, which alone tells two of one title and year apart."""
    has_twin: bool = False
    series: str | None = None
    """The series that this is an episode of, unless it turns out to be a film."""
    skipped: str | None = None
    profile: str | None = None

    @property
    def title(self) -> str:
        return self.titles[0] if self.titles else self.imdb_id or ""

    def note_viewing(self) -> None:
        """For one line of a file. A short sitting may be part of a viewing, but is no rewatch."""
        if self.seen_on and (self.minutes_played is None or self.minutes_played >= A_SITTING):
            rating = self.rating if self.day == self.seen_on and not self.guessed else None
            self.viewings = [Viewing(day=self.seen_on, rating=rating)]

    def joined(self, later: "Entry") -> "Entry":
        """Both entries' word on one film. The later one's rating stands."""
        stronger = later if later.rating or not self.rating else self
        played = [minutes for minutes in (self.minutes_played, later.minutes_played) if minutes is not None]
        self.viewings += later.viewings  # In place, since a file may name one film on every line.
        return replace(
            stronger,
            seen=self.seen or later.seen,
            seen_on=max(filter(None, (self.seen_on, later.seen_on)), default=None),
            viewings=self.viewings,
            lists=list(dict.fromkeys([*self.lists, *later.lists])),
            minutes_played=sum(played) if played else None,
        )


@dataclass(frozen=True)
class Stated:
    """What the user says of a file, where the file cannot."""

    kind: Kind | None = None
    list_name: str | None = None
    profile: str | None = None
    ratings: str | None = None
    """The column that holds them, or "none"."""
    scale: int | None = None
    dates: Order | None = None
    time_zone: tzinfo = UTC
    """In which a moment falls on a day."""

    def checked(self) -> "Stated":
        """A list's name alone says that the file is a list."""
        kind, list_name = self.kind, tidy(self.list_name or "") or None
        if list_name and kind not in (None, "list"):
            raise Failure("bad_request", f"A list's name goes with the kind “list”, not “{kind}”. Leave one out.")
        if list_name and len(list_name) > LONGEST_LIST_NAME:
            raise Failure("bad_request", f"A list's name has at most {LONGEST_LIST_NAME} characters. Shorten it.")
        ratings = self.ratings and column_name(self.ratings)
        return replace(self, kind="list" if list_name else kind, list_name=list_name, ratings=ratings)


@dataclass
class Export:
    source: str
    entries: list[Entry]
    """Later entries outrank earlier ones."""
    notes: list[str] = field(default_factory=list)


class Unclear(Failure):
    """A question about a file. It is answered by sending the file again, with one option as the named parameter."""

    def __init__(self, question: str, parameter: str, options: dict[str, str]) -> None:
        super().__init__("choose_profile" if parameter == "profile" else "unclear_file", question)
        self.parameter, self.options = parameter, options


def which_kind(file: str, unrated: int = 0) -> Unclear:
    question = f"{file} does not say what it lists. What are its films?"
    if unrated:
        question = f"{file} has no rating or date for {unrated:,} of its films. What are those?"
    return Unclear(question, "kind", {"watched": "Films that I have watched", "watchlist": "My watchlist"})


def titles_in(*cells: str) -> list[str]:
    titles = [tidy(cell[:LONGEST_TITLE]) for cell in cells]
    return list(dict.fromkeys(filter(None, titles)))


def imdb_id_in(text: str) -> str | None:
    """The id in a cell or an address. MovieLens leaves out the "tt", and a spreadsheet then drops the zeros."""
    found = re.search(r"\btt([0-9]{1,10})\b", text.lower()) or re.fullmatch(r"([0-9]{1,10})(?:\.0+)?", text)
    return f"tt{int(found[1]):07}" if found and int(found[1]) else None


def too_many_rows(file: str, limit: int = MOST_ROWS) -> Failure:
    return Failure("too_large", f"{file} has more than the limit of {limit:,} rows. Split it.")


def one_for_each_film(entries: list[Entry]) -> list[Entry]:
    """Joins the entries that name a film in the same way, as a diary's do."""
    addresses: dict[tuple[str, int | None], set[str]] = {}
    for entry in entries:
        if entry.address:
            addresses.setdefault((entry.title.casefold(), entry.year), set()).add(entry.address)
    films: dict[object, Entry] = {}
    for entry in entries:
        name = entry.title.casefold(), entry.year
        entry.note_viewing()
        entry.has_twin = len(addresses.get(name, ())) > 1
        film = entry.imdb_id or (*name, *entry.directors)
        identity = film, entry.skipped, entry.address if entry.has_twin else None
        films[identity] = films[identity].joined(entry) if identity in films else entry
    return list(films.values())

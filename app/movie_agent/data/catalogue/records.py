"""A catalogue between its files and the graph."""

from array import array
from collections import Counter
from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True, slots=True)
class Nomination:
    """For an Oscar."""

    category: str
    won: bool
    nominees: tuple[str, ...]


@dataclass(slots=True)
class Listing:
    """One film. None is unknown."""

    id: str
    title: str
    other_titles: list[str]
    year: int | None
    genres: list[str]
    actors: list[str] = field(default_factory=list)
    directors: list[str] = field(default_factory=list)
    released: date | None = None
    imdb_rating: float | None = None
    imdb_id: str | None = None
    summary: str | None = None
    link: str | None = None
    poster: str | None = None
    topics: list[str] = field(default_factory=list)
    other_years: list[int] = field(default_factory=list)
    year_is_first: bool = False
    """Whether a source gave the year as that of the first release."""
    foreign_titles: list[str] = field(default_factory=list)
    writers: list[str] = field(default_factory=list)
    composers: list[str] = field(default_factory=list)
    characters: list[tuple[str, str]] = field(default_factory=list)
    """Each with its actor."""
    full_cast: bool = False
    minutes: int | None = None
    votes: int | None = None
    nominations: list[Nomination] | None = None
    oscar_year: int | None = None
    plot: str | None = None
    plot_link: str | None = None
    kinds: list[str] = field(default_factory=list)
    languages: list[str] = field(default_factory=list)
    countries: list[str] = field(default_factory=list)
    black_and_white: bool | None = None
    times_named: int = 0
    """By how many notes, as kin."""
    certificate: str | None = None
    series: str | None = None

    @property
    def titles(self) -> list[str]:
        return [self.title, *self.other_titles]

    @property
    def years(self) -> list[int]:
        return [self.year, *self.other_years] if self.year else self.other_years

    @property
    def people(self) -> list[str]:
        return [*self.actors, *self.directors, *self.writers, *self.composers]

    def add_title(self, title: str) -> None:
        if title not in self.titles:
            self.other_titles.append(title)

    def add_year(self, year: int) -> None:
        if self.year is None:
            self.year = year
        elif year not in self.years:
            self.other_years.append(year)

    def first_released_in(self, year: int) -> None:
        """The year that it had stays as an alias."""
        self.other_years = [other for other in self.years if other != year]
        self.year, self.year_is_first = year, True
        if self.released and self.released.year != year:
            self.released = None

    def gap(self, year: int) -> int:
        """To the nearest of its years. A film with no year is far from all."""
        return min((abs(year - own) for own in self.years), default=year)


@dataclass
class Rater:
    """One rater of the data set. Arrays hold a rating in 16 bytes, so that millions fit."""

    films: "array[int]" = field(default_factory=lambda: array("i"))
    """Positions in `Catalogue.films`."""
    ratings: "array[float]" = field(default_factory=lambda: array("f"))
    times: "array[int]" = field(default_factory=lambda: array("q"))


@dataclass(frozen=True, slots=True)
class Namesake:
    """One of several people of the same name."""

    name: str
    note: str
    """What tells this one from the others, such as "born 1969"."""


@dataclass
class Catalogue:
    films: list[Listing] = field(default_factory=list)
    raters: dict[str, Rater] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many records were left out, by reason."""
    sources: list[str] = field(default_factory=list)
    namesakes: dict[str, Namesake] = field(default_factory=dict)
    """By the name that the films list."""
    ends: tuple[int, int] = (0, 0)
    """The last year and month that a source covers broadly, as the Oscars do not. 0 is unknown."""
    last_oscar_year: int = 0

    def note_source(self, name: str) -> None:
        if name not in self.sources:
            self.sources.append(name)

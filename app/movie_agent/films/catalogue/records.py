"""A catalogue between its files and the graph."""

from array import array
from collections import Counter
from dataclasses import dataclass, field
from datetime import date


@dataclass(slots=True)
class Listing:
    """One film."""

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
    topics: list[str] = field(default_factory=list)


@dataclass
class Rater:
    """One rater of the data set. Arrays hold a rating in 16 bytes, so that millions fit."""

    films: "array[int]" = field(default_factory=lambda: array("i"))
    """Positions in `Catalogue.films`."""
    ratings: "array[float]" = field(default_factory=lambda: array("f"))
    times: "array[int]" = field(default_factory=lambda: array("q"))


@dataclass
class Catalogue:
    films: list[Listing] = field(default_factory=list)
    raters: dict[str, Rater] = field(default_factory=dict)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many records were left out, by reason."""

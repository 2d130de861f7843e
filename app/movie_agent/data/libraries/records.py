"""What every kind of library is read into."""

import re
from datetime import date
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from movie_agent.data.table import tidy
from movie_cypher import Failure
from movie_tools.genres import GENRES, spell_genre

MOST_FILMS = 100_000
LONGEST_NAME, LONGEST_SUMMARY, MOST_NAMES = 300, 3000, 10
CERTIFICATE = re.compile(r"(?:(?:US|USA|United States) ?[:/-] ?)?(?:Rated )?(G|PG-13|PG|R|NC-17)(?: .*)?", re.I)
OTHER_GENRE_NAMES = {"Family": "Children", "Music": "Musical", "Suspense": "Thriller"}


def _name(text: str) -> str:
    return tidy(text[:LONGEST_NAME])


def _names(texts: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_name, texts))))[:MOST_NAMES]


def _genres(names: list[str]) -> list[str]:
    spelt = [spell_genre(OTHER_GENRE_NAMES.get(name.title(), name)) for name in _names(names)]
    return [genre for genre in dict.fromkeys(spelt) if genre in GENRES]


def _certificate(text: str | None) -> str | None:
    """Only the American ones: another country's "PG" or "R" means other ages."""
    found = CERTIFICATE.fullmatch((text or "").strip())
    return found[1].upper() if found else None


def _summary(text: str | None) -> str | None:
    return (text or "").strip()[:LONGEST_SUMMARY] or None


def _unknown_outside(low: int, high: int) -> AfterValidator:
    return AfterValidator(lambda number: number if number and low <= number <= high else None)


Names = Annotated[list[str], AfterValidator(_names), Field(default_factory=list)]


class OwnedFilm(BaseModel):
    place: str
    """Its path in the folder, or its id on the server."""
    titles: Names
    year: Annotated[int | None, _unknown_outside(1800, 2200)] = None
    imdb_id: str | None = None
    minutes: Annotated[int | None, _unknown_outside(1, 6000)] = None
    certificate: Annotated[str | None, AfterValidator(_certificate)] = None
    summary: Annotated[str | None, AfterValidator(_summary)] = None
    genres: Annotated[list[str], AfterValidator(_genres)] = Field(default_factory=list)
    directors: Names
    actors: Names
    link: str | None = None
    poster: str | None = None
    """A path in the folder or on the server."""
    seen: bool = False
    seen_on: date | None = None

    def __str__(self) -> str:
        title = self.titles[0] if self.titles else self.place
        return f"{title} ({self.year})" if self.year else title


class Contents(BaseModel):
    films: list[OwnedFilm] = []
    problems: list[str] = []
    """What was skipped, and why."""


def imdb_id_of(text: str | None) -> str | None:
    """A bare number is not one: here it is usually another service's id."""
    found = re.search(r"(?<![a-z0-9])tt[0-9]{7,10}(?![0-9])", (text or "").lower())
    return found[0] if found else None


def too_many_films(where: str) -> Failure:
    return Failure("too_large", f"{where} has more than the limit of {MOST_FILMS:,} films.")

"""Two model-written tables: the films of well-known series, and the nicknames of films and people."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from movie_tools.linking.lookup import TRAILING_YEAR
from movie_tools.names import key

SERIES, NICKNAMES = Path(__file__).with_name("series.txt"), Path(__file__).with_name("nicknames.txt")
KINDS_OF_SERIES = ("films", "movies", "series", "trilogy", "saga", "franchise")

Dated = tuple[str, int]
"""A title and its year."""


@dataclass(frozen=True)
class KnownSeries:
    names: list[str]
    films: list[Dated]
    """In order of release."""


def series_called(text: str) -> KnownSeries | None:
    name, _, kind = text.lower().rpartition(" ")
    return _by_name().get(key(name if kind in KINDS_OF_SERIES else text))


def series_with(title: str, year: int | None) -> KnownSeries | None:
    """The shortest that has this film: that of Iron Man, and not all of Marvel's."""
    fitting = [series for its_year, series in _by_title().get(key(title), []) if _is_about(its_year, year)]
    return min(fitting, key=lambda series: len(series.films), default=None)


def nicknames_of(name: str, year: int | None = None) -> list[str]:
    """Of a film, or with no year of a person."""
    return [each for its_year, names in _nicknames().get(key(name), []) if _is_about(its_year, year) for each in names]


def dated(labels: str) -> list[Dated]:
    """Of "Alien (1979); Aliens (1986)"."""
    matches = (TRAILING_YEAR.fullmatch(label) for label in labels.split("; "))
    return [(match[1], int(match[2])) for match in matches if match]


def _is_about(year: int | None, other: int | None) -> bool:
    return abs((year or 0) - (other or 0)) <= 1


@cache
def _series() -> list[KnownSeries]:
    return [KnownSeries(names.split("; "), dated(films)) for names, films in _rows(SERIES)]


@cache
def _by_name() -> dict[str, KnownSeries]:
    return {key(name): series for series in _series() for name in series.names}


@cache
def _by_title() -> dict[str, list[tuple[int, KnownSeries]]]:
    found: dict[str, list[tuple[int, KnownSeries]]] = {}
    for series in _series():
        for title, year in series.films:
            found.setdefault(key(title), []).append((year, series))
    return found


@cache
def _nicknames() -> dict[str, list[tuple[int | None, list[str]]]]:
    found: dict[str, list[tuple[int | None, list[str]]]] = {}
    for label, nicknames in _rows(NICKNAMES):
        name, year = next(iter(dated(label)), (label, None))
        found.setdefault(key(name), []).append((year, nicknames.split("; ")))
    return found


def _rows(file: Path) -> list[list[str]]:
    return [line.split("|") for line in file.read_text("utf-8").splitlines()]

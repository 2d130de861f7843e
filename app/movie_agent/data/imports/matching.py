"""Finds the catalogue's film for a title, year and IMDb id from elsewhere. It never guesses."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from movie_cypher import Graph, query
from movie_tools.linking.lookup import TERMS_A_SEARCH, YEARS_APART
from movie_tools.linking.matches import WELL_KNOWN
from movie_tools.names import ARTICLES, article_first, key, words
from movie_tools.shelving.writing import BULK_SECONDS

MOST_CANDIDATES = 6
YEARS_WORTH_ASKING = 5
"""A film of the same title that is further off is a namesake."""
TERMS_A_QUERY = 4000


class Sought(Protocol):
    year: int | None
    imdb_id: str | None
    directors: list[str]

    @property
    def titles(self) -> list[str]: ...


@dataclass(frozen=True, slots=True)
class Held:
    """A film of the catalogue."""

    id: str
    titles: list[str]
    years: list[int]
    imdb_id: str | None
    keys: str
    directors: list[str]
    minutes: int | None
    fame: float

    @property
    def year(self) -> int | None:
        return self.years[0] if self.years else None


@dataclass(frozen=True, slots=True)
class Match:
    film: Held | None = None
    candidates: list[Held] = field(default_factory=list)
    """Where there is no film: those that it may be, the likeliest first."""


async def match_films(graph: Graph, sought: Sequence[Sought], *, catalogue_only: bool = False) -> list[Match]:
    """A match for each. With `catalogue_only`, films that only a library brought are passed over."""
    ids = sorted({each.imdb_id for each in sought if each.imdb_id})
    found = await _fetch(graph, ids, [], catalogue_only)
    by_imdb_id = {film.imdb_id: film for film in sorted(found, key=lambda film: film.fame)}
    rest = [each for each in sought if each.imdb_id not in by_imdb_id]
    terms = await asyncio.to_thread(lambda: sorted({term for each in rest for term in _terms(each)}))
    named = await _fetch(graph, [], terms, catalogue_only)

    def match_all() -> list[Match]:
        by_key = defaultdict(list)
        for film in named:
            for spelling in film.keys.split():
                by_key[spelling].append(film)
        matches = [
            Match(by_imdb_id[each.imdb_id]) if each.imdb_id in by_imdb_id else _by_title(each, by_key)
            for each in sought
        ]
        taken = {match.film.id for match in matches if match.film}
        return [_a_year_off(each, match, taken) or match for each, match in zip(sought, matches, strict=True)]

    return await asyncio.to_thread(match_all)


async def _fetch(graph: Graph, ids: list[str], terms: list[str], catalogue_only: bool) -> list[Held]:
    films: dict[str, Held] = {}
    for start in range(0, max(len(ids), len(terms)), TERMS_A_QUERY):
        some = terms[start : start + TERMS_A_QUERY]
        searches = [" ".join(some[first : first + TERMS_A_SEARCH]) for first in range(0, len(some), TERMS_A_SEARCH)]
        rows = await graph.within(BULK_SECONDS).run(
            query("imports/films"), ids=ids[start : start + TERMS_A_QUERY], searches=searches, all=not catalogue_only
        )
        films |= {row["id"]: Held(**row) for row in rows}
    return list(films.values())


def _terms(sought: Sought) -> set[str]:
    """The keys of its titles, and of what comes before a subtitle."""
    mains = [re.split(r": | [-–] | \(", title)[0] for title in sought.titles]
    return {key(title) for title in {*sought.titles, *mains}} - {""}


def _by_title(sought: Sought, by_key: dict[str, list[Held]]) -> Match:
    films = {film.id: film for term in _terms(sought) for film in by_key.get(term, [])}
    # A film with another IMDb id is another film, whatever its title.
    possible = [film for film in films.values() if not (sought.imdb_id and film.imdb_id)]
    if not possible:
        return Match()
    spellings = {_spelling(title) for title in sought.titles}
    exact = [
        film
        for film in possible
        if (sought.year is None or sought.year in film.years) and spellings & {*map(_spelling, film.titles)}
    ]
    if len(exact) > 1:
        directors = {*map(key, sought.directors)}
        exact = [film for film in exact if directors & {*map(key, film.directors)}] or exact
    # "Paperman" may be Paper Man, but not for sure while another film is called just that.
    as_written = [film for film in possible if _wordings(film.titles) & _wordings(sought.titles)]
    if len(exact) == 1 and (exact[0] in as_written or not as_written):
        return Match(exact[0])
    near = exact or [film for film in possible if _is_near(sought, film)]
    near.sort(key=lambda film: (_years_apart(sought, film), -film.fame, film.id))
    return Match(candidates=near[:MOST_CANDIDATES])


def _a_year_off(sought: Sought, match: Match, taken: set[str]) -> Match | None:
    """Sources date a film by its festival or by its release, so the only film of a title may be a year off.

    Not if the title is one word and the film obscure, or if the file has that film too.
    """
    if len(match.candidates) != 1 or (film := match.candidates[0]).id in taken or _years_apart(sought, film) != 1:
        return None
    directors = {*map(key, sought.directors)}
    if directors and film.directors and not directors & {*map(key, film.directors)}:
        return None
    is_telling = film.fame >= WELL_KNOWN or len(telling_words(sought.titles[0])) > 1
    return Match(film) if is_telling and _wordings(film.titles) & _wordings(sought.titles) else None


def telling_words(title: str) -> list[str]:
    return [word for word in words(title) if word not in ARTICLES]


def _spelling(title: str) -> tuple[str, str]:
    """Equal for "Twelve Monkeys" and "12 Monkeys", but not for "The Batman" and "Batman", nor for "Nine" and "9"."""
    parts = words(article_first(title))
    article = parts[0] if len(parts) > 1 and parts[0] in ARTICLES else ""
    return article, "".join(parts) if key(title).isdigit() else key(title)


def _wordings(titles: list[str]) -> set[tuple[str, ...]]:
    return {tuple(words(article_first(title))) for title in titles}


def _is_near(sought: Sought, film: Held) -> bool:
    """The same title a few years off, or a part of the title in about the same year."""
    whole = film.keys.partition("|")[0].split()
    if any(key(title) in whole for title in sought.titles):
        return _years_apart(sought, film) <= YEARS_WORTH_ASKING or _came_late(sought, film)
    if sought.year is None:
        # Some countries add a title of their own after a dash. After a colon, it is more often a sequel's.
        mains = [re.split(r" [-–] | \(", title)[0] for title in sought.titles]
        is_its_short_title = any(key(title) in film.keys.split() for title in sought.titles)
        return is_its_short_title or any(key(main) in whole for main in mains)
    return bool(film.years) and _years_apart(sought, film) <= YEARS_APART


def _came_late(sought: Sought, film: Held) -> bool:
    """A foreign film, which has a second title, may be known to us only by the year in which it reached America."""
    is_later = bool(sought.year and film.years and min(film.years) > sought.year)
    return is_later and len(film.titles) > 1 and bool(_wordings(film.titles) & _wordings(sought.titles))


def _years_apart(sought: Sought, film: Held) -> int:
    return min((abs(year - sought.year) for year in film.years), default=0) if sought.year else 0

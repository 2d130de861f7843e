"""Says which film of the graph each owned film is: the catalogue's, or one to add."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from movie_agent.data.imports.matching import Held, Match, match_films
from movie_agent.data.libraries.records import OwnedFilm
from movie_cypher import Graph
from movie_tools import Film
from movie_tools.linking.lookup import YEARS_APART
from movie_tools.names import words
from movie_tools.results import listing

ADDED = "library:"
"""How the id of a film that only a library has begins."""
LONGEST_SLUG = 60


class Identified(NamedTuple):
    owned: OwnedFilm
    film: Film | None
    problem: str | None = None
    """Why there is no film."""


async def identify(graph: Graph, films: Sequence[OwnedFilm]) -> list[Identified]:
    return list(map(_identified, films, await match_films(graph, films, catalogue_only=True)))


def _identified(owned: OwnedFilm, match: Match) -> Identified:
    if match.film:
        return Identified(owned, _film(match.film))
    if not owned.titles:
        return Identified(owned, None, f"{owned.place} was skipped: it has no title.")
    if owned.imdb_id:
        return Identified(owned, Film(id=ADDED + owned.imdb_id, title=owned.titles[0], year=owned.year))
    # Marking one of these would be a guess, and adding the film would probably double it.
    close = [_film(film) for film in match.candidates if _is_close(film, owned.year)]
    if close:
        problem = f"{owned} was skipped: it could be {listing(close, 'or')}. Give it its IMDb id."
        return Identified(owned, None, problem)
    if not owned.year:
        return Identified(owned, None, f"{owned} was skipped: give it its year or its IMDb id.")
    slug = "-".join(words(owned.titles[0]))
    if not 0 < len(slug) <= LONGEST_SLUG:
        slug = hashlib.sha256(owned.titles[0].encode()).hexdigest()[:16]
    return Identified(owned, Film(id=f"{ADDED}{slug}-{owned.year}", title=owned.titles[0], year=owned.year))


def _is_close(film: Held, year: int | None) -> bool:
    return year is None or any(abs(known - year) <= YEARS_APART for known in film.years)


def _film(held: Held) -> Film:
    return Film(id=held.id, title=held.titles[0], year=held.year)

"""Adds the films that the notes name and the catalogue lacks, and what a note can tell of its film."""

import re
from collections import Counter
from collections.abc import Sequence

from movie_agent.data.catalogue.genres import genres_among
from movie_agent.data.catalogue.matching import Spellings, has_one_of
from movie_agent.data.catalogue.noted import NotedFilms
from movie_agent.data.catalogue.records import Catalogue, Listing
from movie_agent.data.notes.note import Label, Note
from movie_agent.data.notes.theme import shipped_themes
from movie_tools.names import words

BLACK_AND_WHITE = re.compile(r"black.and.white", re.IGNORECASE)
IN_COLOUR = re.compile(r"technicolor", re.IGNORECASE)
MOST_KIN = 4


def add_named(spares: Sequence[Listing], catalogue: Catalogue, notes: Sequence[Note]) -> list[Listing]:
    """Adds those of a source's other films that a note is on, or that a note or a theme names. Returns the rest."""
    held, anywhere = NotedFilms(catalogue.films, notes), NotedFilms([*catalogue.films, *spares], notes)
    left, spellings = {id(film): film for film in spares}, Spellings(catalogue.films)
    ids = {film.id for film in catalogue.films}
    for label in _labels(notes):
        film, namesake = anywhere.film(label), held.film(label)
        if film and id(film) in left and (namesake is None or _differ(film, namesake)):
            film.id = film.id or f"wiki:{'-'.join(words(film.title))}-{film.year}"
            if film.id not in ids:
                film.imdb_id = None  # Only CMU's have one, and some of those are wrong.
                film.directors, film.actors = spellings.of_all(film.directors), spellings.of_all(film.actors)
                catalogue.films.append(left.pop(id(film)))
                ids.add(film.id)
    return list(left.values())


def describe_by_notes(catalogue: Catalogue, notes: Sequence[Note]) -> None:
    """Run last: it fills only what no source gave."""
    noted = NotedFilms(catalogue.films, notes)
    times_named = noted.times_named()
    for film in catalogue.films:
        film.times_named = times_named[film.id]
        about = noted.notes[film.id].about or [] if film.id in noted.notes else []
        if film.black_and_white is None:
            film.black_and_white = _is_black_and_white(film, about)
        kinds = [keyword for keyword in about if keyword != "family"]  # In a note it is a subject, not an audience.
        film.genres = film.genres or genres_among(film.kinds + film.topics) or genres_among(kinds)
    for film in catalogue.films:
        if not film.genres and film.id in noted.notes:
            film.genres = _genres_of_most([noted.film(label) for label in noted.notes[film.id].kin or []])


def _genres_of_most(kin: list[Listing | None]) -> list[str]:
    """A film without genres would be in no search for one, and would pass every denial of one."""
    counts = Counter(genre for film in kin if film for genre in film.genres)
    return [genre for genre, times in counts.most_common() if times >= MOST_KIN]


def _is_black_and_white(film: Listing, about: list[str]) -> bool | None:
    """The corpus calls a film so for a few scenes too."""
    summary = film.summary or ""
    if any(map(BLACK_AND_WHITE.fullmatch, about)):
        return True
    if any(map(IN_COLOUR.search, [*about, summary])):
        return False
    return any(map(BLACK_AND_WHITE.search, [*film.kinds, summary.partition(" directed ")[0][:200]])) or None


def _labels(notes: Sequence[Note]) -> list[Label]:
    kin = [film for note in notes for film in note.kin or []]
    in_themes = [film for theme in shipped_themes() for film in theme.films]
    return list(dict.fromkeys([*(note.film for note in notes), *kin, *in_themes]))


def _differ(one: Listing, other: Listing) -> bool:
    """Whether two namesakes are surely two films, and not one that could not be joined."""
    if one.imdb_id and other.imdb_id:
        return one.imdb_id != other.imdb_id
    if one.directors and other.directors:
        return not has_one_of(one, other.people)
    return bool(one.people and one.countries and other.countries) and not {*one.countries} & {*other.countries}

"""Joins IMDb's films to those that we have, and adds the others that have enough votes."""

from datetime import date
from pathlib import Path

from movie_agent.data.catalogue.imdb_files import Person, Title, read_imdb
from movie_agent.data.catalogue.imdb_people import Joined, People
from movie_agent.data.catalogue.matching import FilmIndex
from movie_agent.data.catalogue.records import Catalogue, Listing
from movie_tools.genres import GENRES
from movie_tools.names import words

OUR_GENRES = {genre: genre for genre in GENRES} | {"Family": "Children"}


def join_imdb(files: dict[str, Path], catalogue: Catalogue, min_votes: int) -> None:
    catalogue.note_source("imdb")
    held_ids = [film.imdb_id for film in catalogue.films if film.imdb_id]
    held_titles = [title for film in catalogue.films if not film.imdb_id for title in film.titles]
    titles, people = read_imdb(files, min_votes, held_ids, held_titles)
    joined = _join(titles, people, catalogue, min_votes)
    named, title_of = People(joined, people, catalogue), {film.id: title for title, film in joined}
    for film in catalogue.films:
        if film.id in title_of:
            _describe(film, title_of[film.id])
        named.credit(film, title_of.get(film.id))
    saved = date.fromtimestamp(files["title.basics"].stat().st_mtime)
    last_year = max((title.year or 0 for title in titles if title.votes >= min_votes), default=0)
    catalogue.ends = max(catalogue.ends, (last_year, saved.month if saved.year == last_year else 0))


def _join(titles: list[Title], people: dict[str, Person], catalogue: Catalogue, min_votes: int) -> Joined:
    """The surest rule is tried on every title first."""
    index, found = FilmIndex(catalogue.films, {title.id for title in titles}), dict[str, list[Listing]]()

    def give(title: Title, films: list[Listing]) -> None:
        found[title.id] = films
        for film in films:
            film.imdb_id = title.id

    for title in titles:
        give(title, index.find(title.id, _titles(title), title.year or 0, [people[id].name for id in title.people]))
    wanted = [title for title in titles if title.votes >= min_votes]
    for years_apart in (0, 1):
        for title in wanted:
            if not found[title.id]:
                give(title, _sole_namesake(index, title, years_apart))
    for title in wanted:
        if not found[title.id]:
            give(title, [Listing(f"imdb:{title.id}", title.title, [], title.year, [])])
            catalogue.films += found[title.id]
    return [(title, film) for title in titles for film in found[title.id]]


def _sole_namesake(index: FilmIndex, title: Title, years_apart: int) -> list[Listing]:
    """Where neither casts nor directors can be compared, the very title and the year must do."""
    films = [
        film
        for film in index.namesakes(_titles(title), title.year or 0)
        if film.gap(title.year or 0) <= years_apart
        and words(film.title) in map(words, _titles(title))
        and not (film.actors and title.cast)
        and not (film.directors and title.directors)
    ]
    return films if len(films) == 1 else []


def _titles(title: Title) -> list[str]:
    return [title.title, title.original_title] if title.original_title else [title.title]


def _describe(film: Listing, title: Title) -> None:
    for each in _titles(title):
        film.add_title(each)
    if title.year:
        film.first_released_in(title.year)
    genres = title.genres.split(",") if title.genres else []
    film.genres = film.genres or [OUR_GENRES[genre] for genre in genres if genre in OUR_GENRES]
    film.topics = list(dict.fromkeys(film.topics + [genre.lower() for genre in genres if genre not in OUR_GENRES]))
    film.imdb_rating = title.rating or film.imdb_rating
    film.minutes = title.minutes or film.minutes
    film.votes, film.foreign_titles = title.votes or None, title.foreign_titles

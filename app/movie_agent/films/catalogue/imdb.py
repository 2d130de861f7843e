"""Joins IMDb's films to those that we have, and adds the others that have enough votes."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from pathlib import Path

from rapidfuzz import fuzz

from movie_agent.films.catalogue.imdb_files import Person, Title, read_imdb
from movie_agent.films.catalogue.matching import FilmIndex
from movie_agent.films.catalogue.records import Catalogue, Listing, Namesake
from movie_tools.filters import GENRES
from movie_tools.names import key, words

OUR_GENRES = {genre: genre for genre in GENRES} | {"Family": "Children"}
FULL_CAST = 6
Joined = list[tuple[Title, Listing]]


def join_imdb(files: dict[str, Path], catalogue: Catalogue, min_votes: int) -> None:
    catalogue.note_source("imdb")
    held_ids = [film.imdb_id for film in catalogue.films if film.imdb_id]
    held_titles = [title for film in catalogue.films if not film.imdb_id for title in film.titles]
    titles, people = read_imdb(files, min_votes, held_ids, held_titles)
    ours = {key(name): name for film in catalogue.films for name in film.people}
    joined = _join(titles, people, catalogue, min_votes)
    names = _name_people(joined, people, ours, catalogue)
    for title, film in joined:
        _describe(film, title)
        _credit(film, title, people, names)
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


def _name_people(
    joined: Joined, people: dict[str, Person], ours: dict[str, str], catalogue: Catalogue
) -> dict[str, str]:
    """The name that each person has in the graph. Of several who share one, the best known keeps it plain."""
    votes, spelt = Counter[str](), dict[str, str]()
    for title, film in joined:
        listed = film.people
        for id in title.people:
            votes[id] += title.votes
            if id not in spelt and key(people[id].name) not in ours and (near := _near(people[id].name, listed)):
                spelt[id] = near
    by_name = defaultdict(list)
    for id in sorted(votes, key=lambda id: (-votes[id], id)):
        name = people[id].name
        by_name[spelt.get(id) or ours.setdefault(key(name) or name, name)].append(id)

    names = {}
    for name, ids in by_name.items():
        births = [people[id].born for id in ids]
        for id, born in zip(ids, births, strict=True):
            note = f"born {born}" if born and births.count(born) == 1 else id
            names[id] = name if id == ids[0] else f"{name} ({note})"
            if len(ids) > 1:
                catalogue.namesakes[names[id]] = Namesake(name, note)
    return names


def _near(name: str, listed: list[str]) -> str | None:
    """Another source's spelling of this person, among the people of one film."""
    return next(
        (other for other in listed if fuzz.token_sort_ratio(" ".join(words(other)), " ".join(words(name))) >= 88), None
    )


def _describe(film: Listing, title: Title) -> None:
    for each in _titles(title):
        film.add_title(each)
    if title.year:
        film.first_released_in(title.year)
    genres = title.genres.split(",") if title.genres else []
    film.genres = film.genres or [OUR_GENRES[genre] for genre in genres if genre in OUR_GENRES]
    film.topics = list(dict.fromkeys(film.topics + [genre.lower() for genre in genres if genre not in OUR_GENRES]))
    film.imdb_rating = title.rating or film.imdb_rating
    film.minutes, film.votes, film.foreign_titles = title.minutes, title.votes or None, title.foreign_titles


def _credit(film: Listing, title: Title, people: dict[str, Person], names: dict[str, str]) -> None:
    """IMDb's credits come first. Other sources' actors stay, since IMDb's files name at most ten people a film."""
    credited = {key(people[id].name): names[id] for id in title.people}

    def respelt(name: str) -> str:
        return credited.get(key(name), name)

    def named(ids: list[str], otherwise: list[str]) -> list[str]:
        return list(dict.fromkeys([names[id] for id in ids] or map(respelt, otherwise)))

    film.actors = list(dict.fromkeys([*(names[id] for id in title.cast), *map(respelt, film.actors)]))
    film.full_cast = film.full_cast or len(title.cast) >= FULL_CAST
    film.directors = named(title.directors, film.directors)
    film.writers = named(title.writers, film.writers)
    film.composers = named(title.composers, film.composers)
    parts = [(character, names[id]) for id, characters in title.cast.items() for character in characters]
    playing = {actor for _, actor in parts}
    parts += [(character, respelt(actor)) for character, actor in film.characters if respelt(actor) not in playing]
    film.characters = list(dict.fromkeys(parts))
    if film.nominations:
        film.nominations = [replace(each, nominees=tuple(map(respelt, each.nominees))) for each in film.nominations]

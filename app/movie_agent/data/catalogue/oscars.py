"""Joins the Oscar nominations, and adds the nominated features that no other source lists."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from movie_agent.data.catalogue.countries import SPOKEN_IN, plain_names
from movie_agent.data.catalogue.folders import File
from movie_agent.data.catalogue.matching import FilmIndex, Spellings
from movie_agent.data.catalogue.records import Catalogue, Listing, Nomination
from movie_agent.data.table import Line, read_table, tidy
from movie_tools.names import key

COLUMNS = ("Year", "Class", "CanonicalCategory", "Film", "FilmId", "Nominees", "Winner")
NOT_COMPETITIVE = ("scitech", "special")
CATEGORIES = {
    "BEST PICTURE": "Best Picture",
    "ACTOR IN A LEADING ROLE": "Best Actor",
    "ACTRESS IN A LEADING ROLE": "Best Actress",
    "ACTOR IN A SUPPORTING ROLE": "Best Supporting Actor",
    "ACTRESS IN A SUPPORTING ROLE": "Best Supporting Actress",
    "DIRECTING": "Best Director",
    "WRITING (ORIGINAL SCREENPLAY)": "Best Original Screenplay",
    "WRITING (ADAPTED SCREENPLAY)": "Best Adapted Screenplay",
    "WRITING (ORIGINAL STORY)": "Best Original Story",
    "MUSIC (ORIGINAL SCORE)": "Best Original Score",
    "MUSIC (ORIGINAL SONG SCORE OR ADAPTATION SCORE)": "Best Adapted Score",
    "MUSIC (ORIGINAL SONG)": "Best Original Song",
    "ANIMATED FEATURE FILM": "Best Animated Feature",
    "INTERNATIONAL FEATURE FILM": "Best International Feature",
    "DOCUMENTARY (FEATURE)": "Best Documentary Feature",
    "DOCUMENTARY (SHORT SUBJECT)": "Best Documentary Short",
    "SHORT FILM (ANIMATED)": "Best Animated Short",
    "SHORT FILM": "Best Live Action Short",
    "SHORT SUBJECT": "Best Live Action Short",
    "ART DIRECTION": "Best Production Design",
    "SOUND MIXING": "Best Sound",
    "SOUND RECORDING": "Best Sound",
}
"""Any other is "Best" and its own name, without what is in brackets."""
GENRES = {"Best Animated Feature": "Animation", "Best Documentary Feature": "Documentary"}
STOCK = re.compile(r"\((Black-and-White|Color)\)", re.IGNORECASE)
COMPOSERS_NAMED_FROM = 1938
"""Before, the award for a score went to the head of the studio's music department."""


@dataclass
class Nominee:
    """A nominated film."""

    title: str
    year: int
    lines: list[Line] = field(default_factory=list)


def join_oscars(file: File, catalogue: Catalogue) -> None:
    catalogue.note_source("oscars")
    nominees = _read(file)
    index, spellings = FilmIndex(catalogue.films, nominees.keys()), Spellings(catalogue.films)
    for imdb_id, nominee in nominees.items():
        catalogue.last_oscar_year = max(catalogue.last_oscar_year, nominee.year)
        people = [name for line in nominee.lines for name in line.items("nominees")]
        films = index.find(imdb_id, [nominee.title], nominee.year, people) or _sole_namesake(index, nominee)
        if not films and not any("Short" in _category(line) for line in nominee.lines):
            genres = [GENRES[category] for category in map(_category, nominee.lines) if category in GENRES]
            films = [Listing(f"imdb:{imdb_id}", nominee.title, [], nominee.year, list(dict.fromkeys(genres)))]
            catalogue.films += films
        for film in films:
            film.imdb_id = imdb_id
            _enrich(film, nominee, spellings)


def mark_unnominated(catalogue: Catalogue) -> None:
    """Run last. A film with no IMDb id and a nominee's title may be that nominee, so its awards stay unknown."""
    nominated = {key(title) for film in catalogue.films if film.nominations for title in film.titles}
    for film in catalogue.films:
        in_time = film.year and film.year <= catalogue.last_oscar_year
        if in_time and film.nominations is None and (film.imdb_id or key(film.title) not in nominated):
            film.nominations = []


def _sole_namesake(index: FilmIndex, nominee: Nominee) -> list[Listing]:
    """Most nominees are not in a film's cast, so there may be no people to compare."""
    films = [film for film in index.namesakes([nominee.title], nominee.year) if film.gap(nominee.year) <= 1]
    return films if len(films) == 1 else []


def _read(file: File) -> dict[str, Nominee]:
    nominees: dict[str, Nominee] = {}
    for line in _lines(file):
        if line.text("class").lower() in NOT_COMPETITIVE:
            continue
        year = re.match(r"(\d{4})(/\d\d)?", line.text("year"))
        if not year:
            raise line.fault(f"Year is “{line.text('year')[:40]}”, which is not a year")
        last_year = int(year[1]) + 1 if year[2] else int(year[1])  # The first awards were for seasons: 1927/28.
        for title, imdb_id in zip(line.items("film"), line.items("filmid"), strict=False):
            nominees.setdefault(imdb_id, Nominee(title, last_year)).lines.append(line)
    return nominees


def _lines(file: File) -> Iterator[Line]:
    with file.open("rb") as data:
        yield from read_table(data, str(file), [COLUMNS], ragged=True)


def _category(line: Line) -> str:
    name = tidy(line.text("canonicalcategory")).upper()
    plain = name.partition(" (")[0]
    return CATEGORIES.get(name) or CATEGORIES.get(plain) or f"Best {plain.title().replace(' And ', ' and ')}"


def _enrich(film: Listing, nominee: Nominee, spellings: Spellings) -> None:
    film.oscar_year, film.nominations = nominee.year, []
    film.add_title(nominee.title)
    if film.year is None or (nominee.year < film.year and not film.year_is_first):
        film.first_released_in(nominee.year)
    for line in nominee.lines:
        category, kind = _category(line), line.text("class").lower()
        names = [spellings.of(name, film.people) for name in line.items("nominees")]
        film.nominations.append(Nomination(category, line.text("winner").lower() == "true", tuple(names)))
        if stock := STOCK.search(line.text("canonicalcategory")):
            film.black_and_white = stock[1].lower() != "color"
        if kind == "acting" and names:
            _add_actor(film, names[0], line, nominee.title)
        elif category == "Best International Feature":
            film.countries = [name for name in plain_names([line.text("name")]) if name in SPOKEN_IN]
        elif kind == "writing":
            film.writers = list(dict.fromkeys(film.writers + names))
        elif category == "Best Director" and not film.directors:
            film.directors = names
        elif category == "Best Original Score" and nominee.year >= COMPOSERS_NAMED_FROM:
            film.composers = list(dict.fromkeys(film.composers + names))


def _add_actor(film: Listing, actor: str, line: Line, title: str) -> None:
    if actor not in film.actors:
        film.actors.append(actor)
    titles, characters = line.items("film"), line.items("detail")
    if len(titles) > 1:  # One nomination for several films names a character for each.
        characters = [character for each, character in zip(titles, characters, strict=False) if each == title]
    film.characters += [(character, actor) for character in characters]

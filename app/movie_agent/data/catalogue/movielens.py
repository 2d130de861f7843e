"""Reads MovieLens: the default set, which has casts, and the layout that GroupLens ships."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from movie_agent.data.catalogue.folders import File, Folder
from movie_agent.data.catalogue.records import Catalogue, Listing, Rater
from movie_agent.data.dates import read_dates
from movie_agent.data.table import Line, read_table, tidy
from movie_tools.genres import GENRES, spell_genre
from movie_tools.linking.lookup import YEARS_APART
from movie_tools.names import key, split_title

YEAR_IN_TITLE = re.compile(r"(.+?)\s*\((\d{4})(?:[-–]\d*)?\)")
MOST_TAGS = 30


def leading_folder(folders: Sequence[Folder]) -> Folder | None:
    """The one whose ids and titles stand where folders differ: the first that lists casts, else the first."""
    with_films = [folder for folder in folders if "movies.csv" in folder]
    return min(with_films, key=lambda folder: not _lists_casts(folder), default=None)


def read_movielens(folders: Sequence[Folder], catalogue: Catalogue) -> set[str]:
    """Adds the films, links, tags and ratings of all folders. Returns the ids of the leading folder's films."""
    leading = leading_folder(folders)
    folders = sorted(folders, key=lambda folder: folder is not leading)
    positions: dict[str, int] = {}
    listed = [_read_films(folder["movies.csv"], catalogue, positions) for folder in folders if "movies.csv" in folder]
    for folder in folders:
        for name in ("links.csv", "links_small.csv"):
            _read_links(folder.get(name), catalogue, positions)
        _read_tags(folder.get("tags.csv"), catalogue, positions)
        _read_ratings(folder.get("ratings.csv"), catalogue, positions)
        if "movies.csv" not in folder and folder.keys() & {"links.csv", "links_small.csv"}:
            catalogue.note_source("links")
    dates = ((film.year or 0, film.released.month if film.released else 0) for film in catalogue.films)
    catalogue.ends = max(dates, default=(0, 0))
    return listed[0] if listed else set()


def _lists_casts(folder: Folder) -> bool:
    first = next(_lines(folder["movies.csv"], "movieId", "title", "genres"), None)
    return first is not None and "released" in first.cells


def _read_films(file: File, catalogue: Catalogue, positions: dict[str, int]) -> set[str]:
    lines = list(_lines(file, "movieId", "title", "genres"))
    listed: set[str] = set()
    for line, released in zip(lines, read_dates(lines, "released"), strict=True):
        if not _id(line) or not line.text("title"):
            catalogue.skipped["films without an id or a title"] += 1
            continue
        catalogue.note_source("movies" if "released" in line.cells else "movielens")
        film = _listing(line)
        if released:
            only_a_year = len(line.text("released")) == 4
            film.year, film.released = released.year, None if only_a_year else released
        if film.id not in positions:
            positions[film.id] = len(catalogue.films)
            catalogue.films.append(film)
        elif film.id in listed or not _merge(film, catalogue.films[positions[film.id]]):
            catalogue.skipped["films whose id was taken"] += 1
        listed.add(film.id)
    return listed


def _merge(film: Listing, held: Listing) -> bool:
    """Adds another edition's titles and year to the film of the same id, unless it is plainly another film."""
    same_title = {key(title) for title in film.titles} & {key(title) for title in held.titles}
    if not same_title and film.year and held.gap(film.year) > YEARS_APART:
        return False
    for title in film.titles:
        held.add_title(title)
    if film.year and film.year_is_first and film.year <= (held.year or film.year):
        held.first_released_in(film.year)
    elif film.year:
        held.add_year(film.year)
    return True


def _read_links(file: File | None, catalogue: Catalogue, positions: dict[str, int]) -> None:
    for line in _lines(file, "movieId", "imdbId"):
        number = line.text("imdbid").removeprefix("tt").removesuffix(".0")
        if number and not number.isdecimal():
            raise line.fault(f"imdbId is “{number[:40]}”, which is not an IMDb id")
        if number and _id(line) in positions:
            catalogue.films[positions[_id(line)]].imdb_id = f"tt{number.zfill(7)}"


def _read_tags(file: File | None, catalogue: Catalogue, positions: dict[str, int]) -> None:
    for line in _lines(file, "movieId", "tag"):
        if _id(line) in positions:
            topics, tag = catalogue.films[positions[_id(line)]].topics, tidy(line.text("tag")).lower()
            if tag and tag not in topics and len(topics) < MOST_TAGS:
                topics.append(tag)


def _read_ratings(file: File | None, catalogue: Catalogue, positions: dict[str, int]) -> None:
    raters: dict[str, Rater] = defaultdict(Rater)
    for line in _lines(file, "userId", "movieId", "rating"):
        position, rating = positions.get(_id(line)), line.decimal("rating", low=0.5, high=5)
        if position is None or rating is None:
            catalogue.skipped["ratings of unlisted films" if rating else "empty ratings"] += 1
            continue
        rater = raters[_id(line, "userid")]
        rater.films.append(position)
        rater.ratings.append(rating)
        rater.times.append(line.whole("timestamp", low=0, high=2**53) or 0)
    for id, rater in raters.items():
        # Two editions may hold the very same rater, or give one id to two people.
        while id in catalogue.raters and sorted(catalogue.raters[id].films) != sorted(rater.films):
            id += "+"
        catalogue.raters.setdefault(id, rater)


def _id(line: Line, column: str = "movieid") -> str:
    return line.text(column).removesuffix(".0")  # A spreadsheet may have made a number of it.


def _lines(file: File | None, *columns: str) -> Iterator[Line]:
    if file:
        with file.open("rb") as data:
            yield from read_table(data, str(file), [columns])


def _listing(line: Line) -> Listing:
    written = tidy(line.text("title"))
    dated = None if "released" in line.cells else YEAR_IN_TITLE.fullmatch(written)
    title, others = split_title(dated[1] if dated else written)
    return Listing(
        id=_id(line),
        title=title,
        other_titles=others,
        year=int(dated[2]) if dated else None,
        year_is_first=bool(dated),
        genres=[genre for genre in map(spell_genre, _items(line, "genres")) if genre in GENRES],
        actors=_items(line, "actors"),
        directors=_items(line, "director", "directors"),
        imdb_rating=line.decimal("imdbrating", low=0, high=10),
    )


def _items(line: Line, *columns: str) -> list[str]:
    return list(dict.fromkeys(line.items(*columns)))

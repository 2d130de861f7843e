"""Reads MovieLens: the default set, which has casts, and the layout that GroupLens ships."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from movie_agent.films.catalogue.records import Catalogue, Listing, Rater
from movie_agent.films.table import Line, read_dates, read_table
from movie_tools.filters import GENRES, spell_genre
from movie_tools.names import split_title

Source = Path | zipfile.Path
YEAR_IN_TITLE = re.compile(r"(.+?)\s*\((\d{4})(?:[-–]\d*)?\)")


def read_movielens(files: dict[str, Source], catalogue: Catalogue) -> None:
    """Adds the films and ratings of one folder, given its files by their lower-case names."""
    positions = {film.id: position for position, film in enumerate(catalogue.films)}
    lines = list(_lines(files["movies.csv"], "movieId", "title", "genres"))
    for line, released in zip(lines, read_dates(lines, "released"), strict=True):
        if not _id(line) or not line.text("title"):
            catalogue.skipped["films without an id or a title"] += 1
        elif _id(line) in positions:
            catalogue.skipped["films whose id was taken"] += 1
        else:
            film = _listing(line)
            if released:
                film.year, film.released = released.year, None if len(line.text("released")) == 4 else released
            positions[film.id] = len(catalogue.films)
            catalogue.films.append(film)

    for line in _lines(files.get("links.csv"), "movieId", "imdbId"):
        if (position := positions.get(_id(line))) is not None and line.text("imdbid"):
            catalogue.films[position].imdb_id = f"tt{line.text('imdbid').removeprefix('tt').zfill(7)}"
    for line in _lines(files.get("tags.csv"), "movieId", "tag"):
        if (position := positions.get(_id(line))) is not None:
            topics, tag = catalogue.films[position].topics, line.text("tag").lower()
            topics += [tag] if tag not in topics and len(topics) < 30 else []
    for line in _lines(files.get("ratings.csv"), "userId", "movieId", "rating"):
        position, rating = positions.get(_id(line)), line.decimal("rating", low=0.5, high=5)
        if position is None or rating is None:
            catalogue.skipped["ratings of unlisted films" if rating else "empty ratings"] += 1
            continue
        rater = catalogue.raters.get(line.text("userid")) or catalogue.raters.setdefault(line.text("userid"), Rater())
        rater.films.append(position)
        rater.ratings.append(rating)
        rater.times.append(line.whole("timestamp", low=0, high=2**53) or 0)


def _id(line: Line) -> str:
    return line.text("movieid").removesuffix(".0")  # A spreadsheet may have made a number of it.


def _lines(file: Source | None, *columns: str) -> Iterator[Line]:
    if file:
        with file.open("rb") as data:
            yield from read_table(data, str(file), [columns])


def _listing(line: Line) -> Listing:
    dated = None if "released" in line.cells else YEAR_IN_TITLE.fullmatch(line.text("title"))
    title, others = split_title(dated[1] if dated else line.text("title"))
    return Listing(
        id=_id(line),
        title=title,
        other_titles=others,
        year=int(dated[2]) if dated else None,
        genres=[genre for genre in map(spell_genre, _items(line.text("genres"))) if genre in GENRES],
        actors=_items(line.text("actors")),
        directors=_items(line.text("director", "directors")),
        imdb_rating=line.decimal("imdbrating", low=0, high=10),
    )


def _items(cell: str) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(item.split()) for item in cell.split("|")))))

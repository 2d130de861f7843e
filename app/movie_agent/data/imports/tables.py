"""Reads the CSV files of Letterboxd, IMDb and MovieLens, and Letterboxd's import format."""

import io
import re
from collections.abc import Collection
from datetime import date
from pathlib import PurePosixPath

from movie_agent.data.dates import read_dates
from movie_agent.data.imports.entries import Entry, Export, Kind, Stated, imdb_id_in, titles_in
from movie_agent.data.table import Line, read_lines, tidy
from movie_cypher import Failure
from movie_tools.names import split_title
from movie_tools.shelving.entry import LONGEST_LIST_NAME, WATCHLIST

LAYOUTS = (
    ("Name", "Year"),
    ("Title", "Year"),
    ("Title", "Rating"),
    ("Title", "Rating10"),
    ("Title", "WatchedDate"),
    ("Const", "Your Rating"),
    ("Const", "Position"),
    ("imdbID", "Title"),
    ("imdbID", "Rating"),
    ("imdbID", "Rating10"),
)
MOST_DIRECTORS = 5
OUT_OF_TEN = ("yourrating", "yourated", "rating10")
NOT_A_FILM = re.compile(r"s[eé]rie|[eé]pisod|folge|game|jeu|spiel\b|gioco|juego|podcast", re.IGNORECASE)
ABOUT_A_LIST = re.compile(r"(?:^|[\r\n])\W*date\W+name\W+tags\W+url", re.IGNORECASE)
YEAR_IN_TITLE = re.compile(r"(.*\S) ?\(([0-9]{4})\)")


def read_film_table(lines: list[Line], text: str, file: str, stated: Stated) -> Export:
    columns = lines[0].cells.keys()
    days = read_dates(lines, "daterated", "watcheddate", "date", "created")
    entries = [_entry(line, day) for line, day in zip(lines, days, strict=True)]
    own_name = _list_name(text, file)
    kind, sure = _kind(columns, file, entries, own_name)
    kind = stated.kind or kind
    list_name = WATCHLIST if kind == "watchlist" else stated.list_name or own_name
    if kind == "list" and not list_name:
        raise Failure("bad_request", f"{file} does not say what its list is called. State the list's name.")
    for entry in entries:
        if kind != "watched" and list_name:
            entry.lists = [list_name]
        elif "const" in columns and not entry.rating and not stated.kind:
            entry.skipped = entry.skipped or "it has no rating"
        else:
            entry.seen = True
    entries.sort(key=lambda entry: entry.day or date.min)
    is_assumed = not sure and not stated.kind
    return Export(_source(columns), entries, assumed=kind if is_assumed else None)


def _kind(columns: Collection[str], file: str, entries: list[Entry], list_name: str | None) -> tuple[Kind, bool]:
    """What the file holds, and whether it says so itself."""
    name = PurePosixPath(file).name.lower()
    if list_name:
        return "list", True
    if "watchlist" in name:
        return "watchlist", True
    if "position" in columns:
        # IMDb's oldest layout is the same for ratings and for lists.
        only_ratings = "yourated" in columns and all(entry.rating for entry in entries)
        return ("watched", True) if only_ratings else ("watchlist", False)
    tells = any(column in columns for column in ("rating", "watcheddate", *OUT_OF_TEN))
    return "watched", tells or "watched" in name


def _list_name(text: str, file: str) -> str | None:
    """A Letterboxd list has a table of one row above its films. Only some have a title line above that."""
    if not ABOUT_A_LIST.search(text[:1000]):
        return None
    about = next(read_lines(io.StringIO(text, newline=""), file, [("Name", "Tags", "URL")]), None)
    name = tidy(about.text("name")) if about else ""
    return (name or PurePosixPath(file).stem)[:LONGEST_LIST_NAME]


def _source(columns: Collection[str]) -> str:
    if "const" in columns:
        return "IMDb"
    if "averagerating" in columns:
        return "MovieLens"
    return "Letterboxd" if "letterboxduri" in columns or "url" in columns else "CSV"


def _entry(line: Line, day: date | None) -> Entry:
    titles = titles_in(line.text("originaltitle"), line.text("title"), line.text("name"))
    entry = Entry(line.place, titles, line.whole("year", low=1800, high=2200), day=day)
    entry.imdb_id = imdb_id_in(line.text("const", "imdbid"))
    entry.directors = titles_in(*line.text("directors").split(",")[:MOST_DIRECTORS])
    dated = None if "year" in line.cells else YEAR_IN_TITLE.fullmatch(entry.title)
    if dated:
        title, others = split_title(dated[1])
        entry.titles, entry.year = [title, *others], int(dated[2])

    tens = line.decimal(*OUT_OF_TEN, low=1, high=10)
    entry.rating = tens / 2 if tens else line.decimal("rating", low=0.5, high=5)
    entry.seen_on = day if line.text("watcheddate") else None
    entry.seen = bool(entry.rating or entry.seen_on)
    if "rewatch" not in line.cells:  # A diary's addresses are those of its entries.
        entry.address = line.text("letterboxduri") or None

    if not entry.title:
        entry.skipped = "it has no title"
    elif NOT_A_FILM.search(line.text("titletype")):
        entry.skipped = "it is not a film"
    return entry

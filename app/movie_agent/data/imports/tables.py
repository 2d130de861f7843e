"""Reads any table of films, by what its columns mean."""

import io
import re
from collections.abc import Collection
from datetime import date
from pathlib import PurePosixPath

from movie_agent.data.dates import DayOrMonth, read_dates
from movie_agent.data.imports import columns
from movie_agent.data.imports.entries import Entry, Export, Kind, Stated, Unclear, imdb_id_in, titles_in, which_kind
from movie_agent.data.imports.scores import read_ratings
from movie_agent.data.table import Line, read_lines, tidy
from movie_cypher import Failure
from movie_tools.names import split_title
from movie_tools.shelving.entry import LONGEST_LIST_NAME, WATCHLIST

MOST_DIRECTORS = 5
NOT_A_FILM = re.compile(r"^tv$|show|season|s[eé]rie|[eé]pisod|folge|game|jeu|spiel\b|gioco|juego|podcast|book", re.I)
ABOUT_A_LIST = re.compile(r"(?:^|[\r\n])\W*date\W+name\W+tags\W+url", re.IGNORECASE)
YEAR_IN_TITLE = re.compile(r"(.*\S) ?\(([0-9]{4})\)")
A_YEAR = re.compile(r"(?<![0-9])(18|19|20|21)[0-9]{2}(?![0-9])")
NAMED_WATCHLIST = re.compile(r"watch[ _-]?list")
NAMED_WATCHED = re.compile(r"^watched|diary|history")
YES, NO = {"yes", "y", "true", "1", "x", "✓", "✔", "☑"}, {"no", "n", "false", "0", "☐"}
WATCHED = {"watched", "seen", "completed", "complete", "finished", "done", "rewatched"}
WANTED = {
    *("plantowatch", "planned", "planning", "wanttowatch", "wanttosee", "towatch", "tosee", "watchlist", "wishlist"),
    *("unwatched", "unseen", "notwatched", "notseen"),
}


def read_film_table(lines: list[Line], text: str, file: str, stated: Stated) -> Export:
    names, own_name = lines[0].cells.keys(), _list_name(text, file)
    kind = stated.kind or ("list" if own_name else _kind_by_name(file))
    ratings = read_ratings(lines, stated, is_to_watch=_kind_by_name(file) == "watchlist")
    seen_on = _dates(lines, stated, *columns.SEEN_ON, *_dated(lines, columns.SEEN))
    rated_on, noted_on = _dates(lines, stated, *columns.RATED_ON), _dates(lines, stated, *columns.NOTED_ON)
    entries = []
    for line, rating, seen, rated, noted in zip(lines, ratings, seen_on, rated_on, noted_on, strict=True):
        entry = _entry(line)
        entry.rating, entry.seen_on, entry.day = rating, seen, rated or seen or noted
        entry.seen = bool(rating or seen)
        entries.append(entry)

    undecided = [entry for entry, line in zip(entries, lines, strict=True) if not _take_status(entry, line)]
    if kind == "list":
        undecided = entries
    elif kind == "watchlist" and columns.service(names) == "CSV":  # People keep what they saw and want in one table.
        undecided = [entry for entry in undecided if not entry.seen]
    kind = kind or _kind_by_content(names, file, [entry for entry in undecided if not entry.skipped], entries)
    list_name = WATCHLIST if kind == "watchlist" else stated.list_name or own_name
    if kind == "list" and not list_name:
        raise Failure("bad_request", f"{file} does not say what its list is called. State the list's name.")
    for entry in undecided:
        if kind != "watched" and list_name:
            entry.lists = [list_name]
        elif "const" in names and not entry.rating and not stated.kind:
            entry.skipped = entry.skipped or "it has no rating"
        else:
            entry.seen = True
    entries.sort(key=lambda entry: entry.day or date.min)
    return Export(columns.service(names), entries)


def _kind_by_name(file: str) -> Kind | None:
    name = PurePosixPath(file).name.lower()
    return "watchlist" if NAMED_WATCHLIST.search(name) else "watched" if NAMED_WATCHED.search(name) else None


def _kind_by_content(names: Collection[str], file: str, undecided: list[Entry], entries: list[Entry]) -> Kind:
    """Of the rows that have no status. A service's export of ratings or viewings holds nothing else."""
    if "position" in names and "yourated" not in names and undecided:  # The second is IMDb's oldest, of ratings too.
        raise which_kind(file)
    is_an_export = "position" not in names and columns.service(names) != "CSV" and any(each.seen for each in entries)
    is_ours = {"title", "year", "rating", "imdbid", "watcheddate", "directors"} == {*names}
    if is_an_export or is_ours or all(entry.seen for entry in undecided):
        return "watched"
    raise which_kind(file, unrated=sum(not entry.seen for entry in undecided) if any(e.seen for e in entries) else 0)


def _take_status(entry: Entry, line: Line) -> bool:
    """Whether the row says for itself if it was watched. That outranks a date, which may be when it was added."""
    column = next((name for name in columns.STATUS if line.text(name)), None)
    if not column:
        return False
    text = line.text(column)
    word = "".join(re.findall(r"[^\s_-]", text.lower()))
    if column == "watchlist" and word in NO:
        return False
    if word in WATCHED or (column in columns.SEEN and (word in YES or A_YEAR.search(text))):
        entry.seen = True
    elif word in WANTED or (column == "watchlist" and word in YES) or (column in columns.SEEN and word in NO):
        entry.lists, entry.seen_on, entry.seen = [WATCHLIST], None, bool(entry.rating)
    elif column == "status" and word == "released":  # The film's, and not the user's.
        return False
    elif not entry.rating:
        entry.skipped = entry.skipped or f"it is marked “{tidy(text[:40])}”"
    return True


def _dated(lines: list[Line], names: Collection[str]) -> list[str]:
    """Those of these columns that hold dates, and not yes and no."""
    return [name for name in names if all(A_YEAR.search(line.text(name)) for line in lines if line.text(name))]


def _dates(lines: list[Line], stated: Stated, *names: str) -> list[date | None]:
    try:
        return read_dates(lines, *names, order=stated.dates)
    except DayOrMonth as doubt:
        options = {"day-first": "The day comes first", "month-first": "The month comes first"}
        question = f"{doubt.place}: the date “{doubt.text}” may have the day or the month first. Which is it?"
        raise Unclear(question, "dates", options) from None


def _list_name(text: str, file: str) -> str | None:
    """A Letterboxd list has a table of one row above its films. Only some have a title line above that."""
    if not ABOUT_A_LIST.search(text[:1000]):
        return None
    about = next(read_lines(io.StringIO(text, newline=""), file, [("Name", "Tags", "URL")]), None)
    name = tidy(about.text("name")) if about else ""
    return (name or PurePosixPath(file).stem)[:LONGEST_LIST_NAME]


def _entry(line: Line) -> Entry:
    """Which film the line names."""
    named = [line.text(name) for name in columns.TITLE if name != "name"]
    entry = Entry(line.place, titles_in(*named) or titles_in(line.text("name")))  # Beside a title, it is a person's.
    address = line.text(*columns.IMDB_ADDRESS)
    entry.imdb_id = imdb_id_in(line.text(*columns.IMDB_ID) or (address if "tt" in address.lower() else ""))
    entry.directors = titles_in(*line.text(*columns.DIRECTORS).split(",")[:MOST_DIRECTORS])
    if NOT_A_FILM.search(line.text(*columns.TYPE)):
        entry.skipped = "it is not a film"  # Its year may be a span.
    else:
        released = A_YEAR.search(line.text(*columns.RELEASED))
        entry.year = line.whole(*columns.YEAR, low=1800, high=2200) or (int(released[0]) if released else None)
    dated = YEAR_IN_TITLE.fullmatch(entry.title)
    if dated and entry.year in (None, int(dated[2])):
        title, others = split_title(dated[1])
        entry.titles, entry.year = [title, *others], int(dated[2])
    if "rewatch" not in line.cells:  # A diary's addresses are those of its entries.
        entry.address = line.text("letterboxduri") or None
    if not entry.title:
        entry.skipped = "it has no title"
    return entry

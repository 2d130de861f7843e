"""Reads what Letterboxd, IMDb and we ourselves export."""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import PurePosixPath

from movie_agent.films.table import Line, read_dates, read_table
from movie_cypher import Failure

LARGEST_FILE, LARGEST_UNPACKED, MOST_ROWS = 10 * 2**20, 30 * 2**20, 50_000
LAYOUTS = (
    ("Name", "Year", "Letterboxd URI"),
    ("Const", "Your Rating"),
    ("const", "You rated"),
    ("Title", "Year", "Rating"),
    ("Name", "Year", "Rating"),
)
# From the weakest word on a film to the strongest.
IN_THE_ZIP = ("watched.csv", "diary.csv", "ratings.csv")
NOT_IMPORTED = {"deleted", "orphaned", "likes", "lists", "__MACOSX"}
NOT_A_FILM = re.compile(r"s[eé]rie|[eé]pisod|folge|game|jeu|spiel|gioco|juego|podcast", re.IGNORECASE)


@dataclass
class Entry:
    place: str
    titles: list[str]
    year: int | None
    imdb_id: str
    rating: float | None
    """None for a film that was only watched."""
    day: date | None
    skipped: str | None


def read_export(content: bytes, filename: str) -> list[Entry]:
    """Later entries outrank earlier ones."""
    if len(content) > LARGEST_FILE:
        raise Failure("too_large", f"{filename} is over the limit of {LARGEST_FILE >> 20} MB. Split it.")
    if "watchlist" in filename.lower():
        raise Failure("bad_file", f"{filename} lists films not yet seen. Import ratings.csv or watched.csv.")
    files = _unpacked(content, filename) if content.startswith(b"PK") else {filename: content}
    return [entry for name, data in files.items() for entry in _entries(name, data)]


def _unpacked(content: bytes, filename: str) -> dict[str, bytes]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        paths = {member: PurePosixPath(member.filename) for member in archive.infolist()}
        members = [
            m
            for name in IN_THE_ZIP
            for m, p in paths.items()
            if p.name.lower() == name and not NOT_IMPORTED & {*p.parts}
        ]
        if sum(member.file_size for member in members) > LARGEST_UNPACKED:
            raise Failure("too_large", f"{filename} unpacks to more than the limit of {LARGEST_UNPACKED >> 20} MB.")
        files = {}
        for member in members:
            with archive.open(member) as data:
                files[member.filename] = data.read(member.file_size + 1)  # A bounded read, whatever the zip claims.
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError) as error:
        raise Failure("bad_file", f"{filename} is a damaged or locked zip file. Export it again.") from error
    if not files:
        raise Failure(
            "bad_file", f"{filename} holds none of {', '.join(IN_THE_ZIP)}. If it is a workbook, save it as CSV."
        )
    return files


def _entries(name: str, data: bytes) -> list[Entry]:
    lines = list(islice(read_table(io.BytesIO(data), name, LAYOUTS), MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise Failure("too_large", f"{name} has more than the limit of {MOST_ROWS:,} rows. Split it.")
    days = read_dates(lines, "watcheddate", "date", "daterated", "created")
    return sorted(map(_entry, lines, days), key=lambda entry: entry.day or date.min)


def _entry(line: Line, day: date | None) -> Entry:
    titles = [title for column in ("originaltitle", "title", "name") if (title := line.text(column)[:300])]
    skipped = None if titles or line.text("const", "imdbid") else "it has no title"
    if "const" in line.cells:
        tens = line.decimal("yourrating", "yourated", low=1, high=10)
        rating = tens and tens / 2
        skipped = (
            "it is not a film" if NOT_A_FILM.search(line.text("titletype")) else skipped if tens else "it has no rating"
        )
    else:
        rating = line.decimal("rating", low=0.5, high=5)
    year = line.whole("year", low=1800, high=2200)
    return Entry(
        f"{line.file}, line {line.number}", titles, year, line.text("const", "imdbid").lower(), rating, day, skipped
    )

"""Recognises an export, which may be a zip, and hands each file to its reader."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import PurePosixPath

from movie_agent.data.imports import columns, netflix, tables
from movie_agent.data.imports.entries import MOST_ROWS, Export, Stated, one_for_each_film, too_many_rows
from movie_agent.data.imports.trakt import read_trakt
from movie_agent.data.table import Line, NoHeader, as_text, read_lines
from movie_cypher import Failure
from movie_tools.shelving.edit import is_to_come

LARGEST_FILE, LARGEST_UNPACKED = 20 * 2**20, 30 * 2**20
MOST_ROWS_IN_ALL, MOST_FILES = 200_000, 2000
# From the weakest word on a film to the strongest.
IN_THE_ZIP = (
    r"lists/[^/]+\.csv",
    r"watchlist\.csv",
    r"watched\.csv",
    r"diary\.csv",
    r"viewingactivity\.csv",
    r"ratings\.csv",
    r"lists-watchlist(-\d+)?\.json",
    r"watched-(movies|history)(-\d+)?\.json",
    r"ratings-movies(-\d+)?\.json",
)
NOT_IMPORTED = {"deleted", "orphaned", "likes", "__MACOSX"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError, EOFError, OSError, ValueError)
NOTHING_STATED = Stated()


def read_export(content: bytes, filename: str, stated: Stated = NOTHING_STATED) -> Export:
    """All that a file says, with one entry for each film."""
    read = _read_zip if is_zip(content) else _read_file
    export = read(content, filename, stated)
    entries = netflix.of_one_viewer(export.entries, filename, stated.profile)
    if early := [entry for entry in entries if is_to_come(entry.seen_on)]:
        export.notes.append(f"Dates that are still to come were left out: {len(early):,}, as at {early[0].place}.")
    for entry in early:
        entry.seen_on = entry.day = None
    export.entries = one_for_each_film(entries)
    return export


def is_zip(content: bytes) -> bool:
    """By the signature of a first member or of an empty archive, so it is true of one that is cut short too."""
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _read_file(data: bytes, file: str, stated: Stated) -> Export:
    text = as_text(data, file)
    if re.match(r"\s*(\[\s*[{\]]|\{)", text):
        return read_trakt(text, file, stated)
    lines = _lines(text, file)
    if len(lines) > MOST_ROWS:
        raise too_many_rows(file)
    if not lines:
        return Export("CSV", [])
    if netflix.is_netflix(lines[0]):
        if stated.kind not in (None, "watched"):
            raise Failure("bad_request", f"{file} is a Netflix history, of watched films. Leave out its kind.")
        return netflix.read_netflix(lines, stated)
    return tables.read_film_table(lines, text, file, stated)


def _lines(text: str, file: str) -> list[Line]:
    def under(*layouts: Sequence[str]) -> list[Line]:
        return list(islice(read_lines(io.StringIO(text, newline=""), file, layouts), MOST_ROWS + 1))

    try:
        return under(*columns.LAYOUTS, *netflix.LAYOUTS)
    except NoHeader as unknown:
        with suppress(NoHeader):
            return under(*columns.BARE_LAYOUTS)
        raise unknown


def _read_zip(content: bytes, filename: str, stated: Stated) -> Export:
    if stated.kind:
        raise Failure("bad_request", f"The files in {filename} say what they are. State a kind only for a single file.")
    whole = Export("CSV", [])
    for name, data in _unpacked(content, filename).items():
        in_lists = PurePosixPath(name).parent.name.lower() == "lists"
        is_watched = PurePosixPath(name).name.lower() == "ratings.csv"
        own = replace(stated, kind="watched") if is_watched else stated
        part = _read_list(data, name) if in_lists else _read_file(data, name, own)
        if part.entries:
            whole.source = part.source
        whole.entries += part.entries
        whole.notes += part.notes
        if len(whole.entries) > MOST_ROWS_IN_ALL:
            raise too_many_rows(filename, MOST_ROWS_IN_ALL)
    return whole


def _read_list(data: bytes, file: str) -> Export:
    """One bad list among dozens does not hold up the ratings."""
    try:
        return _read_file(data, file, Stated("list"))
    except Failure as failure:
        return Export("CSV", [], notes=[f"A list was left out. {failure.message}"])


def _unpacked(content: bytes, filename: str) -> dict[str, bytes]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        ranks = {member: _rank(member.filename) for member in archive.infolist() if member.file_size}
        members = sorted((member for member in ranks if ranks[member]), key=lambda member: ranks[member])
        if sum(member.file_size for member in members) > LARGEST_UNPACKED:
            raise Failure("too_large", f"{filename} unpacks to more than the limit of {LARGEST_UNPACKED >> 20} MB.")
        if len(members) > MOST_FILES:
            raise Failure("too_large", f"{filename} holds more than the limit of {MOST_FILES:,} files. Split it.")
        files = {}
        for member in members:
            with archive.open(member) as data:
                files[member.filename] = data.read(member.file_size + 1)  # A bounded read, whatever the zip claims.
    except ZIP_ERRORS as error:
        raise Failure("bad_file", f"{filename} is a damaged or locked zip file. Export it again.") from error
    if not files:
        cause = "holds no file of Letterboxd's, Trakt's or Netflix's export"
        raise Failure("bad_file", f"{filename} {cause}. If it is a workbook, save it as CSV.")
    return files


def _rank(path: str) -> int:
    """0 for a file that is not to be read."""
    if NOT_IMPORTED & {*PurePosixPath(path).parts}:
        return 0
    return next((rank for rank, name in enumerate(IN_THE_ZIP, 1) if re.search(f"(^|/){name}$", path.lower())), 0)

"""Reads the file in which an owner corrects notes, or adds their own."""

import io
from dataclasses import replace
from pathlib import Path

from movie_agent.data.notes.note import DATED, OPINIONS, Note, parse_note, shipped_notes
from movie_agent.data.table import Line, as_text, read_lines, tidy
from movie_cypher import Failure

LAYOUTS = [("title", column) for column in ("age", *OPINIONS)]
COLUMNS = {"", "imdbid", "title", "year", *OPINIONS}
LARGEST_FILE = 20 * 10**6


def read_notes(owners: Path | None) -> list[Note]:
    """The shipped notes, and then the owner's."""
    if owners is None:
        return shipped_notes()
    try:
        if owners.stat().st_size > LARGEST_FILE:
            raise Failure("too_large", f"{owners} is over the limit of {LARGEST_FILE // 10**6} MB for notes.")
        text = as_text(owners.read_bytes(), str(owners))
    except OSError as error:
        raise Failure("bad_file", f"{owners} cannot be read: {error.strerror}. Correct MOVIE_AGENT_NOTES.") from error
    lines = read_lines(io.StringIO(text, newline=""), str(owners), LAYOUTS, ragged=True)
    return [*shipped_notes(), *map(_note, lines)]


def _note(line: Line) -> Note:
    # A misspelt heading would otherwise drop a correction without a word.
    if unknown := [column for column, cell in line.cells.items() if cell and column not in COLUMNS]:
        raise line.fault(f"the column “{unknown[0]}” is none of: IMDb id, title, year, {', '.join(OPINIONS)}")
    title, year = tidy(line.text("title")), line.whole("year", low=1800, high=2200)
    if year and not DATED.fullmatch(title):
        title = f"{title} ({year})"
    try:
        note = parse_note([line.text("imdbid"), title, *(tidy(line.text(column)) for column in OPINIONS)])
    except ValueError as error:
        raise line.fault(str(error)) from None
    return replace(note, is_owners=True)

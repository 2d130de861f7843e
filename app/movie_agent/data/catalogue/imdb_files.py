"""Streams IMDb's data sets through DuckDB, and keeps only the rows of the films that we want."""

import glob
import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb
from pydantic import TypeAdapter, ValidationError

from movie_agent.data.table import tidy
from movie_agent.terminal import step
from movie_cypher import Failure

COLUMNS = {
    "title.ratings": ("tconst", "averageRating", "numVotes"),
    "title.basics": (
        "tconst",
        "titleType",
        "primaryTitle",
        "originalTitle",
        "isAdult",
        "startYear",
        "runtimeMinutes",
        "genres",
    ),
    "title.crew": ("tconst", "directors", "writers"),
    "title.principals": ("tconst", "ordering", "nconst", "category", "characters"),
    "name.basics": ("nconst", "primaryName", "birthYear"),
    "title.akas": ("titleId", "title", "types"),
}
OPTIONAL = "title.akas"
MEMORY = "1GB"
CHARACTERS = TypeAdapter(list[str])
# Titles hold bare quotation marks, so quoting is off. Keys can repeat, so each query keeps one row of a key.
READ = r"""read_csv($file, delim = '\t', quote = '', escape = '', nullstr = '\N', header = true, all_varchar = true,
    auto_detect = false, columns = $columns)"""
SELECTS = {
    "title.ratings": """
        SELECT tconst, max(numVotes::INT) AS votes, arg_max(averageRating::DOUBLE, numVotes::INT) AS rating
        FROM source GROUP BY tconst""",
    "title.basics": """
        SELECT DISTINCT ON (tconst) tconst, primaryTitle, originalTitle, try_cast(startYear AS INT) AS year,
               try_cast(runtimeMinutes AS INT) AS minutes, genres, rating, coalesce(votes, 0) AS votes
        FROM source LEFT JOIN title_ratings USING (tconst)
        WHERE primaryTitle IS NOT NULL AND (tconst IN (FROM held_ids) OR (
            titleType IN ('movie', 'tvMovie') AND isAdult = '0' AND startYear IS NOT NULL
            AND (votes >= getvariable('min_votes') OR lower(primaryTitle) IN (FROM held_titles))))""",
    "title.crew": """
        SELECT DISTINCT ON (tconst) tconst, string_split(directors, ',') AS directors,
               string_split(writers, ',') AS writers
        FROM source SEMI JOIN title_basics USING (tconst)""",
    "title.principals": """
        SELECT DISTINCT tconst, ordering::INT AS ordering, nconst, category, characters
        FROM source SEMI JOIN title_basics USING (tconst)
        WHERE category IN ('actor', 'actress', 'self', 'composer')""",
    "name.basics": """
        SELECT DISTINCT ON (nconst) nconst, primaryName, try_cast(birthYear AS INT) AS born
        FROM source WHERE primaryName IS NOT NULL AND nconst IN (
            SELECT nconst FROM title_principals
            UNION SELECT unnest(directors) FROM title_crew UNION SELECT unnest(writers) FROM title_crew)""",
    "title.akas": """
        SELECT DISTINCT titleId AS tconst, title FROM source
        WHERE contains(types, 'imdbDisplay') AND title IS NOT NULL AND titleId IN (SELECT tconst FROM title_basics)""",
}


class Damaged(Failure):
    def __init__(self, file: Path, cause: str) -> None:
        super().__init__("bad_file", f"{file} is cut off or damaged ({cause}). Download it again.")
        self.file = file


@dataclass(slots=True)
class Title:
    """A film as IMDb has it. People are ids."""

    id: str
    title: str
    original_title: str | None
    year: int | None
    minutes: int | None
    genres: str | None
    rating: float | None
    votes: int
    directors: list[str] = field(default_factory=list)
    writers: list[str] = field(default_factory=list)
    composers: list[str] = field(default_factory=list)
    cast: dict[str, list[str]] = field(default_factory=dict)
    """Each actor's characters, in the order of billing."""
    foreign_titles: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.title, self.original_title = tidy(self.title), tidy(self.original_title or "") or None

    @property
    def people(self) -> list[str]:
        return list(dict.fromkeys([*self.cast, *self.directors, *self.writers, *self.composers]))


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    born: int | None


def read_imdb(
    files: dict[str, Path], min_votes: int, held_ids: Sequence[str], held_titles: Sequence[str]
) -> tuple[list[Title], dict[str, Person]]:
    """The films with enough votes or one of these ids or titles, the best known first, and their people by id."""
    with tempfile.TemporaryDirectory() as spill, _connect(spill) as db:
        db.execute("SET VARIABLE min_votes = ?", [min_votes])
        # As JSON, since DuckDB takes a Python list one slow item at a time.
        db.execute("""CREATE TABLE held_ids AS SELECT unnest(from_json(?, '["TEXT"]'))""", [json.dumps(held_ids)])
        db.execute(
            """CREATE TABLE held_titles AS SELECT lower(unnest(from_json(?, '["TEXT"]')))""", [json.dumps(held_titles)]
        )
        for name in SELECTS:
            if name in files:
                _select(db, name, files[name])
        people = {id: Person(name, born) for id, name, born in _rows(db, "FROM name_basics")}
        titles = {row[0]: Title(*row) for row in _rows(db, "FROM title_basics ORDER BY votes DESC, tconst")}
        for id, directors, writers in _rows(db, "FROM title_crew"):
            titles[id].directors = [person for person in directors or [] if person in people]
            titles[id].writers = [person for person in writers or [] if person in people]
        for id, _, person, category, characters in _rows(db, "FROM title_principals ORDER BY ALL"):
            if person in people and category == "composer":
                titles[id].composers.append(person)
            elif person in people:
                titles[id].cast.setdefault(person, []).extend(_characters(characters) if category != "self" else [])
        if OPTIONAL in files:
            for id, title in _rows(db, "FROM title_akas ORDER BY ALL"):
                titles[id].foreign_titles.append(title)
    return list(titles.values()), people


@contextmanager
def _connect(spill: str) -> Iterator[duckdb.DuckDBPyConnection]:
    limits: dict[str, Any] = {"memory_limit": MEMORY, "temp_directory": spill, "preserve_insertion_order": False}
    with duckdb.connect(config=limits | {"threads": 2, "autoinstall_known_extensions": False}) as db:
        db.execute("SET enable_progress_bar = false")
        yield db


def _select(db: duckdb.DuckDBPyConnection, name: str, file: Path) -> None:
    statement = f"CREATE TABLE {name.replace('.', '_')} AS WITH source AS (FROM {READ}) {SELECTS[name]}"
    with step(f"Reading {file.name}"):
        header = _checked_header(name, file)
        try:
            db.execute(statement, {"file": glob.escape(str(file)), "columns": dict.fromkeys(header, "VARCHAR")})
        except duckdb.Error as error:
            cause = " ".join(str(error).splitlines()[:3])[:300]
            raise Damaged(file, cause) from error


def _checked_header(name: str, file: Path) -> list[str]:
    """Reads a packed file to its end, since DuckDB takes one that is cut off for a shorter one."""
    try:
        with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as data:
            header = data.readline(10_000).decode("utf-8-sig").rstrip("\r\n").split("\t")
            data.seek(0, os.SEEK_END)
    except (OSError, EOFError, zlib.error, UnicodeDecodeError) as error:
        raise Damaged(file, str(error)) from error
    if missing := [column for column in COLUMNS[name] if column.lower() not in map(str.lower, header)]:
        remedy = "If IMDb has changed its layout, upgrade movie-agent."
        raise Failure("bad_file", f"{file} lacks the tab-separated columns {', '.join(missing)}. {remedy}")
    return header


def _rows(db: duckdb.DuckDBPyConnection, select: str) -> Iterator[tuple[Any, ...]]:
    db.execute(select)
    while rows := db.fetchmany(10_000):
        yield from rows


def _characters(cell: str | None) -> list[str]:
    with suppress(ValidationError):
        return CHARACTERS.validate_json(cell or "[]")
    return []

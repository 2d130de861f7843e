"""The full export: a JSON file with every entry and taste, and the way back in."""

import asyncio
import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError
from pydantic_core import from_json

from movie_agent.data.shelf.matching import Identity, match_films, waiting_film
from movie_agent.data.table import as_text, tidy
from movie_cypher import Failure, Row, query
from movie_tools import Context, Film
from movie_tools.shelving import Change, Entry, Tastes, add_entries, read_summary
from movie_tools.shelving.reading import is_whole
from movie_tools.shelving.writing import BULK_SECONDS

FORMAT, VERSION = "movie-agent-shelf", 1
MARK = re.compile(rf'"format"\s*:\s*"{FORMAT}"')


class ExportedFilm(Film):
    id: Annotated[str, Field(min_length=1, max_length=1000)]
    title: Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(tidy)]
    year: Annotated[int, Field(ge=0, le=9999)] | None = None
    imdb_id: Annotated[str, Field(max_length=20)] | None = None


class ExportedEntry(Entry):
    movie: ExportedFilm


class ShelfFile(BaseModel):
    format: str
    version: int
    tastes: Tastes = Tastes()
    entries: list[ExportedEntry]


@dataclass
class Imported:
    change: Change
    entries: list[Entry]
    """Those whose film the catalogue has."""
    waiting: list[Entry]
    """The rest. They are on the shelf too, and the load of a catalogue that has their film finds it."""


async def export_shelf(context: Context) -> str:
    everything = query("shelf/everything")
    rows = await context.graph.transact(lambda run: run(everything, viewer=context.user_id), BULK_SECONDS)
    return await asyncio.to_thread(_written, rows, (await read_summary(context)).tastes)


def _written(rows: list[Row], tastes: Tastes) -> str:
    entries = []
    for row in rows:
        if is_whole(row["entry"]):
            entry = Entry.from_node(row["entry"]).model_dump()
            entry["movie"]["imdb_id"] = row["imdb_id"]
            entries.append(ExportedEntry(**entry))
    file = ShelfFile(format=FORMAT, version=VERSION, tastes=tastes, entries=entries)
    return file.model_dump_json(exclude_defaults=True) + "\n"


def is_export(content: bytes, filename: str) -> bool:
    """True of a damaged one too, so that it is refused as what it is."""
    text = as_text(content, filename)
    return text.lstrip().startswith("{") and bool(MARK.search(text))


def read_shelf(content: bytes, filename: str) -> ShelfFile:
    def refusal(cause: str) -> Failure:
        return Failure("bad_file", f"{filename} {cause}. Nothing was changed.")

    try:
        given = from_json(as_text(content, filename))
    except ValueError as error:
        raise refusal(f"is damaged or cut short ({error}): export it again") from None
    if not isinstance(given, dict) or given.get("format") != FORMAT:
        raise refusal("is not the export of a shelf")
    if isinstance(given.get("version"), int) and given["version"] > VERSION:
        raise refusal(f"has version {given['version']}, and this movie-agent reads {VERSION}: upgrade movie-agent")
    try:
        return ShelfFile.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(str(part)[:40] for part in problem["loc"])
        raise refusal(f"is not valid at {place}: {problem['msg'].removeprefix('Value error, ')}") from None


async def import_shelf(context: Context, content: bytes, filename: str, change_id: str | None = None) -> Imported:
    """Adds the file to the user's shelf as one change."""
    file = await asyncio.to_thread(read_shelf, content, filename)
    identities = [Identity(e.movie.id, e.movie.title, e.movie.year, e.movie.imdb_id) for e in file.entries]
    films = await match_films(context, identities)
    entries: list[Entry] = []
    waiting: list[Entry] = []
    for entry, identity in zip(file.entries, identities, strict=True):
        if identity in films:
            entries.append(entry.but(movie=films[identity]))
        else:
            waiting.append(entry.but(movie=waiting_film(identity)))
    change = await add_entries(context, entries + waiting, f"the import of {filename}", change_id, file.tastes)
    return Imported(change, entries, waiting)

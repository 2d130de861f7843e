"""A shelf as a page shows it: searched, filtered, sorted and paged."""

import re
from datetime import UTC, date, datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from movie_tools import Context, Film
from movie_tools.arguments import Year
from movie_tools.genres import Genre
from movie_tools.names import key
from movie_tools.shelving import Entry, ListName, Tally, Viewing, list_key, read_summary
from movie_tools.shelving.entry import Basis
from movie_tools.shelving.reading import is_whole

WITH_YEAR = re.compile(r"(.+?),? \(?(\d{4})\)?")
"""The number may as well be part of the title, so both readings are looked for."""


class Browsing(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    search: str = Field(
        "", max_length=300, description="Part of a title, which its year may follow. Case and accents do not matter."
    )
    show: Literal["all", "rated", "seen", "unseen", "unwanted"] = "all"
    list: ListName | None = Field(None, description="`watchlist`, or a list's name.")
    genre: Genre | None = None
    year_from: Year | None = None
    year_to: Year | None = None
    min_rating: float | None = Field(None, ge=0, le=5, description="The user's own.")
    sort: Literal["changed", "title", "year", "rating", "seen_on", "listed"] = "changed"
    order: Literal["asc", "desc"] | None = Field(None, description="By default titles ascend, and all else descends.")
    page: int = Field(1, ge=1, le=1_000_000)
    limit: int = Field(50, ge=1, le=500)


class ShelfEntry(BaseModel):
    movie: Film
    rating: float | None
    rating_basis: Basis | None = Field(description="`guessed` from words, or from an `undated` row. Else left out.")
    seen: bool
    seen_on: date | None = Field(description="The day of the latest viewing.")
    viewings: list[Viewing] | None = Field(description="The earliest first. Left out if there are none.")
    unwanted: bool
    lists: list[str]
    changed: datetime | None = Field(description="When it was rated, marked or put on a list.")
    in_catalogue: bool = Field(description="An entry outlives its film, and waits for a catalogue that has it.")


class ShelfPage(BaseModel):
    entries: list[ShelfEntry]
    total: int = Field(description="How many entries pass the filters.")
    page: int
    limit: int
    counts: Tally = Field(description="Of the whole shelf, whatever the filters.")


async def browse(context: Context, wanted: Browsing) -> ShelfPage:
    text = " ".join(wanted.search.split())
    dated = WITH_YEAR.fullmatch(text)
    q = wanted.model_dump() | {
        "viewer": context.user_id,
        "list": list_key(wanted.list) if wanted.list else None,
        "titles": [_title(text), *([_title(dated[1], int(dated[2]))] if dated else [])] if text else None,
        "descending": wanted.order == "desc" if wanted.order else wanted.sort != "title",
        "skip": (wanted.page - 1) * wanted.limit,
    }
    [row] = await context.run("shelf/browse", q=q)
    entries = await shown(context, [Entry.from_node(node) for node in row["entries"] if is_whole(node)])
    counts = (await read_summary(context)).tally
    return ShelfPage(entries=entries, total=row["total"], page=wanted.page, limit=wanted.limit, counts=counts)


def _title(text: str, year: int | None = None) -> dict[str, object]:
    return {"text": text.lower(), "key": key(text) or None, "year": year}


async def shown(context: Context, entries: list[Entry]) -> list[ShelfEntry]:
    rows = await context.run("shelf/genres", ids=[entry.movie.id for entry in entries])
    genres = {row["id"]: row["genres"] for row in rows}
    return [
        ShelfEntry(
            **entry.model_dump(include={"rating", "seen", "seen_on", "unwanted", "lists"}),
            movie=entry.movie.model_copy(update={"genres": genres.get(entry.movie.id)}),
            viewings=entry.viewings or None,
            rating_basis=None if entry.rating_basis == "given" else entry.rating_basis,
            changed=_last_change(entry),
            in_catalogue=entry.movie.id in genres,
        )
        for entry in entries
    ]


def _last_change(entry: Entry) -> datetime | None:
    times = [time for time in (entry.timestamp, entry.listed_at) if time is not None]
    return datetime.fromtimestamp(int(max(times)), UTC) if times else None

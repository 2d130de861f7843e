"""Reads the JSON files of Trakt's export."""

from datetime import date, datetime, tzinfo
from pathlib import PurePosixPath

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from movie_agent.data.imports.entries import (
    MOST_ROWS,
    Entry,
    Export,
    Stated,
    imdb_id_in,
    titles_in,
    too_many_rows,
    which_kind,
)
from movie_cypher import Failure
from movie_tools.shelving import WATCHLIST

UNKNOWN_DAY = date(1970, 1, 1)
"""What Trakt writes for a film that was watched on no known day."""


class Ids(BaseModel):
    imdb: str | None = None


class Title(BaseModel):
    title: str | None = None
    year: int | None = Field(None, ge=0, le=2200)
    ids: Ids = Ids()


class Item(BaseModel):
    movie: Title | None = None
    show: Title | None = None
    rating: float | None = Field(None, ge=1, le=10)
    plays: int | None = None
    rated_at: datetime | None = None
    watched_at: datetime | None = None
    last_watched_at: datetime | None = None
    listed_at: datetime | None = None


ITEMS = TypeAdapter(list[Item])


def read_trakt(text: str, file: str, stated: Stated) -> Export:
    try:
        items = ITEMS.validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        where = [f"item {part + 1}" if isinstance(part, int) else part for part in problem["loc"]]
        place = ", ".join([file, *where])
        raise Failure("bad_file", f"{place}: {problem['msg']}. Is it a file of Trakt's export?") from None
    if len(items) > MOST_ROWS:
        raise too_many_rows(file)
    if stated.kind == "list" and not stated.list_name:
        raise Failure("bad_request", f"{file} does not say what its list is called. State the list's name.")

    export = Export("Trakt", [])
    for number, item in enumerate(items, 1):
        entry = _entry(item, f"{file}, item {number}", stated.time_zone)
        if stated.kind == "watched":
            entry.seen = True
        elif stated.kind or item.listed_at:
            entry.lists = [stated.list_name or WATCHLIST]
            if not stated.kind and "watchlist" not in PurePosixPath(file).name.lower():
                raise which_kind(file)
        elif not entry.seen:
            entry.skipped = entry.skipped or "it is not marked as watched, rated or listed"
        export.entries.append(entry)
    export.entries.sort(key=lambda entry: entry.day or date.min)
    return export


def _entry(item: Item, place: str, zone: tzinfo) -> Entry:
    named = item.movie or item.show or Title()
    entry = Entry(place, titles_in(named.title or ""), named.year or None, imdb_id_in(named.ids.imdb or ""))
    watched = item.watched_at or item.last_watched_at
    entry.rating = item.rating / 2 if item.rating else None
    entry.seen = bool(item.rating or item.plays or watched)
    entry.seen_on = _day(watched, zone)
    entry.day = _day(item.rated_at or watched or item.listed_at, zone)
    if not item.movie:
        entry.skipped = "it is not a film"
    elif not entry.title:
        entry.skipped = "it has no title"
    return entry


def _day(time: datetime | None, zone: tzinfo) -> date | None:
    """Midnight stands for a day whose time is not known, and so is that day everywhere."""
    if not time or time.date() <= UNKNOWN_DAY:
        return None
    is_a_moment = time.tzinfo and time.time() != datetime.min.time() and time.year < date.max.year
    return (time.astimezone(zone) if is_a_moment else time).date()

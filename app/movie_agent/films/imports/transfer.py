"""Matches an export to the catalogue and stores it, and writes a user's ratings as CSV."""

import asyncio
import calendar
import csv
import io

from pydantic import BaseModel, Field

from movie_agent.films.imports.exports import Entry, read_export
from movie_cypher import Row, query
from movie_tools import Context
from movie_tools.lookup import YEARS_APART, Name, look_up
from movie_tools.results import listing


class Unmatched(BaseModel):
    place: str
    title: str
    year: int | None
    reason: str


class ImportReport(BaseModel):
    matched: int = Field(description="Films found in the catalogue.")
    rated: int
    watched: int = Field(description="Matched films with no rating. They are no longer recommended.")
    changed: int = Field(description="Ratings that are new or different. A later rating of your own is kept.")
    unmatched: list[Unmatched]

    def __str__(self) -> str:
        lines = [
            f"{entry.place}: {entry.title} ({entry.year or 'no year'}): {entry.reason}" for entry in self.unmatched
        ]
        counts = f"{self.rated} rated, {self.watched} only watched, {self.changed} ratings new or changed"
        return "\n".join([*lines, f"Matched {self.matched} films ({counts}); {len(self.unmatched)} not matched."])


async def import_ratings(context: Context, content: bytes, filename: str) -> ImportReport:
    """All of the file is read and matched before one transaction stores it."""
    entries = await asyncio.to_thread(read_export, content, filename)
    named = await look_up(context, {title for entry in entries for title in entry.titles})
    films = list({name.id for names in named.values() for name in names if name.id})
    rows = await context.graph.run(
        query("ratings/imdb_ids"), ids=[e.imdb_id for e in entries if e.imdb_id], films=films
    )
    by_imdb_id = {row["imdb_id"]: row["id"] for row in rows}
    identified = set(by_imdb_id.values())

    matched: dict[str, Row] = {}
    unmatched: dict[object, Unmatched] = {}
    for entry in entries:
        # A film with another IMDb id is another film, whatever its title.
        namesakes = [[n for n in named[t] if n.id and not (entry.imdb_id and n.id in identified)] for t in entry.titles]
        id, reason = by_imdb_id.get(entry.imdb_id), entry.skipped
        if not id and not reason:
            id, reason = _by_title(entry, namesakes)
        if reason or not id:
            title = next(iter(entry.titles), entry.imdb_id)
            unmatched[title, entry.year] = Unmatched(
                place=entry.place, title=title, year=entry.year, reason=reason or ""
            )
        elif entry.rating or id not in matched:
            matched[id] = {
                "id": id,
                "rating": entry.rating,
                "timestamp": entry.day and calendar.timegm(entry.day.timetuple()),
            }

    stored = await context.graph.run(query("ratings/store"), viewer=context.user_id, ratings=list(matched.values()))
    rated = sum(bool(row["rating"]) for row in matched.values())
    changed = sum(row["changed"] for row in stored)
    return ImportReport(
        matched=len(matched),
        rated=rated,
        watched=len(matched) - rated,
        changed=changed,
        unmatched=list(unmatched.values()),
    )


def _by_title(entry: Entry, namesakes: list[list[Name]]) -> tuple[str | None, str | None]:
    """The film's id, or the reason why there is none."""

    def within(years: int, names: list[Name], shortened: bool) -> list[Name]:
        near = [n for n in names if not entry.year or abs((n.year or 0) - entry.year) <= years]
        return list({name.id: name for name in near if name.shortened == shortened}.values())

    for names in namesakes:
        # A shortening, such as "Star Wars", needs its very year.
        found = (
            within(0, names, False) or within(YEARS_APART, names, False) or within(0, names, True) * bool(entry.year)
        )
        if found:
            return (found[0].id, None) if len(found) == 1 else (None, f"it could be {listing(found[:4], 'or')}")
    others = [name for names in namesakes for name in names if not name.shortened]
    return None, f"the catalogue has only {listing(others[:4])}" if others else "it is not in the catalogue"


async def export_ratings(context: Context) -> str:
    """In the columns of Letterboxd's importer, which takes half stars only."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Title", "Year", "Rating", "imdbID"])
    for row in await context.graph.run(query("ratings/list"), viewer=context.user_id):
        title = row["movie"]["title"]
        inert = f"'{title}" if title.startswith(("=", "+", "-", "@")) else title  # Or a spreadsheet would run it.
        writer.writerow([inert, row["movie"]["year"], f"{int(row['rating'] * 2 + 0.5) / 2:g}", row["imdb_id"]])
    return f"\ufeff{text.getvalue()}"  # The mark tells Excel that this is UTF-8.

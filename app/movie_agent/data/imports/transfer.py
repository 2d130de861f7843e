"""Imports a file to a user's shelf."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from movie_agent.data.imports.entries import Entry, Export, Stated
from movie_agent.data.imports.exports import LARGEST_FILE, NOTHING_STATED, is_zip, read_export
from movie_agent.data.imports.matching import Match, match_films
from movie_agent.data.imports.placing import decide, note_outcomes, shelve
from movie_agent.data.imports.report import ImportReport, ImportRow, ImportSummary
from movie_agent.data.imports.stored_reports import keep_report
from movie_agent.data.shelf.export import import_shelf, is_export
from movie_cypher import Failure
from movie_cypher.graph import Run
from movie_tools import Context
from movie_tools.shelving.clock import time_zone
from movie_tools.shelving.writing import BULK_SECONDS


async def import_ratings(
    context: Context, content: bytes, filename: str, stated: Stated = NOTHING_STATED
) -> ImportReport:
    """All of the file is read and matched first. Then one transaction stores the films and the report."""
    if len(content) > LARGEST_FILE:
        raise Failure("too_large", f"{filename} is over the limit of {LARGEST_FILE >> 20} MB. Split it.")
    context = replace(context, graph=context.graph.within(BULK_SECONDS))
    if not is_zip(content) and await asyncio.to_thread(is_export, content, filename):
        return await _import_shelf(context, content, filename)
    stated = replace(stated, time_zone=await time_zone(context))
    export = await asyncio.to_thread(read_export, content, filename, stated)
    summary = _summary(export, filename)
    matches = await match_films(context.graph, export.entries)
    rows = await asyncio.to_thread(_rows, export.entries, matches)

    async def store() -> list[ImportRow]:
        await shelve(context, summary, rows)
        return rows

    return await _stored_whole(context, summary, store)


async def _import_shelf(context: Context, content: bytes, filename: str) -> ImportReport:
    summary = ImportSummary(filename=filename, source="movie-agent")

    async def store() -> list[ImportRow]:
        imported = await import_shelf(context, content, filename, summary.id)
        rows = []
        for number, entry in enumerate(imported.entries + imported.waiting, 1):
            film, marks = entry.movie, entry.model_dump(include={"rating", "seen", "seen_on", "lists"})
            rows.append(ImportRow(number=number, place=filename, title=film.title, year=film.year, movie=film, **marks))
        note_outcomes(rows, imported.change)
        for row in rows[len(imported.entries) :]:
            row.movie, row.reason = None, "it is on your shelf, but not in the catalogue"
        return rows

    return await _stored_whole(context, summary, store)


async def _stored_whole(
    context: Context, summary: ImportSummary, store: Callable[[], Awaitable[list[ImportRow]]]
) -> ImportReport:
    async def work(_: Run) -> list[ImportRow]:
        rows = await store()
        await keep_report(context, summary, rows)
        return rows

    try:
        rows = await context.write(work, BULK_SECONDS)
    except Failure as failure:
        if failure.code != "neo4j_unavailable":
            raise
        truth = f"The import was stored whole or not at all: if it was, the list of imports has {summary.id}."
        raise Failure(failure.code, f"{failure.message} {truth}") from failure
    return await asyncio.to_thread(ImportReport.of, summary, rows)


def _summary(export: Export, filename: str) -> ImportSummary:
    notes = list(export.notes)
    if not export.entries:
        notes.append("The file lists no films.")
    return ImportSummary(filename=filename, source=export.source, notes=notes)


def _rows(entries: list[Entry], matches: list[Match]) -> list[ImportRow]:
    """One for each film, and one for all the episodes of a series."""
    rows, series = [], set()
    # Films with one main title look like a series, but then the catalogue knows some of them.
    sequels = {entry.series for entry, match in zip(entries, matches, strict=True) if match.film}
    for entry, match in zip(entries, matches, strict=True):
        row = _row(entry)
        if entry.skipped:
            row.outcome, row.reason = "left_alone", entry.skipped
        elif entry.series and not match.film and (entry.series not in sequels or entry.title.count(": ") > 1):
            if entry.series in series:
                continue
            series.add(entry.series)
            row = ImportRow(place=entry.place, title=entry.series, outcome="left_alone", reason="it is a series")
        else:
            decide(row, match)
        rows.append(row)
        row.number = len(rows)
    return rows


def _row(entry: Entry) -> ImportRow:
    return ImportRow(
        place=entry.place,
        title=entry.title,
        other_titles=entry.titles[1:],
        year=entry.year,
        imdb_id=entry.imdb_id,
        directors=entry.directors,
        rating=entry.rating,
        guessed=entry.guessed,
        day=entry.day,
        seen=entry.seen,
        seen_on=entry.seen_on,
        viewings=entry.viewings,
        lists=entry.lists,
        minutes_played=entry.minutes_played,
        has_twin=entry.has_twin,
    )

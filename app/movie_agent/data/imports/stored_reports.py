"""Keeps reports under their user. The rows are stored in pages, so that settling one rewrites little."""

import asyncio
import json
from collections import Counter

from pydantic import TypeAdapter

from movie_agent.data.imports.report import ImportReport, ImportRow, ImportSummary, counts
from movie_cypher import Failure, Row, query
from movie_tools import Context
from movie_tools.shelving.writing import BULK_SECONDS

A_PAGE, MOST_IMPORTS = 500, 100
ROWS = TypeAdapter(list[ImportRow])


async def keep_report(context: Context, summary: ImportSummary, rows: list[ImportRow]) -> None:
    header = summary.model_dump_json(include={"id", "filename", "source", "created", "notes"})
    created = summary.created.timestamp()
    await context.run(
        "imports/keep", viewer=context.user_id, id=summary.id, header=header, created=created, most=MOST_IMPORTS
    )
    for start in range(0, len(rows), A_PAGE):
        await keep_page(context, summary.id, rows[start : start + A_PAGE])


async def keep_page(context: Context, id: str, rows: list[ImportRow]) -> None:
    page = {
        "number": page_of(rows[0].number),
        "rows": ROWS.dump_json(rows, exclude_defaults=True).decode(),
        "counts": json.dumps(counts(rows)),
        "open": any(row.is_open for row in rows),
    }
    await context.run("imports/keep_page", viewer=context.user_id, id=id, page=page)


def page_of(row_number: int) -> int:
    return (row_number - 1) // A_PAGE


async def list_imports(context: Context) -> list[ImportSummary]:
    """The latest first."""
    return [_summary(row) for row in await context.run("imports/list", viewer=context.user_id, id=None)]


async def read_summary(context: Context, id: str) -> ImportSummary:
    rows = await context.run("imports/list", viewer=context.user_id, id=id)
    if not rows:
        raise unknown_import()
    return _summary(rows[0])


async def read_page(context: Context, id: str, number: int) -> list[ImportRow]:
    pages = await context.run("imports/pages", viewer=context.user_id, id=id, number=number)
    return _rows_of(pages)


async def read_rows(context: Context, id: str) -> list[ImportRow]:
    pages = await context.run("imports/pages", viewer=context.user_id, id=id, number=None)
    return await asyncio.to_thread(_rows_of, pages)


async def read_report(context: Context, id: str) -> ImportReport:
    summary = await read_summary(context, id)
    pages = await context.graph.within(BULK_SECONDS).run(
        query("imports/pages"), viewer=context.user_id, id=id, number=None
    )
    if not all(page["rows"] for page in pages):  # It is being deleted.
        raise unknown_import()
    return ImportReport.of(summary, await asyncio.to_thread(_rows_of, pages))


def unknown_import() -> Failure:
    return Failure("not_found", f"This user has no import with that id. The latest {MOST_IMPORTS} are kept.")


def _rows_of(pages: list[Row]) -> list[ImportRow]:
    return [row for page in pages for row in ROWS.validate_json(page["rows"])]


def _summary(row: Row) -> ImportSummary:
    totals = sum((Counter(json.loads(page)) for page in row["counts"]), Counter[str]())
    return ImportSummary(**json.loads(row["header"]), **totals, undone=row["undone"])

"""What happens to an import later: a choice is settled, a film arrives, or all of it is undone."""

from movie_agent.data.imports.matching import match_films
from movie_agent.data.imports.placing import NONE_OF_THESE, decide, shelve
from movie_agent.data.imports.report import Candidate, ImportRow, ImportSummary
from movie_agent.data.imports.stored_reports import keep_page, page_of, read_page, read_rows, read_summary
from movie_cypher import Failure, Graph, query
from movie_cypher.graph import Run
from movie_tools import Context, Film
from movie_tools.shelving import Undone, read_entries, undo
from movie_tools.shelving.writing import BULK_SECONDS


async def settle(context: Context, id: str, number: int, movie_id: str | None) -> ImportRow:
    """Stores a row on the film that the user chose, in place of any earlier one. With none, the row waits."""

    async def work(_: Run) -> ImportRow:
        summary, page = await read_summary(context, id), await read_page(context, id, page_of(number))
        row = next((row for row in page if row.number == number), None)
        if not row:
            raise Failure("not_found", f"That import has no row {number}. Take a number from its report.")
        if summary.undone:
            raise Failure("settled", "That import was undone. Import the file again.")
        if row.movie and row.movie.id == movie_id:
            return row
        if not (row.is_open or row.movie):
            raise Failure("settled", f"Row {number} needs no choice: {row.reason}.")
        entry = (await read_entries(context, [movie_id])).get(movie_id) if movie_id else None
        if movie_id and not entry:
            raise Failure("unknown_film", "The catalogue has no film with that id. Take one of the candidates.")
        row.offered, row.candidates = row.candidates or row.offered, []
        if row.movie:
            await _take_back(context, summary, row, row.movie)
        if entry:
            row.movie, row.turned_down = entry.movie, []
            await shelve(context, summary, [row])
        else:
            row.turned_down = list(dict.fromkeys(row.turned_down + [film.label for film in row.offered]))
            row.outcome, row.reason = "waiting", NONE_OF_THESE if row.offered else row.reason
        await keep_page(context, id, page)
        return row

    return await context.write(work, BULK_SECONDS)


async def _take_back(context: Context, summary: ImportSummary, row: ImportRow, film: Film) -> None:
    """Undoes what the row stored. Other rows that name the same film keep theirs."""
    if not await undo(context, summary.id, films=[film.id]) and row.outcome == "stored":
        raise Failure("settled", "That import is too old to change. Change the film on the shelf.")
    rows = await read_rows(context, summary.id)
    await shelve(context, summary, [each for each in rows if each.movie == film and each.number != row.number])
    if all(each.id != film.id for each in row.offered):
        row.offered.append(Candidate(id=film.id, title=film.title, year=film.year, label=str(film)))
    row.movie, row.changed_rating = None, False


async def undo_import(context: Context, id: str) -> Undone:
    """Its waiting rows stop waiting. A film that the user has changed since keeps that change."""

    async def work(_: Run) -> Undone:
        summary = await read_summary(context, id)
        undone = await undo(context, id)
        if not undone and summary.stored and not summary.undone:
            raise Failure("settled", "That import is too old to undo. Nothing was changed.")
        await context.run("imports/mark_undone", viewer=context.user_id, id=id)
        return undone or Undone(summaries=[], restored=0, kept=0)

    return await context.write(work, BULK_SECONDS)


async def place_waiting(graph: Graph) -> int:
    """Matches every user's open rows again, the oldest import first. Returns how many joined a shelf."""
    placed = 0
    for found in await graph.within(BULK_SECONDS).run(query("imports/open")):
        context = Context(graph, found["viewer"], life=found["life"])
        try:
            placed += await _place_page(context, found["id"], found["page"])
        except Failure as failure:
            if failure.code not in ("deleted", "not_found", "shelf_full"):  # One user's state must not stop a load.
                raise
    return placed


async def _place_page(context: Context, id: str, number: int) -> int:
    async def work(_: Run) -> int:
        summary, page = await read_summary(context, id), await read_page(context, id, number)
        rows = [row for row in page if row.is_open and not summary.undone]
        before = [row.model_copy() for row in rows]
        for row, match in zip(rows, await match_films(context.graph, rows), strict=True):
            decide(row, match)
        await shelve(context, summary, rows)
        if rows != before:
            await keep_page(context, id, page)
        return sum(bool(row.movie) for row in rows)

    return await context.write(work, BULK_SECONDS)

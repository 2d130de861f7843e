"""The three ways to change a shelf. Each is one transaction, and can be undone."""

import asyncio
import time
import uuid
from collections.abc import Callable, Sequence

from movie_cypher import Failure
from movie_cypher.graph import Run
from movie_tools.context import Context
from movie_tools.results import counted, listing
from movie_tools.shelving.edit import Edit, is_to_come
from movie_tools.shelving.entry import Entry
from movie_tools.shelving.reading import entry_in, read_entries, read_summary
from movie_tools.shelving.summary import Tastes
from movie_tools.shelving.wording import MOST_NAMED, not_yet
from movie_tools.shelving.writing import BULK_SECONDS, Change, Revision, commit

Revise = Edit | Callable[[Entry], Edit | Entry]
"""An edit, or a function of the entry that gives one, or that gives the new entry."""


async def revise_entries(context: Context, ids: Sequence[str], revise: Revise) -> Change:
    """Revises each film's entry, which may be empty. Each has a revision, whose `after` is what stands."""

    async def work(_: Run) -> Change:
        held = await read_entries(context, ids)
        revisions = [_revised(entry_in(held, id), revise) for id in dict.fromkeys(ids)]
        films = [each.after.movie for each in revisions if each.changed] or [each.after.movie for each in revisions]
        named = listing(films) if len(films) <= MOST_NAMED else counted(len(films), "film")
        return await commit(context, Change(summary=f"the change to {named}", revisions=revisions))

    return await context.write(work)


async def revise_entry(context: Context, id: str, revise: Revise) -> Change:
    return await revise_entries(context, [id], revise)


def _revised(before: Entry, revise: Revise) -> Revision:
    asked = revise if isinstance(revise, Edit) else revise(before)
    edit = asked if isinstance(asked, Edit) else Edit.between(before, asked)
    for viewing in edit.viewings:
        if is_to_come(viewing.day):
            raise Failure("bad_request", not_yet(viewing.day))
    edit = edit.model_copy(update={"at": time.time()})
    return Revision(before=before, after=edit.applied_to(before), edit=edit)


async def revise_tastes(context: Context, revise: Callable[[Tastes], Tastes]) -> Change:
    async def work(_: Run) -> Change:
        before = (await read_summary(context)).tastes
        return await commit(context, Change(summary="the change to your tastes", tastes=(before, revise(before))))

    return await context.write(work)


async def add_entries(
    context: Context,
    entries: Sequence[Entry],
    summary: str,
    change_id: str | None = None,
    tastes: Tastes | None = None,
) -> Change:
    """Adds an import to the shelf, all of it or none, and takes nothing away. The change has a revision for each film.

    Calls with the same `change_id` are undone together.
    """

    async def work(_: Run) -> Change:
        held = await read_entries(context, list({entry.movie.id for entry in entries}))
        change = Change(summary=summary, revisions=await asyncio.to_thread(_joined, held, entries))
        if tastes:
            before = (await read_summary(context)).tastes
            change.tastes, change.imported_tastes = (before, before.joined_by(tastes)), tastes
        return await commit(context, change, import_id=change_id or uuid.uuid4().hex)

    return await context.write(work, BULK_SECONDS)


def _joined(held: dict[str, Entry], entries: Sequence[Entry]) -> list[Revision]:
    given: dict[str, Entry] = {}
    for entry in map(_dated, entries):
        id = entry.movie.id
        given[id] = given[id].joined_by(entry) if id in given else entry
    revisions = []
    for id, entry in given.items():
        before = held.get(id) or Entry(movie=entry.movie)
        revisions.append(Revision(before=before, after=before.joined_by(entry), imported=entry))
    return revisions


def _dated(entry: Entry) -> Entry:
    if entry.timestamp is not None:
        return entry
    return entry.but(timestamp=time.time(), rating_basis="undated" if entry.has_own_rating else entry.rating_basis)

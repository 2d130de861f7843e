"""The three ways to change a shelf. Each is one transaction, and can be undone."""

import asyncio
import uuid
from collections.abc import Callable, Sequence

from movie_cypher.graph import Run
from movie_tools.context import Context
from movie_tools.results import counted, listing
from movie_tools.shelving.entry import Entry
from movie_tools.shelving.reading import entry_in, read_entries, read_summary
from movie_tools.shelving.summary import Tastes
from movie_tools.shelving.wording import MOST_NAMED
from movie_tools.shelving.writing import BULK_SECONDS, Change, Revision, commit, dated


async def revise_entries(context: Context, ids: Sequence[str], revise: Callable[[Entry], Entry]) -> Change:
    """Replaces each film's entry, which may be empty, with what `revise` makes of it. Each has a revision."""

    async def work(_: Run) -> Change:
        held = await read_entries(context, ids)
        revisions = [_revised(entry_in(held, id), revise) for id in dict.fromkeys(ids)]
        films = [revision.after.movie for revision in revisions if revision.changed]
        named = listing(films) if len(films) <= MOST_NAMED else counted(len(films), "film")
        return await commit(context, Change(summary=f"the change to {named}", revisions=revisions))

    return await context.write(work)


async def revise_entry(context: Context, id: str, revise: Callable[[Entry], Entry]) -> Change:
    return await revise_entries(context, [id], revise)


def _revised(before: Entry, revise: Callable[[Entry], Entry]) -> Revision:
    after = revise(before)
    if not after.rating or after.rating != before.rating:
        after = after.but(timestamp=None)
    if set(after.list_keys) - set(before.list_keys):
        after = after.but(listed_at=None)
    return Revision(before=before, after=dated(before, after))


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
            change.tastes = before, before.joined_by(tastes)
        await commit(context, change, import_id=change_id or uuid.uuid4().hex)
        return change

    return await context.write(work, BULK_SECONDS)


def _joined(held: dict[str, Entry], entries: Sequence[Entry]) -> list[Revision]:
    given: dict[str, Entry] = {}
    for entry in entries:
        id = entry.movie.id
        given[id] = given[id].joined_by(entry) if id in given else entry
    revisions = []
    for id, entry in given.items():
        before = held.get(id) or Entry(movie=entry.movie)
        revisions.append(Revision(before=before, after=dated(before, before.joined_by(entry))))
    return revisions

"""Undo. A user has one history, and to undo a change leaves the shelf as if that change had never been made.

The shelf goes back to before the change, and every later change is made again. Their records are rewritten to match,
so changes can be undone in any order.
"""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass

from pydantic import BaseModel, Field

from movie_cypher import Row
from movie_cypher.graph import Run
from movie_tools.context import Context
from movie_tools.household.members import read_household
from movie_tools.shelving.entry import Entry
from movie_tools.shelving.reading import read_entries, read_summary
from movie_tools.shelving.replaying import Step, entry_without, value_without
from movie_tools.shelving.sharing import take_back
from movie_tools.shelving.summary import Tastes
from movie_tools.shelving.writing import BULK_SECONDS, Change, Revision, logged, store

RECENT_SECONDS = 24 * 3600
"""A conversation that has changed nothing itself undoes only what is this recent."""


class Undone(BaseModel):
    summaries: list[str] = Field(description="What was undone, in words.")
    restored: int = Field(description="Films that were put back.")
    kept: int = Field(description="Films that were changed again since, and keep that later change.")
    out_of_reach: int = Field(0, exclude=True)
    """Films that stay on a list which is no longer shared with the user."""
    entries: list[Entry] = Field([], exclude=True)
    """Each film, as it is now."""
    tastes: Tastes | None = Field(None, exclude=True)


@dataclass
class Write:
    """One record of the log. A change has several if a turn wrote twice, or if an import's rows came later."""

    id: str
    change: Change
    is_import: bool
    is_undone: bool


async def latest_change(context: Context, in_thread: str | None = None) -> Row | None:
    """The `id` and `summary` of the user's last change, wherever they made it, or of their last in one thread."""
    q = {"viewer": context.user_id, "only": in_thread, "thread": context.thread_id, "recent": RECENT_SECONDS}
    return next(iter(await context.run("shelf/latest_change", q=q)), None)


async def undo(
    context: Context, change_id: str | None = None, in_thread: str | None = None, films: Collection[str] = ()
) -> Undone | None:
    """With no id, the `latest_change`. With `films`, only its part in those. None if there is no such change."""

    async def work(_: Run) -> Undone | None:
        id = change_id or (await latest_change(context, in_thread) or {}).get("id")
        rows = await context.run("shelf/history", viewer=context.user_id, change=id) if id else []
        if not rows:
            return None
        writes = await asyncio.to_thread(lambda: [_write(row, id) for row in rows])
        undone = await _leave_out(context, writes, films)
        if not films:
            await context.run("imports/mark_undone", viewer=context.user_id, id=id)
        return undone

    return await context.write(work, BULK_SECONDS)


def _write(row: Row, undone_id: str | None) -> Write:
    return Write(row["id"], Change.model_validate_json(row["record"]), row["is_import"], row["change"] == undone_id)


async def _leave_out(context: Context, writes: list[Write], films: Collection[str]) -> Undone:
    changes = [write.change for write in writes if write.is_undone]
    histories = _histories(writes, films)
    held = await read_entries(context, list(histories))
    reversal, out_of_reach = Change(summary=""), 0
    touched, restored, kept = await asyncio.to_thread(_replay, histories, held, reversal)
    log = [(write.change, write.is_undone) for write in writes]
    if not films and any(change.tastes for change in changes):
        standing = (await read_summary(context)).tastes
        reversal.tastes = standing, value_without(log, "tastes", standing)
    if not films and any(change.home for change in changes):
        home = (await read_household(context)).me.home
        reversal.home = home, value_without(log, "home", home)
        touched.update(write.id for write in writes if write.change.home)
    await store(context, reversal)
    for addition in [change.addition for change in changes if change.addition and not films]:
        if await take_back(context, addition):
            restored += len(addition.films)
        else:
            out_of_reach += len(addition.films)

    gone = [write for write in writes if write.is_undone and not films]
    rewritten = [
        write
        for write in writes
        if (films or not write.is_undone) and (write.id in touched or (reversal.tastes and write.change.tastes))
    ]
    for write in rewritten:
        write.change.revisions = [each for each in write.change.revisions if not each.is_dropped]
    records = await asyncio.to_thread(lambda: [logged(write.change) | {"id": write.id} for write in rewritten])
    await context.run("shelf/rewrite_history", viewer=context.user_id, gone=[w.id for w in gone], writes=records)
    return Undone(
        summaries=list(dict.fromkeys(change.summary for change in changes)),
        restored=restored,
        kept=kept,
        out_of_reach=out_of_reach,
        entries=[revision.after for revision in reversal.revisions],
        tastes=reversal.tastes[1] if reversal.tastes else None,
    )


def _histories(writes: list[Write], films: Collection[str]) -> dict[str, list[Step]]:
    """For each film of the undone change, all that happened to it from then on."""
    histories: dict[str, list[Step]] = {}
    for write in writes:
        for revision in write.change.revisions:
            id = revision.after.movie.id
            if id in histories or (write.is_undone and (not films or id in films)):
                histories.setdefault(id, []).append(Step(write.id, revision, write.is_import, write.is_undone))
    return histories


def _replay(histories: dict[str, list[Step]], held: dict[str, Entry], reversal: Change) -> tuple[set[str], int, int]:
    """Fills the reversal. Returns the writes that need rewriting, and how many films were put back and kept."""
    touched, restored, kept = set[str](), 0, 0
    for id, steps in histories.items():
        film = steps[0].revision.after.movie
        now = held.get(id) or Entry(movie=film)
        if now.movie.title != film.title and not (now.is_empty and now.movie.year == film.year):
            kept += 1  # Another catalogue has been loaded, in which this id is another film's.
            continue
        entry = entry_without(steps, now)
        touched.update(step.write for step in steps)
        undone = [step.revision for step in steps if step.is_undone and step.revision.changed]
        if undone or entry != now:
            reversal.revisions.append(Revision(before=now, after=entry))
        if undone and _was_overtaken(undone[0].before, undone[-1].after, entry):
            kept += 1
        elif undone:
            restored += 1
    return touched, restored, kept


def _was_overtaken(before: Entry, after: Entry, now: Entry) -> bool:
    """Whether a mark that the change altered stays different from what it was before."""
    marks = ("rating", "seen", "seen_on", "unwanted")
    return any(getattr(before, mark) not in (getattr(after, mark), getattr(now, mark)) for mark in marks)

"""Stores what a change makes of a shelf, and logs it so that it can be undone. All of it runs under the user's lock."""

import time
import uuid

from pydantic import BaseModel

from movie_tools.context import Context
from movie_tools.shelving.entry import Entry
from movie_tools.shelving.reading import A_BATCH, read_summary
from movie_tools.shelving.summary import Tally, Tastes

MOST_LOGGED_CHANGES, MOST_LOGGED_ENTRIES = 200, 100_000
BULK_SECONDS = 600
"""The deadline of a write that may touch a whole shelf."""


class Revision(BaseModel):
    before: Entry
    after: Entry

    @property
    def changed(self) -> bool:
        return not self.before.says_the_same(self.after)


class Change(BaseModel):
    id: str | None = None
    """What undoes it. None if nothing changed."""
    summary: str
    """It completes "I have undone …"."""
    revisions: list[Revision] = []
    tastes: tuple[Tastes, Tastes] | None = None
    """Before and after."""

    def real_part(self) -> "Change":
        tastes = self.tastes if self.tastes and self.tastes[0] != self.tastes[1] else None
        return Change(summary=self.summary, revisions=[each for each in self.revisions if each.changed], tastes=tastes)


def dated(before: Entry, after: Entry) -> Entry:
    """Gives the time of now to what a change left undated."""
    if before.says_the_same(after):
        return before
    now = time.time()
    times = {"timestamp": after.timestamp or now, "listed_at": (after.listed_at or now) if after.lists else None}
    return after.model_copy(update=times)


async def commit(context: Context, change: Change, import_id: str | None = None) -> Change:
    """Stores and logs the change. Returns it with its id."""
    real = change.real_part()
    if not real.revisions and not real.tastes:
        return change
    await store(context, real)
    change.id = import_id or context.turn_id or uuid.uuid4().hex
    kind = "chat" if context.thread_id else "other"
    q = {
        "viewer": context.user_id,
        "change": change.id,
        "thread": context.thread_id,
        "kind": "import" if import_id else kind,
        "size": len(real.revisions),
        "record": real.model_dump_json(exclude_defaults=True),
        "most_changes": MOST_LOGGED_CHANGES,
        "most_entries": MOST_LOGGED_ENTRIES,
    }
    await context.run("shelf/log_change", q=q)
    return change


async def store(context: Context, change: Change) -> None:
    earlier = await read_summary(context)
    summary = earlier.model_copy(deep=True)
    if change.tastes:
        summary.tastes = change.tastes[1]
    for revision in change.revisions:
        _recount(summary.tally, revision)
    summary.refuse_growth_past_limits(earlier)

    viewer = context.user_id
    for start in range(0, len(change.revisions), A_BATCH):
        batch = [revision.after for revision in change.revisions[start : start + A_BATCH]]
        if kept := [entry.node() for entry in batch if not entry.is_empty]:
            await context.run("shelf/store_entries", viewer=viewer, entries=kept)
        if emptied := [entry.movie.id for entry in batch if entry.is_empty]:
            await context.run("shelf/remove_entries", viewer=viewer, ids=emptied)
    if change.revisions:
        await context.run("shelf/store_tally", viewer=viewer, tally=summary.tally.model_dump_json())
    if change.tastes:
        await context.run("shelf/store_tastes", viewer=viewer, tastes=summary.tastes.model_dump())


def _recount(tally: Tally, revision: Revision) -> None:
    """Also spells the entry's lists as the shelf does."""
    revision.after.lists = [tally.spelling(name) for name in revision.after.lists]
    tally.count(revision.after, 1)
    tally.count(revision.before, -1)

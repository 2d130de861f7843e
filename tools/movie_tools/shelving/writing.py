"""Stores what a change makes of a shelf, and logs it so that it can be undone. All of it runs under the user's lock."""

import uuid

from pydantic import BaseModel, Field

from movie_cypher import Failure, Row
from movie_tools.context import Context
from movie_tools.household.home import Home
from movie_tools.results import Film
from movie_tools.shelving.edit import Edit
from movie_tools.shelving.entry import Entry
from movie_tools.shelving.reading import A_BATCH, read_summary
from movie_tools.shelving.summary import Tally, Tastes

MOST_LOGGED_CHANGES, MOST_LOGGED_ENTRIES = 200, 100_000
MOST_VIEWINGS = 1000
BULK_SECONDS = 600
"""The deadline of a write that may touch a whole shelf."""


class Revision(BaseModel):
    before: Entry
    after: Entry
    edit: Edit | None = None
    imported: Entry | None = None
    """What was asked: an edit, or an import's row. A record of schema 3 has neither."""
    is_dropped: bool = Field(False, exclude=True)

    @property
    def changed(self) -> bool:
        return not self.before.says_the_same(self.after)

    def made_again(self, entry: Entry) -> Entry:
        if self.imported:
            return entry.joined_by(self.imported)
        self.edit = self.edit or Edit.between(self.before, self.after)
        return self.edit.applied_to(entry)


class Addition(BaseModel):
    """Films that the user put on another member's list."""

    owner: str
    name: str
    films: list[Film]


class Change(BaseModel):
    id: str | None = None
    """What undoes it. None if nothing changed."""
    summary: str
    """It completes "I have undone …"."""
    revisions: list[Revision] = []
    tastes: tuple[Tastes, Tastes] | None = None
    """Before and after."""
    imported_tastes: Tastes | None = None
    home: tuple[Home, Home] | None = None
    addition: Addition | None = None

    @property
    def changes_tastes(self) -> bool:
        return self.tastes is not None and self.tastes[0] != self.tastes[1]

    @property
    def changes_home(self) -> bool:
        return self.home is not None and self.home[0] != self.home[1]

    @property
    def is_idle(self) -> bool:
        is_beyond_entries = self.changes_tastes or self.changes_home or self.addition
        return not is_beyond_entries and not any(revision.changed for revision in self.revisions)


async def commit(context: Context, change: Change, import_id: str | None = None) -> Change:
    """Stores and logs the change, and returns it with its id.

    One that changed nothing is logged too: it is what stands if an import that said the same is undone.
    """
    if change.is_idle and not (change.revisions or change.imported_tastes):
        return change
    await store(context, change)
    id = import_id or context.turn_id or uuid.uuid4().hex
    kind = "chat" if context.thread_id else "other"
    q = {
        "viewer": context.user_id,
        "change": id,
        "thread": context.thread_id,
        "kind": "import" if import_id else kind,
        "write": logged(change),
        "most_changes": MOST_LOGGED_CHANGES,
        "most_entries": MOST_LOGGED_ENTRIES,
    }
    await context.run("shelf/log_change", q=q)
    change.id = None if change.is_idle else id
    return change


def logged(change: Change) -> Row:
    record = change.model_dump_json(exclude_defaults=True)
    return {"record": record, "size": len(change.revisions), "idle": change.is_idle, "summary": change.summary}


async def store(context: Context, change: Change) -> None:
    revisions = [revision for revision in change.revisions if revision.before != revision.after]
    earlier = await read_summary(context)
    summary = earlier.model_copy(deep=True)
    if change.tastes:
        summary.tastes = change.tastes[1]
    for revision in revisions:
        _recount(summary.tally, revision)
        if len(revision.after.viewings) > max(MOST_VIEWINGS, len(revision.before.viewings)):
            limit = f"A film can have {MOST_VIEWINGS:,} viewings, and {revision.after.movie} would have more."
            raise Failure("shelf_full", f"{limit} Nothing was changed. Remove some first.")
    summary.refuse_growth_past_limits(earlier)

    viewer = context.user_id
    for start in range(0, len(revisions), A_BATCH):
        batch = [revision.after for revision in revisions[start : start + A_BATCH]]
        if kept := [entry.node() for entry in batch if not entry.is_empty]:
            await context.run("shelf/store_entries", viewer=viewer, entries=kept)
        if emptied := [entry.movie.id for entry in batch if entry.is_empty]:
            await context.run("shelf/remove_entries", viewer=viewer, ids=emptied)
    if revisions:
        await context.run("shelf/store_tally", viewer=viewer, tally=summary.tally.model_dump_json())
    if change.changes_tastes:
        await context.run("shelf/store_tastes", viewer=viewer, tastes=summary.tastes.model_dump())
    if change.home and change.changes_home:
        await context.run("household/store_home", viewer=viewer, home=change.home[1].node())


def _recount(tally: Tally, revision: Revision) -> None:
    """Also spells the entry's lists as the shelf does."""
    revision.after.lists = [tally.spelling(name) for name in revision.after.lists]
    tally.count(revision.after, 1)
    tally.count(revision.before, -1)

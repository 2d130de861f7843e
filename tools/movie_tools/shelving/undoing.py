"""Reverses a logged change, and leaves alone whatever has been changed since."""

import time
from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, Field

from movie_cypher.graph import Run
from movie_tools.context import Context
from movie_tools.shelving.entry import Entry, list_key
from movie_tools.shelving.reading import read_entries, read_summary
from movie_tools.shelving.summary import Tastes
from movie_tools.shelving.writing import BULK_SECONDS, Change, Revision, store

T = TypeVar("T")


class Undone(BaseModel):
    summaries: list[str] = Field(description="What was undone, in words.")
    restored: int = Field(description="Films that were put back.")
    kept: int = Field(description="Films that were changed again since, and keep that later change.")
    entries: list[Entry] = Field([], exclude=True)
    """Each film, as it is now."""
    tastes: Tastes | None = Field(None, exclude=True)


async def undo(context: Context, change_id: str | None = None) -> Undone | None:
    """With no id, the latest change of the context's thread, or outside threads. None if there is no such change."""

    async def work(_: Run) -> Undone | None:
        rows = await context.run(
            "shelf/take_change", viewer=context.user_id, thread=context.thread_id, change=change_id
        )
        changes = [Change.model_validate_json(row["record"]) for row in rows]
        return await _reverse(context, changes) if changes else None

    return await context.write(work, BULK_SECONDS)


async def _reverse(context: Context, changes: list[Change]) -> Undone:
    revisions = [revision for change in changes for revision in change.revisions]
    ids = {revision.after.movie.id for revision in revisions}
    held = await read_entries(context, list(ids))
    current, kept = dict(held), set[str]()
    for revision in revisions:
        film = revision.after.movie
        now = current.get(film.id) or Entry(movie=film)
        if now.movie.title != film.title and not (now.is_empty and now.movie.year == film.year):
            kept.add(film.id)  # Another catalogue has been loaded, in which this id is another film's.
            continue
        current[film.id] = reverted(now, revision)
        if _was_overtaken(now, revision):
            kept.add(film.id)

    reversal = Change(summary="")
    for id, entry in current.items():
        reversal.revisions.append(Revision(before=held.get(id) or Entry(movie=entry.movie), after=entry))
    if steps := [change.tastes for change in changes if change.tastes]:
        standing = tastes = (await read_summary(context)).tastes
        for before, after in steps:
            tastes = _reverted_tastes(tastes, before, after)
        reversal.tastes = standing, tastes
    await store(context, reversal.real_part())
    return Undone(
        summaries=list(dict.fromkeys(change.summary for change in reversed(changes))),
        restored=len(ids - kept),
        kept=len(kept),
        entries=list(current.values()),
        tastes=reversal.tastes[1] if reversal.tastes else None,
    )


def reverted(now: Entry, revision: Revision) -> Entry:
    """Each mark goes back if it is still as the revision left it."""
    before, after = revision.before, revision.after
    if now.says_the_same(after):
        return before.but(movie=now.movie)
    rating = _back(now.rating, before.rating, after.rating)
    lists = _items_back(now.lists, before.lists, after.lists, list_key)
    return now.but(
        rating=rating,
        seen=_back(now.seen, before.seen, after.seen),
        seen_on=_back(now.seen_on, before.seen_on, after.seen_on),
        unwanted=_back(now.unwanted, before.unwanted, after.unwanted),
        lists=lists,
        timestamp=(now if rating == now.rating else before).timestamp or time.time(),
        listed_at=(now.listed_at or before.listed_at) if lists else None,
    )


def _was_overtaken(now: Entry, revision: Revision) -> bool:
    """Whether a mark that the revision changed stays different from what it was before."""
    result = reverted(now, revision)
    for mark in ("rating", "seen", "seen_on", "unwanted"):
        before = getattr(revision.before, mark)
        if before != getattr(revision.after, mark) and before != getattr(result, mark):
            return True
    return False


def _reverted_tastes(now: Tastes, before: Tastes, after: Tastes) -> Tastes:
    never = _items_back(now.never_genres, before.never_genres, after.never_genres)
    always = _items_back(now.always_genres, before.always_genres, after.always_genres)
    # A genre that both would now hold was moved by a later change, and stays where that put it.
    return Tastes(
        never_genres=[genre for genre in never if genre not in always or genre in now.never_genres],
        always_genres=[genre for genre in always if genre not in never or genre in now.always_genres],
        never_people=_items_back(now.never_people, before.never_people, after.never_people),
        only_owned=_back(now.only_owned, before.only_owned, after.only_owned),
    )


def _back(now: T, before: T, after: T) -> T:
    return before if now == after else now


def _items_back(now: list[T], before: list[T], after: list[T], key: Callable[[T], str] = str) -> list[T]:
    """Without what the change added, and with what it removed."""
    added = set(map(key, after)) - set(map(key, before))
    present = set(map(key, now)) | set(map(key, after))
    return [item for item in now if key(item) not in added] + [item for item in before if key(item) not in present]

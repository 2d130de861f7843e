"""Undo: reverses the last change that the user made to their shelf or tastes, wherever they made it."""

from movie_tools import shelving
from movie_tools.context import Context
from movie_tools.results import Result, counted, listing
from movie_tools.shelving.wording import MOST_NAMED, marks_of, tastes_in_words
from movie_tools.tool import Input, tool


class UndoInput(Input):
    pass


async def _question(args: UndoInput, context: Context) -> Result:
    latest = await shelving.latest_change(context)
    return Result(answer=f"Shall I undo {latest['summary'] if latest else 'the last change'}?")


@tool(writes=True, question=_question)
async def undo(args: UndoInput, context: Context) -> Result:
    """Reverses the last saved change."""
    return await undo_change(None, context)


async def undo_change(change_id: str | None, context: Context) -> Result:
    undone = await shelving.undo(context, change_id)
    if not undone:
        return Result(status="not_found", answer="There is no recent change to undo.")
    if undone.out_of_reach and not undone.restored:
        return Result(status="unsupported", answer="That list is no longer shared with you, so it stays as it is.")
    lines = []
    if undone.restored or undone.tastes or not undone.kept:
        lines.append(f"I have undone {listing(undone.summaries)}.")
    if undone.kept:
        lines.append(f"{counted(undone.kept, 'film')} had been changed again since, and I have kept the later change.")
    if len(undone.entries) > MOST_NAMED:
        lines.append(f"I put back {counted(undone.restored, 'film')}.")
    else:
        lines += map(_as_it_is_now, undone.entries)
    if undone.tastes:
        lines.append(tastes_in_words(undone.tastes))
    return Result(answer=" ".join(lines), about=undone.entries[0].movie if len(undone.entries) == 1 else None)


def _as_it_is_now(entry: shelving.Entry) -> str:
    return f"{entry.movie} is off your shelf." if entry.is_empty else f"{entry.movie} is now: {marks_of(entry)}."

"""Makes a history again without one of its changes. Each later record is corrected in place, to what it now did.

The log has gaps: old changes are dropped, and so are a deleted thread's. A gap shows where one record's `after` is not
the next one's `before`, and the difference is made again like any change.
"""

from dataclasses import dataclass
from typing import Literal, TypeVar

from movie_tools.household.home import Home
from movie_tools.shelving.edit import Edit
from movie_tools.shelving.entry import Entry
from movie_tools.shelving.summary import Tastes
from movie_tools.shelving.writing import Change, Revision

Value = TypeVar("Value", Tastes, Home)


@dataclass
class Step:
    write: str
    revision: Revision
    is_import: bool
    is_undone: bool


def entry_without(steps: list[Step], now: Entry) -> Entry:
    """The first step is one of those that are undone."""
    entry = was = steps[0].revision.before
    for step in steps:
        revision = step.revision
        entry, was = _across_gap(entry, was, revision.before), revision.after
        after = revision.made_again(entry)
        # Saying a thing twice, or a double click, is one change. But what the user says outlives an import that agreed.
        is_a_repeat = not (revision.changed or step.is_import or steps[0].is_import or after.says_the_same(entry))
        if step.is_undone or is_a_repeat:
            revision.is_dropped = True
        else:
            revision.before, revision.after, entry = entry, after, after
    return _across_gap(entry, was, now).but(movie=now.movie)


def _across_gap(entry: Entry, start: Entry, end: Entry) -> Entry:
    return entry if start.says_the_same(end) else Edit.between(start, end).applied_to(entry)


def value_without(changes: list[tuple[Change, bool]], field: Literal["tastes", "home"], now: Value) -> Value:
    """The same for the tastes, or for children and shared lists. Each change comes with whether it is undone."""
    value = was = None
    for change, is_undone in changes:
        if not (pair := getattr(change, field)):
            continue
        before, after = pair
        start: Value = value.changed_as(was, before) if value and was else before
        value, was = start, after
        if not is_undone:
            value = start.changed_as(before, after)
            if isinstance(start, Tastes) and change.imported_tastes:
                value = start.joined_by(change.imported_tastes)
            setattr(change, field, (start, value))
    return value.changed_as(was, now) if value and was else now

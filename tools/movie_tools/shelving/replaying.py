"""Makes a history again without one of its changes. Each later record is corrected in place, to what it now did.

The log has gaps: old changes are dropped, and so are a deleted thread's. A gap shows where one record's `after` is not
the next one's `before`, and the difference is made again like any change.
"""

from dataclasses import dataclass

from movie_tools.household.home import Home
from movie_tools.shelving.edit import Edit
from movie_tools.shelving.entry import Entry
from movie_tools.shelving.summary import Tastes
from movie_tools.shelving.writing import Change, Revision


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


def tastes_without(changes: list[tuple[Change, bool]], now: Tastes) -> Tastes:
    """Each change comes with whether it is undone."""
    tastes = was = None
    for change, is_undone in changes:
        assert change.tastes
        before, after = change.tastes
        tastes, was = tastes.changed_as(was, before) if tastes and was else before, after
        if not is_undone:
            imported = change.imported_tastes
            change.tastes = tastes, tastes.joined_by(imported) if imported else tastes.changed_as(before, after)
            tastes = change.tastes[1]
    return tastes.changed_as(was, now) if tastes and was else now


def home_without(changes: list[tuple[Change, bool]], now: Home) -> Home:
    """The same for children and shared lists."""
    home = was = None
    for change, is_undone in changes:
        assert change.home
        before, after = change.home
        home, was = home.changed_as(was, before) if home and was else before, after
        if not is_undone:
            change.home = home, home.changed_as(before, after)
            home = change.home[1]
    return home.changed_as(was, now) if home and was else now

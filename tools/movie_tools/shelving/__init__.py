"""A user's shelf: what they have rated, seen, listed or turned down, and their standing tastes."""

from movie_tools.shelving.changes import add_entries, revise_entries, revise_entry, revise_tastes
from movie_tools.shelving.edit import REMOVE, UNRATE, UNSEE, Edit
from movie_tools.shelving.entry import WATCHLIST, Entry, ListName, Viewing, list_key
from movie_tools.shelving.reading import latest_entries, read_entries, read_entry, read_summary
from movie_tools.shelving.summary import Summary, Tally, Tastes
from movie_tools.shelving.undoing import Undone, latest_change, undo
from movie_tools.shelving.writing import Change, Revision

__all__ = [
    "REMOVE",
    "UNRATE",
    "UNSEE",
    "WATCHLIST",
    "Change",
    "Edit",
    "Entry",
    "ListName",
    "Revision",
    "Summary",
    "Tally",
    "Tastes",
    "Undone",
    "Viewing",
    "add_entries",
    "latest_change",
    "latest_entries",
    "list_key",
    "read_entries",
    "read_entry",
    "read_summary",
    "revise_entries",
    "revise_entry",
    "revise_tastes",
    "undo",
]

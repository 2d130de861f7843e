"""A shelf in words."""

from datetime import date

from movie_tools.results import counted, listing
from movie_tools.shelving.entry import WATCHLIST, Entry
from movie_tools.shelving.summary import Tastes

MOST_NAMED = 10
"""More films than this are counted instead."""


def your_list(name: str) -> str:
    return "your watchlist" if name == WATCHLIST else f"your list “{name}”"


def not_yet(day: date | None) -> str:
    return f"{day} is still to come, so nothing was saved. Give the day on which you saw the film."


def marks_of(entry: Entry) -> str:
    """Such as "4 stars, seen on 2024-06-01, on your watchlist"."""
    marks = []
    if entry.rating:
        marks.append(counted(entry.rating, "star"))
    if entry.seen_on:
        times = f"{len(entry.viewings)} times, last " if len(entry.viewings) > 1 else ""
        marks.append(f"seen {times}on {entry.seen_on}")
    elif entry.seen and not entry.rating:
        marks.append("seen")
    if entry.unwanted:
        marks.append("not interested")
    if entry.lists:
        marks.append(f"on {listing([your_list(name) for name in entry.lists])}")
    return ", ".join(marks) or "not on your shelf"


def tastes_in_words(tastes: Tastes) -> str:
    rules = []
    if tastes.never_genres:
        rules.append(f"no {listing(tastes.never_genres, 'or')} films")
    if tastes.never_people:
        rules.append(f"nothing with or by {listing(tastes.never_people, 'or')}")
    if tastes.always_genres:
        rules.append(f"{listing(tastes.always_genres)} films preferred")
    if tastes.only_owned:
        rules.append("only films in your library")
    return f"Your standing tastes: {'; '.join(rules)}." if rules else "You have no standing tastes."

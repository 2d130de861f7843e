"""Reads Netflix's three files. None has a year or an id, and all mix episodes in."""

import re
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta

from movie_agent.data.dates import DayOrMonth, Order, read_dates
from movie_agent.data.imports import columns
from movie_agent.data.imports.entries import LONGEST_TITLE, Entry, Export, Stated, Unclear
from movie_agent.data.table import Line, tidy

LAYOUTS = (("Title", "Date"), ("Profile Name", "Start Time", "Duration", "Title"), ("Profile Name", "Title Name"))
OF_OTHER_FILES = (*columns.YEAR, *columns.IMDB_ID, *columns.IMDB_ADDRESS, *columns.SEEN_ON, *columns.STATUS)
THUMBS = {1: 2, 2: 4, 3: 5}
"""Down, up and two up, as the stars of "disliked", "liked" and "loved"."""
FIRST_DAY = date(2007, 1, 1)
SHORT_DATE = re.compile(r"([0-9]{1,2})\W+([0-9]{1,2})\W+([0-9]{1,2})\.?")
DURATION = re.compile(r"([0-9]{1,3}):([0-9]{2}):([0-9]{2})")
# The places of the year, the month and the day.
ORDERS = ((2, 1, 0), (2, 0, 1), (0, 1, 2))
MOST_PROFILES_NAMED = 20


def is_netflix(line: Line) -> bool:
    names = line.cells.keys()
    if {"profilename", "starttime", "duration"} <= names or {"profilename", "titlename"} <= names:
        return True
    is_rated = any(columns.OWN_RATING.fullmatch(name) or columns.ANY_RATING.fullmatch(name) for name in names)
    return {"title", "date"} <= names and not is_rated and not columns.has(names, *OF_OTHER_FILES)


def read_netflix(lines: list[Line], stated: Stated) -> Export:
    export = Export("Netflix", [])
    lines = [line for line in lines if not line.text("supplementalvideotype")]
    days = _days(lines, stated.dates)
    if days is None:
        export.notes.append("The dates may have the day or the month first, so they were left out.")
    titles = [tidy(line.text("title", "titlename")[:LONGEST_TITLE]) for line in lines]
    series = _series(set(titles))
    for line, title, day in zip(lines, titles, days or [None] * len(lines), strict=True):
        entry = Entry(line.place, [title], day=day, seen=True, series=series.get(title))
        entry.profile = line.cells.get("profilename")
        if "titlename" in line.cells:
            _rate(entry, line)
        else:
            entry.seen_on = day
            entry.minutes_played = _minutes(line) if "duration" in line.cells else None
        entry.skipped = entry.skipped if title.strip(": ") else "it has no title"
        export.entries.append(entry)
    export.entries.sort(key=lambda entry: (entry.day or date.min) if entry.rating else date.min)
    return export


def _rate(entry: Entry, line: Line) -> None:
    """Netflix had stars until 2017. Its other values say "not interested", "not seen" or "no opinion"."""
    stars, thumb = line.decimal("starvalue", low=-9, high=5) or 0, line.whole("thumbsvalue", low=-9, high=9) or 0
    if stars >= 1:
        entry.rating = stars
    elif thumb in THUMBS:
        entry.rating, entry.guessed = THUMBS[thumb], True
    else:
        entry.skipped = "it has no rating"


def of_one_viewer(entries: list[Entry], file: str, wanted: str | None) -> list[Entry]:
    """A household's files hold everybody's. A series is rated under its bare name, which a film may have too."""
    profiles = sorted({entry.profile for entry in entries if entry.profile is not None})
    chosen = [name for name in profiles if wanted is None or name.casefold() == wanted.strip().casefold()]
    if profiles and (len(chosen) > 1 if wanted is None else not chosen):
        cause = f"has no profile “{wanted}”" if wanted else "holds the history of several people"
        options = {name: name for name in profiles[:MOST_PROFILES_NAMED]}
        raise Unclear(f"{file} {cause}. Whose shall I take?", "profile", options)
    entries = [entry for entry in entries if entry.profile is None or entry.profile in chosen]
    shows = {entry.series for entry in entries if entry.title.count(": ") > 1}
    shows -= {entry.title for entry in entries if not entry.rating}
    return [entry for entry in entries if not (entry.profile is not None and entry.title in shows)]


def _series(titles: set[str]) -> dict[str, str]:
    """An episode is "Show: Season 1: Name" in the user's language, or one of several "Show: Name" or "Show: Part 1"."""
    shows = {title: title.partition(": ")[0] for title in titles if ": " in title}
    parts = Counter(shows.values())
    numbered = Counter(show for title, show in shows.items() if title[-1].isdigit())
    return {
        title: show for title, show in shows.items() if title.count(": ") > 1 or parts[show] > 2 or numbered[show] > 1
    }


def _minutes(line: Line) -> float:
    found = DURATION.fullmatch(line.text("duration"))
    if not found:
        raise line.fault(f"duration is “{line.text('duration')[:40]}”, which is not of the form 01:42:10")
    return int(found[1]) * 60 + int(found[2]) + int(found[3]) / 60


def _days(lines: list[Line], stated: Order | None) -> list[date | None] | None:
    """None if the file cannot show which number is the day. The films are worth more than their dates."""
    short = [SHORT_DATE.fullmatch(line.text("date")) for line in lines]
    if not any(short):
        with suppress(DayOrMonth):
            return read_dates(lines, "date", "starttime", "eventutcts", order=stated)
        return None
    readings = []
    for order in {None: ORDERS, "day-first": ORDERS[:1], "month-first": ORDERS[1:2]}[stated]:
        with suppress(ValueError):
            readings.append(tuple(_short_date(found, order) if found else None for found in short))
    possible = {days for days in readings if _latest_first(days)} or set(readings)  # Netflix writes them so.
    return list(possible.pop()) if len(possible) == 1 else None


def _short_date(found: re.Match[str], order: tuple[int, int, int]) -> date:
    year, month, day = (int(found[place + 1]) for place in order)
    read = date(2000 + year, month, day)
    if not FIRST_DAY <= read <= date.today() + timedelta(days=1):
        raise ValueError
    return read


def _latest_first(days: tuple[date | None, ...]) -> bool:
    known = [day for day in days if day]
    return known == sorted(known, reverse=True)

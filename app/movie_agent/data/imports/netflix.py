"""Reads Netflix's two files. Neither has a year or an id, and both mix episodes in."""

import re
from collections import Counter
from contextlib import suppress
from datetime import date, timedelta

from movie_agent.data.dates import read_dates
from movie_agent.data.imports.entries import LONGEST_TITLE, Entry, Export, ProfileNeeded, Stated
from movie_agent.data.table import Line, tidy
from movie_tools.results import listing

LAYOUTS = (("Title", "Date"), ("Profile Name", "Start Time", "Duration", "Title"))
OF_OTHER_FILES = {"year", "imdbid", "const", "rating", "rating10", "watcheddate"}
FIRST_DAY = date(2007, 1, 1)
SHORT_DATE = re.compile(r"([0-9]{1,2})\W+([0-9]{1,2})\W+([0-9]{1,2})\.?")
DURATION = re.compile(r"([0-9]{1,3}):([0-9]{2}):([0-9]{2})")
# The places of the year, the month and the day.
ORDERS = ((2, 1, 0), (2, 0, 1), (0, 1, 2))
MOST_PROFILES_NAMED = 20


def is_netflix(line: Line) -> bool:
    columns = line.cells.keys()
    if {"profilename", "starttime", "duration"} <= columns:
        return True
    return {"title", "date"} <= columns and not columns & OF_OTHER_FILES


def read_netflix(lines: list[Line], stated: Stated) -> Export:
    export = Export("Netflix", [])
    if "profilename" in lines[0].cells:
        lines = [line for line in _of_profile(lines, stated.profile) if not line.text("supplementalvideotype")]
    days = _days(lines)
    if days is None:
        export.notes.append("The dates may have the day or the month first, so they were left out.")
    titles = [tidy(line.text("title")[:LONGEST_TITLE]) for line in lines]
    series = _series(set(titles))
    for line, title, day in zip(lines, titles, days or [None] * len(lines), strict=True):
        entry = Entry(line.place, [title], day=day, seen=True, seen_on=day, series=series.get(title))
        entry.minutes_played = _minutes(line) if "duration" in line.cells else None
        entry.skipped = None if title.strip(": ") else "it has no title"
        export.entries.append(entry)
    return export


def _of_profile(lines: list[Line], wanted: str | None) -> list[Line]:
    profiles = sorted({line.text("profilename") for line in lines})
    if wanted is None and len(profiles) == 1:
        return lines
    chosen = [name for name in profiles if wanted and name.casefold() == wanted.strip().casefold()]
    if not chosen:
        cause = f"has no profile “{wanted}”" if wanted else "holds the history of several people"
        named = profiles[:MOST_PROFILES_NAMED]
        raise ProfileNeeded(f"{lines[0].file} {cause}. State the profile: {listing(named, 'or')}.", named)
    return [line for line in lines if line.text("profilename") in chosen]


def _series(titles: set[str]) -> dict[str, str]:
    """An episode is "Show: Season 1: Name" in the user's language, or one of several "Show: Name"."""
    shows = {title: title.partition(": ")[0] for title in titles if ": " in title}
    parts = Counter(shows.values())
    return {title: show for title, show in shows.items() if title.count(": ") > 1 or parts[show] > 2}


def _minutes(line: Line) -> float:
    found = DURATION.fullmatch(line.text("duration"))
    if not found:
        raise line.fault(f"duration is “{line.text('duration')[:40]}”, which is not of the form 01:42:10")
    return int(found[1]) * 60 + int(found[2]) + int(found[3]) / 60


def _days(lines: list[Line]) -> list[date | None] | None:
    """None if the file cannot show which number is the day. The films are worth more than their dates."""
    short = [SHORT_DATE.fullmatch(line.text("date")) for line in lines]
    if not any(short):
        return read_dates(lines, "date", "starttime")
    readings = []
    for order in ORDERS:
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

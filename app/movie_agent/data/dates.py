"""Reads a table's column of dates, in whichever way it was written."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Literal, NamedTuple

from movie_agent.data.table import Line
from movie_cypher import Failure

PLAIN_FORMS = ("%Y %m %d", "%Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
WITH_WEEKDAY = ("%a %b %d %Y", "%A %B %d %Y", "%A %d %B %Y")
TIME_OR_ORDINAL = re.compile(r"[T ]\d\d?:\d\d(:\d\d)?( ?[AP]M)?|(?<=\d)(st|nd|rd|th)\b")
Order = Literal["day-first", "month-first"]


class DayOrMonth(Failure):
    def __init__(self, line: Line, text: str) -> None:
        fault = line.fault(f"the date “{text}” may have the day or the month first; use YYYY-MM-DD")
        super().__init__(fault.code, fault.message)
        self.place, self.text = line.place, text


class Readings(NamedTuple):
    day_first: date | None
    month_first: date | None


def read_dates(lines: Sequence[Line], *columns: str, order: Order | None = None) -> list[date | None]:
    """A whole column, since only its other dates can tell whether 01/02/2024 is in January or February."""
    texts = [line.text(*columns) for line in lines]
    known: dict[str, Readings] = {}
    for line, text in zip(lines, texts, strict=True):
        if text and text not in known:
            known[text] = _readings(line, text)
    day_first = all(readings.day_first for readings in known.values())
    month_first = all(readings.month_first for readings in known.values())
    if day_first and month_first and order:
        day_first = order == "day-first"
    elif day_first == month_first:  # Both orders fit every date, or neither does.
        for line, text in zip(lines, texts, strict=True):
            if text and known[text].day_first != known[text].month_first:
                doubt = DayOrMonth(line, text)
                raise doubt if day_first else Failure(doubt.code, doubt.message)
    days = {text: readings.day_first if day_first else readings.month_first for text, readings in known.items()}
    return [days.get(text) for text in texts]


def _readings(line: Line, text: str) -> Readings:
    with suppress(ValueError):
        iso = date.fromisoformat(text[:10])
        return Readings(iso, iso)
    parts = " ".join(re.findall(r"\w+", TIME_OR_ORDINAL.sub("", text)))
    sure = _parsed(parts, *PLAIN_FORMS, *WITH_WEEKDAY)
    readings = Readings(sure or _parsed(parts, "%d %m %Y"), sure or _parsed(parts, "%m %d %Y"))
    if not any(readings):
        raise line.fault(f"“{text[:40]}” is not a date with a four-digit year; use YYYY-MM-DD")
    return readings


def _parsed(text: str, *forms: str) -> date | None:
    for form in forms:
        with suppress(ValueError):
            return datetime.strptime(text, form).date()
    return None

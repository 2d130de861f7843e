"""Dates, as spans of years."""

import re
from datetime import date

from movie_tools.parsing.numbers import end_of, numbers_in

Span = tuple[int | None, int | None]
"""The first and the last year. None is an open end."""

DECADES = {"twenties": 1920, "thirties": 1930, "forties": 1940, "fifties": 1950, "sixties": 1960}
DECADES |= {"seventies": 1970, "eighties": 1980, "nineties": 1990, "noughties": 2000, "aughts": 2000}
PARTS = {"early": (0, 4), "mid": (3, 7), "late": (5, 9)}
UNITS = r"s|ies|early|mid|late|years?|yrs?|decades?"
FIRST, LAST = 1800, 2200
SLACK = 2


def years_in(text: str) -> Span | None:
    text, today = text.lower(), date.today().year
    for word, year in DECADES.items():
        text = text.replace(word, f"{year}s")
    if recent := re.search(r"\b(?:last|past|previous)\b(.*?)\b(year|yr|decade)(s?)", text):
        span = _in_years((numbers_in(recent[1]) or [3 if recent[3] else 1])[0], recent[2])
        return max(today - span, FIRST), today - 1 if span == 1 and "past" not in text else today
    text = re.sub(r"older than (.* (?:year|decade)s?)$", r"more than \1 old", text)
    if ago := re.search(r"(.*)\b(year|decade)s? (?:ago|back|old)", text):
        return _ago(today - _in_years((numbers_in(ago[1]) or [1])[-1], ago[2]), end_of(text, UNITS))
    named = {"this year": (today, today), "this decade": (today - today % 10, today)}
    named |= dict.fromkeys(["this century", "21st century"], (2000, today))
    named |= dict.fromkeys(["last century", "20th century"], (1900, 1999))
    if found := [span for name, span in named.items() if name in text]:
        return found[0]
    if not (periods := _periods(text)):
        return None
    first, last = min(period[0] for period in periods), max(period[1] for period in periods)
    spans: dict[str | None, Span] = {
        "exact": (first, last),
        "about": (first - SLACK, last + SLACK),
        "below": (None, first - 1),
        "at_most": (None, last),
        "above": (last + 1, None),
        "at_least": (first, None),
    }
    return spans.get("exact" if len(periods) > 1 else end_of(text, UNITS))


def _in_years(number: float, unit: str) -> int:
    return int(number) * (10 if unit == "decade" else 1)


def _ago(year: int, end: str | None) -> Span | None:
    if year <= FIRST + SLACK:
        return None
    if end in ("below", "at_most"):
        return year, date.today().year
    return (None, year) if end in ("above", "at_least") else (year - SLACK, year + SLACK)


def _periods(text: str) -> list[tuple[int, int]]:
    periods = []
    dates = re.findall(r"(?:(early|mid|late)\W+)?(years )?(?<!\d)(\d\d|\d{4})(?!\d)( ?['’]? ?(?:s|ies)\b)?", text)
    for part, years, digits, plural in dates:
        year = int(digits)
        if year < 100:
            year += 2000 if year < 30 else 1900
        start, end = PARTS.get(part, (0, 9)) if (plural or years) and year % 10 == 0 else (0, 0)
        if FIRST + SLACK < year < LAST - 12:
            periods.append((year + start, year + end))
    return periods

"""Days and periods of viewings, which lie in the past. dateparser reads a date, and this file the periods around it."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING

from dateutil.easter import easter
from dateutil.relativedelta import relativedelta

from movie_tools.parsing.numbers import numbers_in

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

FIRST_YEAR, LONGEST, LATELY = 1888, 80, 30
A_DAY = timedelta(days=1)
UNITS = {"day": A_DAY, "night": A_DAY, "week": 7 * A_DAY, "fortnight": 14 * A_DAY}
MONTHS_IN = {"month": 1, "year": 12}
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
HOLIDAYS = {
    r"christmas eve": "24 December",
    r"(christmas|xmas)( day)?": "25 December",
    r"boxing day": "26 December",
    r"new years? eve": "31 December",
    r"new years?( day)?": "1 January",
    r"halloween": "31 October",
    r"valentines( day)?": "14 February",
}
WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
PADDING = r"^(?:(?:back|in|on|at|for|of|during|over|earlier|so far|the|just)\s+)+|\s+so far$"
TIME_OF_DAY = r"(?<!last)(?<!this)(?<=\w)\s+(?:morning|afternoon|evening|night)$"


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    @property
    def day(self) -> date | None:
        return self.first if self.first == self.last else None

    def __str__(self) -> str:
        """Such as "in March 2024", so that the user sees how their words were taken."""
        if self.day:
            return f"on {spelt(self.day)}"
        if self == _year(self.first):
            return f"in {self.first.year}"
        if self == _month(self.first):
            return f"in {self.first:%B %Y}"
        return f"from {spelt(self.first)} to {spelt(self.last)}"


def spelt(day: date) -> str:
    return f"{day:%a} {day.day} {day:%B %Y}"


def period_in(text: str, today: date) -> Period | None:
    """Nothing if it is not sure, as of 03/04, which may have the day or the month first."""
    if len(text) > LONGEST:
        return None
    try:
        period = _period(" ".join(re.sub(r"['’,]", "", text.lower()).split()), today)
    except (OverflowError, ValueError):
        return None
    return period if period and period.first.year >= FIRST_YEAR and period.first <= period.last else None


def _period(text: str, today: date) -> Period | None:
    text = re.sub(r"^my ", "this ", text)
    if since := re.fullmatch(r"since (.+)", text):
        start = _period(since[1], today)
        return start and Period(start.first, today)
    if ends := re.fullmatch(r"(?:between |from )?(.+) (?:and|to|until) (.+)", text):
        end = _period(ends[2], today)
        start = end and _period(ends[1], today if end.last > today or _is_relative(ends[1]) else end.last)
        return Period(start.first, end.last) if start and end else None
    is_rolling = bool(re.search(r"\b(?:the last|past)\b", text))
    text = re.sub(TIME_OF_DAY, "", re.sub(PADDING, "", text))
    for holiday, day in HOLIDAYS.items():
        text = re.sub(rf"^(?:last )?{holiday}\b", day, text)
    return _up_to_today(text, today, is_rolling) or _named(text, today) or _dated(text, today)


def _is_relative(text: str) -> bool:
    return bool(re.search(r"\b(?:ago|last|this|yesterday)\b", text))


def _up_to_today(text: str, today: date, is_rolling: bool) -> Period | None:
    """ "The past two weeks". "Last week" is a week of the calendar instead."""
    if text in ("lately", "recently"):
        return Period(today - LATELY * A_DAY, today)
    found = re.fullmatch(r"(?:this )?(?:last|past) (.*?)(day|night|week|fortnight|month|year)(s?)", text)
    if not found or not (found[3] or is_rolling) or (found[1] and not numbers_in(found[1])):
        return None
    number, unit = int((numbers_in(found[1]) or [1])[0]), found[2]
    start = today - number * UNITS[unit] if unit in UNITS else today - relativedelta(months=number * MONTHS_IN[unit])
    return Period(start + A_DAY, today)


def _named(text: str, today: date) -> Period | None:
    if found := re.fullmatch(r"(?:(last|this) )?weekend", text):
        is_on = today.weekday() >= 5
        saturday = today - (today.weekday() - 5) % 7 * A_DAY - (found[1] == "last" and is_on) * 7 * A_DAY
        return Period(saturday, saturday + A_DAY)
    if found := re.fullmatch(rf"(last |this )?({'|'.join(SEASONS)})(?: (?:of )?(\d{{4}}))?", text):
        start = date(int(found[3] or today.year), SEASONS[found[2]], 1)
        while not found[3] and (start + relativedelta(months=3 if found[1] == "last " else 0)) > today:
            start -= relativedelta(years=1)
        return Period(start, start + relativedelta(months=3) - A_DAY)
    if text == "easter":
        sunday = easter(today.year if easter(today.year) <= today else today.year - 1)
        return Period(sunday - 2 * A_DAY, sunday + A_DAY)
    if found := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)", text):
        days = (today - back * A_DAY for back in range(62))
        return next((Period(day, day) for day in days if day.day == int(found[1])), None)
    if text == "this time last year":
        then = today - relativedelta(years=1)
        return Period(then - 7 * A_DAY, then + 7 * A_DAY)
    if found := re.fullmatch(r"(night|week|month|year) before last", text):
        return _dated(f"2 {found[1]}s ago", today)
    return None


def _dated(text: str, today: date) -> Period | None:
    text = re.sub(r"nights? ago", "days ago", re.sub(r"(?:a )?couple(?: of)?", "2", text))
    if re.fullmatch(rf"(?:this )?{WEEKDAY}", text):  # Said on a Friday, "on Friday" is today.
        text, today = text.removeprefix("this "), today + A_DAY
    elif found := re.fullmatch(r"(this|last) (?!week|month|year|night|morning|afternoon|evening)(\w+)", text):
        is_a_month_gone = found[1] == "last" and not re.fullmatch(WEEKDAY, found[2])
        text, today = found[2], today.replace(day=1) - A_DAY if is_a_month_gone else today
    if re.fullmatch(r"\d{1,3}|\d{5,}", text):
        return None
    order = "YMD" if re.match(r"\d{4}\b", text) else "DMY"
    if digits := re.match(r"(\d\d?)[/. -](\d\d?)\b", text):
        first, second = int(digits[1]), int(digits[2])
        if max(first, second) <= 12 and first != second:
            return None
        order = "MDY" if second > 12 else "DMY"
    reading = _parser(today, order).get_date_data(text)
    if not reading.date_obj:
        return None
    day, unit = reading.date_obj.date(), reading.period
    if unit == "week":
        monday = day - day.weekday() * A_DAY
        return Period(monday, monday + 6 * A_DAY)
    return _year(day) if unit == "year" else _month(day) if unit == "month" else Period(day, day)


@lru_cache(maxsize=12)
def _parser(today: date, order: str) -> "DateDataParser":
    from dateparser.date import DateDataParser  # It takes 20 MB, which a service with no diary need not pay.

    settings = {
        "RELATIVE_BASE": datetime.combine(today, time(23, 59)),
        "PREFER_DATES_FROM": "past",
        "DATE_ORDER": order,
        "PARSERS": ["relative-time", "absolute-time"],
    }
    return DateDataParser(languages=["en"], settings=settings)


def _month(day: date) -> Period:
    return Period(day.replace(day=1), day + relativedelta(day=31))


def _year(day: date) -> Period:
    return Period(date(day.year, 1, 1), date(day.year, 12, 31))

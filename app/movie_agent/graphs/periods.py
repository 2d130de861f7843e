"""Days, months, quarters and years: in a message, and as the value of a condition."""

import calendar
import re
from collections.abc import Iterator
from datetime import date, timedelta

MONTHS = [name.lower() for name in calendar.month_name[1:]]
QUARTERS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": 4, "1st": 1, "2nd": 2, "3rd": 3, "4th": 4}
_MONTH = rf"(?P<month>{'|'.join(f'{name}|{name[:3]}' for name in MONTHS)})\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4})"
PATTERNS = [
    rf"{_YEAR}[-/](?P<month>\d\d?)[-/]{_DAY}(?:[ T]00:00[:.0]*)?",
    rf"{_YEAR}-(?P<month>\d\d)",
    rf"{_DAY}\.(?P<month>\d\d?)\.{_YEAR}",
    rf"{_DAY} (?:of )?{_MONTH},? {_YEAR}",
    rf"{_MONTH} {_DAY},? {_YEAR}",
    rf"{_MONTH},? (?:of )?{_YEAR}",
    rf"q(?P<quarter>[1-4]) (?:of )?{_YEAR}",
    rf"(?P<quarter>{'|'.join(QUARTERS)}) quarter (?:of )?{_YEAR}",
    r"(?P<decade>\d{3})0s",
    r"(?P<which>this|last|next) (?P<unit>year|month)|(?P<near>today|yesterday|tomorrow)",
    rf"(?-i:(?<=\w )(?P<month>{'|'.join(map(str.title, MONTHS))}))",
]


def periods_in(text: str, today: date) -> Iterator[tuple[int, int, str]]:
    """The start, end and value of each, the fullest spellings first. They may overlap."""
    for pattern in PATTERNS:
        for match in re.finditer(rf"\b(?:{pattern})\b", text, re.IGNORECASE):
            yield *match.span(), _value({k: v.lower() for k, v in match.groupdict().items() if v}, today)


def _value(parts: dict[str, str], today: date) -> str:
    if "near" in parts:
        return str(today + timedelta(["yesterday", "today", "tomorrow"].index(parts["near"]) - 1))
    if "unit" in parts:
        shift = ["last", "this", "next"].index(parts["which"]) - 1
        return str(today.year + shift) if parts["unit"] == "year" else _month(today.year, today.month + shift)
    if "decade" in parts:
        return f"{parts['decade']}0s"
    if "quarter" in parts:
        return f"{parts['year']}-Q{QUARTERS.get(parts['quarter'], parts['quarter'])}"
    month = parts["month"]
    number = int(month) if month.isdigit() else [name[:3] for name in MONTHS].index(month[:3]) + 1
    if "year" not in parts:
        return MONTHS[number - 1].title()
    return f"{parts['year']}-{number:02}" + (f"-{int(parts['day']):02}" if "day" in parts else "")


def bounds(period: str) -> tuple[str, str]:
    """ISO texts: the period's dates sort from the first, and before the second. Any July gives "07", "08"."""
    if period.lower() in MONTHS:
        month = MONTHS.index(period.lower()) + 1
        return f"{month:02}", f"{month + 1:02}"
    if re.fullmatch(r"\d{4}|\d{3}0s", period):
        return period[:4], f"{int(period[:4]) + (10 if period.endswith('s') else 1):04}"
    if match := re.fullmatch(r"(\d{4})-Q([1-4])", period):
        return _month(int(match[1]), 3 * int(match[2]) - 2), _month(int(match[1]), 3 * int(match[2]) + 1)
    if match := re.fullmatch(r"(\d{4})-(0[1-9]|1[0-2])", period):
        return period, _month(int(match[1]), int(match[2]) + 1)
    try:
        day = date.fromisoformat(period)
        return str(day), str(day + timedelta(1))
    except (ValueError, OverflowError):
        raise ValueError(f"{period[:40]} is no date: write 2024, 2024-Q3, 2024-07, 2024-07-31 or July") from None


def _month(year: int, month: int) -> str:
    return f"{year + (month - 1) // 12:04}-{(month - 1) % 12 + 1:02}"

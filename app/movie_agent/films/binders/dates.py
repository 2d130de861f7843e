"""Binds a date to a span of years."""

import re
from datetime import date
from statistics import median

from movie_agent.films.binders.numbers import has, numbers_in
from movie_agent.reading.binding import Values

DECADES = {"twenties": 1920, "thirties": 1930, "forties": 1940, "fifties": 1950, "sixties": 1960}
DECADES |= {"seventies": 1970, "eighties": 1980, "nineties": 1990, "noughties": 2000, "aughts": 2000}
PARTS = {"early": (0, 4), "mid": (3, 7), "late": (5, 9)}
OLD_UNTIL, MODERN_FROM, RECENT_YEARS = 1979, 2000, 5
FIRST, LAST = 1800, 2200


def years(text: str, newest_held: int | None = None, offered: list[int] | None = None) -> Values:
    """`offered` are the years of the films last offered, which "older" and "newer" start from."""
    text = text.lower().replace("’", "'")
    periods = _periods(text)
    if not periods:
        return _vague(text, newest_held or date.today().year, offered or [])
    first, last = min(period[0] for period in periods), max(period[1] for period in periods)
    is_denied = has("no|not|nothing", text)
    if len(periods) > 1 or has("ago|years old", text):
        return {"year_to": last} if first == FIRST else {"year_from": first, "year_to": last}
    if has(r"(or|and) (later|newer|after|up|beyond)|since|on|onwards?|least|(to|until) (now|today|present)", text):
        return {"year_from": first}
    if has(r"(or|and) (earlier|older|before)|until|up to|till|through|by", text):
        return {"year_to": last}
    if has("before|prior|earlier|older|pre", text):
        return {"year_from": first} if is_denied else {"year_to": first - 1}
    if has("after|later|newer|post", text):
        return {"year_to": last} if is_denied else {"year_from": last + 1}
    if text.endswith("+"):
        return {"year_from": first}
    slack = 2 if has("around|about|circa|roughly|ish|or so", text) or text.endswith("ish") else 0
    return {"year_from": first - slack, "year_to": last + slack}


def _periods(text: str) -> list[tuple[int, int]]:
    today = date.today().year
    for word, year in DECADES.items():
        text = text.replace(word, f"{year}s")
    if recent := re.search(r"\b(?:last|past|previous)\b(.*?)\b(year|yr|decade)(s?)", text):
        number = (numbers_in(recent[1]) or [3 if recent[3] else 1])[0]
        span = int(number) * (10 if recent[2] == "decade" else 1)
        return [(max(today - span, FIRST), today - 1 if span == 1 and "past" not in text else today)]
    if ago := re.search(r"(.*)\b(year|decade)s? (?:ago|back|old)", text):
        year = today - int((numbers_in(ago[1]) or [1])[-1]) * (10 if ago[2] == "decade" else 1)
        if year <= FIRST + 2:
            return []
        if has("less|under|within|most|no more|not more", text):
            return [(year, today)]
        return [(FIRST, year)] if has("more|over|least", text) else [(year - 2, year + 2)]
    if has("this year", text):
        return [(today, today)]
    if has("this decade", text):
        return [(today - today % 10, today)]
    if has("(this|21st) century", text):
        return [(2000, today)]
    if has("(last|20th) century", text):
        return [(1900, 1999)]
    periods = []
    for part, digits, plural in re.findall(
        r"(?:(early|mid|late)\W+)?(?<!\d)(\d\d|\d{4})(?!\d)( ?'? ?(?:s|ies)\b)?", text
    ):
        year = int(digits)
        if year < 100:
            year += 2000 if year < 30 else 1900
        start, end = PARTS.get(part, (0, 9)) if plural and year % 10 == 0 else (0, 0)
        if FIRST + 2 < year < LAST - 12:
            periods.append((year + start, year + end))
    return periods


def _vague(text: str, newest_held: int, offered: list[int]) -> Values:
    is_old = has(r"old\w*|classics?|vintage|earl\w+|golden|retro|ancient|dated", text)
    is_new = has(r"new\w*|recent\w*|modern|lately|latest|later|current|contemporary|fresh|just|these days", text)
    if is_old == is_new:
        return {}
    if has("no|not|nothing|less", text):
        return {"year_from": MODERN_FROM - 10} if is_old else {"year_to": newest_held - RECENT_YEARS}
    if offered and has("older|earlier|newer|later|more", text):
        middle = int(median(offered))
        return {"year_to": middle - 5} if is_old else {"year_from": min(middle + 5, newest_held - 1)}
    if is_old:
        return {"year_to": OLD_UNTIL}
    return {"year_from": MODERN_FROM if has("modern|contemporary", text) else newest_held - RECENT_YEARS}


def outside(span: Values) -> Values:
    """Not before 1980 is from 1980 on."""
    if span.keys() == {"year_to"}:
        return {"year_from": span["year_to"] + 1}
    if span.keys() == {"year_from"}:
        return {"year_to": span["year_from"] - 1}
    return {f"not_{name}": year for name, year in span.items()}

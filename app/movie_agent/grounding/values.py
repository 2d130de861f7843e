"""Finds genres, dates, ratings and orderings, with their modifiers."""

import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from rapidfuzz.distance import OSA

from movie_agent.grounding.mention import Kind, Mention
from movie_agent.grounding.vocabulary import AFTER, BEFORE, DECADES, GENRES, SORTS, VALUES, WRITES, number
from movie_tools.names import commonness

# The model sees one genre, one date and one missing fact for all, so it has nothing to echo and decisions repeat.
GENRE, DATE, UNHELD = "comedy", "1995", "awards"
OLD_UNTIL, RECENT_YEARS = 1979, 5


def find_values(text: str, last_year: int | None) -> Iterator[Mention]:
    """The more particular come first, and the caller drops what overlaps them."""
    for match in VALUES["unsupported"].finditer(text):
        yield _mention(match, "unsupported")
    yield from (_mention(match, "unsupported", UNHELD) for match in VALUES["unheld"].finditer(text))
    yield from _years(text, last_year or date.today().year)
    for match in VALUES["min_rating"].finditer(text):
        if (least := number(match["a"] or match["b"])) <= 10:
            yield _mention(match, "min_rating", "rated highly", min_rating=least)
    yield from _stars(text)
    yield from _genres(text)
    for sort, pattern in sorted(SORTS.items(), key=lambda entry: entry[0] == "best"):
        yield from (_mention(match, "sort", sort=sort) for match in pattern.finditer(text))
    for match in VALUES["limit"].finditer(text):
        if 2 <= (limit := int(number(match[0]))) <= 50:
            yield _mention(match, "limit", "some", limit=limit)
    yield from (_mention(match, "topic") for match in VALUES["topic"].finditer(text))


def _mention(match: re.Match[str], kind: Kind, mask: str | None = None, **values: Any) -> Mention:
    return Mention(*match.span(), match[0], kind, values, mask=mask)


def preceded(text: str, start: int, modifier: str) -> re.Match[str] | None:
    return BEFORE[modifier].search(text, max(0, start - 60), start)


def _genres(text: str) -> Iterator[Mention]:
    found = [(match, names.split()) for names, pattern in GENRES.items() for match in pattern.finditer(text)]
    for word in re.finditer(r"[A-Za-z]{5,}", text):
        if not commonness(word[0].lower()):
            slips = [name for name in GENRES if OSA.distance(word[0].lower().removesuffix("s"), name.lower()) == 1]
            found += [(word, slips[:1])] if slips else []
    excluded_until = -9
    for match, genres in sorted(found, key=lambda entry: entry[0].start()):
        joined = preceded(text, match.start(), "or")
        if preceded(text, match.start(), "not") or (joined and joined.start() <= excluded_until + 1):
            excluded_until = match.end()
            yield _mention(match, "genre", GENRE, not_genres=genres[:1])
        else:
            yield _mention(match, "genre", GENRE, genres=genres)


def _years(text: str, last_year: int) -> Iterator[Mention]:
    today = date.today().year
    for match in VALUES["range"].finditer(text):
        first, last = sorted((int(match["first"]), int(match["last"])))
        yield _mention(match, "years", f"from {DATE}", year_from=first, year_to=last)
    for match in VALUES["last_years"].finditer(text):
        span = int(number(match["count"] or "1")) * (10 if match["unit"].lower() == "decade" else 1)
        yield _period(text, match, max(today - span, 1800), today - (span == 1))
    for match in VALUES["decade"].finditer(text):
        first = int(match["digits"] or next(year for year, word in DECADES.items() if word.fullmatch(match["word"])))
        first += 0 if first > 100 else 2000 if first < 30 else 1900
        start, end = {"early": (0, 4), "mid": (3, 7), "late": (5, 9)}.get((match["part"] or "").lower(), (0, 9))
        yield _period(text, match, first + start, first + end)
    yield from (_period(text, match, int(match[0]), int(match[0])) for match in VALUES["year"].finditer(text))
    yield from (_period(text, match, today, today) for match in VALUES["this_year"].finditer(text))
    yield from (_mention(match, "years", year_to=OLD_UNTIL) for match in VALUES["old"].finditer(text))
    yield from (_mention(m, "years", year_from=last_year - RECENT_YEARS) for m in VALUES["recent"].finditer(text))


def _period(text: str, match: re.Match[str], first: int, last: int) -> Mention:
    meanings = {
        "earlier": {"year_to": first - 1},
        "until": {"year_to": last},
        "later": {"year_from": last + 1},
        "since": {"year_from": first},
        "around": {"year_from": first - 2, "year_to": last + 2},
        "during": {"year_from": first, "year_to": last},
    }
    start, end, meaning = *match.span(), "during"
    for modifier in meanings:
        if before := preceded(text, match.start(), modifier):
            start, meaning = (preceded(text, before.start(), "during") or before).start(), modifier
            if preceded(text, before.start(), "not"):
                meaning = {"earlier": "since", "later": "until"}.get(meaning, meaning)
            break
    for modifier in ("since", "until"):
        if after := AFTER[modifier].match(text, match.end()):
            end, meaning = after.end(), modifier
    mask = DATE if start == match.start() else f"from {DATE}"
    return Mention(start, end, text[start:end], "years", meanings[meaning], mask=mask)


def _stars(text: str) -> Iterator[Mention]:
    bare = VALUES["bare_score"].finditer(text) if WRITES["command"].search(text) else []
    for match in (*VALUES["stars"].finditer(text), *bare):
        parts = match.groupdict()
        stars = number(parts["a"]) + 0.5 * bool(parts["half"] or parts.get("half2"))
        scale = number(parts.get("scale") or parts.get("scale2") or ("10" if 5 < stars <= 10 else "5"))
        if match[0].lower() not in ("a star", "one"):
            yield _mention(match, "stars", f"{stars * 5 / scale:g} stars", rating=stars * 5 / scale)

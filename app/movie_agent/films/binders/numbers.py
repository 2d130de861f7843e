"""Binds counts, orders, scores, lengths and ages."""

import re
from itertools import pairwise

from movie_agent.reading.binding import Values
from movie_tools.names import NUMBERS

LOOSE = {"zero": 0, "couple": 2, "pair": 2, "few": 3, "handful": 5, "dozen": 12, "single": 1, "hundred": 100}
SPELT = {word: number for word, number in NUMBERS.items() if not re.fullmatch(r"[ivx]+", word)} | LOOSE
MOST_FILMS = 50
WELL_RATED, HIGHEST_FOR_STARS = 7.5, 8
"""IMDb gives no film a 10, so "five-star films" asks for 8."""
SHORT, NOT_LONG, LONG, ABOUT = 95, 115, 150, 12
"""Minutes."""
ORDERS = {
    "awarded": r"(most|of) (oscars|(academy )?awards|awarded|decorated)",
    "worst": r"worst|worse|lowest|lower|poor\w*|bottom|least",
    "shortest": r"short\w*|quick\w*",
    "longest": r"long\w*",
    "newest": r"new\w*|late\w*|recent\w*|last|final|young\w*|after",
    "popular": r"popular\w*|famous|known|biggest|watched",
    "best": r"best|better|top|high\w*|great\w*|finest|rat(ed|ings?)|rank\w*|score",
    "oldest": r"old\w*|earl\w+|debut|first|1st|original|order|chronolog\w+|year|date|before",
}
PLACES = {"second": 2, "2nd": 2, "sequel": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4, "fifth": 5, "5th": 5}
PLACES |= {"sixth": 6, "seventh": 7, "eighth": 8}
AGES = {r"bab(y|ies)|toddlers?|pre-?school\w*|little": 3, r"pre-?teens?|tweens?": 11, r"teen\w*": 14}
AGES |= {r"kid\w*|child\w*|family|young\w*|all ages|son|daughter|niece|nephew|grand\w+": 7}
CERTIFICATES = {"G": "g", "PG": r"pg(?!\W*(13|thirteen))", "PG-13": r"pg\W*(13|thirteen)", "R": "r"}
CERTIFICATES |= {"NC-17": r"nc\W*(17|seventeen)"}


def has(pattern: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE))


def numbers_in(text: str) -> list[float]:
    found: list[float] = []
    said = re.findall(r"\d{1,9}(?:[.,]\d{1,2})?|[a-z]+", text.lower().replace("half a dozen", "6"))
    for before, word in pairwise(["", *said]):
        if word[0].isdigit():
            found.append(float(word.replace(",", ".")))
        elif 0 < SPELT.get(word, 0) < 10 and SPELT.get(before, 0) >= 20:  # "Twenty five".
            found[-1] += SPELT[word]
        elif word in SPELT:
            found.append(SPELT[word])
    return found


def count(text: str) -> Values:
    numbers = numbers_in(text)
    return {"limit": int(numbers[-1])} if numbers and 1 <= numbers[-1] <= MOST_FILMS else {}


def order(text: str) -> Values:
    if has(r"gross\w*|earn\w*|money|box office|budget\w*|expensive|selling|paid", text):
        return {}
    text = re.sub(r"(?i)(?<=st) (to .+|first)", "", text)  # "Oldest to newest" and "oldest first" are "oldest".
    sort = next((name for name, pattern in ORDERS.items() if has(pattern, text)), None)
    if place := next((place for word, place in PLACES.items() if has(word, text)), None):
        return {"sort": sort or "oldest", "limit": 1, "page": place}
    if sort is None:
        return {}
    if has("first|1st|debut|original", text) and not numbers_in(re.sub(r"(?i)first|1st", "", text)):
        return {"sort": sort, "limit": 1}
    return {"sort": sort} | count(text)


def _out_of(text: str) -> tuple[float, float] | None:
    """A score and its scale. With none given, a score over 5 is out of 10."""
    plain = re.sub(r"(?i)\W*(and a half|and half|½|\b1/2\b)", " half", text)
    numbers, half = numbers_in(plain), 0.5 if has("half", plain) else 0
    if stars := len(re.findall("[★⭐]", text)):
        numbers = [stars]
    if not numbers and not half:
        return None
    score = (numbers[0] if numbers else 0) + half
    if len(numbers) > 1 and numbers[1] and re.search(r"(?i)/|out|of", plain):
        return score, numbers[1]
    if "%" in text:
        return score, 100
    return score, 10 if 5 < score <= 10 else 5


def stars(text: str) -> Values:
    """Out of five. It may lie outside the scale: the user is then told what the scale is."""
    if has("(full|top) marks", text):
        return {"rating": 5}
    if not (given := _out_of(text)):
        return {}
    score, scale = given
    if has("stars?", text) and len(numbers_in(text)) == 1 and "/" not in text and score == 6:
        scale = 5  # "Six stars" is more likely praise than 6 out of 10.
    sign = -1 if re.match(r"(?i)-|minus|negative", text) else 1
    return {"rating": round(sign * score * 5 / scale, 2)}


def least_score(text: str) -> Values:
    text = re.sub(r"(?i)\b(no|not|nothing) (less|lower|under|below)\b", "", text)
    if has(r"under|below|less|lower|low|most \d|bad\w*|poor\w*|average|mediocre|worst|terrible|awful", text):
        return {}
    if not (given := _out_of(text)):
        return {"min_rating": 6.5 if has(r"ok|okay|all ?right|watchable|decent\w*|fair\w*", text) else WELL_RATED}
    score, scale = given
    if scale == 5 and has(r"stars?|of (5|five)", text):
        return {"min_rating": min(score * 2, HIGHEST_FOR_STARS)}
    score = score / 10 if scale == 100 else score
    return {"min_rating": score} if score <= 10 else {}


def length(text: str) -> Values:
    is_denied = has(r"no|not|nothing|isn'?t|don'?t|without|never", text)
    if not (minutes := _minutes(text)):
        if has(r"long\w*|epic|marathon|lengthy", text):
            return {"max_minutes": NOT_LONG} if is_denied or has("too|less", text) else {"min_minutes": LONG}
        return {"max_minutes": SHORT} if has(r"short\w*|quick\w*|brief|snappy|tight", text) else {}
    if len(minutes) > 1:
        return {"min_minutes": min(minutes), "max_minutes": max(minutes)}
    if has(r"about|around|roughly|ish|approx\w*", text):
        return {"min_minutes": max(minutes[0] - ABOUT, 1), "max_minutes": minutes[0] + ABOUT}
    is_least = has(r"over|more|longer|least|above|plus|past|min(imum)? of", text) or "+" in text
    return {"min_minutes" if is_least and not is_denied else "max_minutes": minutes[0]}


def _minutes(text: str) -> list[int]:
    numbers, half = numbers_in(text), 0.5 if has("half", text) else 0
    in_hours = re.search(r"(?i)hour|hrs?\b|\dh", text)
    if not numbers:
        numbers = [0 if has("half an", text) else 1] if in_hours else []
    if in_hours and len(numbers) == 2 and numbers[0] < 6 < numbers[1]:  # "1h 45".
        return [int(numbers[0] * 60 + numbers[1])]
    minutes = [int((number + half) * 60 if number < 10 else number) for number in numbers]
    return [each for each in minutes if 0 < each <= 600]


def age(text: str) -> Values:
    if named := [name for name, pattern in CERTIFICATES.items() if has(pattern, text)]:
        ladder = list(CERTIFICATES)
        if has(r"no|not|nothing|non", text) and not has("above|over|than|beyond|past", text):
            return {"certificates": ladder[: ladder.index(named[0])]} if named[0] != "G" else {}
        if has("under|below|lower|less|most|max|up to|no|nothing|not", text):
            return {"certificates": ladder[: ladder.index(named[-1]) + 1]}
        return {"certificates": named}
    if (numbers := numbers_in(text)) and 1 <= min(numbers) <= 120:
        if has("months?", text):
            return {"age": int(min(numbers)) // 12}
        return {"age": int(min(numbers)) + (5 if has("graders?|grade", text) else 0)}
    return next(({"age": years} for pattern, years in AGES.items() if has(pattern, text)), {})


def arithmetic(text: str) -> Values:
    signs = {"plus": "+", "minus": "-", r"times|multiplied by|x|×": "*", r"divided by|over|÷": "/", "squared": "** 2"}
    for spoken, sign in signs.items():
        text = re.sub(rf"(?i)(?<![a-z])(?:{spoken})(?![a-z])", sign, text)
    return {"expression": re.sub(r"[a-z]+", lambda word: str(SPELT.get(word[0], word[0])), text)[:200]}

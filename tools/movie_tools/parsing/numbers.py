"""Numbers, scores and sums, in digits or in words."""

import re
from itertools import pairwise

from movie_tools.names import NUMBERS
from movie_tools.parsing.phrases import Choice

LOOSE = {"zero": 0, "couple": 2, "pair": 2, "few": 3, "handful": 5, "dozen": 12, "single": 1, "hundred": 100}
SPELT = {word: number for word, number in NUMBERS.items() if word.strip("ivx")} | LOOSE
NUMBER = rf"\d+(?:[.,]\d+)?|\b(?:{'|'.join(SPELT)})\b"
SIGNS = {"plus": "+", "minus": "-", r"times|multiplied by|x|×": "*", r"divided by|over|÷": "/", "squared": "** 2"}
ENDS = Choice("ranges", "ends")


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


def end_of(text: str, units: str) -> str | None:
    """Which end of a range the text's quantity is: a meaning of examples/ranges.toml. `units` is a pattern."""
    return ENDS.of(quantities_as_zeros(text, units))


def quantities_as_zeros(text: str, units: str) -> str:
    piece = rf"(?:{NUMBER}|(?<![a-z])(?:{units})(?![a-z]))"
    return re.sub(rf"{piece}(?:[\s/'’.-]*{piece})*", " 0 ", text.lower())


def score_in(text: str) -> tuple[float, float] | None:
    """A score and its scale. With none given, a score over 5 is out of 10."""
    plain = re.sub(r"(?i)\W*(and a half|and half|½|\b1/2\b)", " half", text).lower()
    numbers, half = numbers_in(plain), 0.5 if "half" in plain else 0
    if stars := text.count("★") + text.count("⭐"):
        numbers = [stars]
    if (not numbers and not half) or plain.startswith("out of"):  # A scale alone is no score.
        return None
    score = (numbers[0] if numbers else 0) + half
    if len(numbers) > 1 and numbers[1] and re.search(r"/|out|of", plain):
        return score, numbers[1]
    if "%" in text:
        return score, 100
    return score, 10 if 5 < score <= 10 else 5


def stars_in(text: str) -> float | None:
    """Out of five. It may lie outside the scale: the user is then told what the scale is."""
    text = text.lower()
    if "full marks" in text or "top marks" in text:
        return 5
    if not (given := score_in(text)):
        return None
    score, scale = given
    if "star" in text and numbers_in(text) == [6]:
        scale = 5  # "Six stars" is more likely praise than 6 out of 10.
    sign = -1 if text.startswith(("-", "minus", "negative")) else 1
    return round(sign * score * 5 / scale, 2)


def arithmetic(text: str) -> str:
    for spoken, sign in SIGNS.items():
        text = re.sub(rf"(?i)(?<![a-z])(?:{spoken})(?![a-z])", sign, text)
    return re.sub(r"[a-z]+", lambda word: str(SPELT.get(word[0], word[0])), text)[:200]

"""Finds the column that holds the user's own ratings, and its scale. Where the table leaves doubt, it asks."""

import re
from contextlib import suppress
from typing import NamedTuple

from movie_agent.data.imports import columns
from movie_agent.data.imports.entries import Stated, Unclear
from movie_agent.data.table import Line
from movie_cypher import Failure

NO_COLUMN = "none"
SCALES = {"IMDb": 10, "Simkl": 10, "TMDB": 10, "Movary": 10, "Letterboxd": 5, "MovieLens": 5}
SCORE = re.compile(r"(\d+(?:[.,]\d+)?|[.,]\d+) ?(?:(?:/|out of) ?(\d+)|(%)|(stars?))?", re.IGNORECASE)
DRAWN = re.compile(r"([★⭐*]*)(½?)☆*")
NOT_RATED = {"", "-", "–", "—", "n/a", "na", "null", "none", "unrated", "not rated", "?"}
CERTIFICATES = {"g", "pg", "pg-13", "r", "nc-17", "nr", "u", "12a", "tv-ma", "tv-14", "tv-pg"}
ENOUGH_TO_SHOW_A_SCALE = 20


class Score(NamedTuple):
    number: float
    scale: int | None
    """If its cell gives one."""


def read_ratings(lines: list[Line], stated: Stated, is_to_watch: bool) -> list[float | None]:
    """Each line's stars. A 0 is how many programs write "not rated"."""
    column = _column(lines, stated, is_to_watch)
    if not column:
        return [None] * len(lines)
    scores = [_score(line, column) for line in lines]
    bare = [score.number for score in scores if score and not score.scale]
    scale = stated.scale or (_scale(lines[0], column, bare) if bare else 5)
    return [
        score and _stars(line, column, score.number, score.scale or scale)
        for line, score in zip(lines, scores, strict=True)
    ]


def _column(lines: list[Line], stated: Stated, is_to_watch: bool) -> str | None:
    names = [name for name in lines[0].cells if name]
    if stated.ratings:
        if stated.ratings not in (*names, NO_COLUMN):
            raise Failure("bad_request", f"{lines[0].file} has no column “{stated.ratings}”. Name one, or “none”.")
        return stated.ratings if stated.ratings in names else None
    own = [name for name in names if columns.OWN_RATING.fullmatch(name)]
    plain = [name for name in names if columns.ANY_RATING.fullmatch(name) and not _holds_certificates(lines, name)]
    found = [name for name in own or plain if any(line.text(name) for line in lines)]
    if own or columns.service(names) != "CSV":
        return next(iter(found), None)
    # An average has decimals that nobody gives, and the films of a watchlist are not yet rated.
    if len(found) == 1 and not is_to_watch and _are_whole_or_halves(lines, found[0]):
        return found[0]
    if possible := found or [name for name in names if _may_be_ratings(lines, name)]:
        options = {name: f"The column “{name}”" for name in possible} | {NO_COLUMN: "None: they are not my ratings"}
        raise Unclear(f"Which column of {lines[0].file} holds your own ratings?", "ratings", options)
    return None


def _holds_certificates(lines: list[Line], column: str) -> bool:
    cells = [line.text(column).lower() for line in lines if line.text(column)]
    return 2 * sum(cell in CERTIFICATES for cell in cells) > len(cells)


def _are_whole_or_halves(lines: list[Line], column: str) -> bool:
    return all((2 * score.number).is_integer() for line in lines if (score := _score(line, column)))


def _may_be_ratings(lines: list[Line], column: str) -> bool:
    known = (*columns.TITLE, *columns.YEAR, *columns.STATUS, *columns.IMDB_ID)
    if column in known or columns.NO_OWN_RATING.search(column):
        return False
    with suppress(Failure):
        scores = [score for line in lines if (score := _score(line, column))]
        return bool(scores) and all(number <= (scale or 10) for number, scale in scores)
    return False


def _score(line: Line, column: str) -> Score | None:
    text = line.text(column).replace("\ufe0f", "")
    if text.lower() in NOT_RATED:
        return None
    if found := SCORE.fullmatch(text[:40]):
        digits, out_of, percent, stars = found.groups()
        number, scale = float(digits.replace(",", ".")), int(out_of or 0)
        if percent or stars:
            scale = 100 if percent else 5
    elif found := DRAWN.fullmatch(text):
        number, scale = len(found[1]) + len(found[2]) / 2, 5
    else:
        raise line.fault(f"{column} is “{text[:40]}”, which is not a number")
    return Score(number, scale or None) if number else None


def _scale(line: Line, column: str, numbers: list[float]) -> int:
    heading = columns.OWN_RATING.fullmatch(column) or columns.ANY_RATING.fullmatch(column)
    if known := (heading and heading[1]) or SCALES.get(columns.service(line.cells)):
        return int(known)
    over_five = sum(number > 5 for number in numbers)
    if over_five and max(numbers) <= 10 and over_five >= len(numbers) / 10:  # Fewer may be slips of the finger.
        return 10
    # A plain "Rating" is out of five in Letterboxd's import format, which our export has too.
    is_in_stars = column == "rating" or "star" in column or any(not number.is_integer() for number in numbers)
    if not over_five and (is_in_stars or len(numbers) >= ENOUGH_TO_SHOW_A_SCALE):
        return 5
    options = {str(scale): f"Out of {scale}" for scale in (5, 10, 100)}
    span = f"from {min(numbers):g} to {max(numbers):g}"
    raise Unclear(f"The column “{column}” of {line.file} runs {span}. What is it out of?", "scale", options)


def _stars(line: Line, column: str, number: float, scale: int) -> float:
    if number > scale:
        raise line.fault(f"{column} is “{line.text(column)[:40]}”, which is not a number from 0 to {scale}")
    return max(0.5, round(5 * number / scale, 2))

"""The orders in which films can be listed, and how many."""

from dataclasses import dataclass
from typing import Literal, cast

from movie_tools.names import NUMBERS, words
from movie_tools.parsing.numbers import numbers_in
from movie_tools.parsing.phrases import Choice

Order = Literal["popular", "best", "worst", "newest", "oldest", "shortest", "longest", "awarded"]
ORDERS = Choice("order", "orders")
PLACES = {"second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "seventh": 7, "eighth": 8, "sequel": 2}
PLACES |= {"2nd": 2, "3rd": 3, "4th": 4, "5th": 5}
MOST_FILMS = 50


@dataclass(frozen=True)
class Arrangement:
    order: Order | None = None
    limit: int | None = None
    skip: int = 0


def count_in(text: str) -> int | None:
    numbers = numbers_in(text)
    return int(numbers[-1]) if numbers and 1 <= numbers[-1] <= MOST_FILMS else None


def arrangement_in(text: str) -> Arrangement | None:
    """ "Top 3", "newest" or "second best"."""
    said = ["first" if word == "1st" else word for word in words(text)]
    place = next((PLACES[word] for word in said if word in PLACES), None)
    said = [word for word in said if word not in PLACES]
    count = count_in(" ".join(word for word in said if word != "first"))
    rest = " ".join("0" if word in NUMBERS and word != "first" else word for word in said)
    meaning = ORDERS.of(rest) if rest else "oldest"
    if not meaning:
        return None
    order = cast(Order, "oldest" if meaning == "first" else meaning)
    if place or meaning == "first":
        return Arrangement(order, 1, (place or 1) - 1)
    return Arrangement(order, count)

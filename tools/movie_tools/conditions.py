"""Turns Filters into the parameters of a query. films/parts/meets.cypher says what each condition means."""

from collections.abc import Sequence
from typing import Any

from movie_cypher import Row
from movie_tools import patterns
from movie_tools.context import Context
from movie_tools.filters import Filters
from movie_tools.finding.starts import start_of
from movie_tools.shelving import WATCHLIST, list_key

Condition = Row

YOUNGEST = {"G": 0, "PG": 7, "PG-13": 13, "R": 17, "NC-17": 18}
"""The age from which we offer a film of each rating. PG names no age itself."""
TEENAGER, ADULT = 13, 18
# The best-known film has a fame of about 300.
OBSCURE_BELOW, FAMOUS_FROM = 10, 30
NO_END = 9999


def condition(on: str, value: Any = None, wanted: bool = True) -> Condition:
    return {"on": on, "value": value, "wanted": wanted}


def parameters(filters: Filters, context: Context) -> Row:
    """The conditions, and the place to start from."""
    return {
        "conditions": conditions_of(filters, context),
        "is_narrowed": bool(filters.conditions()),
        **start_of(filters),
        **_shelf(filters, context),
    }


def conditions_of(filters: Filters, context: Context) -> list[Condition]:
    """Those that are set, the cheapest first: a film is left at the first one that it fails."""
    each_of: dict[str, Sequence[str]] = {
        "genre": filters.genres,
        "actor": filters.actors,
        "director": filters.directors,
        "writer": filters.writers,
        "composer": filters.composers,
    }
    # "Best picture of 1943" is about the year that the Academy gave a film, which may not be that of its release.
    year = "oscar year" if filters.award_category else "year"
    by_fields = {
        ("year_from", "year_to"): condition(year, _span(filters.year_from, filters.year_to)),
        ("not_year_from", "not_year_to"): condition("year", _span(filters.not_year_from, filters.not_year_to), False),
        ("min_rating",): condition("rating", filters.min_rating),
        ("min_minutes", "max_minutes"): condition("minutes", _span(filters.min_minutes, filters.max_minutes)),
        ("fame",): _fame(filters.fame),
        ("owned",): condition("owned"),
        ("certificates",): condition("certificate", filters.certificates),
        ("any_genres",): condition("genre", filters.any_genres),
        ("not_genres",): condition("genre", filters.not_genres, False),
        ("any_people",): condition("person", filters.any_people),
        ("not_people",): condition("person", filters.not_people, False),
        ("language",): condition("language", patterns.place_or_language(filters.language or "")),
        ("not_language",): condition("language", patterns.place_or_language(filters.not_language or ""), False),
        ("country",): condition("country", patterns.place_or_language(filters.country or "")),
        ("character",): condition("character", patterns.containing(filters.character or "")),
        ("award", "award_category"): condition(filters.award or "won", patterns.category(filters.award_category)),
        ("without",): condition("id", filters.without, False),
        ("on_list",): condition("list", _shelf(filters, context)),
        ("unseen",): condition("seen", _shelf(filters, context), False),
    }
    conditions = [condition(on, [name]) for on, names in each_of.items() for name in names]
    if filters.age is not None and filters.age < ADULT:
        conditions.append(condition("age", [name for name, youngest in YOUNGEST.items() if youngest <= filters.age]))
        if filters.age < TEENAGER and "Horror" not in filters.genres + filters.any_genres:
            conditions.append(condition("genre", ["Horror"], wanted=False))  # Jaws and Poltergeist are rated PG.
    return conditions + [each for fields, each in by_fields.items() if filters.sets(*fields)]


def _span(first: int | None, last: int | None) -> list[int]:
    return [first or 0, last or NO_END]


def _fame(fame: str | None) -> Condition:
    return condition("fame", FAMOUS_FROM) if fame == "famous" else condition("fame", OBSCURE_BELOW, wanted=False)


def _shelf(filters: Filters, context: Context) -> Row:
    return {"viewer": context.user_id, "list": list_key(filters.on_list or WATCHLIST)}

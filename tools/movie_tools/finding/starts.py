"""Chooses the place from which a query starts. films/parts/start.cypher has a branch for each."""

from movie_cypher import Row
from movie_tools import patterns
from movie_tools.filters import Filters

NARROW = ("people", "list", "owned", "oscars", "credit")
"""So few films come from these that all can be read."""
BY_A_PATCHY_FACT = ("credit", "place", "minutes")
"""These never reach a film that lacks the fact."""


def start_of(filters: Filters) -> Row:
    """The one that rules out the most, and what its branch reads."""
    people = (filters.actors + filters.directors)[:1] or filters.any_people
    span = (filters.year_to or 2030) - (filters.year_from or 1900)
    credit, place = _credit(filters), _place(filters)
    starts = [
        ("people", people),
        ("list", filters.on_list),
        ("owned", filters.owned),
        ("oscars", filters.sets("award", "award_category")),
        ("credit", credit),
        ("years", span <= 3),
        ("rating", (filters.min_rating or 0) >= 8),
        ("genre", filters.genres),
        ("place", place),
        ("any genre", filters.any_genres),
        ("years", span <= 30),
        ("minutes", filters.sets("min_minutes", "max_minutes")),
        ("years", span < 130),
    ]
    bounds = {"year_from", "year_to", "min_rating", "min_minutes", "max_minutes"}
    return filters.model_dump(include={*bounds, "any_genres"}) | {
        "start": next((name for name, is_given in starts if is_given), "all"),
        "people": people,
        "genre": filters.genres[0] if filters.genres else "",
        "phrases": credit or place,
    }


def _credit(filters: Filters) -> str:
    return (
        _phrases("writerNames", filters.writers)
        or _phrases("composerNames", filters.composers)
        or _phrases("characterNames", [filters.character] if filters.character else [])
    )


def _place(filters: Filters) -> str:
    if filters.language:
        return _phrases("languages", patterns.names_for(filters.language))
    return _phrases("countries", patterns.names_for(filters.country)) if filters.country else ""


def _phrases(field: str, texts: list[str]) -> str:
    """A Lucene query for any of them. Within quotes, only a quote and a backslash are syntax."""
    plain = [text.replace("\\", " ").replace('"', " ") for text in texts]
    return " ".join(f'{field}:"{text}"' for text in plain)

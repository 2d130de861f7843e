"""What the catalogue says of the films on shelves. It is kept in memory, since reading 20,000 films takes a second."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from movie_cypher import Graph, Row, query
from movie_tools.context import CatalogueInfo, Context

A_BATCH = 2000
GROUPS = ("director", "actor", "genre", "country", "language", "feel")
NO_GENRE = "IMAX"


@dataclass(frozen=True, slots=True)
class Facts:
    year: int | None = None
    crowd: float | None = None
    """IMDb's rating, halved to stars."""
    minutes: int | None = None
    names: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """By group, such as "director"."""


UNKNOWN = Facts()
_held = WeakKeyDictionary[Graph, tuple[CatalogueInfo, dict[str, Facts]]]()


async def facts_of(context: Context, ids: Sequence[str]) -> dict[str, Facts]:
    """Of at least these films, unless the catalogue lacks them."""
    catalogue = context.catalogue.model_copy(update={"vector_films": 0})
    if context.graph not in _held or _held[context.graph][0] != catalogue:
        _held[context.graph] = catalogue, {}
    facts = _held[context.graph][1]
    missing = [id for id in ids if id not in facts]
    for start in range(0, len(missing), A_BATCH):
        [row] = await context.graph.run(query("stats/facts"), ids=missing[start : start + A_BATCH])
        facts |= {film["id"]: _facts(film) for film in row["films"]}
    return facts


def _facts(film: Row) -> Facts:
    names = {group: tuple(map(sys.intern, dict.fromkeys(film[group] or []))) for group in GROUPS}
    names["genre"] = tuple(genre for genre in names["genre"] if genre != NO_GENRE)
    names["decade"] = (sys.intern(f"{film['year'] // 10 * 10}s"),) if film["year"] else ()
    return Facts(film["year"], film["crowd"] and film["crowd"] / 2, film["minutes"], names)

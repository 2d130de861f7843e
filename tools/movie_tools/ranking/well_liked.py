"""The best-liked films that meet some conditions, found without reading the whole catalogue."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from movie_cypher import Row
from movie_tools.conditions import Condition
from movie_tools.context import Context
from movie_tools.finding import starts

OF_A_KIND = 30
KIND_DEPTH, TO_THE_END = 2000, 10**9
"""How far down the best-liked films to look."""


@dataclass(frozen=True)
class WellLiked:
    ids: list[str]
    of_the_kinds: list[str]


async def well_liked(context: Context, q: Row, limit: int, kinds: Sequence[list[Condition]] = ()) -> WellLiked:
    """Those that meet the conditions of `q`, and a few more of each kind."""
    if q["start"] in starts.NARROW:
        asked = {"limit": limit, "kinds": list(kinds), "each": OF_A_KIND}
        [found] = await context.run("films/well_liked_few", q=q | asked)
        return WellLiked(**found)
    ids, *of_each_kind = await asyncio.gather(
        _walk(context, q["conditions"], limit, TO_THE_END),
        *(_walk(context, kind + q["conditions"], OF_A_KIND, KIND_DEPTH) for kind in kinds),
    )
    return WellLiked(ids, [id for of_a_kind in of_each_kind for id in of_a_kind])


async def _walk(context: Context, conditions: list[Condition], limit: int, depth: int) -> list[str]:
    [found] = await context.run("films/well_liked", q={"conditions": conditions, "limit": limit, "depth": depth})
    return list(found["ids"])

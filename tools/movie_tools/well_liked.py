"""The best-liked films that meet some conditions, found without reading the whole catalogue."""

from movie_cypher import Row
from movie_tools.conditions import NARROW_STARTS
from movie_tools.context import Context

TO_THE_END = 10**9


async def well_liked(context: Context, q: Row, limit: int, depth: int = TO_THE_END) -> list[str]:
    """The ids of those that meet the conditions of `q`. It gives up `depth` films down the list."""
    if q["start"] not in NARROW_STARTS:
        walk = {"conditions": q["conditions"], "limit": limit, "depth": depth}
        [found] = await context.run("films/well_liked", q=walk)
        return list(found["ids"])
    # Few films fit, so it is quicker to read them all than to look for them along the index.
    page = {"show": "movies", "sort": "appeal", "sign": -1, "skip": 0, "limit": limit}
    [found] = await context.run("films/search", q=q | page)
    return [film["id"] for film in found["films"]]

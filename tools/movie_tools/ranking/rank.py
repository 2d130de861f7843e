"""One ranking: score every film, keep the best that meet the conditions, vary them, and give each a reason."""

import asyncio

import numpy as np

from movie_cypher import Row
from movie_tools.context import Context, Vectors
from movie_tools.ranking import weights
from movie_tools.ranking.matrices import Rows, best_rows
from movie_tools.ranking.reading import film_table, still_reading
from movie_tools.ranking.reasons import Reasons, closest_example
from movie_tools.ranking.scores import Aim, read_aim, scores
from movie_tools.ranking.variety import ordered
from movie_tools.ranking.wishes import Wishes
from movie_tools.results import Film

__all__ = ["rank", "still_reading"]

TRIED = 2500
"""How many of the best are tested against the conditions, before the graph is asked for all that meet them."""
POOL, POOL_WITH_HINTS = 80, 600
"""How many of those that meet them may change places. The rest follow by score."""


async def rank(context: Context, wishes: Wishes, q: Row, skip: int, limit: int) -> list[Film]:
    """A page of the films that meet the conditions of `q`. The order does not depend on the page.

    The start of `q` only helps to find the films that meet them: it must rule out none that they allow.
    """
    aim = await read_aim(context, await film_table(context), wishes)
    scored = await asyncio.to_thread(scores, aim)
    ids = (await _best(context, aim, scored, q, skip + limit))[skip:]
    if not ids:
        return []
    offered = [{"id": id, "because": closest_example(aim, aim.tastes, id)} for id in ids]
    rows, reasons = await context.run("films/offered", films=offered), Reasons(aim)
    return [Film(**row["film"] | {"pitch": row["pitch"], "reason": reasons.of(row)}) for row in rows]


async def _best(context: Context, aim: Aim, scored: Vectors, q: Row, wanted: int) -> list[str]:
    table, hints = aim.table, aim.wishes.hints
    pool = POOL_WITH_HINTS if hints else POOL
    ids, missed = await _meeting(context, aim, scored, q, max(pool, wanted))
    rows = table.rows_of(ids[:pool])
    cost = weights.A_REMEMBERED_HINT if aim.wishes.is_a_memory else weights.A_HINT
    hinted = scored[rows] - cost * np.array([missed.get(table.ids[row], 0) for row in rows], np.float32)
    first = [table.ids[row] for row in await asyncio.to_thread(ordered, aim, rows, hinted, wanted)]
    return list(dict.fromkeys(first + ids))[:wanted]


async def _meeting(
    context: Context, aim: Aim, scored: Vectors, q: Row, wanted: int
) -> tuple[list[str], dict[str, int]]:
    """The best that meet the conditions, a model's proposals first, and how many hints each of them misses."""
    table = aim.table
    scored = scored + table.column(dict.fromkeys(aim.wishes.proposed, 1000))

    async def among(ids: list[str]) -> tuple[list[str], dict[str, int]]:
        asked = {"ids": ids, "conditions": q["conditions"], "hints": aim.wishes.hints, "limit": wanted}
        [found] = await context.run("films/candidates", q=asked)
        return found["ids"], dict(zip(found["ids"], found["missed"], strict=True))

    def best(rows: Rows, how_many: int) -> list[str]:
        return [table.ids[row] for row in rows[best_rows(scored[rows], how_many)]]

    eligible = np.flatnonzero(np.isfinite(scored))
    ids, missed = await among(best(eligible, TRIED))
    if len(ids) >= wanted or len(eligible) <= TRIED < len(table):
        return ids, missed
    [found] = await context.run("films/meeting", q=q)
    every = best(np.intersect1d(eligible, table.rows_of(found["ids"])), wanted)
    if len(eligible) == len(table):
        every += sorted(id for id in found["ids"] if id not in table.rows)  # Added since the table was read.
    return await among(every[:wanted]) if len(every) > len(ids) else (ids, missed)

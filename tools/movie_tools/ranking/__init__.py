"""One ranking: gather candidates, score their signals, vary the list, and give each film a reason."""

import numpy as np

from movie_cypher import Row
from movie_tools.conditions import condition
from movie_tools.context import Context
from movie_tools.ranking.pool import gather
from movie_tools.ranking.reasons import Lead, lead_to, reason
from movie_tools.ranking.scores import scores
from movie_tools.ranking.variety import varied
from movie_tools.ranking.wish import Wish
from movie_tools.results import Film
from movie_tools.stories import well_liked


async def rank(context: Context, wish: Wish, q: Row, skip: int, limit: int) -> list[Film]:
    """A page of the films that meet the conditions of `q`. The order does not depend on the page."""
    pool = await gather(context, wish, q)
    order = varied(pool.films, scores(wish, pool) if pool.films else np.zeros(0), wish.variety, skip + limit)
    leads = {pool.films[at].id: lead_to(pool.films[at], wish) for at in order[skip : skip + limit]}
    if len(leads) < limit and not wish.topic and not pool.is_complete:
        others = q | {"conditions": [condition("id", [film.id for film in pool.films], False), *q["conditions"]]}
        further = await well_liked(context, others, skip + limit - len(order))
        leads |= dict.fromkeys(further[max(skip - len(order), 0) :], Lead())
    offered = [{"id": id, "because": lead.seed_id} for id, lead in leads.items()]
    rows = await context.run("films/offered", films=offered) if offered else []
    return [Film(**row["film"], reason=reason(row, leads[row["film"]["id"]], wish)) for row in rows]

"""One ranking: gather candidates, score their signals, vary the list, and give each film a reason."""

from movie_cypher import Row
from movie_tools.conditions import condition
from movie_tools.context import Context
from movie_tools.ranking.moods import read_moods
from movie_tools.ranking.pool import Pool, gather
from movie_tools.ranking.reasons import reason
from movie_tools.ranking.scores import scores
from movie_tools.ranking.stories import find_stories, still_reading
from movie_tools.ranking.ties import Ties, ties_of
from movie_tools.ranking.variety import varied
from movie_tools.ranking.well_liked import well_liked
from movie_tools.ranking.wish import Likes, Wish, read_seeds, weigh
from movie_tools.ranking.wishes import Viewer, Wishes
from movie_tools.results import Film

__all__ = ["rank", "rank_by", "still_reading"]


async def rank(context: Context, wishes: Wishes, q: Row, skip: int, limit: int) -> list[Film]:
    """A page of the films that meet the conditions of `q`. The order does not depend on the page."""
    if wishes.is_a_memory:
        stories = await find_stories(context, None, " ".join([*wishes.texts, *wishes.words]), q, wishes.hints)
        ids = [story.id for story in sorted(stories, key=lambda story: -story.likelihood)[skip : skip + limit]]
        return [Film(**row["film"]) for row in await context.run("films/by_id", ids=ids)]
    mine, *others = [await _likes(context, viewer) for viewer in wishes.viewers]
    said = ", ".join(text if pull > 0 else f"not {text}" for text, pull in wishes.words.items())
    moods, _ = await read_moods(context, said)
    return await rank_by(
        context, Wish(mine, others[0] if others else Likes(), moods, viewer=wishes.seed), q, skip, limit
    )


async def _likes(context: Context, viewer: Viewer) -> Likes:
    genres = [genre for genre, pull in viewer.genres.items() if pull > 0]
    return Likes(await read_seeds(context, viewer.films or weigh(viewer.ratings)), genres, not viewer.films)


async def rank_by(context: Context, wish: Wish, q: Row, skip: int, limit: int) -> list[Film]:
    pool, end = await gather(context, wish, q), skip + limit
    ranked = varied(pool.films, scores(wish, pool), wish.variety, end) if pool.films else []
    ids = [film.id for film in ranked]
    if len(ids) < end and not pool.is_complete:
        ids += await _beyond(context, pool, q, end - len(ids))

    ties = {id: Ties() for id in ids[skip:]} | {film.id: ties_of(film, wish) for film in ranked[skip:]}
    if not ties:
        return []
    rows = await context.run("films/offered", films=[{"id": id, "because": its.seed_id} for id, its in ties.items()])
    return [Film(**row["film"], reason=reason(row, ties[row["film"]["id"]], wish)) for row in rows]


async def _beyond(context: Context, pool: Pool, q: Row, wanted: int) -> list[str]:
    """When the pool has been paged through, the other films follow, the best-liked first."""
    not_ranked = condition("id", [film.id for film in pool.films], wanted=False)
    return (await well_liked(context, q | {"conditions": [not_ranked, *q["conditions"]]}, wanted)).ids

"""Ranks the films that meet some conditions, each with a reason that the graph bears out."""

import math
from collections import Counter
from collections.abc import AsyncIterator
from itertools import groupby

from movie_cypher import Row
from movie_tools.conditions import NARROW_STARTS, condition
from movie_tools.context import Context
from movie_tools.plot_search import closest_plots, telling_words
from movie_tools.results import Film, listing

MOST_SEEDS = 100
SEEDS_FOR_PEOPLE = 12
POOL = 40

Seeds = dict[str, float]
"""Film ids, each with how much it pulls or pushes."""


def weigh(ratings: list[Row]) -> Seeds:
    """Likes pull and dislikes push, and the latest count most. Ratings of one date, as in an import, count alike."""
    weights: Seeds = {}
    for _, group in groupby(ratings, key=lambda rating: rating["timestamp"]):
        together = list(group)
        places = range(len(weights), len(weights) + len(together))
        recency = 0.05 + 0.95 * sum(0.5 ** (place / 3) for place in places) / len(together)
        weights |= {rating["id"]: recency * _liking(rating["stars"]) for rating in together}
    return dict(sorted(weights.items(), key=lambda entry: -abs(entry[1]))[:MOST_SEEDS])


def _liking(stars: float) -> float:
    if stars > 3.5:
        return 1
    return 0.5 if stars >= 3 else -0.5


async def best_first(context: Context, q: Row, seeds: Seeds) -> AsyncIterator[Film]:
    """Tries ever weaker evidence until the caller has enough. Each query applies the conditions before its limit."""
    liked = [id for id, weight in seeds.items() if weight > 0]
    if liked:
        for row in await context.run("films/recommend", q=q | _from(seeds, "ratings")):
            yield Film(**row["film"], reason=f"liked by people who liked {row['because']['title']}")
        for row in await context.run("films/by_id", ids=liked[:1]):
            async for film in _resembling(context, q, seeds, row["film"]):
                yield film
    for film in await _well_liked(context, q):
        film.reason = _merits(film, q["asked_genres"])
        yield film


async def _resembling(context: Context, q: Row, seeds: Seeds, favourite: Row) -> AsyncIterator[Film]:
    """Two films that share people for each one with a similar summary; then those of the same genres."""
    strongest = dict(list(seeds.items())[:SEEDS_FOR_PEOPLE])
    shared = [_through_a_person(row) for row in await context.run("films/recommend", q=q | _from(strongest, "people"))]
    told_alike = await _told_alike(context, q, favourite)
    while shared or told_alike:
        for film in (*shared[:2], *told_alike[:1]):
            yield film
        shared, told_alike = shared[2:], told_alike[1:]

    if genres := [genre for genre in favourite["genres"] if genre not in q["unwanted_genres"]][:2]:
        conditions = [condition("genre", [genre]) for genre in genres] + q["conditions"]
        for film in await _well_liked(context, q | {"conditions": conditions}):
            film.reason = f"{listing(genres)}, like {favourite['title']}"
            yield film


def _from(seeds: Seeds, by: str) -> Row:
    return {"by": by, "seeds": list(seeds), "weights": list(seeds.values())}


def _through_a_person(row: Row) -> Film:
    person, film, seed = row["through"], row["film"], row["because"]
    directed_both = person in film["directors"] and person in seed["directors"]
    return Film(**film, reason=f"also {'by' if directed_both else 'with'} {person}, like {seed['title']}")


async def _told_alike(context: Context, q: Row, seed: Row) -> list[Film]:
    # Names are left out: the query for shared people covers them.
    plain = [word for word in (seed["summary"] or "").split() if word.islower()]
    films = await closest_plots(context, telling_words(" ".join(plain)), q["conditions"], q["limit"])
    return [film.model_copy(update={"reason": f"its summary resembles that of {seed['title']}"}) for film in films]


async def _well_liked(context: Context, q: Row) -> list[Film]:
    q = q | {"limit": math.ceil(q["limit"] / POOL) * POOL}
    if q["start"] not in NARROW_STARTS:
        return _varied([row["film"] for row in await context.run("films/well_liked", q=q)])
    # Few films fit, so it is quicker to read them all than to look for them along the index.
    [found] = await context.run("films/search", q=q | {"show": "movies", "sort": "appeal", "sign": -1, "skip": 0})
    return _varied(found["films"])


def _merits(film: Film, asked_genres: list[str]) -> str:
    merits = sorted(film.genres or [], key=lambda genre: genre not in asked_genres)[:3]
    if film.rating:
        merits.append(f"{film.rating} on IMDb")
    return ", ".join(merits) or "in the catalogue"


def _varied(rows: list[Row]) -> list[Film]:
    """Holds back a film whose director or genres came up just before. Pool by pool, so that pages never shift."""
    ordered: list[Film] = []
    for start in range(0, len(rows), POOL):
        pool, used = dict(enumerate(rows[start : start + POOL])), Counter[str]()
        while pool:
            costs = {
                rank: rank + 3 * sum(used[g] for g in row["genres"]) + 20 * sum(used[d] for d in row["directors"])
                for rank, row in pool.items()
            }
            row = pool.pop(min(costs, key=costs.__getitem__))
            used.update(row["genres"] + row["directors"])
            ordered.append(Film(**row))
    return ordered

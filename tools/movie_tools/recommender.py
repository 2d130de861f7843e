"""Recommender: films to watch next, each with a reason that the graph bears out."""

import math
from collections import Counter
from collections.abc import AsyncIterator
from itertools import groupby
from typing import Annotated

from pydantic import Field

from movie_cypher import Row
from movie_tools.context import Context
from movie_tools.filters import Filters, Genre, OneOrMore
from movie_tools.lookup import FOR_A_GUESS, find_film
from movie_tools.plot_search import closest_plots, telling_words
from movie_tools.results import Film, Result, listing
from movie_tools.search import SearchInput, why_nothing
from movie_tools.tool import FilmTitle, Page, tool

MOST_SEEDS = 100
SEEDS_FOR_PEOPLE = 12
POOL = 40


class RecommenderInput(Filters):
    movie: Annotated[list[FilmTitle], Field(max_length=10), OneOrMore] = []
    genre: Genre | None = None
    limit: int = Field(5, ge=1, le=50)
    page: Page = 1


@tool(
    examples={
        "got a 1995 film like TITLE": {},
        "hello! i'm into comedy, know a good one for tonight": {},
        "show me films like TITLE or TITLE2, not comedy": {},
        "more like it": {"movie": "IT"},
        "pick me a film": {},
        "i feel like cowboys and horses": {"genre": "Western"},
    }
)
async def recommender(args: RecommenderInput, context: Context) -> Result:
    """Suggests films to watch: like a movie, of a genre, or from the user's ratings."""
    args = await args.resolved(context)
    args.genres = list(dict.fromkeys([*args.genres, *filter(None, [args.genre])]))
    starts = [await find_film(context, title, FOR_A_GUESS) for title in args.movie]
    [taste] = await context.run("ratings/taste", viewer=context.user_id)
    seeds = {film.id: 1.0 for film in starts} or _weigh(taste)

    wanted, films = args.page * args.limit, dict[str, Film]()
    async for film in _best_first(context, args, seeds, [*taste["ids"], *(film.id for film in starts)], wanted):
        films.setdefault(film.id, film)
        if len(films) == wanted:
            break
    if not (page := list(films.values())[wanted - args.limit :]):
        why = await why_nothing(context, SearchInput(**args.model_dump(include=set(Filters.model_fields))))
        return Result(status="not_found", answer=f"I have no {args.describe()} left to suggest. {why}".strip())

    source = (
        f" if you like {listing(starts)}" if starts else " for your taste" if max(seeds.values(), default=0) > 0 else ""
    )
    heading = f"{args.describe()} to try{source}"
    lines = "".join(f"\n- {film}: {film.reason}" for film in page)
    return Result(
        answer=f"{heading[0].upper()}{heading[1:]}:{lines}",
        movies=page,
        values=[str(film) for film in page],
        about=page[0] if len(page) == 1 else next(iter(starts), None),
    )


def _weigh(taste: Row) -> dict[str, float]:
    """Likes pull and dislikes push, and the latest count most. Ratings of one date, as in an import, count alike."""
    rated = [entry for entry in zip(taste["ids"], taste["ratings"], taste["times"], strict=True) if entry[1]]
    weights: dict[str, float] = {}
    for _, group in groupby(rated, key=lambda entry: entry[2]):
        together = list(group)
        recency = 0.05 + 0.95 * sum(0.5 ** ((len(weights) + k) / 3) for k in range(len(together))) / len(together)
        weights |= {id: recency * (1 if stars > 3.5 else 0.5 if stars >= 3 else -0.5) for id, stars, _ in together}
    return dict(sorted(weights.items(), key=lambda entry: -abs(entry[1]))[:MOST_SEEDS])


async def _best_first(
    context: Context, args: RecommenderInput, seeds: dict[str, float], seen: list[str], wanted: int
) -> AsyncIterator[Film]:
    """Tries ever weaker evidence until the caller has enough. Each query applies the filters before its cut."""
    q = args.parameters() | {"without": seen, "limit": wanted}
    liked = [id for id, weight in seeds.items() if weight > 0]
    likeness: list[Row] = []
    if liked:
        for row in await context.run("films/recommend", q=q | _from(seeds, "ratings")):
            yield Film(**row["film"], reason=f"liked by people who liked {row['because']['title']}")

        by_people = _from(dict(list(seeds.items())[:SEEDS_FOR_PEOPLE]), "people")
        shared = [_through_a_person(row) for row in await context.run("films/recommend", q=q | by_people)]
        likeness = [row["film"] for row in await context.run("films/by_id", ids=liked[:1])]
        told_alike = await _told_alike(context, q, likeness[0]) if likeness else []
        while shared or told_alike:
            for film in (*shared[:2], *told_alike[:1]):
                yield film
            shared, told_alike = shared[2:], told_alike[1:]

    # Well-liked films come last: first those in the liked film's genres, then any.
    for start in (*likeness, None):
        genres = [genre for genre in start["genres"] if genre not in args.not_genres][:2] if start else []
        narrowed = {"genres": args.genres + genres, "limit": math.ceil(wanted / POOL) * POOL}
        for film in _varied([row["film"] for row in await context.run("films/well_liked", q=q | narrowed)]):
            if start and genres:
                film.reason = f"{listing(genres)}, like {start['title']}"
            else:
                shown = list(dict.fromkeys(args.genres + (film.genres or [])))[:3]
                film.reason = ", ".join(shown + [f"{film.rating} on IMDb"] * bool(film.rating))
            film.reason = film.reason or "in the catalogue"
            yield film


def _from(seeds: dict[str, float], by: str) -> Row:
    return {"by": by, "seeds": list(seeds), "weights": list(seeds.values())}


def _through_a_person(row: Row) -> Film:
    person, film, seed = row["through"], row["film"], row["because"]
    directed_both = person in film["directors"] and person in seed["directors"]
    return Film(**film, reason=f"also {'by' if directed_both else 'with'} {person}, like {seed['title']}")


async def _told_alike(context: Context, q: Row, seed: Row) -> list[Film]:
    if not seed["summary"]:
        return []
    plain = [word for word in seed["summary"].split() if word.islower()]  # Names are the people query's business.
    films = await closest_plots(context, q | {"lenience": 0.0, "skip": 0}, telling_words(" ".join(plain)))
    return [film.model_copy(update={"reason": f"its summary resembles that of {seed['title']}"}) for film in films]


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

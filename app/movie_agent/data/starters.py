"""Films for a new user to rate: likely to have been seen, and unlike each other."""

from collections import Counter

from movie_agent.data.details import read_films
from movie_tools import Context, Film

POOL = 150
FAME_WEIGHT = 0.006
"""For each place in the pool. The last film must be much more unlike the chosen ones than the first."""


async def read_starters(context: Context, limit: int, without: list[str]) -> list[Film]:
    rows = await context.run("pages/starters", q={"viewer": context.user_id, "without": without, "limit": POOL})
    films = await read_films(context, [row["id"] for row in rows])
    return varied(list(films.values()), limit)


def varied(best_known: list[Film], limit: int) -> list[Film]:
    """Each next film is the one whose genres and decade have been chosen least, for its fame."""
    places = {film.id: place for place, film in enumerate(best_known)}
    covered = Counter[str]()

    def cost(film: Film) -> float:
        kinds = _kinds(film)
        return sum(covered[kind] for kind in kinds) / len(kinds) + FAME_WEIGHT * places[film.id]

    left, chosen = list(best_known), list[Film]()
    while left and len(chosen) < limit:
        film = min(left, key=cost)
        left.remove(film)
        chosen.append(film)
        covered.update(_kinds(film))
    return chosen


def _kinds(film: Film) -> list[str]:
    return [*(film.genres or []), f"{(film.year or 0) // 10}0s"]

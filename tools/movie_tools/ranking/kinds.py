"""The kinds of film that a wish points to, each as a list of conditions. The pool takes the best-liked of each."""

from collections import Counter
from statistics import median_low

from movie_tools.conditions import Condition, condition
from movie_tools.ranking.genres import RARITY
from movie_tools.ranking.wish import Likes, Wish

Kind = list[Condition]

YEARS_EITHER_WAY = 6
ACCLAIMED = 0.5


def kinds_for(wish: Wish) -> list[Kind]:
    kinds = _like_the_seeds(wish.mine) + _like_the_seeds(wish.theirs)
    if wish.preferred_genres:
        kinds.append([condition("genre", wish.preferred_genres)])
    if theirs := wish.theirs.genres or _telling_genres(wish.theirs):
        mine = _telling_genres(wish.mine)[:1]
        kinds += [_all_of(mine + theirs), [*_all_of(mine), condition("genre", theirs)]]
    return kinds


def _like_the_seeds(likes: Likes) -> list[Kind]:
    films = [seed.film for seed in likes.liked]
    if not films:
        return []
    genres, years = _telling_genres(likes), [film.year for film in films if film.year]
    kinds = [_all_of(genres)]
    if years:
        year = median_low(years)
        era = condition("year", [year - YEARS_EITHER_WAY, year + YEARS_EITHER_WAY])
        kinds.append([era, *_all_of(genres[:1])])
        if likes.names_a_film and any(film.acclaim >= ACCLAIMED for film in films):
            # The newest of these have no ratings, so nothing else would bring them up.
            since = condition("year", [year - 1, year + YEARS_EITHER_WAY])
            kinds.append([since, condition("nominated", "Best Picture")])
    if 3 * sum(film.is_from_abroad for film in films) >= len(films):
        kinds.append([*_all_of(genres[:1]), condition("from abroad")])
    return kinds


def _telling_genres(likes: Likes) -> list[str]:
    weights = Counter[str]()
    for seed in likes.liked:
        weights.update({genre: round(100 * seed.pull * RARITY.get(genre, 0)) for genre in seed.film.genres})
    return [genre for genre, weight in weights.most_common(2) if weight]


def _all_of(genres: list[str]) -> Kind:
    return [condition("genre", [genre]) for genre in genres]

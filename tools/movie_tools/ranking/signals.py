"""The signals that a score is summed from. Each has a value for every film of the pool, mostly between 0 and 1."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from movie_tools.context import Vectors
from movie_tools.ranking.genres import AUDIENCES, as_directions, columns, has_genres
from movie_tools.ranking.traits import Traits
from movie_tools.ranking.wish import Likes, Seed

Signals = dict[str, Vectors]

YEARS_OF_AN_ERA = 12
AVERAGE_RATING = 6.6
TOP_FAME = 300
WITHOUT_A_SUMMARY = 0.3
"""How much a cosine counts when a vector was made from little more than a title."""
MANY_TAGS, WITH_MANY_TAGS = 8, 0.6
"""Or largely from a list of praise."""
WITH_AN_ECHO, ECHOING_SEEDS = 0.3, 3


def column(values: Iterable[float]) -> Vectors:
    return np.fromiter(values, np.float32)


def merits(films: Sequence[Traits]) -> Signals:
    """What speaks for a film whoever asks."""
    return {
        "fame": _fame(films),
        "liked": np.log1p(column(film.appeal for film in films)) / np.float32(np.log(TOP_FAME)),
        "quality": column(map(_quality, films)),
    }


def likeness(likes: Likes, films: Sequence[Traits], cosines: Vectors | None) -> Signals:
    """To the seeds, each by its share of the pull."""
    seeds = [seed.film for seed in likes.seeds]
    shares = column(seed.pull for seed in likes.seeds)
    shares /= np.abs(shares).sum()
    theirs, its = has_genres(seeds), has_genres(films)
    genres = as_directions(its) @ (shares @ as_directions(theirs))
    audiences = columns(AUDIENCES)
    other_audience = np.abs(its[:, None, audiences] - theirs[None, :, audiences]).sum(axis=2).clip(max=2)
    years_apart = np.abs(_years(films)[:, None] - _years(seeds)[None, :])
    same_origin = _abroad(films)[:, None] == _abroad(seeds)[None, :]
    co_ratings = _co_ratings(likes, films)
    told = float(np.abs(shares) @ column(1 if seed.opening else WITHOUT_A_SUMMARY for seed in seeds))
    echoes = column(WITH_AN_ECHO if _echoes(film, seeds[:ECHOING_SEEDS]) else 1 for film in films)
    return {
        "co-ratings": co_ratings,
        "co-ratings within its genres": co_ratings * genres.clip(min=0),
        "meaning": told * echoes * meaning(films, cosines),
        "genres": genres,
        "other audience": other_audience @ shares,
        "director": _shared(likes.seeds, shares, films, lambda film: film.directors),
        "cast": _shared(likes.seeds, shares / 2, films, lambda film: film.actors[:5]),
        "era": np.nan_to_num(np.exp(-years_apart / YEARS_OF_AN_ERA), nan=0.3) @ shares,
        "origin": (same_origin @ shares).astype(np.float32),
        "far more famous": (_fame(films)[:, None] - _fame(seeds)[None, :]).clip(min=0) @ shares.clip(min=0),
    }


def meaning(films: Sequence[Traits], cosines: Vectors | None) -> Vectors:
    """How far a film's cosine is above the usual one, which is also what a film with no vector is taken to have."""
    if cosines is None or np.isnan(cosines).all():
        return np.zeros(len(films), np.float32)
    above = np.nan_to_num(cosines - np.nanmedian(cosines))
    return np.asarray(above * column(map(_how_telling, films)), np.float32)


def _how_telling(film: Traits) -> float:
    if not film.opening:
        return WITHOUT_A_SUMMARY
    return WITH_MANY_TAGS if len(film.tags) >= MANY_TAGS else 1


def _echoes(film: Traits, seeds: list[Traits]) -> bool:
    """A vector holds its film's title, which brings The Birdcage near to Lady Bird."""
    title = film.title.lower()
    return any(word in title and not film.people & seed.people for seed in seeds for word in seed.title_words)


def _co_ratings(likes: Likes, films: Sequence[Traits]) -> Vectors:
    summed, own = likes.co_ratings(), {seed.film.id for seed in likes.seeds}
    strongest = max((abs(weight) for id, weight in summed.items() if id not in own), default=0)
    if not strongest:
        return np.zeros(len(films), np.float32)
    trust = 1 - np.prod([1 - seed.trust for seed in likes.seeds])
    return column(trust * summed.get(film.id, 0) / strongest for film in films)


def _shared(seeds: list[Seed], shares: Vectors, films: Sequence[Traits], who: Callable[[Traits], list[str]]) -> Vectors:
    pulls = defaultdict[str, float](float)
    for seed, share in zip(seeds, shares.tolist(), strict=True):
        for name in who(seed.film):
            pulls[name] += share
    summed = column(sum(pulls.get(name, 0) for name in who(film)) for film in films).clip(-1, 1)
    return np.asarray(np.sign(summed) * np.sqrt(np.abs(summed)), np.float32)  # One film of thirty still counts.


def _fame(films: Sequence[Traits]) -> Vectors:
    return np.log1p(column(film.fame for film in films)) / np.float32(np.log(TOP_FAME))


def _quality(film: Traits) -> float:
    """A film with no rating is taken to be a little below the average, unless the Academy thought otherwise."""
    rating = film.rating or AVERAGE_RATING - 0.3 + 0.7 * min(film.nominations, 5) ** 0.5
    return (min(rating, 8.5) - AVERAGE_RATING) / 2


def _years(films: Sequence[Traits]) -> Vectors:
    return column(film.year or np.nan for film in films)


def _abroad(films: Sequence[Traits]) -> Vectors:
    return column(film.is_from_abroad for film in films)

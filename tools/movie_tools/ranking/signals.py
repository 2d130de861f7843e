"""The signals that a score is summed from. Each has a value for every film of the pool, mostly between 0 and 1."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from movie_tools.context import Vectors
from movie_tools.ranking.genres import AUDIENCES, as_directions, columns, has_genres
from movie_tools.ranking.stories import how_telling
from movie_tools.ranking.traits import Traits
from movie_tools.ranking.wish import Likes, Seed

Signals = dict[str, Vectors]

YEARS_OF_AN_ERA = 12
AVERAGE_RATING = 6.6
TOP_FAME = 300
WELL_KNOWN = 40
"""More fame than this earns nothing, or the same twenty films would be on every list."""
UNRATED, FOR_ACCLAIM = 5.8, 1.9
"""What a film with no rating is taken to have, and what many nominations add."""
EXCELLENT = 8.2


def column(values: Iterable[float]) -> Vectors:
    return np.fromiter(values, np.float32)


def merits(films: Sequence[Traits]) -> Signals:
    """What speaks for a film whoever asks."""
    return {
        "known": column(_on_a_log_scale(min(film.fame, WELL_KNOWN)) for film in films),
        "liked": column(_on_a_log_scale(film.appeal) for film in films),
        "quality": column(map(_quality, films)),
        "sequel": column(film.is_a_sequel for film in films),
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
    co_ratings = _co_ratings(likes, films)
    tags = _shared(likes.seeds, shares / np.float32(4), films, lambda film: film.tags)
    told = float(np.abs(shares) @ column(how_telling(seed.story_words) for seed in seeds))
    return {
        "co-ratings": co_ratings,
        "co-ratings within its genres": co_ratings * genres.clip(min=0),
        "meaning": told * meaning(films, cosines),
        "genres": genres,
        "other audience": other_audience @ shares,
        # Where a film's story is not known, its director is the best guide to what it is like.
        "director": np.float32(2 - told) * _shared(likes.seeds, shares, films, lambda film: film.directors),
        "cast": _shared(likes.seeds, shares / np.float32(2), films, lambda film: film.actors[:5]),
        "tags": tags * column(film.weight_of_a_tag for film in films),
        "style": _shared(likes.seeds, shares / np.float32(2), films, lambda film: film.style),
        "era": np.nan_to_num(np.exp(-years_apart / YEARS_OF_AN_ERA), nan=0.3) @ shares,
        "both from abroad": _abroad(films) * (_abroad(seeds) @ shares) * (0.5 + genres.clip(min=0) / 2),
        "both acclaimed": _acclaim(films) * (_acclaim(seeds) @ shares),
        "far more famous": (_fame(films)[:, None] - _fame(seeds)[None, :]).clip(min=0) @ shares.clip(min=0),
    }


def meaning(films: Sequence[Traits], cosines: Vectors | None) -> Vectors:
    """How far a film's cosine is above the usual one, which is also what a film with no vector is taken to have."""
    if cosines is None or np.isnan(cosines).all():
        return np.zeros(len(films), np.float32)
    above = np.nan_to_num(cosines - np.nanmedian(cosines))
    return np.asarray(above * column(how_telling(film.story_words) for film in films), np.float32)


def _co_ratings(likes: Likes, films: Sequence[Traits]) -> Vectors:
    summed = likes.co_ratings
    strongest = max(map(abs, summed.values()), default=0)
    if not strongest:
        return np.zeros(len(films), np.float32)
    trust = 1 - np.prod([1 - seed.trust for seed in likes.seeds])
    return column(trust * summed.get(film.id, 0) / strongest for film in films)


def _shared(seeds: list[Seed], shares: Vectors, films: Sequence[Traits], who: Callable[[Traits], list[str]]) -> Vectors:
    pulls = defaultdict[str, float](float)
    for seed, share in zip(seeds, shares.tolist(), strict=True):
        for name in who(seed.film):
            pulls[name] += share
    if not pulls:
        return np.zeros(len(films), np.float32)
    summed = column(sum(pulls[name] for name in who(film) if name in pulls) for film in films).clip(-1, 1)
    return np.asarray(np.sign(summed) * np.sqrt(np.abs(summed)), np.float32)  # One film of thirty still counts.


def _fame(films: Sequence[Traits]) -> Vectors:
    return column(_on_a_log_scale(film.fame) for film in films)


def _on_a_log_scale(count: float) -> float:
    return math.log1p(count) / math.log(TOP_FAME)


def _quality(film: Traits) -> float:
    rating = film.rating or UNRATED + FOR_ACCLAIM * film.acclaim
    return (min(rating, EXCELLENT) - AVERAGE_RATING) / 2


def _years(films: Sequence[Traits]) -> Vectors:
    return column(film.year or np.nan for film in films)


def _acclaim(films: Sequence[Traits]) -> Vectors:
    return column(film.acclaim for film in films)


def _abroad(films: Sequence[Traits]) -> Vectors:
    return column(film.is_from_abroad for film in films)

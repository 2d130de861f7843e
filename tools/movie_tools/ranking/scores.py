"""Sums the signals to one score for each film."""

import zlib

import numpy as np

from movie_tools.context import Vectors
from movie_tools.moods import Mood
from movie_tools.ranking import weights
from movie_tools.ranking.genres import mainly
from movie_tools.ranking.pool import Pool
from movie_tools.ranking.signals import Signals, column, likeness, meaning, merits
from movie_tools.ranking.wish import Likes, Wish

FEW_TAGS = 4


def scores(wish: Wish, pool: Pool) -> Vectors:
    mine = _suits(wish.mine, pool, "mine")
    if wish.theirs:
        theirs = _suits(wish.theirs, pool, "theirs")
        sides = [_standard(mine), _standard(theirs)] if wish.mine else [_standard(theirs)]
        total = weights.FOR_BOTH * np.min(sides, axis=0) + _summed(merits(pool.films), weights.WITH_NO_SEEDS)
    elif wish.mine.from_ratings and (wish.moods or wish.topic):
        total = weights.RATINGS_BESIDE_A_WISH * mine + _summed(merits(pool.films), weights.WITH_NO_SEEDS)
    else:
        total = mine + _summed(merits(pool.films), _table(wish.mine))
    if wish.moods:
        total += _in_the_mood(wish.moods, pool)
    if wish.topic:
        relevance = column(pool.stories[film.id].relevance for film in pool.films)
        total += weights.TOPIC * relevance
    if not wish.has_a_direction:
        total += weights.LUCK * _luck(wish, pool)
    total += weights.PREFERRED * column(bool(set(film.genres) & set(wish.preferred_genres)) for film in pool.films)
    return np.asarray(total, np.float32)


def _table(likes: Likes) -> dict[str, float]:
    if not likes.liked:
        return weights.BY_RATINGS | weights.WITH_NO_SEEDS
    return weights.BY_RATINGS if likes.from_ratings else weights.LIKE_A_FILM


def _suits(likes: Likes, pool: Pool, whose: str) -> Vectors:
    total = weights.MAINLY * column(mainly(film, likes.genres) for film in pool.films)
    if likes.seeds:
        total += _summed(likeness(likes, pool.films, pool.cosines.get(whose)), _table(likes))
    return total


def _in_the_mood(moods: list[Mood], pool: Pool) -> Vectors:
    films = pool.films
    sounds = meaning(films, pool.cosines.get("mood")) - meaning(films, pool.cosines.get("unlike"))
    words = column(pool.mood_matches[film.id].wording if film.id in pool.mood_matches else 0 for film in films)
    # One word among thirty tags says little, and the full-text score grows with every one.
    words /= np.sqrt(column(max(len(film.tags) / FEW_TAGS, 1) for film in films))
    genres = column(sum(mood.leans.get(genre, 0) for mood in moods for genre in film.genres) for film in films)
    return weights.MOOD_MEANING * sounds + weights.MOOD_WORDS * words + weights.MOOD_GENRES * genres


def _summed(signals: Signals, table: dict[str, float]) -> Vectors:
    return np.asarray(sum(table[name] * values for name, values in signals.items()), np.float32)


def _standard(values: Vectors) -> Vectors:
    """On one scale, so that two viewers' scores can be compared."""
    return np.asarray((values - values.mean()) / max(values.std(), 1e-3), np.float32)


def _luck(wish: Wish, pool: Pool) -> Vectors:
    """The same for one user every time, so that pages hold still."""
    return column(zlib.crc32(f"{wish.viewer} {film.id}".encode()) / 2**32 for film in pool.films)

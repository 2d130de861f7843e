"""Sums the signals to one score for each film."""

import zlib

import numpy as np

from movie_tools.context import Vectors
from movie_tools.ranking import weights
from movie_tools.ranking.genres import mainly
from movie_tools.ranking.moods import Mood
from movie_tools.ranking.pool import Pool
from movie_tools.ranking.signals import Signals, column, likeness, meaning, merits
from movie_tools.ranking.stories import telling_words
from movie_tools.ranking.summaries import mentions
from movie_tools.ranking.wish import Likes, Wish


def scores(wish: Wish, pool: Pool) -> Vectors:
    total = _for_two(wish, pool) if wish.theirs else _for_one(wish, pool)
    if wish.moods:
        share = weights.MOOD_BESIDE_A_FILM if wish.mine.names_a_film else 1
        total += share * _summed(_mood_signals(wish.moods, pool), weights.MOOD)
    if wish.topic:
        total += _summed(_topic_signals(wish.topic, pool), weights.TOPIC)
    if not wish.has_a_direction:
        total += weights.LUCK * _luck(wish, pool)
    total += weights.PREFERRED * column(bool(set(film.genres) & set(wish.preferred_genres)) for film in pool.films)
    return total


def _for_one(wish: Wish, pool: Pool) -> Vectors:
    suits, its_merits = _suits(wish.mine, pool, "mine"), merits(pool.films)
    if (wish.moods or wish.topic) and not wish.mine.names_a_film:
        share = weights.RATINGS_BESIDE_A_WISH if wish.mine.from_ratings else 1
        return share * suits + _summed(its_merits, weights.BESIDE_A_WISH)
    return suits + _summed(its_merits, _table(wish.mine) if wish.mine.liked else weights.WITH_NO_SEEDS)


def _for_two(wish: Wish, pool: Pool) -> Vectors:
    """By whichever of them would like the film less."""
    lower = _share_of_the_best(_suits(wish.theirs, pool, "theirs"))
    if wish.mine:
        lower = np.minimum(lower, _share_of_the_best(_suits(wish.mine, pool, "mine")))
    return weights.FOR_BOTH * lower + _summed(merits(pool.films), weights.BESIDE_A_WISH)


def _suits(likes: Likes, pool: Pool, whose: str) -> Vectors:
    total = weights.MAINLY * column(mainly(film, likes.genres) for film in pool.films)
    if likes.seeds:
        total += _summed(likeness(likes, pool.films, pool.cosines.get(whose)), _table(likes))
    return total


def _table(likes: Likes) -> dict[str, float]:
    return weights.BY_RATINGS if likes.from_ratings else weights.LIKE_A_FILM


def _mood_signals(moods: list[Mood], pool: Pool) -> Signals:
    films, matches = pool.films, pool.in_the_mood
    wanted = {word for mood in moods for word in mood.tags.split()}
    spoilers = {word for mood in moods for word in mood.spoilt_by.split()} - wanted
    return {
        "meaning": meaning(films, pool.cosines.get("mood")),
        "wording": column(matches[film.id].wording if film.id in matches else 0 for film in films),
        "called so": column(film.is_called(wanted) for film in films),
        "called otherwise": column(film.is_called(spoilers) for film in films),
        "genres": column(sum(mood.leans.get(genre, 0) for mood in moods for genre in film.genres) for film in films),
    }


def _topic_signals(topic: str, pool: Pool) -> Signals:
    stories, terms = [pool.on_the_topic[film.id] for film in pool.films], telling_words(topic)
    return {
        "relevance": column(story.relevance for story in stories),
        "has the words": column(story.wording > 0 for story in stories),
        "called so": column(mentions(f"{film.kind} {film.topics or ''}", terms) for film in pool.films),
    }


def _summed(signals: Signals, table: dict[str, float]) -> Vectors:
    return np.asarray(sum(table[name] * values for name, values in signals.items()), np.float32)


def _share_of_the_best(values: Vectors) -> Vectors:
    """On one scale, so that two viewers' scores can be compared."""
    return np.asarray(values / max(values.max(), 1e-3), np.float32)


def _luck(wish: Wish, pool: Pool) -> Vectors:
    """The same for one user every time, so that pages hold still."""
    return column(zlib.crc32(f"{wish.viewer} {film.id}".encode()) / 2**32 for film in pool.films)

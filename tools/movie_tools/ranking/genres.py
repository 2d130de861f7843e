"""How alike two films' genres are, and how far a film is mainly of one."""

from collections.abc import Sequence

import numpy as np

from movie_tools.context import Vectors
from movie_tools.filters import GENRES, genre_words
from movie_tools.ranking.traits import Traits
from movie_tools.results import listing

RARITY = dict.fromkeys(GENRES, 1.0) | {
    "IMAX": 0, "Drama": 0.6, "Comedy": 0.9, "Thriller": 0.8, "Adventure": 0.8, "Action": 0.9, "Sci-Fi": 1.2,
    "Animation": 1.4, "Children": 1.2, "Horror": 1.3, "Musical": 1.2, "War": 1.2, "Western": 1.4, "Documentary": 1.6,
}  # fmt: skip
"""How much a genre says about a film: half of all films are dramas."""
AUDIENCES = ("Animation", "Children", "Documentary", "Horror")
"""Whoever liked a film with or without one of these seldom wants the opposite."""
CALLED = {
    "Animation": ("animated",),
    "Children": ("family", "children", "animated"),
    "Comedy": ("comedy", "parody"),
    "Crime": ("crime", "gangster", "heist"),
    "Film-Noir": ("noir",),
    "Horror": ("horror", "slasher"),
    "Romance": ("roman",),
    "Sci-Fi": ("science fiction", "science-fiction"),
}
"""In a summary, where that is not the genre's own name."""
NICHES = {"Animation", "Documentary"}
"""Who asks for a musical or a war film seldom means one of these."""
_COLUMN = {genre: column for column, genre in enumerate(GENRES)}


def has_genres(films: Sequence[Traits]) -> Vectors:
    """A row for each film, with a 1 for each of its genres."""
    table = np.zeros((len(films), len(GENRES)), np.float32)
    for row, film in enumerate(films):
        table[row, [_COLUMN[genre] for genre in film.genres if genre in _COLUMN]] = 1
    return table


def columns(genres: Sequence[str]) -> list[int]:
    return [_COLUMN[genre] for genre in genres]


def as_directions(table: Vectors) -> Vectors:
    """Rows whose dot product says how alike two films' genres are, from 0 to 1."""
    weighted = table * np.array([RARITY[genre] for genre in GENRES], np.float32)
    return np.asarray(weighted / np.maximum(np.linalg.norm(weighted, axis=1, keepdims=True), 1e-6), np.float32)


def mainly(film: Traits, genres: Sequence[str]) -> float:
    """From 0 to 1. Pulp Fiction is listed as a comedy, but as three other things too, and its summary says "crime"."""
    held = [genre for genre in genres if genre in film.genres]
    if not held:
        return 0
    share = len(held) / max(len([genre for genre in film.genres if genre != "IMAX"]), 1)
    kind = film.kind.lower()
    called = sum(any(word in kind for word in CALLED.get(genre, (genre.lower(),))) for genre in held) / len(held)
    purity = 0.2 + 0.5 * share + 0.3 * (called if kind else share)
    if NICHES.intersection(film.genres).difference(genres) and "Children" not in genres:
        purity *= 0.7
    return purity * (len(held) / len(genres)) ** 2


def genres_in_words(genres: Sequence[str]) -> str:
    """The three that say most."""
    telling = sorted((genre for genre in genres if genre != "IMAX"), key=lambda genre: -RARITY.get(genre, 1))
    return listing([genre_words(genre) for genre in telling[:3]])

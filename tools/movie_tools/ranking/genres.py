"""How much each genre says about a film."""

import numpy as np
from numpy.typing import NDArray

from movie_tools.context import Vectors
from movie_tools.ranking.matrices import unit

RARITY = {
    "Action": 0.9, "Adventure": 0.8, "Animation": 1.4, "Children": 1.2, "Comedy": 0.9, "Crime": 1.0, "Documentary": 1.6,
    "Drama": 0.6, "Fantasy": 1.0, "Film-Noir": 1.0, "Horror": 1.3, "Musical": 1.2, "Mystery": 1.0, "Romance": 1.0,
    "Sci-Fi": 1.2, "Thriller": 0.8, "War": 1.2, "Western": 1.4,
}  # fmt: skip
"""Half of all films are dramas."""
GENRES = list(RARITY)
AUDIENCES = [GENRES.index(genre) for genre in ("Animation", "Children", "Documentary", "Horror")]
"""Whoever liked a film with or without one of these seldom wants the opposite."""
NICHES = ("Animation", "Documentary")
"""Who asks for a musical or a war film seldom means one of these."""


def as_directions(has_genres: NDArray[np.bool_]) -> Vectors:
    return unit(has_genres.astype(np.float32) * np.array(list(RARITY.values()), np.float32))

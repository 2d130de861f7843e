"""Orders films by score, holding back those that are much like one that is already on the list."""

import numpy as np

from movie_tools.context import Vectors
from movie_tools.ranking.genres import as_directions, has_genres
from movie_tools.ranking.signals import column
from movie_tools.ranking.traits import Traits

VARIED = 100
"""Only the best so many are varied. The rest follow by score."""
SAME_SERIES, SAME_DIRECTOR, SAME_GENRES = 2.0, 0.6, 0.15


def varied(films: list[Traits], scores: Vectors, variety: float, wanted: int) -> list[Traits]:
    """The first `wanted` films, or all if there are fewer."""
    order = np.argsort(-scores, kind="stable")
    by_score = [films[at] for at in order]
    best, left = by_score[:VARIED], scores[order[:VARIED]]
    genres, chosen = as_directions(has_genres(best)), []
    for _ in range(min(wanted, len(best))):
        at = int(left.argmax())
        chosen.append(best[at])
        sameness = column(_sameness(best[at], film) for film in best) + SAME_GENRES * genres @ genres[at]
        left -= variety * sameness
        left[at] = -np.inf
    return (chosen + by_score[VARIED:])[:wanted]


def _sameness(chosen: Traits, film: Traits) -> float:
    if chosen.is_of_a_series_with(film):
        return SAME_SERIES
    return SAME_DIRECTOR if any(name in chosen.directors for name in film.directors) else 0

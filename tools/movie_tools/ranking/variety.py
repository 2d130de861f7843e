"""Orders films by score, holding back those that are much like one that is already on the list."""

import numpy as np

from movie_tools.context import Vectors
from movie_tools.ranking.genres import as_directions, has_genres
from movie_tools.ranking.signals import column
from movie_tools.ranking.traits import Traits

VARIED = 100
"""Only the best so many are varied. The rest follow by score."""
SAME_SERIES, SAME_DIRECTOR, SAME_GENRES = 1.5, 0.5, 0.15


def varied(films: list[Traits], scores: Vectors, variety: float, wanted: int) -> list[int]:
    """The positions of the first `wanted` films, or of all if there are fewer."""
    by_score: list[int] = np.argsort(-scores, kind="stable").tolist()
    best, left = [films[at] for at in by_score[:VARIED]], scores[by_score[:VARIED]].copy()
    genres, order = as_directions(has_genres(best)), []
    for _ in range(min(wanted, len(best))):
        place = int(left.argmax())
        order.append(by_score[place])
        chosen = best[place]
        left -= variety * (column(_sameness(chosen, film) for film in best) + SAME_GENRES * genres @ genres[place])
        left[place] = -np.inf
    return (order + by_score[VARIED:])[:wanted]


def _sameness(chosen: Traits, film: Traits) -> float:
    if chosen.is_of_a_series_with(film):
        return SAME_SERIES
    return SAME_DIRECTOR if any(name in chosen.directors for name in film.directors) else 0

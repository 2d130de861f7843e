"""Parts the films that have a feel from the rest. Among them, other signals decide."""

import numpy as np

from movie_tools.context import Vectors
from movie_tools.ranking.matrices import best_rows, share_of_the_best, unit
from movie_tools.ranking.table import A_STORY, Table
from movie_tools.ranking.wording import Wording

TYPICAL = 0.015
"""The share of the noted films that show what a feel is."""
NOT_AT_ALL, IN_FULL = 40, 85
"""Percentiles among the noted films."""


def has_the_feel(table: Table, feel: Wording) -> Vectors:
    """From 0 to 1. A film without a note is judged by how like the typical ones its story is."""
    said = table.feels.cosines(feel.direction) + 0.3 * share_of_the_best(table.terms.by_row(feel.terms))
    is_noted = table.feels.is_known
    if not is_noted.any():
        return share_of_the_best(said)
    typical = best_rows(said * is_noted, 3 + int(TYPICAL * is_noted.sum()))
    feels, circles, stories = (
        unit(each.of(typical).sum(axis=0)) for each in (table.feels, table.circles, table.stories)
    )
    alike = table.circles.cosines(circles, A_STORY * table.stories.cosines(stories))
    total = alike + (table.feels.cosines(feels, alike) + said) / 2
    low, high = np.percentile(total[is_noted], [NOT_AT_ALL, IN_FULL])
    return np.asarray(((total - low) / max(high - low, 1e-6)).clip(0, 1), np.float32)

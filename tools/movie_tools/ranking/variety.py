"""Orders the best films, holding back those that are much like one that is named or already on the list."""

import numpy as np

from movie_tools.context import Vectors
from movie_tools.ranking import weights
from movie_tools.ranking.likeness import made_by
from movie_tools.ranking.matrices import Rows, best_rows
from movie_tools.ranking.scores import Aim

VARIED = 60
"""Only the best so many are varied. The rest follow by score."""
WITH_NO_DIRECTION = 8
"""Someone who has told us nothing is shown something of every kind."""
WITHOUT_SEQUELS = 5
"""Whoever names a film knows of its sequels, so none takes one of the first places."""
LAST = 100


def ordered(aim: Aim, rows: Rows, scores: Vectors, wanted: int) -> Rows:
    """The first `wanted` of these films, each of which has a score."""
    scores = _with_proposals(aim, rows, scores)
    order = best_rows(scores, len(rows))
    if aim.wishes.is_a_memory:
        return rows[order][:wanted]
    best, left, chosen = rows[order[:VARIED]], scores[order[:VARIED]], list[int]()
    follows = _follows_an_example(aim, best)
    admired = sum((made_by(aim.table.traits[best], name) for name in aim.wishes.people), np.zeros(len(best)))
    for place in range(min(wanted, len(best))):
        chosen.append(at := int((left - LAST * follows * (place < WITHOUT_SEQUELS)).argmax()))
        left -= _sameness(aim, best[at], best) + weights.SAME_ADMIRED * admired[at] * admired
        left[at] = -np.inf
    return np.concatenate([best[chosen], rows[order[VARIED:]]])[:wanted]


def _follows_an_example(aim: Aim, rows: Rows) -> Vectors:
    follows = np.zeros(len(rows), np.float32)
    for viewer in aim.wishes.viewers:
        for named in aim.table.rows_of(viewer.films):
            follows[aim.table.of_a_series(named, rows)] = 1
    return follows


def _with_proposals(aim: Aim, rows: Rows, scores: Vectors) -> Vectors:
    if not aim.wishes.proposed or not len(rows):
        return scores
    lifted, last_of_ours = scores.copy(), scores[best_rows(scores, weights.OURS_FIRST)[-1]]
    for place, row in enumerate(aim.table.rows_of(aim.wishes.proposed)):
        lifted[rows == row] = np.maximum(scores[rows == row] + weights.PROPOSED, last_of_ours - 0.02 * (place + 1))
    return lifted


def _sameness(aim: Aim, row: int, others: Rows) -> Vectors:
    table = aim.table
    director = table.traits["directors"][row, 0]
    by_the_same = (table.traits["directors"][others, 0] == director) & bool(director)
    sameness = np.where(table.of_a_series(row, others), weights.SAME_SERIES, weights.SAME_DIRECTOR * by_the_same)
    by_genre = weights.SAME_GENRES * (1 if aim.has_a_direction else WITH_NO_DIRECTION)
    return np.asarray(sameness + by_genre * table.genres[others] @ table.genres[row], np.float32)

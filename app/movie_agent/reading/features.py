"""What the head is told of each word, besides the encoder's states. Training and reading both use it."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from movie_agent.reading.encoder import Array

WORD = re.compile(r"\d+[.,]\d\b|(?<=\w)['’]s\b|[^\W_]+(?:['’](?!s\b)[^\W_]+)*|\S")
LONGEST_NAME = 14
KINDS_OF_NAME = 4

Run = tuple[int, int]
"""The numbers of a first and a last word."""
Mark = Sequence[float]
"""For each kind of name in the graph: 0 if these words are no such name, else 1 or more, by how well known it is."""

MARKS, SITUATION = slice(0, 3 * KINDS_OF_NAME), slice(-2, None)
COUNT = 3 * KINDS_OF_NAME + 5


def runs(words: Sequence[str], first: int) -> list[Run]:
    """The runs from this word on that could be a name."""
    if not words[first][0].isalnum():
        return []
    ends = range(first, min(first + LONGEST_NAME, len(words)))
    return [(first, last) for last in ends if words[last][-1].isalnum()]


def features(words: Sequence[str], marks: Mapping[Run, Mark], *, list_is_open: bool, question_is_open: bool) -> Array:
    starts, ends, inside = np.zeros((3, len(words), KINDS_OF_NAME))
    for (first, last), mark in marks.items():
        weight = np.asarray(mark) * min(last - first + 1, 4) / 3
        starts[first] = np.maximum(starts[first], weight)
        ends[last] = np.maximum(ends[last], weight)
        inside[first : last + 1] = np.maximum(inside[first : last + 1], weight)
    rest = [(word[0].isupper(), word.isupper(), word[0].isdigit(), list_is_open, question_is_open) for word in words]
    return np.hstack([starts, ends, inside, rest]).astype(np.float32)

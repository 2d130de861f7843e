"""What the head is told of each word, besides the encoder's states. Training and reading both use it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from movie_agent.reading.encoder import Array
from movie_agent.reading.sentences import LINE_BREAK, sentences

WORD = re.compile(r"https?://[^\s)]+|\n\s*|\d+[.,]\d\b|(?<=\w)['’]s\b|[^\W_]+(?:['’](?!s\b)[^\W_]+)*|\S")
PLAIN_MARKS = str.maketrans("’‘“”[]–—•·●", "''\"\"()-----")
LONGEST_NAME = 14
KINDS_OF_NAME = 5

Run = tuple[int, int]
"""The numbers of a first and a last word."""
Mark = Sequence[float]
"""For each kind of name in the graph: 0 if these words are no such name, and more the better known or surer it is."""

MARKS = slice(0, 3 * KINDS_OF_NAME)
COUNT = 3 * KINDS_OF_NAME + 6


def spelt(matches: Iterable[re.Match[str]]) -> list[str]:
    """The words that `WORD` found, with one spelling for each kind of quote, bracket, dash and line break."""
    return [LINE_BREAK if match[0].isspace() else match[0].translate(PLAIN_MARKS) for match in matches]


def runs(words: Sequence[str]) -> Iterator[list[Run]]:
    """For each word, the runs from it on that could be a name, the shortest first."""
    for sentence in sentences(words):
        for first in sentence:
            if words[first][0].isalnum():
                ends = range(first, min(first + LONGEST_NAME, sentence.stop))
                yield [(first, last) for last in ends if words[last][-1].isalnum()]


def features(words: Sequence[str], marks: Mapping[Run, Mark], *, list_is_open: bool, question_is_open: bool) -> Array:
    starts, ends, inside = np.zeros((3, len(words), KINDS_OF_NAME))
    for (first, last), mark in marks.items():
        weight = np.asarray(mark) * min(last - first + 1, 4) / 3
        starts[first] = np.maximum(starts[first], weight)
        ends[last] = np.maximum(ends[last], weight)
        inside[first : last + 1] = np.maximum(inside[first : last + 1], weight)
    rest = [
        (word[0].isupper(), word.isupper(), word[0].isdigit(), word == LINE_BREAK, list_is_open, question_is_open)
        for word in words
    ]
    return np.hstack([starts, ends, inside, rest]).astype(np.float32)

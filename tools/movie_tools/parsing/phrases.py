"""Closed values, learnt from the phrases in examples/. To fix a misread value, add phrases of its kind there."""

import re
import tomllib
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA

from movie_tools.names import RARE, commonness, respelt, words

FOLDER = Path(__file__).parent / "examples"
UNKNOWN = "unknown"
LEAST_SCORE, LEAST_LEAD = 0.3, 0.1
TELLING = 4.6
"""A word that is rarer than this, and in no example, may change the meaning: "won a César"."""
SMOOTHING = 0.05
LONGEST_NAME = 4


def read_examples(file: str, table: str) -> dict[str, list[str]]:
    entries = tomllib.loads((FOLDER / f"{file}.toml").read_text("utf-8"))[table]
    return {value: [phrase.strip() for phrase in phrases.split(",")] for value, phrases in entries.items()}


class Choice:
    """Classifies a phrase as one of a few meanings, by ridge regression on its words and pairs of words."""

    def __init__(self, file: str, table: str, *, is_strict: bool = True) -> None:
        """A strict one gives up on a phrase with a telling word that it has never seen."""
        self._examples, self._is_strict = read_examples(file, table), is_strict
        self._phrases = {tuple(_words(phrase)) for phrases in self._examples.values() for phrase in phrases}
        self._words = {word for phrase in self._phrases for word in phrase}

    def has(self, text: str) -> bool:
        """Whether it is one of the examples, word for word."""
        return tuple(_words(text)) in self._phrases

    def of(self, text: str) -> str | None:
        said = [self._as_known(word) for word in _words(text)]
        if self._is_strict and any(word not in self._words and commonness(word) < TELLING for word in said):
            return None
        features = _features(said)
        columns, weights = self._model
        scores = weights[[columns[each] for each in features if each in columns]].sum(axis=0) / len(features) ** 0.5
        second, best = np.argsort(scores)[-2:]
        meaning = list(self._examples)[best]
        is_sure = scores[best] >= LEAST_SCORE and scores[best] - scores[second] >= LEAST_LEAD
        return meaning if is_sure and meaning != UNKNOWN else None

    def _as_known(self, word: str) -> str:
        if word in self._words:
            return word
        return next((each for each in (word.removesuffix("s"), *respelt(word)) if each in self._words), word)

    @cached_property
    def _model(self) -> tuple[dict[str, int], NDArray[np.float64]]:
        rows = [
            (number, _features(_words(phrase)))
            for number, phrases in enumerate(self._examples.values())
            for phrase in phrases
        ]
        columns = {feature: column for column, feature in enumerate({each for _, row in rows for each in row})}
        given, wanted = np.zeros((len(rows), len(columns))), np.zeros((len(rows), len(self._examples)))
        for row, (number, features) in enumerate(rows):
            given[row, [columns[each] for each in features]] = len(features) ** -0.5
            wanted[row, number] = 1
        return columns, given.T @ np.linalg.solve(given @ given.T + SMOOTHING * np.eye(len(rows)), wanted)


def _words(text: str) -> list[str]:
    return [re.sub(r"\d+", "0", word) for word in words(text.replace("+", " plus "))]


def _features(said: list[str]) -> set[str]:
    stems = [f"{word[:5]}-" for word in said if len(word) > 4]
    return {*said, *stems, *map(" ".join, pairwise(["^", *said, "$"]))}


class Vocabulary:
    """Finds the names of a closed set, such as the genres, under any of their spellings."""

    def __init__(self, file: str, table: str) -> None:
        names = {
            name: value for value, phrases in read_examples(file, table).items() for name in (value, *phrases) if name
        }
        self._values = {"".join(words(name)): value for name, value in names.items()}
        self._words = {word for name in names for word in words(name)}

    def found(self, text: str) -> list[str]:
        return list(dict.fromkeys(value for value in self._read(text) if value))

    def is_all_of(self, text: str) -> bool:
        """Whether nothing else is said: "war" is a genre, and "the cold war" is not."""
        values = self._read(text)
        return any(values) and None not in values

    def is_part_of_a_name(self, word: str) -> bool:
        return word in self._words or word.removesuffix("s") in self._words

    def _read(self, text: str) -> list[str | None]:
        """The longest name at each place, or None for a word that starts none. A name for "" is mere padding."""
        left, values = words(text), list[str | None]()
        while left:
            runs = {size: "".join(left[:size]) for size in range(min(LONGEST_NAME, len(left)), 0, -1)}
            size = next((size for size, run in runs.items() if self._value(run) is not None), 0)
            values.append(self._value(runs[size]) if size else self._misspelt(left[0]))
            left = left[size or 1 :]
        return values

    def _value(self, run: str) -> str | None:
        forms = run, run.removesuffix("s"), run.removesuffix("ies") + "y"
        return next((self._values[form] for form in forms if form in self._values), None)

    def _misspelt(self, word: str) -> str | None:
        if len(word) < 5 or commonness(word) >= RARE:
            return None
        slips = 2 if len(word) > 8 else 1
        forms = word, word.removesuffix("s"), word.removesuffix("ies") + "y"
        near = (value for name, value in self._values.items() if any(OSA.distance(f, name) <= slips for f in forms))
        return next(near, None)

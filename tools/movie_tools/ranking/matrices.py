"""Two kinds of matrix with a row for each film, small enough to keep in memory."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from movie_tools.context import Vectors

Rows = NDArray[np.intp]
WIDTH = 384
AT_ONCE = 512


def packed(vectors: Vectors) -> bytes:
    """A byte for each number. Only the directions are kept."""
    return bytes(np.round(127 * vectors / np.abs(vectors).max(axis=-1, keepdims=True)).astype(np.int8).tobytes())


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6), np.float32)


class Meanings:
    """The vectors of those films that have one, less their mean: what all films have in common says nothing."""

    def __init__(self, vectors: Sequence[bytes]) -> None:
        self.is_known = np.array([bool(vector) for vector in vectors], bool)
        self._places = self.is_known.cumsum() - 1
        self._bytes = np.frombuffer(bytearray().join(vectors), np.int8).reshape(-1, WIDTH)
        self._parts = [self._bytes[at : at + AT_ONCE] for at in range(0, len(self._bytes), AT_ONCE)]
        total = sum((unit(part.astype(np.float32)).sum(axis=0) for part in self._parts), np.zeros(WIDTH, np.float32))
        self.mean: Vectors = total / np.float32(len(self._bytes) + 1)
        for part in self._parts:
            part[:] = (unit(unit(part.astype(np.float32)) - self.mean) * 400).round().clip(-127, 127)

    def of(self, rows: Rows) -> Vectors:
        """Zeros for a film that has none."""
        vectors, is_known = np.zeros((len(rows), WIDTH), np.float32), self.is_known[rows]
        vectors[is_known] = unit(self._bytes[self._places[rows[is_known]]].astype(np.float32))
        return vectors

    def cosines(self, direction: Vectors, otherwise: Vectors | None = None) -> Vectors:
        """Of every film. One that has no vector gets 0, or its value in `otherwise`."""
        cosines = np.zeros(len(self.is_known), np.float32) if otherwise is None else otherwise.astype(np.float32)
        if self._parts and direction.any():
            cosines[self.is_known] = np.concatenate([part.astype(np.float32) @ direction for part in self._parts]) / 400
        return cosines


@dataclass(frozen=True)
class Sparse:
    """Only the cells that are not 0, by row."""

    rows: NDArray[np.int32]
    columns: NDArray[np.int32]
    values: Vectors
    shape: tuple[int, int]

    def by_row(self, weights: Vectors, at_most: float = np.inf) -> Vectors:
        """The sum of each row, given a weight for each column, and the most that a cell counts."""
        cells = np.flatnonzero(weights.astype(bool).take(self.columns))
        values = self.values[cells].clip(max=at_most) * weights[self.columns[cells]]
        return _sums(self.rows[cells], values, self.shape[0])

    def by_column(self, weights: Vectors) -> Vectors:
        """The sum of each column, given a weight for each row."""
        cells = np.flatnonzero(weights.astype(bool).take(self.rows))
        return _sums(self.columns[cells], self.values[cells] * weights[self.rows[cells]], self.shape[1])

    def both_ways(self, weights: Vectors) -> Vectors:
        """Of a square matrix: each film's sum over those that it leads to, and those that lead to it."""
        return self.by_row(weights) + self.by_column(weights)

    def columns_of(self, row: int) -> list[int]:
        first, end = self.rows.searchsorted(np.array([row, row + 1], np.int32))
        return list(self.columns[first:end].tolist())


class Cells:
    """Gathers those of a sparse matrix, a row at a time."""

    def __init__(self) -> None:
        self._rows, self._columns, self._values = array("i"), array("i"), array("f")

    def add(self, row: int, values: dict[int, float]) -> None:
        self._rows.extend([row] * len(values))
        self._columns.extend(values)
        self._values.extend(values.values())

    def matrix(self, height: int, width: int) -> Sparse:
        rows, columns = np.array(self._rows, np.int32), np.array(self._columns, np.int32)
        return Sparse(rows, columns, np.array(self._values, np.float32), (height, width))


def _sums(places: NDArray[np.int32], values: Vectors, size: int) -> Vectors:
    return np.bincount(places, values, size).astype(np.float32)


def share_of_the_best(values: Vectors, at_least: float = 1e-6) -> Vectors:
    return np.asarray(values / np.abs(values).max(initial=at_least), np.float32)


def best_rows(values: Vectors, how_many: int) -> Rows:
    """The best first. Of equal ones, the earlier."""
    least = np.partition(values, -how_many)[-how_many] if how_many < len(values) else -np.inf
    rows = np.flatnonzero(values >= least)
    return rows[np.argsort(-values[rows], kind="stable")][:how_many]

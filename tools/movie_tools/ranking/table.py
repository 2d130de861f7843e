"""What the ranking knows of every film, as arrays. Scoring them all takes less time than asking the graph for some."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from movie_cypher import Row
from movie_tools.context import Vectors
from movie_tools.linking.tables import series_with
from movie_tools.names import ARTICLES, words
from movie_tools.ranking.genres import GENRES, as_directions
from movie_tools.ranking.matrices import AT_ONCE, WIDTH, Cells, Meanings, Rows, Sparse, packed
from movie_tools.ranking.terms import terms_of
from movie_tools.ranking.themes import Themes

DIRECTORS, ACTORS = 2, 6
A_STORY, ITS_OWN = 0.7, 0.4
"""What a story counts in place of a note, and a film's own note beside the mean of its kin's."""
TRAITS = np.dtype(
    [(name, np.float32) for name in ("year", "fame", "rating", "nominations", "story_words")]
    + [(name, np.bool_) for name in ("is_noted", "is_from_abroad", "is_a_sequel")]
    + [(name, np.uint32) for name in ("language", "series", "stem", "first_word")]
    + [("directors", np.uint32, DIRECTORS), ("actors", np.uint32, ACTORS), ("genres", np.bool_, len(GENRES))],
    align=True,
)
"""A number that is not known is NaN. A name is kept as its `code`, which is 0 for none."""
FIELDS = {
    "pitch": 0.5, "topics": 0.5, "kinds": 0.35, "cautions": 0.3, "origin": 0.6, "genres": 0.7, "feel": 1, "about": 1,
}  # fmt: skip
"""How much a word counts in each."""
PART_OF_A_TAG = 0.6
END_OF_STEM = re.compile(r":| - | and the | (?:Part|Vol\.?|Episode|Chapter) | (?:\d+|[IVX]+)$|[²³]$")
NUMBERED = re.compile(r" (?:[2-5]|II|III|IV|Part (?:Two|Three))(?::| –|$)")


def code(name: str | None) -> int:
    return zlib.crc32(name.encode(errors="replace")) if name else 0


@dataclass(frozen=True)
class Table:
    ids: list[str]
    rows: dict[str, int]
    titles: list[str]
    traits: NDArray[Any]
    stories: Meanings
    notes: Meanings
    feels: Meanings
    circles: Meanings
    """The notes of a film and of its kin together, which say more of it than its own few words."""
    vocabulary: dict[str, int]
    feel_terms: set[str]
    """Those that the notes use more for feels than for subjects."""
    terms: Sparse
    """How much each term of the vocabulary says of each film."""
    rarities: Vectors
    kin: Sparse
    """From a film to those that its note names."""
    times_named: Vectors
    genres: Vectors
    """The dot product of two rows says how alike two films' genres are."""
    themes: Themes

    def __len__(self) -> int:
        return len(self.ids)

    def zeros(self) -> Vectors:
        return np.zeros(len(self), np.float32)

    def rows_of(self, ids: Iterable[str]) -> Rows:
        """Of those that it holds."""
        return np.array([self.rows[id] for id in ids if id in self.rows], np.intp)

    def column(self, values: Mapping[str, float]) -> Vectors:
        """From values by id. The other films get 0."""
        column = self.zeros()
        column[self.rows_of(values)] = [value for id, value in values.items() if id in self.rows]
        return column

    def of_a_series(self, row: int, others: Rows) -> NDArray[np.bool_]:
        """Which of the others are of one series with a film. Few films name theirs, so titles and people tell."""
        film, rest = self.traits[row], self.traits[others]
        people = sum(_shared(film[job], rest[job]) for job in ("directors", "actors"))
        has_the_stem = (rest["stem"] == film["stem"]) & (rest["genres"] & film["genres"]).any(axis=1)
        seems_so = has_the_stem | (people >= 4) | ((people >= 1) & (rest["first_word"] == film["first_word"]))
        if " " in (title := self.titles[row]):
            seems_so |= np.array([title in self.titles[other] for other in others], bool)
        both_say = rest["series"].astype(bool) & bool(film["series"])
        return np.asarray(np.where(both_say, rest["series"] == film["series"], seems_so), bool)


def _shared(names: NDArray[np.uint32], others: NDArray[np.uint32]) -> NDArray[np.intp]:
    return np.asarray((others[:, :, None] == names[names > 0]).sum(axis=(1, 2)))


class TableBuilder:
    """Takes the films of films/traits.cypher a batch at a time, so that their texts are never all in memory."""

    def __init__(self, ids: list[str]) -> None:
        self._ids, self._rows = ids, {id: row for row, id in enumerate(ids)}
        self._titles, self._vectors = [""] * len(ids), [b""] * len(ids)
        self._traits = np.zeros(len(ids), TRAITS)
        self._vocabulary: dict[str, int] = {}
        self._as_a_feel = Counter[str]()
        self._terms, self._kin = Cells(), Cells()

    def add(self, films: list[Row]) -> None:
        for film in films:
            row = self._rows[film["id"]]
            self._titles[row], self._vectors[row] = film["title"], film["vectors"] or b""
            self._traits[row] = _traits(film)
            self._as_a_feel.update(term for feel in film["feel"] for term in terms_of(feel))
            self._as_a_feel.subtract(term for subject in film["about"] for term in terms_of(subject))
            terms = _terms(film).items()
            self._terms.add(row, {self._vocabulary.setdefault(term, len(self._vocabulary)): n for term, n in terms})
            kin = [self._rows[id] for id in film["kin"] if id in self._rows]
            self._kin.add(row, {other: 1 / (1 + place / 10) for place, other in enumerate(kin)})

    def build(self, themes: list[Row]) -> Table:
        size = len(self._ids)
        terms, kin = self._terms.matrix(size, len(self._vocabulary)), self._kin.matrix(size, size)
        everyone = np.ones(size, np.float32)
        rarities = np.log((size + 1) / (terms.by_column(everyone) + 2)).clip(0.1) / np.log(size + 2)
        # One term among a hundred says less than one among thirty.
        lengths = terms.by_row(np.ones(len(rarities), np.float32))
        terms = replace(terms, values=terms.values / (0.7 + 0.01 * lengths.clip(20))[terms.rows])
        stories, notes, feels = (
            Meanings([vectors[at : at + WIDTH] for vectors in self._vectors]) for at in (0, WIDTH, 2 * WIDTH)
        )
        return Table(
            self._ids, self._rows, self._titles, self._traits, stories, notes, feels, _circles(stories, notes, kin),
            self._vocabulary, set(+self._as_a_feel), terms, rarities.astype(np.float32), kin,
            kin.by_column(everyone), as_directions(self._traits["genres"]), Themes(themes, self._rows),
        )  # fmt: skip


def _circles(stories: Meanings, notes: Meanings, kin: Sparse) -> Meanings:
    def meanings(rows: Rows) -> Vectors:
        return np.where(notes.is_known[rows, None], notes.of(rows), A_STORY * stories.of(rows))

    films, others = np.concatenate([kin.rows, kin.columns]), np.concatenate([kin.columns, kin.rows]).astype(np.intp)
    counts, circles = np.bincount(films, minlength=kin.shape[0]), [b""] * kin.shape[0]
    others, starts = others[np.argsort(films, kind="stable")], counts.cumsum() - counts
    with_kin = np.flatnonzero(counts)
    for at in range(0, len(with_kin), AT_ONCE):
        rows = with_kin[at : at + AT_ONCE]
        first, end = starts[rows[0]], starts[rows[-1]] + counts[rows[-1]]
        sums = np.add.reduceat(meanings(others[first:end]), starts[rows] - first)
        for row, circle in zip(rows, sums / (counts[rows, None] + 2) + ITS_OWN * meanings(rows), strict=True):
            circles[row] = packed(circle) if circle.any() else b""
    return Meanings(circles)


def _traits(film: Row) -> tuple[object, ...]:
    stem = [word.removesuffix("s") for word in words(END_OF_STEM.split(film["title"])[0]) if word not in ARTICLES]
    series = series_with(film["title"], film["year"])
    known = film | {
        "is_noted": bool(film["pitch"]),
        "is_a_sequel": bool(NUMBERED.search(film["title"])),
        "language": code(film["language"]),
        "series": code(series.names[0] if series else film["series"]),
        "stem": code(" ".join(stem) or film["id"]),
        "first_word": code(stem[0] if stem else film["id"]),
        "directors": ([code(name) for name in film["directors"]] + [0] * DIRECTORS)[:DIRECTORS],
        "actors": ([code(name) for name in film["actors"]] + [0] * ACTORS)[:ACTORS],
        "genres": [genre in film["genres"] for genre in GENRES],
    }
    return tuple(np.nan if known[name] is None else known[name] for name in TRAITS.names or ())


def _terms(film: Row) -> dict[str, float]:
    terms: dict[str, float] = {}
    for field, weight in FIELDS.items():
        for term, share in _shares(film[field], field).items():
            held = terms.get(term, 0)
            terms[term] = max(held, weight * share) + 0.3 * min(held, weight * share)
    return terms


def _shares(phrases: list[str], field: str) -> dict[str, float]:
    """A darkly funny film is not simply funny, and a loan shark is not much of a shark."""
    shares: dict[str, float] = {}
    for terms in sorted(map(terms_of, phrases), key=len, reverse=True):
        if field == "pitch":
            shares |= {term: 1 for term in terms if " " not in term}
        else:
            shares |= {term: 1 if len(terms) == 1 or " " in term else PART_OF_A_TAG for term in terms}
    return shares

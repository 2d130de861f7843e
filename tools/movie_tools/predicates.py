"""Tests of one film, as films/parts/meets.cypher runs them, and the place from which a query starts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from movie_cypher import Row

NO_END = 10**9


def predicate(test: str, of: str | None, value: Any, wanted: bool = True, if_unknown: bool = False) -> Row:
    """`of` is a property of the film, and `if_unknown` the outcome for a film that lacks it."""
    return {"test": test, "of": of, "value": value, "wanted": wanted, "if_unknown": if_unknown}


def between(of: str, least: float | None, most: float | None, wanted: bool = True, if_unknown: bool = False) -> Row:
    return predicate("between", of, [least or 0, NO_END if most is None else most], wanted, if_unknown)


def is_among(ids: Sequence[str], wanted: bool = True) -> Row:
    return predicate("is one of", "id", list(ids), wanted)


def on_the_shelf(mark: str, viewer: str, wanted: bool = True, list_key: str = "") -> Row:
    """The mark is "seen" or "listed"."""
    return predicate(mark, None, {"viewer": viewer, "list": list_key}, wanted)


def containing(*names: str) -> str:
    """A regular expression for any text that holds one of these as whole words. Python and Cypher read it alike."""
    return rf"(?isu)(.*\W)?({'|'.join(map(re.escape, names))})(\W.*)?"


@dataclass(frozen=True)
class Start:
    """A branch of films/parts/start.cypher. A query takes the one that brings the fewest films."""

    branch: str = "all"
    share: float = 1
    """Roughly, of the catalogue."""
    parameters: Row = field(default_factory=dict)


FEW = 0.05
"""Up to this share, all the films of a start can be read."""


def by_phrases(texts: Mapping[str, Sequence[str]], share: float) -> Start:
    """Any of these, by the index's field. Within quotes, only a quote and a backslash are Lucene's syntax."""
    plain = [(name, text.replace("\\", " ").replace('"', " ")) for name in texts for text in texts[name]]
    return Start("phrases", share, {"phrases": " ".join(f'{name}:"{text}"' for name, text in plain)})

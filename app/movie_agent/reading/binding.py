"""Binding: from a span's words to the values that they stand for."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from movie_agent.reading.reading import Span

Values = dict[str, Any]
"""Named as tools name their arguments."""


@dataclass
class Bound:
    span: Span
    values: Values = field(default_factory=dict)
    """Empty if the words could not be bound. The user is then told."""

    @property
    def meaning(self) -> str:
        flat = [each for value in self.values.values() for each in (value if isinstance(value, list) else [value])]
        return ", ".join(map(str, flat))


def merged(all_values: Iterable[Values]) -> Values:
    """Lists are joined. Of other values, the last one said counts, as when people correct themselves."""
    whole: Values = {}
    for values in all_values:
        for name, value in values.items():
            whole[name] = list(dict.fromkeys(whole.get(name, []) + value)) if isinstance(value, list) else value
    return whole

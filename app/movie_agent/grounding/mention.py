"""A stretch of a message that was recognised."""

from dataclasses import dataclass, field
from typing import Any, Literal

from movie_tools.lookup import Name

Kind = Literal["film", "person", "genre", "years", "min_rating", "sort", "limit", "stars", "unsupported", "topic"]


@dataclass
class Mention:
    start: int
    end: int
    text: str
    kind: Kind
    values: dict[str, Any] = field(default_factory=dict)
    """The arguments that it stands for, by name."""
    names: list[Name] = field(default_factory=list)
    """Who or what it may be, the best known first. A film with none is one that we lack."""
    mask: str | None = None
    """What the model sees in its place."""

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end

    @property
    def label(self) -> str:
        return str(self.names[0]) if len(self.names) == 1 else self.text

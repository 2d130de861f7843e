"""What a request is made of. Each part has one chip."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict

from movie_tools.context import Context
from movie_tools.linking.matches import Name
from movie_tools.names import is_named

Arguments = dict[str, Any]
P = TypeVar("P", bound="Part")


@dataclass(frozen=True)
class Phrase:
    """A labelled span of a message, with the names that it was linked to."""

    label: str
    text: str
    films: list[Name] = field(default_factory=list)
    person: Name | None = None
    newest_year: int | None = None
    """The catalogue's, which "recent" counts from."""
    offered_years: list[int] = field(default_factory=list)
    """Those of the last list, which "older" counts from."""
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    """Within its clause, the unlabelled words just before it, and all the words after it."""


class Part(BaseModel):
    """A condition or a wish. Threads store it as JSON, so a subclass may only gain optional fields."""

    model_config = ConfigDict(frozen=True)

    @property
    def chip(self) -> str:
        raise NotImplementedError

    def arguments(self) -> Arguments:
        """The same, as a tool takes it."""
        raise NotImplementedError

    async def resolved(self, context: Context) -> Self:
        """The same, with its names as the graph has them. Raises `Unanswered` for an unknown or doubtful name."""
        return self

    def replaces(self, old: "Part") -> bool:
        """Whether it takes that part's place, as "from the 80s" takes that of "from the 90s"."""
        return self.contradicts(old)

    def contradicts(self, old: "Part") -> bool:
        """Whether the two cannot stand together, even in a request that is only narrowed."""
        return False

    def is_called(self, text: str) -> bool:
        """Whether "forget …" with these words means this part."""
        return is_named(text, self.chip) or is_named(self.chip, text)


def distinct(parts: Iterable[P]) -> tuple[P, ...]:
    return tuple({part.model_dump_json(): part for part in parts}.values())

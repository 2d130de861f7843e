"""A condition is a fact that every film of a list must have. Each kind is declared in one file of this folder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from movie_cypher import Row
from movie_tools.context import Context
from movie_tools.names import words
from movie_tools.part import Arguments, Part, Phrase
from movie_tools.predicates import Start
from movie_tools.results import Film
from movie_tools.sources import Fact
from movie_tools.tool import Input


@dataclass
class Test:
    predicates: list[Row]
    start: Start = field(default_factory=Start)
    hints: list[Row] = field(default_factory=list)
    """Predicates that only rank."""
    tallied: Row | None = None
    """The same for films/browse, if the graph keeps totals for it."""


class Condition(Part):
    Inputs: ClassVar[type[Input]]
    """Its tool arguments."""
    labels: ClassVar[tuple[str, ...]]
    """The reader's labels that it parses."""
    called: ClassVar[str] = ""
    """Words for its kind, as in "any decade will do"."""
    firmness: ClassVar[int]
    """When nothing fits, the lowest gives way first."""

    @classmethod
    def parse(cls, phrase: Phrase) -> Sequence[Self]:
        """Nothing, if it is not sure what the words mean."""
        raise NotImplementedError

    @classmethod
    def from_arguments(cls, args: Any) -> Sequence[Self]:
        raise NotImplementedError

    async def test(self, context: Context, beside: Sequence["Condition"]) -> Test:
        raise NotImplementedError

    @property
    def is_an_adjective(self) -> bool:
        """Whether its chip stands before "films" in a sentence."""
        return False

    @property
    def may_give_way(self) -> bool:
        """A child's age, a denial and a refusal never soften, and never give way."""
        return True

    @property
    def needs(self) -> Fact | None:
        return None

    def joined(self, alternative: "Condition") -> Sequence["Condition"]:
        """The conditions for "this or that". Nothing, if they cannot be joined."""
        return []

    def figure(self, film: Film) -> str:
        """What a list shows of the fact that the film was chosen by."""
        return ""

    def caveats(self, context: Context, films: Sequence[Film]) -> list[str]:
        """What has to be said beside the list, so that it is not taken for more than it is."""
        return []

    @property
    def advice(self) -> str:
        """The same, where a conversation needs it only once."""
        return ""

    def replaces(self, old: Part) -> bool:
        return type(old) is type(self)

    def is_called(self, text: str) -> bool:
        said = {word.removesuffix("s") for word in words(text)}
        return super().is_called(text) or not said.isdisjoint(self.called.split())


def given(**arguments: Any) -> Arguments:
    return {name: value for name, value in arguments.items() if value is not None}

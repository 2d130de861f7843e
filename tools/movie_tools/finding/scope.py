"""Turns conditions into the parameters of a query: what each film must pass, and where to start."""

from collections.abc import Sequence
from dataclasses import dataclass

from movie_cypher import Row
from movie_tools.conditions import Condition
from movie_tools.context import Context
from movie_tools.predicates import FEW, Start


@dataclass
class Scope:
    predicates: list[Row]
    start: Start
    hints: list[Row]
    tallied: Row | None
    """The parameters of films/browse, if the graph keeps totals for these conditions."""

    def parameters(self, *more: Row) -> Row:
        return self.start.parameters | {
            "start": self.start.branch,
            "conditions": [*self.predicates, *more],
            "is_narrowed": bool(self.predicates),
            "is_few": self.start.share <= FEW,
        }


async def scope_of(context: Context, conditions: Sequence[Condition]) -> Scope:
    tests = [await condition.test(context, conditions) for condition in conditions]
    tallied = [parameter for test in tests for parameter in (test.tallied or {}).items()]
    is_tallied = all(test.tallied for test in tests) and len(dict(tallied)) == len(tallied)
    predicates = [predicate for test in tests for predicate in test.predicates]
    return Scope(
        # A film is left at the first one that it fails, and asking the shelf costs most.
        predicates=sorted(predicates, key=lambda predicate: predicate["of"] is None),
        start=min((test.start for test in tests), key=lambda start: start.share, default=Start()),
        hints=[hint for test in tests for hint in test.hints],
        tallied={"genre": ""} | dict(tallied) if is_tallied else None,
    )

"""Turns a request into Cypher. Every value is a parameter.

Tests that go through the same relation are about the same related thing. A measure goes by the tests on its way, and
takes each node or relation once, however many paths lead to it.
"""

from dataclasses import dataclass, replace
from itertools import count, takewhile
from typing import Any

from movie_agent.graphs.expressions import arrow, escaped, stored, value
from movie_agent.graphs.fields import Field, Path
from movie_agent.graphs.layer import Layer
from movie_agent.graphs.periods import bounds
from movie_agent.graphs.request import ORDERED, TEXTUAL, Request, Test

MOST_IN_A_CELL = 10
Bound = dict[Path, tuple[str, str]]
"""For each path that has been matched, the variables of its last node and relation."""
ROOT: Bound = {(): ("n", "")}


@dataclass(frozen=True)
class Clause:
    """It holds if any of its tests does."""

    tests: tuple[Test, ...]

    @property
    def path(self) -> Path:
        """As far as all of them go the same way."""
        steps = zip(*(test.field.path for test in self.tests), strict=False)
        return tuple(step[0] for step in takewhile(lambda step: len(set(step)) == 1, steps))

    @property
    def only(self) -> Test | None:
        return self.tests[0] if len(self.tests) == 1 else None


class Compiler:
    def __init__(self, request: Request, layer: Layer) -> None:
        self.parameters: dict[str, Any] = {"missing": layer.missing}
        self._request, self._numbers = request, count(1)
        self._clauses = [Clause((test,)) for test in request.tests if not test.field.is_a_measure]
        self._clauses += [Clause(tuple(request.any_of))] if request.any_of else []

    def find(self, columns: list[Field], limit: int) -> str:
        """Gives `id`, `name`, `rank` and `cells`."""
        order, direction = self._request.order, " DESC" if self._request.descending else ""
        lines, rank = self._ranked()
        name = value("n", self._request.entity.name)
        by_name = "size(name), name" if self._request.entity.name.type == "id" else "toLower(name)"
        ranks = f"toFloatOrNull(rank){direction}, " if order and order.type == "id" else ""
        lines += [f"WITH n, {name} AS name, {rank} AS rank"]
        lines += [f"ORDER BY {f'{ranks}rank{direction}, ' if order else ''}{by_name} LIMIT {self._given(limit)}"]
        cells = ["rank" if column == order else self._cell(column, lines) for column in columns]
        return "\n".join([*lines, f"RETURN elementId(n) AS id, name, rank, [{', '.join(cells)}] AS cells"])

    def total(self) -> str:
        return "\n".join([*self._ranked()[0], "RETURN count(n) AS total"])

    def aggregate(self, limit: int) -> str:
        """Gives `name`, `rank` and `total` for each group, or one row with `rank`."""
        request, measure, by = self._request, self._request.measure, self._request.by
        assert measure
        having = [test for test in request.tests if by and test.field == measure]
        lines, bound = self._chosen(but=having), dict(ROOT)
        lines += self._matches(bound, *(field.path for field in (measure, by) if field))
        if not by:
            return "\n".join([*lines, f"{self._measured(measure, bound)} AS rank"])
        key, name = self._value(by, bound), "key"
        if by.function:
            key = f"left({key}, {4 if by.function == 'year' else 7})"
        elif by.is_a_name:  # Namesakes are two groups.
            key, name = bound[by.path][0], value("key", by.shown)
        lines += [f"UNWIND {key if by.type == 'list' else f'[{key}]'} AS key"]
        lines += [f"{self._measured(measure, bound, 'key, ', 'WITH')} AS rank"]
        lines += _where(["rank IS NOT NULL", *(self._compared("rank", test) for test in having)])
        order = "name" if by.function and not request.limit else f"rank{' DESC' if request.descending else ''}, name"
        lines += [f"WITH {name} AS name, rank ORDER BY {order}", "WITH collect({name: name, rank: rank}) AS groups"]
        lines += [f"UNWIND groups[..{self._given(limit)}] AS group"]
        return "\n".join([*lines, "RETURN group.name AS name, group.rank AS rank, size(groups) AS total"])

    def trail(self, path: Path, ids: list[str], limit: int) -> str:
        """Gives the `names` along the path from some nodes, where it meets the tests."""
        bound = dict(ROOT)
        lines = [f"MATCH (n) WHERE elementId(n) IN {self._given(ids)}", "CALL {", "WITH n", *self._matches(bound, path)]
        names = [self._value(Field(self._request.entity, way), bound) for way in bound]
        lines += [f"RETURN [{', '.join(names)}] AS names LIMIT 3", "}"]
        return "\n".join([*lines, f"RETURN names LIMIT {self._given(limit)}"])

    def _ranked(self) -> tuple[list[str], str]:
        lines = self._chosen(but=[])
        if not self._request.order:
            return lines, "null"
        rank = self._cell(self._request.order, lines)
        return [*lines, f"WITH n, {rank} AS rank WHERE rank IS NOT NULL"], "rank"

    def _chosen(self, but: list[Test]) -> list[str]:
        """Leaves each node that meets the request in `n`, once."""
        request = self._request
        measured = [test for test in request.tests if test.field.is_a_measure and test not in but]
        # To have none of the things that are counted is to have the fewest, so the tests on them only steer the count.
        counts = [test.field for test in measured]
        if request.order and not request.descending:
            counts.append(request.order)
        free = [field.path[:1] for field in counts if field.function == "count" and field.path]
        clauses = [clause for clause in self._clauses if clause.path[:1] not in free]
        lines = [f"MATCH (n:{escaped(request.entity.label)})"]
        if start := _start(clauses):
            bound = dict(ROOT)
            lines += [*self._steps(bound, start.path), *_where(self._hold(bound, [start])), "WITH DISTINCT n"]
            if sum(clause.path[:1] == start.path[:1] for clause in clauses) == 1:
                clauses.remove(start)
        lines += _where(self._hold(ROOT, clauses))
        for test in measured:
            cell = self._cell(test.field, lines)
            lines += [f"WITH n WHERE {self._compared(cell, test)}"]
        return lines

    def _cell(self, field: Field, lines: list[str]) -> str:
        """The field's value for `n`. A measure adds the lines that work it out."""
        bound = dict(ROOT)
        matches = self._matches(bound, field.path)
        if field.is_a_measure:
            name = f"m{next(self._numbers)}"
            lines += ["CALL {", "  WITH n", *(f"  {line}" for line in matches)]
            lines += [f"  {self._measured(field, bound)} AS {name}", "}"]
            return name
        cell = self._value(field, bound)
        if not field.path:
            return cell
        return (
            f"COLLECT {{ {' '.join(matches)} RETURN DISTINCT {cell} AS cell ORDER BY cell LIMIT {MOST_IN_A_CELL + 1} }}"
        )

    def _measured(self, field: Field, bound: Bound, keys: str = "", verb: str = "RETURN") -> str:
        owner = bound[field.path][field.is_on_the_relation]
        if field.function != "count":
            return f"WITH DISTINCT {keys}{owner} {verb} {keys}{field.function}({self._value(field, bound)})"
        if field.shown.type == "list":
            return f"UNWIND {self._value(field, bound)} AS item {verb} {keys}count(DISTINCT item)"
        return f"{verb} {keys}count(DISTINCT {self._value(field, bound) if field.attribute else owner})"

    def _matches(self, bound: Bound, *paths: Path) -> list[str]:
        """Follows the paths, to where the tests on their way hold."""
        steps = [line for path in paths for line in self._steps(bound, path)]
        on_the_way = [clause for clause in self._clauses if clause.path and clause.path[:1] in bound]
        return steps + _where(self._hold(bound, on_the_way))

    def _steps(self, bound: Bound, path: Path) -> list[str]:
        lines = []
        for length, step in enumerate(path, 1):
            if path[:length] not in bound:
                number, (start, came_by) = next(self._numbers), bound[path[: length - 1]]
                bound[path[:length]] = f"n{number}", f"r{number}"
                # "The other books of its author" does not lead back to the book itself.
                other = f" WHERE r{number} <> {came_by}" if length > 1 and step.undoes(path[length - 2]) else ""
                lines.append(
                    f"MATCH ({start}){arrow(step, f'r{number}')}(n{number}:{escaped(step.target.label)}{other})"
                )
        return lines

    def _hold(self, bound: Bound, clauses: list[Clause]) -> list[str]:
        predicates, further = [], dict[Path, list[Clause]]()
        for clause in clauses:
            test = clause.only
            if clause.path in bound:
                either = [" AND ".join(self._hold(bound, [Clause((each,))])) for each in clause.tests if not test]
                predicates.append(self._test(test, bound) if test else f"({' OR '.join(either)})")
            elif test and test.stands_apart:
                for each in test.values:
                    [exists] = self._hold(bound, [Clause((replace(test, op="=", values=(each,)),))])
                    predicates.append(exists if test.op == "all" else f"NOT {exists}")
            else:
                length = next(length for length in count(1) if clause.path[:length] not in bound)
                further.setdefault(clause.path[:length], []).append(clause)
        for path, group in further.items():
            tests = [clause.only for clause in group if clause.only]
            is_denied = any(test.says_none for test in tests)
            is_denied &= not any(t.op == "exists" and t.field.path == path and not t.field.attribute for t in tests)
            if is_denied:
                group = [Clause((replace(c.only, op="exists"),)) if c.only and c.only.says_none else c for c in group]
            inner = dict(bound)
            lines = self._steps(inner, path) + _where(self._hold(inner, group))
            predicates.append(f"{'NOT ' if is_denied else ''}EXISTS {{ {' '.join(lines)} }}")
        return predicates

    def _test(self, test: Test, bound: Bound) -> str:
        field, attribute = test.field, test.field.shown
        variable, denial = bound[field.path][field.is_on_the_relation], "NOT " if test.op == "!=" else ""
        cell = value(variable, attribute)
        if not test.values and not field.attribute:
            return "true" if test.op == "exists" else "false"
        if test.node:
            return f"{denial}elementId({variable}) = {self._given(test.node)}"
        if attribute.type == "list":
            if not test.values:
                return f"coalesce(size({cell}), 0) {'>' if test.op == 'exists' else '='} 0"
            if test.op == "all":
                return f"all(wanted IN {self._given(list(test.values))} WHERE wanted IN {cell})"
            each = self._compared("each", replace(test, op="=") if denial else test)
            return f"{denial}any(each IN coalesce({cell}, []) WHERE {each})"
        if attribute.is_text and test.op in ("=", "all"):
            return f"{stored(variable, attribute)} IN {self._given(as_stored(list(test.values)))}"
        if attribute.type == "number" and not attribute.written and test.op in ORDERED:
            cell = stored(variable, attribute)
        return self._compared(f"toFloatOrNull({cell})" if attribute.is_text and test.op in ORDERED else cell, test)

    def _compared(self, cell: str, test: Test) -> str:
        if not test.values:
            return f"{cell} IS {'NOT ' if test.op == 'exists' else ''}NULL"
        if test.op in TEXTUAL:
            texts = self._given([text.lower() for text in test.values])
            return f"any(text IN {texts} WHERE toLower({cell}) {test.op.upper()} text)"
        if test.field.type == "date":
            within = " OR ".join(self._within(cell, test.op, period) for period in test.values)
            return f"NOT ({within})" if test.op == "!=" else f"({within})"
        if test.op in ORDERED:
            return f"{cell} {test.op} {self._given(test.values[0])}"
        among = f"{cell} IN {self._given(list(test.values))}"
        if test.op != "!=":
            return among
        return f"NOT coalesce({among}, false)" if test.field.type == "text" else f"NOT {among}"

    def _within(self, cell: str, op: str, period: str) -> str:
        start, end = bounds(period)
        cell = f"substring({cell}, 5, 2)" if len(start) == 2 else cell
        if op in ORDERED:
            return f"{cell} {'<' if '<' in op else '>='} {self._given(start if op in ('<', '>=') else end)}"
        return f"{self._given(start)} <= {cell} < {self._given(end)}"

    def _value(self, field: Field, bound: Bound) -> str:
        return value(bound[field.path][field.is_on_the_relation], field.shown)

    def _given(self, given: Any) -> str:
        name = f"p{len(self.parameters)}"
        self.parameters[name] = given
        return f"${name}"


def as_stored(texts: list[str]) -> list[str | int]:
    """An id may be kept as a whole number."""
    return [*texts, *(int(text) for text in texts if text.isdecimal() and len(text) < 19 and str(int(text)) == text)]


def _start(clauses: list[Clause]) -> Clause | None:
    """A related thing that is named. To start from it spares a scan of all the nodes."""
    denied = [clause.path[:1] for clause in clauses if clause.only and clause.only.says_none]
    named = [c for c in clauses if c.path and c.only and c.only.op == "=" and c.only.field.is_a_name]
    return next((clause for clause in named if clause.path[:1] not in denied), None)


def _where(predicates: list[str]) -> list[str]:
    predicates = [predicate for predicate in predicates if predicate != "true"]
    return [f"WHERE {' AND '.join(predicates)}"] if predicates else []

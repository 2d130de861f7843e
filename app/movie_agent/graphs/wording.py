"""A request and its rows in words. The request is restated whole, so that a misreading shows."""

import re
from dataclasses import replace
from typing import Any

import inflection

from movie_agent.graphs.compiling import MOST_IN_A_CELL
from movie_agent.graphs.fields import Field, Path, Step
from movie_agent.graphs.request import Request, Test
from movie_tools.results import listing

OPS = {
    "=": "is",
    "!=": "is not",
    "all": "includes",
    "<": "is under",
    "<=": "is at most",
    ">": "is over",
    ">=": "is at least",
}
OPS |= {"exists": "is known", "missing": "is missing"}
DATE_OPS = OPS | {"=": "is in", "!=": "is not in", "<": "is before", ">": "is after"}
DATE_OPS |= {"<=": "is in or before", ">=": "is in or after"}
FUNCTIONS = {"sum": "total", "avg": "average", "min": "lowest", "max": "highest"}


def noun(step: Step, many: bool = False) -> str:
    """ "author", or "person (directed →)" where another relation leads to a person too."""
    words = step.target.plural if many else step.target.words
    if step.is_the_only_way:
        return words
    return f"{words} (it {step.relation.words} them)" if step.is_forward else f"{words} (they {step.relation.words} it)"


def heading(field: Field) -> str:
    """A column's: short, since the request says the rest."""
    if field.counts_relations:
        return f"times “{field.path[-1].relation.words}”"
    if field.function == "count" and not field.attribute:
        return f"number of {field.entity.plural}"
    words = field.entity.words if field.is_a_name else field.shown.words
    if field.function == "count":
        return f"number of different {inflection.pluralize(words)}"
    if field.path and not (field.is_a_name or field.is_on_the_relation or words.startswith(field.entity.words)):
        words = f"{field.entity.words} {words}"
    return f"{FUNCTIONS.get(field.function, f'{field.function} of')} {words}" if field.function else words


def phrase(field: Field, skipped: int = 0) -> str:
    """The field with its whole way: "total fee of its loans", "city of its branch"."""
    path, many = field.path[skipped:], field.is_a_measure
    if field.counts_relations:
        return f"number of {heading(field)}{_of(path[:-1], many)}"
    if field.function == "count" and not field.attribute:
        counted = noun(path[-1], many=True) if path else field.entity.plural
        return f"number of {counted}{_of(path[:-1], many)}"
    if path and field.is_a_name:
        return noun(path[-1]) + _of(path[:-1], many)
    words = heading(Field(field.entity, (), field.shown, field.function)) if field.function else field.shown.words
    if field.is_on_the_relation and path:
        return f"{words} on “{path[-1].relation.words}” with {noun(path[-1], many)}{_of(path[:-1], many)}"
    return words + _of(path, many)


def _of(path: Path, many: bool) -> str:
    return "".join(f" of {noun(step, many)}" for step in reversed(path))


def conditions(request: Request) -> str:
    """ " where …", or nothing."""
    tests, parts = list(request.tests), []
    for none in [test for test in tests if test.says_none]:
        path = none.field.path
        inside = [
            t
            for t in tests
            if t.field.path[:1] == path[:1] and t.values and not (t.field.is_a_measure or t.stands_apart)
        ]
        tests = [test for test in tests if test is not none and test not in inside]
        such = [_said(test, len(path) if test.field.path[: len(path)] == path else 0) for test in inside]
        parts.append(f"there is no {phrase(none.field)}" + (f" whose {' and '.join(such)}" if such else ""))
    parts = [*map(_said, tests), *parts]
    if request.any_of:
        parts.append(f"either {' or '.join(map(_said, request.any_of))}")
    return f" where {', and '.join(parts)}" if parts else ""


def _said(test: Test, skipped: int = 0) -> str:
    field, values = test.field, [cell(each) for each in test.values]
    subject = phrase(field, skipped)
    if not values and not field.attribute and field.path:
        return f"there is at least one {subject}"
    if field.type in ("text", "list"):
        values = [f"“{each}”" for each in values]
    if field.path and test.op == "!=" and field.is_a_name:
        return f"no {_said(replace(test, op='='), skipped)}"
    verb = (DATE_OPS if field.type == "date" else OPS).get(test.op, test.op)
    return f"{subject} {verb} {listing(values, 'and' if test.op == 'all' else 'or')}".strip()


def direction(field: Field, descending: bool) -> str:
    first = {"number": ("lowest", "highest"), "date": ("earliest", "latest")}.get(field.type)
    return f"{first[descending]} first" if first else "descending" if descending else "ascending"


def cell(value: Any, type: str = "") -> str:
    if isinstance(value, list):
        shown = [cell(each, type) for each in value if each is not None]
        return ", ".join(shown[:MOST_IN_A_CELL]) + ", …" * (len(shown) > MOST_IN_A_CELL) or cell(None)
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        digits = f"{value:.4g}" if 0 < abs(value) < 1 else f"{value:{',' if abs(value) >= 10_000 else ''}.2f}"
        return digits.removesuffix(".00")
    text = " ".join(str(value).split())
    return re.sub(r"[ T]00:00[:.0]*Z?$", "", text) if type == "date" else text[:500]

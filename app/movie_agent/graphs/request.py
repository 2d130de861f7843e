"""The arguments of the tools that find and measure, and the request that they make once checked against the layer."""

import math
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field as Described

from movie_agent.graphs.fields import PERIODS, Field, Schema
from movie_agent.graphs.layer import Entity
from movie_agent.graphs.periods import bounds
from movie_tools import Input
from movie_tools.tool import Text

USUAL_ROWS, MOST_ROWS, MOST_CONDITIONS = 20, 100, 12
Op = Literal["=", "!=", "<", "<=", ">", ">=", "contains", "starts with", "ends with", "all", "exists", "missing"]
Value = bool | int | float | Text
ORDERED, TEXTUAL, BARE = ("<", "<=", ">", ">="), ("contains", "starts with", "ends with"), ("exists", "missing")


class Condition(Input):
    field: Text
    op: Op = "="
    value: Value | Annotated[list[Value], Described(min_length=1, max_length=MOST_ROWS)] | None = Described(
        None,
        description="With a list, = means any of them, and all means each. A date may be 2024, 2024-Q3 or 2024-07.",
    )


class Selection(Input):
    entity: str
    where: list[Condition] = Described(
        [],
        max_length=MOST_CONDITIONS,
        description="Each is {field, op, value}. op: = != < <= > >= contains, starts with, ends with, exists, missing",
    )
    any_of: list[Condition] = Described([], max_length=MOST_CONDITIONS, description="One of these must hold too")
    descending: bool = False
    limit: int | None = Described(None, ge=1, le=MOST_ROWS)


class FindInput(Selection):
    show: list[Text] = Described([], max_length=MOST_CONDITIONS, description="More fields to show")
    order_by: Text | None = Described(None, description="A field")


class AggregateInput(Selection):
    measure: Text = Described("count()", description="count(), or count, sum, avg, min or max of a field: sum(x)")
    by: Text | None = Described(None, description="The field to group by, or year(x) or month(x) of a date")
    descending: bool = True


@dataclass(frozen=True)
class Test:
    field: Field
    op: str
    values: tuple[Any, ...] = ()
    node: str | None = None
    """The element id of the one that is meant, where several have the name."""

    @property
    def says_none(self) -> bool:
        """Whether it says that there is no such related thing. The other tests on the way there say which."""
        return self.op == "missing" and not self.field.attribute and bool(self.field.path)

    @property
    def stands_apart(self) -> bool:
        """Whether it is about all the related things, and not about the one that the other tests describe."""
        return self.op == "all" or (self.op == "!=" and self.field.is_a_name)


@dataclass
class Request:
    entity: Entity
    tests: list[Test]
    any_of: list[Test] = field(default_factory=list)
    descending: bool = False
    limit: int | None = None
    show: list[Field] = field(default_factory=list)
    order: Field | None = None
    measure: Field | None = None
    by: Field | None = None


def request_of(args: Selection, schema: Schema) -> Request:
    """Raises `ValueError`, in words from which a model can mend its arguments."""
    entity = schema.entities[args.entity]

    def read(text: str) -> Field:
        if (found := schema.field(entity, text)).function in PERIODS:
            raise ValueError(f"{text} is only for grouping. Use the date itself, with a value such as 2024")
        return found

    tests, any_of = ([_test(read(c.field), c, schema) for c in each] for each in (args.where, args.any_of))
    if any(test.field.is_a_measure for test in any_of):
        raise ValueError("any_of takes no count, sum, avg, min or max")
    request = Request(entity, tests, any_of, args.descending, args.limit)
    if isinstance(args, FindInput):
        request.show = [read(text) for text in args.show]
        request.order = order = read(args.order_by) if args.order_by else None
        if order and order.path and not order.function:  # There may be many, and the best of them counts.
            request.order = order.under("max" if args.descending else "min")
    elif isinstance(args, AggregateInput):
        request.measure, request.by = read(args.measure), schema.field(entity, args.by) if args.by else None
        if not request.measure.is_a_measure or (request.by and request.by.is_a_measure):
            raise ValueError("measure is such as count() or sum(x), and by is a plain field")
    return request


def _test(field: Field, condition: Condition, schema: Schema) -> Test:
    op, given = condition.op, condition.value
    if op in ("=", "!=") and given in schema.layer.missing:
        op = "missing" if op == "=" else "exists"
    if op in BARE:
        return Test(field, op)
    if given is None:
        raise ValueError(f"{field} {op} needs a value")
    values = given if isinstance(given, list) else [given]
    is_text = field.type in ("text", "id", "list")
    if (op in TEXTUAL and not is_text) or (op in ORDERED and field.type in ("boolean", "text", "list")):
        raise ValueError(f"{field} is of the type {field.type}, so it cannot take {op}")
    if op in ORDERED and len(values) > 1:
        raise ValueError(f"{field} {op} takes one value")
    return Test(
        field, op, tuple(_typed(value, "number" if op in ORDERED and is_text else field.type) for value in values)
    )


def _typed(value: Value, type: str) -> Any:
    if type == "number":
        try:
            if math.isfinite(number := float(value)):
                return number
        except (ValueError, OverflowError):
            pass
        raise ValueError(f"{str(value)[:40]} is no number")
    if type == "boolean":
        if (word := str(value).lower()) not in ("true", "false", "yes", "no", "1", "0"):
            raise ValueError(f"{word[:40]} is neither true nor false")
        return word in ("true", "yes", "1")
    if type == "date":
        bounds(str(value))
    return str(value)

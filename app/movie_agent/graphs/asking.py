"""Runs a request: links its values, asks the graph, and answers with the request in words and its rows."""

from dataclasses import dataclass, replace
from typing import Any

from neo4j.exceptions import ClientError
from pydantic import BaseModel

from movie_agent.graphs import wording
from movie_agent.graphs.compiling import Compiler
from movie_agent.graphs.fields import Field, Path, Schema
from movie_agent.graphs.layer import Entity
from movie_agent.graphs.request import USUAL_ROWS, Condition, Request, Test
from movie_agent.graphs.sampling import statement
from movie_agent.graphs.values import Values
from movie_cypher import Failure, Row
from movie_tools import Context, Result
from movie_tools.results import Edge, Option, Table, Unanswered, capitalised, listing

MOST_OPTIONS, MOST_TRAILS = 8, 16


class Referent(BaseModel):
    """What "it" or "them" means after an answer."""

    entity: str
    where: list[Condition]

    @classmethod
    def named(cls, entity: Entity, names: list[str]) -> "Referent":
        value: Any = names[0] if len(names) == 1 else names
        return cls(entity=entity.key, where=[Condition(field=entity.named_by, value=value)])

    def is_by_name(self, entity: Entity) -> bool:
        return [each.field for each in self.where] == [entity.named_by]


@dataclass
class Thing:
    entity: Entity
    id: str
    name: str
    label: str
    """Its name, and where others have that name too, what tells it from them."""


class Asker:
    """For one call of a tool."""

    def __init__(self, schema: Schema, values: Values, context: Context) -> None:
        self.schema, self._values, self._context = schema, values, context
        self.notes: list[str] = []

    async def run(self, name: str, text: str, **parameters: Any) -> list[Row]:
        try:
            return await self._context.run(statement(name, text), **parameters)
        except ClientError as error:
            raise Failure("bad_database", f"Neo4j refused the query: {(error.message or '')[:200]}") from error

    async def rows(self, request: Request, columns: list[Field], limit: int) -> list[Row]:
        compiler = Compiler(request, self.schema.layer)
        return await self.run("find", compiler.find(columns, limit), **compiler.parameters)

    async def find(self, request: Request) -> Result:
        request = await self._linked(request)
        entity, order, limit = request.entity, request.order, request.limit or USUAL_ROWS
        tested = [t.field for t in (*request.tests, *request.any_of) if t.field.is_a_measure or _varies(t)]
        columns = [
            each
            for each in dict.fromkeys([order, *request.show, *tested])
            if each and (each.path or not each.is_a_name)
        ]
        rows = await self.rows(request, columns, limit + 1)
        asked = capitalised(entity.plural) + wording.conditions(request)
        if order:
            asked += f", by {wording.phrase(order)}, {wording.direction(order, request.descending)}"
        if not rows:
            return self._result(f"{asked}: there are none.", total=0)
        total = len(rows)
        if total > limit:
            compiler = Compiler(request, self.schema.layer)
            total = (await self.run("total", compiler.total(), **compiler.parameters))[0]["total"]
        rows = self._cut(rows, limit, is_ranked=bool(order))
        names = [wording.cell(row["name"]) for row in rows]
        cells = [
            [wording.cell(each, field.type) for each, field in zip(row["cells"], columns, strict=True)] for row in rows
        ]
        table = Table(
            columns=[entity.words, *map(wording.heading, columns)],
            rows=[[name, *row] for name, row in zip(names, cells, strict=True)],
            edges=await self._edges(request, [row["id"] for row in rows]),
        )
        result = self._listed(asked, table, total)
        if len(rows) == 1 and request.show:
            result.values = [cells[0][columns.index(each)] for each in request.show if each in columns] or names
        if len(rows) in (total, request.limit):
            result.request = Referent.named(entity, names)
        return result

    async def aggregate(self, request: Request) -> Result:
        request = await self._linked(request)
        measure, by, limit = request.measure, request.by, request.limit or USUAL_ROWS
        assert measure
        compiler = Compiler(request, self.schema.layer)
        rows = await self.run("aggregate", compiler.aggregate(limit + 1), **compiler.parameters)
        asked = capitalised(wording.phrase(measure))
        if measure.path or measure.attribute:
            asked += f", over {'the' if request.tests or request.any_of else 'all'} {request.entity.plural}"
        asked += wording.conditions(request)
        if not by:
            figure = wording.cell(rows[0]["rank"], measure.type)
            return self._result(f"{asked}: {figure}.", values=[figure])
        asked += f", for each {wording.phrase(by)}"
        if not rows:
            return self._result(f"{asked}: there are none.", total=0)
        is_ranked = bool(request.limit or not by.function)
        if is_ranked:
            asked += f", {wording.direction(measure, request.descending)}"
        total, rows = rows[0]["total"], self._cut(rows, limit, is_ranked)
        cells = [[wording.cell(row["name"], by.type), wording.cell(row["rank"], measure.type)] for row in rows]
        return self._listed(asked, Table(columns=[wording.heading(by), wording.heading(measure)], rows=cells), total)

    async def thing(self, entities: list[Entity], text: str) -> Thing:
        """The one that the text names. Raises `Unanswered` if there is none, or several."""
        held = self._values.exactly(text)
        likely = [entity for entity in entities if entity.name in held] or entities
        things = [each for entity in likely for each in await self._things(entity, text)]
        name, _, note = text.rpartition(" (")
        if note and not any(text == each.name for each in things):  # One of our options.
            named = [each for entity in entities for each in await self._things(entity, name)]
            things = [each for each in named if text in (each.label, _with_kind(each))] or things
        things = [each for each in things if each.name.casefold() == text.casefold()] or things
        if not things:
            kinds = entities[0].words if len(entities) == 1 else "thing"
            raise Unanswered(Result(status="not_found", answer=f"I know of no {kinds} called “{text}”."))
        if len(things) > 1:
            is_mixed = len({each.entity for each in things}) > 1
            raise _which(text, [_with_kind(each) if is_mixed else each.label for each in things])
        if text != _with_kind(things[0]):
            self._note_reading(text, things[0].label)
        return things[0]

    async def _things(self, entity: Entity, text: str) -> list[Thing]:
        names = (await self._values.meant(self._context.graph, entity.name, text))[: MOST_OPTIONS + 1]
        if not names:
            return []
        others = [Field(entity, (), each) for each in entity.attributes.values() if each is not entity.name]
        request = Request(entity, [Test(Field(entity), "=", tuple(names))])
        rows = await self.rows(request, others, 10 * MOST_OPTIONS)
        return [Thing(entity, row["id"], row["name"], _label(row, rows, others)) for row in rows]

    async def _linked(self, request: Request) -> Request:
        tests = [await self._linked_test(test) for test in request.tests]
        return replace(request, tests=tests, any_of=[await self._linked_test(test) for test in request.any_of])

    async def _linked_test(self, test: Test) -> Test:
        field = test.field
        if test.op not in ("=", "!=", "all") or field.function or not field.shown.is_text:
            return test
        if field.is_a_name and len(test.values) == 1 and (field.path or test.values[0].endswith(")")):
            thing = await self.thing([field.entity], test.values[0])
            return replace(test, values=(thing.label,), node=thing.id if thing.label != thing.name else None)
        linked = []
        for text in test.values:
            meant = await self._values.meant(self._context.graph, field.shown, text)
            if len({each.casefold() for each in meant}) > 1:
                raise _which(text, meant)
            if meant:
                self._note_reading(text, meant[0])
            else:
                self.notes.append(f"I know of no {wording.heading(field)} “{text}”.")
            linked += meant or [text]
        return replace(test, values=tuple(linked))

    def _note_reading(self, text: str, meant: str) -> None:
        if text.casefold() != meant.casefold():
            self.notes.append(f"I took “{text}” for “{meant}”.")

    async def _edges(self, request: Request, ids: list[str]) -> list[Edge]:
        fields = [request.order, *(test.field for test in request.tests if not test.says_none), *request.show]
        path: Path = max((field.path for field in fields if field), key=len, default=())
        if not path:
            return []
        compiler = Compiler(request, self.schema.layer)
        rows = await self.run("trail", compiler.trail(path, ids, MOST_TRAILS), **compiler.parameters)
        edges = []
        for row in rows:
            kinds = [request.entity, *(step.target for step in path)]
            names = [titled(kind, name) for kind, name in zip(kinds, row["names"], strict=True)]
            edges += [
                edge(names[at], step.relation.words, names[at + 1], step.is_forward) for at, step in enumerate(path)
            ]
        return list(dict.fromkeys(edges))

    def _cut(self, rows: list[Row], limit: int, is_ranked: bool) -> list[Row]:
        if is_ranked and len(rows) > limit and rows[limit]["rank"] == rows[limit - 1]["rank"]:
            self.notes.append("Others tie with the last one.")
        return rows[:limit]

    def _listed(self, asked: str, table: Table, total: int) -> Result:
        lines = []
        for name, *cells in table.rows:
            facts = "; ".join(f"{column} {each}" for column, each in zip(table.columns[1:], cells, strict=True))
            lines.append(f"- {name}: {facts}" if facts else f"- {name}")
        shown = f"{len(lines)} of {total:,}" if total > len(lines) else str(total)
        text = "\n".join([f"{asked} ({shown}):", *lines])
        return self._result(text, table=table, total=total, values=[row[0] for row in table.rows])

    def _result(self, answer: str, **rest: Any) -> Result:
        return Result(answer=answer, notes=self.notes, **rest)


def titled(entity: Entity, name: str | None) -> str:
    """A bare id says nothing of what it is."""
    return f"{entity.words} {name}" if entity.name.type == "id" else wording.cell(name)


def edge(near: str, relation: str, far: str, is_forward: bool) -> Edge:
    return Edge(start=near, relation=relation, end=far) if is_forward else Edge(start=far, relation=relation, end=near)


def _varies(test: Test) -> bool:
    """Whether the rows that meet it differ in its field, which is then worth a column."""
    is_fixed = test.op == "missing" or (test.op == "=" and len(test.values) == 1 and test.field.type != "date")
    return not (is_fixed or test.field.path)


def _label(row: Row, rows: list[Row], columns: list[Field]) -> str:
    namesakes = [each for each in rows if each["name"] == row["name"]]
    if len(namesakes) == 1:
        return str(row["name"])
    for at, field in sorted(enumerate(columns), key=lambda each: each[1].type == "id"):
        cells = [wording.cell(each["cells"][at], field.type)[:40] for each in namesakes]
        if len(set(cells)) == len(cells):
            return f"{row['name']} ({field.shown.words} {cells[namesakes.index(row)].replace(' (', ' ')})"
    return f"{row['name']} (no. {sorted(each['id'] for each in namesakes).index(row['id']) + 1})"


def _with_kind(thing: Thing) -> str:
    return thing.label if thing.label != thing.name else f"{thing.name} ({thing.entity.words})"


def _which(text: str, labels: list[str]) -> Unanswered:
    shown = labels[:MOST_OPTIONS]
    named = shown if shown == labels else [*shown, "another"]
    question = f"Which “{text}” do you mean: {listing(named, 'or')}?"
    options = [Option(label=label) for label in shown]
    return Unanswered(Result(status="needs_clarification", answer=question, options=options, unclear=text))

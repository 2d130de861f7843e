"""What a tool is given apart from its arguments. None of it comes from the model."""

import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from movie_cypher import Graph, Query, Row, query

if TYPE_CHECKING:
    from movie_tools.lookup import Name

TRACED_ROWS = 12


class Holdings(BaseModel):
    """What the loaded catalogue has."""

    films: int = 0
    last_year: int | None = None
    last_month: int | None = None
    has_plots: bool = False
    sources: list[str] = []
    """Of movies, movielens, links, wikipedia, oscars, imdb and wikidata, those that were loaded."""
    has_library: bool = False


class QueryRun(BaseModel):
    name: str
    cypher: str
    parameters: Row
    rows: list[Row]
    row_count: int
    seconds: float


@dataclass
class Context:
    graph: Graph
    user_id: str
    holdings: Holdings = field(default_factory=Holdings)
    known: dict[str, list["Name"]] = field(default_factory=dict)
    """Names that were looked up already in this turn, by their text."""
    queries: list[QueryRun] = field(default_factory=list)
    thread_id: str | None = None
    turn_id: str | None = None
    """Both are None outside a chat. The writes of one turn are undone together."""

    async def run(self, source: Query | str, /, **parameters: Any) -> list[Row]:
        """Runs a query, or the built-in one of that name, and notes it for the transcript."""
        statement = query(source) if isinstance(source, str) else source
        started = time.perf_counter()
        rows = await self.graph.run(statement, **parameters)
        self.queries.append(
            QueryRun(
                name=statement.path.stem,
                cypher=statement.text,
                parameters=_brief(parameters),
                rows=_brief(rows),
                row_count=len(rows),
                seconds=round(time.perf_counter() - started, 4),
            )
        )
        return rows


def _brief(value: Any) -> Any:
    """The start of every list, and only what JSON can hold."""
    if isinstance(value, dict):
        return {name: _brief(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_brief(item) for item in value[:TRACED_ROWS]]
    return value if value is None or isinstance(value, str | int | float) else str(value)

"""What a tool is given apart from its arguments. None of it comes from the model."""

import time
from collections.abc import Awaitable, Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from movie_cypher import Graph, Query, Row, query
from movie_cypher.graph import Run
from movie_cypher.viewer import deleted_meanwhile, life_of
from movie_tools.linking.matches import Name

TRACED_ROWS, TRACED_CHARACTERS = 12, 5000

T = TypeVar("T")
Vectors = NDArray[np.float32]
Encode = Callable[[Sequence[str]], Awaitable[Vectors | None]]
_transaction: ContextVar[Run | None] = ContextVar("transaction", default=None)


class CatalogueInfo(BaseModel):
    """What the loaded catalogue has."""

    films: int = 0
    last_year: int | None = None
    last_month: int | None = None
    has_plots: bool = False
    sources: list[str] = []
    """Those that were loaded, such as "wikipedia" and "imdb"."""
    has_library: bool = False
    vector_films: int = 0
    """How many films have their vector yet."""
    base: str = ""
    """While it stays, an id means the same film."""
    vectors_for: str = ""
    """Changes when the vectors have caught up with a change to the catalogue."""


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
    catalogue: CatalogueInfo = field(default_factory=CatalogueInfo)
    known: dict[str, list[Name]] = field(default_factory=dict)
    """Names that were looked up already in this turn, by their text."""
    queries: list[QueryRun] = field(default_factory=list)
    thread_id: str | None = None
    turn_id: str | None = None
    """Both are None outside a chat. The writes of one turn are undone together."""
    continues_thread: bool = False
    """Whether the thread was stored before this turn, so that its absence means that it was deleted."""
    life: str | None = None
    """The user's, from before the work began: see movie_cypher/viewer.py."""
    encode: Encode | None = None
    """Gives a unit vector for each of some texts, or None if it cannot."""
    request: BaseModel | None = None
    """The thread's open request, if its domain keeps one."""
    has_keys: bool = False
    """Whether the service asks its users for a key."""

    def untraced(self, user_id: str | None = None) -> "Context":
        """For reading what is another member's: its queries and their rows reach no transcript."""
        return Context(self.graph, user_id or self.user_id, self.catalogue, self.known, encode=self.encode)

    async def run(self, source: Query | str, /, **parameters: Any) -> list[Row]:
        """Runs a query, or the built-in one of that name, and notes it for the transcript."""
        statement = query(source) if isinstance(source, str) else source
        started = time.perf_counter()
        run: Run = _transaction.get() or self.graph.run
        rows = await run(statement, **parameters)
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

    async def write(self, work: Callable[[Run], Awaitable[T]], seconds: float | None = None) -> T:
        """Runs `work` as one transaction under the user's lock, unless the user or the thread has been deleted.

        What it runs through `self.run` is part of that transaction too. It may be tried again.
        """
        if joined := _transaction.get():
            return await work(joined)
        life = self.life or await life_of(self.graph, self.user_id)
        thread = self.thread_id if self.continues_thread else None

        async def locked(run: Run) -> T:
            if not await run(query("threads/lock"), viewer=self.user_id, life=life, thread=thread):
                raise deleted_meanwhile()
            token = _transaction.set(run)
            try:
                return await work(run)
            finally:
                _transaction.reset(token)

        return await self.graph.transact(locked, seconds)


def _brief(value: Any) -> Any:
    """The start of every list and text, and only what JSON can hold."""
    if isinstance(value, dict):
        return {name: _brief(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_brief(item) for item in value[:TRACED_ROWS]]
    return value if value is None or isinstance(value, int | float) else str(value)[:TRACED_CHARACTERS]

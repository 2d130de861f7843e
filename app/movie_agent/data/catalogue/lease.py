"""The right to change the catalogue, so that two loaders take turns."""

import asyncio
import uuid
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from movie_agent.terminal import step
from movie_cypher import Failure, Graph, Row, query


class Lease:
    def __init__(self, graph: Graph) -> None:
        self.graph, self._id = graph, uuid.uuid4().hex

    async def __aenter__(self) -> "Lease":
        if not await self._renew():
            with step("Waiting for another load"):
                while not await self._renew():
                    await asyncio.sleep(1)
        return self

    async def __aexit__(self, *_: object) -> None:
        with suppress(Failure):  # It lapses by itself too.
            await self.record(loader=None)

    async def run(self, name: str, **parameters: object) -> list[Row]:
        """Runs one of the catalogue's queries."""
        if not await self._renew():
            raise Failure("load_overtaken", "Another load took over the database. Let it finish, then load again.")
        return await self.graph.run(query(f"catalogue/{name}"), **parameters)

    async def record(self, **state: object) -> None:
        await self.run("describe", state=state)

    async def in_batches(self, name: str, rows: Iterable[object], size: int) -> int:
        """Runs a query that takes `$rows` on all of them, and returns how many there were."""
        remaining, done = iter(rows), 0
        while batch := list(islice(remaining, size)):
            await self.run(name, rows=batch)
            done += len(batch)
        return done

    async def _renew(self) -> bool:
        return bool(await self.graph.run(query("catalogue/lease"), loader=self._id))

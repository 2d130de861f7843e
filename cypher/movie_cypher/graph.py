"""Runs queries on Neo4j, within a deadline, and says in plain words why one could not run."""

import asyncio
import copy
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

import neo4j
from neo4j import exceptions

from movie_cypher.disk import check_room
from movie_cypher.failure import Failure
from movie_cypher.queries import Query

Row = dict[str, Any]
Run = Callable[..., Awaitable[list[Row]]]
T = TypeVar("T")
SCRIPT_SECONDS = 60
OUT_OF_ORDER = (
    "TransactionCommitFailed",
    "TransactionStartFailed",
    "TransactionLogError",
    "No space left",
    "critical error",
)


class Graph:
    def __init__(
        self,
        uri: str,
        username: str,
        password: str,
        database: str | None = None,
        seconds: float = 10,
        folder: Path | None = None,
        settings: str = "NEO4J",
    ) -> None:
        """With no database named, the server takes the user's home database, whatever it is called.

        `folder` is on the server's disk. Writes are refused while that is nearly full. `settings` is how the
        names of the settings start that an error advises to check.
        """
        self._database, self._seconds, self._folder = database, seconds, folder
        self._is_read_only = False
        self._address, self._settings = uri.rpartition("@")[2], settings
        try:
            self._driver = neo4j.AsyncGraphDatabase.driver(
                uri,
                auth=(username, password),
                connection_timeout=3,
                max_transaction_retry_time=1,
                initial_retry_delay=0.05,
                telemetry_disabled=True,
                notifications_min_severity="OFF",
            )
        except (exceptions.ConfigurationError, ValueError):
            raise Failure("bad_setting", f"{settings}_URI is not valid. Write it as bolt://HOST:7687.") from None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._driver.close()

    def within(self, seconds: float) -> Self:
        """The same connections, with another deadline for each query."""
        other = copy.copy(self)
        other._seconds = seconds
        return other

    def on_any_disk(self) -> Self:
        """For work whose writes are only locks."""
        other = copy.copy(self)
        other._folder = None
        return other

    def read_only(self) -> Self:
        other = copy.copy(self)
        other._is_read_only = True
        return other

    def _check_writable(self) -> None:
        if self._is_read_only:
            raise Failure("bad_setting", "With MOVIE_AGENT_GRAPH, the graph is only read. Unset it for this.")
        self.check_room()

    def check_room(self) -> None:
        if self._folder:
            check_room(self._folder)

    async def run(self, query: Query, /, **parameters: Any) -> list[Row]:
        """The driver retries transient errors, so every write must be safe to repeat."""
        if query.writes:
            self._check_writable()
        result = await self._execute(query.text, parameters, query.writes)
        return [dict(zip(result.keys, record, strict=True)) for record in result.records]

    async def transact(self, work: Callable[[Run], Awaitable[T]], seconds: float | None = None) -> T:
        """Gives `work` a function like `run`. All that it runs is one transaction, which may be tried again."""

        async def attempt(transaction: neo4j.AsyncManagedTransaction) -> T:
            async def run(query: Query, /, **parameters: Any) -> list[Row]:
                if query.writes:
                    self._check_writable()
                return [dict(record) async for record in await transaction.run(query.text, parameters)]

            return await work(run)

        deadline = max(seconds or 0, self._seconds)
        async with self._explained(deadline), self._driver.session(database=self._database) as session:
            return await session.execute_write(attempt)

    async def run_script(self, script: Query, retries: int = 3) -> None:
        """Runs statements that end in semicolons, in one transaction."""
        self._check_writable()

        async def work(transaction: neo4j.AsyncManagedTransaction) -> None:
            for statement in script.text.split(";")[:-1]:
                await (await transaction.run(statement)).consume()

        try:
            async with self._explained(SCRIPT_SECONDS), self._driver.session(database=self._database) as session:
                await session.execute_write(work)
        except exceptions.Neo4jError as error:
            # IF NOT EXISTS overlooks an index that another process makes at the same moment.
            if retries and (error.code or "").endswith("AlreadyExists"):
                return await self.run_script(script, retries - 1)
            remedy = "Fix that, or point NEO4J_URI at an empty database of Neo4j 5.23 or later."
            raise Failure("bad_database", f"Neo4j refused {script.path.name}: {error.message} {remedy}") from error

    async def examples(self, query: Query) -> Row:
        """The values of a query's `:param` lines."""
        fields = ", ".join(f"{name}: {example}" for name, example in query.examples.items())
        return dict((await self._execute(f"RETURN {{{fields}}}", {}, writes=False)).records[0][0])

    async def check(self, query: Query) -> None:
        """Refuses a query that does not parse, names what the graph lacks, or writes without saying so."""
        try:
            parameters = await self.examples(query)
            session = self._driver.session(database=self._database, notifications_min_severity="WARNING")
            async with self._explained(self._seconds), session:
                summary = await (await session.run(f"EXPLAIN {query.text}", parameters)).consume()
        except exceptions.ClientError as error:
            raise Failure("bad_query", f"{query.path}: {(error.message or '').splitlines()[0]}") from error
        if summary.query_type != "r" and not query.writes:
            raise Failure("bad_query", f"{query.path} writes to the graph. If it should, add the line `// writes`.")
        for status in summary.gql_status_objects:
            if status.classification == neo4j.NotificationClassification.UNRECOGNIZED and not query.writes:
                raise Failure("bad_query", f"{query.path}: {status.status_description}")

    async def _execute(self, text: str, parameters: Row, writes: bool) -> neo4j.EagerResult:
        routing = neo4j.RoutingControl.WRITE if writes else neo4j.RoutingControl.READ
        async with self._explained(self._seconds):
            return await self._driver.execute_query(text, parameters, routing, self._database)

    @asynccontextmanager
    async def _explained(self, seconds: float) -> AsyncIterator[None]:
        try:
            # None of the driver's own timeouts fires when the server is frozen.
            async with asyncio.timeout(seconds):
                yield
            return
        except TimeoutError:
            cause = f"did not answer within {seconds:g} s. Check that it is running and not overloaded."
        except (exceptions.DriverError, exceptions.TransientError, OSError) as error:
            cause = f"cannot be reached. Start it, or correct {self._settings}_URI."
            if "OutOfMemory" in (getattr(error, "code", None) or ""):
                cause = "has too little memory for that. Ask for less, or give it a larger heap."
        except exceptions.DatabaseError as error:
            if not any(sign in f"{error.code} {error.message}" for sign in OUT_OF_ORDER):
                raise
            cause = "could not write. If its disk is full, free some space. Then restart it."
        except exceptions.ClientError as error:
            if "Security" in (error.code or ""):
                raise Failure(
                    "neo4j_refused",
                    f"Neo4j refused the login. Check {self._settings}_USERNAME and {self._settings}_PASSWORD.",
                ) from None
            if "DatabaseNotFound" in (error.code or ""):
                name = self._database or "for this user"
                raise Failure(
                    "neo4j_refused", f"Neo4j has no database {name}. Check {self._settings}_DATABASE."
                ) from None
            raise
        self.check_room()
        raise Failure("neo4j_unavailable", f"Neo4j at {self._address} {cause}")

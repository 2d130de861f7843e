"""The graph's constraints, indexes and version.

In the folder schema/, a file `indexes*.cypher` is a script of `CREATE … IF NOT EXISTS` statements. A file
`migrate_*.cypher` changes a batch of stored data, and returns how much as `changed`; these run in the order of their
names, each until it changes nothing. The database keeps a digest of the files, so a new or edited one runs at the next
start, and with it all the others: each must be safe to repeat.

What every domain needs is in schema/users/. schema/relabel/ gives the users' data of schemas 1 to 3 labels of our own.
"""

import hashlib
from functools import cache

from movie_cypher.failure import Failure
from movie_cypher.graph import Graph, Row
from movie_cypher.queries import Query, queries_in, query

VERSION = 4
"""2 added indexes and the tallies. 3 made each rating an entry of a shelf. 4 gave users' data labels of our own."""
UPGRADE_SECONDS = 600
"""The deadline of each query of an upgrade. On a busy machine it takes far longer than a turn's query may."""


async def read_state(graph: Graph) -> Row:
    """What the graph says of itself: empty if we have never opened it."""
    [row] = await graph.run(query("schema/state"))
    state: Row = row["state"] or {}
    if state.get("version", VERSION) > VERSION:
        raise Failure(
            "schema_too_new",
            f"The database has schema version {state['version']}, and this movie-agent knows {VERSION}. "
            "Upgrade movie-agent; nothing was changed.",
        )
    return state


def is_current(state: Row) -> bool:
    return _users_are_current(state) and state.get("films_schema") == _digest("schema")


def _users_are_current(state: Row) -> bool:
    return state.get("version") == VERSION and state.get("users_schema") == _digest("schema/users")


async def ensure_users(graph: Graph) -> Row:
    """Creates or upgrades what users and their threads need, and returns the state. It binds no label but ours.

    Safe to repeat, and to run from several replicas at once: the digest is written last.
    """
    state = await read_state(graph)
    if _users_are_current(state):
        return state
    graph = graph.within(UPGRADE_SECONDS)
    await _run_scripts(graph, "schema/users")
    is_older = state.get("version", VERSION) < VERSION or state.get("relabelling")
    if is_older or await graph.run(query("schema/relabel/needed")):
        # The version comes first, so that an older movie-agent refuses a database that is half moved.
        await _stamp(graph, version=VERSION, relabelling=True, users_schema=None, films_schema=None)
        await _run_steps(graph, _files("schema/relabel", "move"))
        await graph.run_script(query("schema/relabel/drop_indexes"))
    await _run_steps(graph, _files("schema/users", "migrate"))
    return await _stamp(graph, version=VERSION, relabelling=None, users_schema=_digest("schema/users"))


async def ensure_schema(graph: Graph) -> Row:
    """The same, and then all that the catalogue and the shelves need."""
    state = await ensure_users(graph)
    if is_current(state):
        return state
    graph = graph.within(UPGRADE_SECONDS)
    await _run_scripts(graph, "schema")
    await _run_steps(graph, _files("schema", "migrate"))
    await graph.run(query("schema/tally"))
    return await _stamp(graph, films_schema=_digest("schema"))


async def _run_scripts(graph: Graph, folder: str) -> None:
    for script in _files(folder, "indexes"):
        await graph.run_script(script)
    await graph.run(query("schema/await"))


async def _run_steps(graph: Graph, steps: list[Query]) -> None:
    for step in steps:
        while (await graph.run(step))[0]["changed"]:
            pass


async def _stamp(graph: Graph, **state: object) -> Row:
    await graph.run(query("schema/stamp"), state=state)
    return await read_state(graph)


def _files(folder: str, start: str) -> list[Query]:
    return [file for file in queries_in(folder) if file.path.stem.startswith(start)]


@cache
def _digest(folder: str) -> str:
    return hashlib.sha256("".join(file.text for file in queries_in(folder)).encode()).hexdigest()[:16]

"""The graph's constraints, indexes and version."""

from movie_cypher.failure import Failure
from movie_cypher.graph import Graph, Row
from movie_cypher.queries import queries_in, query

VERSION = 3
"""2 added indexes and the tallies. 3 made each rating an entry of a shelf."""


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


async def ensure_schema(graph: Graph) -> Row:
    """Creates or upgrades it. Safe to repeat, and to run from several replicas at once: the version is written last."""
    if (state := await read_state(graph)).get("version") == VERSION:
        return state
    for script in queries_in("schema"):
        if script.path.stem.startswith("indexes"):
            await graph.run_script(script)
    await graph.run(query("schema/await"))
    while (await graph.run(query("schema/shelve_ratings")))[0]["shelved"]:
        pass
    await graph.run(query("schema/tally"))
    await graph.run(query("schema/stamp"), version=VERSION)
    return await read_state(graph)

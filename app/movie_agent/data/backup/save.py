"""Writes a backup."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from movie_agent.data.backup.archive import FORMAT, VERSION, Branch, Header, Prefix, User, writing
from movie_agent.data.backup.tree import Node, read_tree
from movie_cypher import Failure, Graph, query
from movie_cypher.graph import Run
from movie_cypher.schema import ensure_users, read_state
from movie_tools.household import members

LOCAL = {"id", "life", "seen", "shelfTally", *members.NOT_BACKED_UP}
"""What a Viewer holds that is true only of this database."""


@dataclass
class Saved:
    users: int = 0
    branches: Counter[str] = field(default_factory=Counter)
    """By label."""
    left_out: int = 0
    """Relationships from a user's data to nodes that are not theirs alone. We store none such; own tools might."""


async def save(graph: Graph, path: Path) -> Saved:
    """Each user is read at one moment, under their lock. Their own writes wait for that long; nobody else's do."""
    if "version" not in await read_state(graph):
        raise Failure("not_loaded", "movie-agent has stored nothing in this database. Check NEO4J_URI.")
    state = await ensure_users(graph)
    created = datetime.now(UTC).isoformat(timespec="seconds")
    header = Header(format=FORMAT, version=VERSION, schema_version=state["version"], created=created)
    saved = Saved()
    with writing(path, header) as write:
        for row in await graph.run(query("backup/users")):
            user, branches, left_out = await graph.on_any_disk().transact(partial(_read_user, row["id"]))
            saved.left_out += left_out
            if branches or user.properties:
                write(user)
                saved.users += 1
            for node in branches:
                write(Branch(node=node))
                saved.branches[node.labels[0]] += 1
        # Last, since a prefix is stored before the first turn that names it.
        for row in await graph.run(query("backup/prefixes")):
            write(Prefix(**row))
    return saved


async def _read_user(id: str, run: Run) -> tuple[User, list[Node], int]:
    found = await run(query("backup/hold"), viewer=id)
    if not found:  # Deleted since the users were listed.
        return User(id=id, properties={}), [], 0
    properties = {name: value for name, value in found[0]["properties"].items() if name not in LOCAL}
    branches, left_out = await read_tree(run, id, found[0]["element"])
    return User(id=id, properties=properties), branches, left_out

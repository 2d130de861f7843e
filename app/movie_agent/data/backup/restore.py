"""Adds a backup to the database, in transactions of bounded size. Doing it again changes nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import BinaryIO

from neo4j.exceptions import ConstraintError

from movie_agent.data.backup.archive import Branch, Prefix, User, damaged, read_records
from movie_agent.data.backup.merge import Tally, is_entry, merge, merged_tastes, with_entry
from movie_agent.data.backup.tree import Node, read_tree
from movie_agent.data.catalogue.follow import WAITING, HeldFilms
from movie_agent.data.imports.waiting import place_waiting
from movie_cypher import Failure, Graph, query
from movie_cypher.graph import Run
from movie_cypher.viewer import life_of
from movie_tools.shelving import Change, Entry

BATCH_BRANCHES, BATCH_BYTES = 5000, 8_000_000
UNDO_LOG = "MovieAgentChange"


@dataclass
class Restored:
    users: int = 0
    tally: Tally = field(default_factory=Tally)
    waiting: int = 0
    """Shelf entries whose film this catalogue lacks."""


def verify(file: BinaryIO) -> None:
    """Reads all of it, and raises unless it can be restored."""
    for record in read_records(file):
        if isinstance(record, Branch) and is_entry(record.node):
            try:
                Entry.from_node(record.node.properties)
            except (KeyError, ValueError) as error:
                raise damaged(file, "a shelf entry is not valid") from error
        elif isinstance(record, Branch) and UNDO_LOG in record.node.labels:
            try:
                Change.model_validate_json(str(record.node.properties.get("record")))
            except ValueError as error:
                raise damaged(file, "an undo step is not valid") from error


async def restore(graph: Graph, file: BinaryIO) -> Restored:
    """Takes a file that has passed `verify`, and a database that has a catalogue."""
    restored, current, life = Restored(), None, ""
    catalogue = HeldFilms(await graph.run(query("catalogue/titles")))
    try:
        for record in read_records(file):
            if isinstance(record, Prefix):
                await graph.run(query("threads/store_prefix"), id=record.id, messages=record.messages)
        for user, nodes in _batches(file):
            if user is not current:
                current, life = user, await life_of(graph, user.id)
                restored.users += 1
            placed = [_placed(node, catalogue) for node in nodes]
            restored.waiting += sum(is_entry(node) and str(node.key).startswith(WAITING) for node in placed)
            restored.tally.include(await graph.transact(partial(_store, user, life, placed)))
        await place_waiting(graph)
    except Failure as failure:
        remedy = "Part of the backup may be restored; it is safe to restore it again."
        raise Failure(failure.code, f"{failure.message} {remedy}") from failure
    except ConstraintError as error:
        raise Failure("bad_file", f"The restore stopped at data that another user has: {error.message}") from error
    return restored


def _batches(file: BinaryIO) -> Iterator[tuple[User, list[Node]]]:
    """At least one for each user. The last is their whole undo log, since a part of one would undo the wrong things."""
    user, nodes, log, size = None, list[Node](), list[Node](), 0
    for record in chain(read_records(file), [None]):
        user_ends = record is None or isinstance(record, User)
        if user and (user_ends or len(nodes) >= BATCH_BRANCHES or size >= BATCH_BYTES):
            yield user, nodes
            nodes, size = [], 0
        if user and user_ends and log:
            yield user, log
            log = []
        if isinstance(record, User):
            user = record
        elif isinstance(record, Branch) and UNDO_LOG in record.node.labels:
            log.append(record.node)
        elif isinstance(record, Branch):
            nodes.append(record.node)
            size += len(record.model_dump_json())


def _placed(node: Node, catalogue: HeldFilms) -> Node:
    """Gives every node that names a film this catalogue's id for it, and an older shelf entry today's form."""
    if is_entry(node):
        node = with_entry(node, Entry.from_node(node.properties))
    stored = node.properties
    if UNDO_LOG in node.labels:
        stored["record"] = catalogue.followed(str(stored["record"]))
    if "movieId" in stored and "title" in stored:
        home = catalogue.home({"id": stored["movieId"], "title": stored["title"], "year": stored.get("year")})
        stored["movieId"] = home["id"]
        if home["year"]:
            stored["year"] = home["year"]
    node.children = [_placed(child, catalogue) for child in node.children]
    return node


async def _store(user: User, life: str, nodes: list[Node], run: Run) -> Tally:
    found = await run(query("backup/hold"), viewer=user.id)
    if not found or found[0]["properties"].get("life") != life:
        raise Failure("deleted", f"The user {user.id} was deleted while being restored, so the restore stopped.")
    root = found[0]["element"]
    held, _ = await read_tree(run, user.id, root, [node.key for node in nodes])
    plan = merge(root, held, nodes)
    if plan.tally.added[UNDO_LOG] and await _went_on(run, user, nodes):
        return Tally(present=plan.tally.present, diverged=plan.tally.added)
    viewer = merged_tastes(found[0]["properties"], user.properties) | {"shelfTally": None}  # To be counted again.
    await run(query("backup/update"), nodes=[{"element": root, "properties": viewer}, *plan.updates])
    await _add(run, plan.additions)
    return plan.tally


async def _went_on(run: Run, user: User, log: list[Node]) -> bool:
    """Two logs have no common order, and an undo must take back the user's last change."""
    [row] = await run(query("backup/has_other_changes"), viewer=user.id, ids=[step.key for step in log])
    return bool(row["found"])


async def _add(run: Run, additions: list[tuple[str, Node]]) -> None:
    """One statement for each kind of node, and then the same for their children."""
    kinds = defaultdict(list)
    for parent, node in additions:
        kinds[node.edge, ":".join(node.labels)].append((parent, node))
    for (edge, labels), group in kinds.items():
        template = query("backup/add")
        text = template.text.replace(":EDGE_TYPE]->(node:NodeLabels)", f":{edge}]->(node:{labels})")
        rows = [
            {"number": number, "parent": parent, "edge_properties": node.edge_properties, "properties": node.properties}
            for number, (parent, node) in enumerate(group)
        ]
        created = await run(replace(template, text=text), nodes=rows)
        await _add(run, [(row["element"], child) for row in created for child in group[row["number"]][1].children])

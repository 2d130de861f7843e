"""Decides what a backup adds to what a user has. Nothing that they have is removed."""

from collections import Counter
from dataclasses import dataclass, field

from movie_agent.data.backup.tree import Node, Value
from movie_cypher import Row
from movie_tools.shelving import WATCHLIST, Entry


@dataclass
class Tally:
    """Branches by what became of them, and then by label."""

    added: Counter[str] = field(default_factory=Counter)
    updated: Counter[str] = field(default_factory=Counter)
    present: Counter[str] = field(default_factory=Counter)
    diverged: Counter[str] = field(default_factory=Counter)
    """They went on in the backup and here, in different ways. What is here stays."""

    def include(self, other: "Tally") -> None:
        for name, counts in vars(other).items():
            getattr(self, name).update(counts)


@dataclass
class Merge:
    additions: list[tuple[str, Node]] = field(default_factory=list)
    """Each with its parent's element id."""
    updates: list[Row] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)

    def update(self, held: Node, properties: Row) -> None:
        self.updates.append({"element": held.element, "properties": properties})
        self.tally.updated[held.labels[0]] += 1


def merge(root: str, held: list[Node], saved: list[Node]) -> Merge:
    plan, by_identity = Merge(), {node.identity: node for node in held}
    for node in _one_entry_a_film(saved):
        counterpart = by_identity.get(node.identity)
        if not counterpart:
            plan.additions.append((root, node))
            plan.tally.added[node.labels[0]] += 1
        elif is_entry(node):
            _merge_entry(plan, counterpart, node)
        else:
            _merge_log(plan, counterpart, node)
    return plan


def merged_tastes(held: Row, saved: dict[str, Value]) -> Row:
    """A Viewer's own properties. A genre that they have ruled on here is not put in a second list."""
    ruled_on = {item for value in held.values() if isinstance(value, list) for item in value}
    tastes: Row = {}
    for name, value in saved.items():
        if isinstance(value, list):
            tastes[name] = [*held.get(name, []), *(item for item in value if item not in ruled_on)]
        else:
            tastes[name] = held.get(name) or value
    return tastes


def is_entry(node: Node) -> bool:
    return "MovieAgentRating" in node.labels


def with_entry(node: Node, entry: Entry) -> Node:
    properties = {name: value for name, value in (node.properties | entry.node()).items() if value is not None}
    return node.model_copy(update={"properties": properties})


def _one_entry_a_film(saved: list[Node]) -> list[Node]:
    """Two films of the backup's catalogue may be one film in this one."""
    entries: dict[str, Node] = {}
    for node in filter(is_entry, saved):
        if earlier := entries.get(node.identity):
            node = with_entry(node, _joined(earlier, node))
        entries[node.identity] = node
    return [*entries.values(), *(node for node in saved if not is_entry(node))]


def _joined(held: Node, saved: Node) -> Entry:
    """The marks and lists of both, and the later rating. Where they contradict each other, what is held stands."""
    here, there = Entry.from_node(held.properties), Entry.from_node(saved.properties)
    if here.is_on(WATCHLIST):
        there = there.but(unwanted=False)
    if here.unwanted:
        there = there.but(lists=there.lists_without(WATCHLIST))
    return there.joined_by(here)


def _merge_entry(plan: Merge, held: Node, saved: Node) -> None:
    joined = _joined(held, saved)
    if joined.says_the_same(Entry.from_node(held.properties)):
        plan.tally.present[held.labels[0]] += 1
    else:
        plan.update(held, saved.properties | held.properties | joined.node())


def _merge_log(plan: Merge, held: Node, saved: Node) -> None:
    """A thread, or the like, is brought up to date if the backup has all its turns and more."""
    here = {child.identity for child in held.children if child.key}
    there = {child.identity: child for child in saved.children if child.key}
    if there.keys() <= here:
        plan.tally.present[held.labels[0]] += 1
    elif there.keys() > here:
        plan.update(held, dict.fromkeys(held.properties) | saved.properties)
        plan.additions += [(held.element, child) for identity, child in there.items() if identity not in here]
    else:
        plan.tally.diverged[held.labels[0]] += 1

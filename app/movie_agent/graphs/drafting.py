"""Writes the first draft of a layer's file from samples of the graph."""

import json
from collections import defaultdict
from collections.abc import Container
from itertools import combinations, count
from typing import Any

import inflection

from movie_agent.graphs import guessing
from movie_agent.graphs.layer import key_of
from movie_agent.graphs.sampling import Sample, sample_graph
from movie_cypher import Failure, Graph, Row
from movie_tools.results import counted, listing

HEAD = """\
# What movie-agent may ask this graph. Drafted from a sample of it: check it, and edit it freely.
# Only what is listed here is ever read. The keys are the words that answers use, so rename them as you like.
#
# An attribute has a type: text, id, number, date, boolean or list. It may also have:
#   property        its name in the graph, if that is not the key
#   written         how a number, date or boolean that is kept as text is spelt
#   values          a small set of values, for a model to choose from
#   synonyms        other words for it: ["cost"]
#   value_synonyms  other words for its values: { UK = ["Britain"] }
"""
SYNONYMS = {
    "customer": ["client"],
    "client": ["customer"],
    "employee": ["staff", "worker"],
    "company": ["firm", "business"],
    "organization": ["organisation"],
    "author": ["writer"],
    "city": ["town"],
    "country": ["nation"],
    "phone": ["telephone"],
    "salary": ["pay", "wage", "earn"],
    "price": ["cost", "expensive", "cheap", "cheapest"],
    "cost": ["price", "expensive", "cheap", "cheapest"],
    "weight": ["heavy", "heaviest", "lightest"],
    "height": ["tall", "tallest"],
    "age": ["oldest", "youngest"],
    "rating": ["rated", "score"],
}
"""By the last word of a name."""


async def draft(graph: Graph) -> str:
    nodes, relations = await sample_graph(graph)
    kinds = _kinds(nodes)
    keys: dict[str, str] = {}
    tables, taken = [], {key_of(name) for label, sample in nodes.items() for name in (label, *sample.rows[0])}
    for label in sorted(kinds, key=lambda label: -nodes[label].count):
        key = _free(inflection.singularize(key_of(label)), keys.values())
        rows = [row for each in (label, *kinds[label]) for row in nodes[each].rows]
        lines, name = _attributes(rows, key, taken, kinds[label], names_things=len(nodes[label].rows))
        if not name:
            tables.append(f"# Left out: the label {_toml(label)}, since no property can name its nodes.")
            continue
        keys[label] = key
        settings = {"label": label, "named_by": name, "synonyms": _synonyms(key, taken)}
        head = f"[entities.{key}]  # {counted(nodes[label].count, 'node')}"
        tables.append("\n".join([head, *_settings(settings), f"[entities.{key}.attributes]", *lines]))
    if not keys:
        raise Failure(
            "bad_graph", "The graph has no labelled nodes with properties. Check NEO4J_URI and NEO4J_DATABASE."
        )
    for (start, type), sample in relations.items():
        for end in keys if start in keys else []:
            if rows := [row for row, labels in zip(sample.rows, sample.labels, strict=True) if end in labels]:
                lines, _ = _attributes(rows, key_of(type), taken, [])
                settings = {"type": type, "from": keys[start], "to": keys[end], "synonyms": []}
                table = ["[[relations]]", *_settings(settings), *(["[relations.attributes]", *lines] if lines else [])]
                tables.append("\n".join(table))
    plurals = [inflection.pluralize(key.replace("_", " ")) for key in keys.values()]
    values = [
        value for sample in (*nodes.values(), *relations.values()) for row in sample.rows for value in row.values()
    ]
    missing = sorted({value if isinstance(value, str) else "NaN" for value in values if guessing.is_missing(value)})
    top = [
        f'subject = {_toml(listing([*plurals[:6], "more"] if plurals[6:] else plurals))}  # "Ask me about …"',
        f"missing = {_toml(missing)}  # Texts that stand for no value.",
    ]
    return "\n\n".join([HEAD.strip(), "\n".join(top), *tables]) + "\n"


def _kinds(nodes: dict[str, Sample]) -> dict[str, list[str]]:
    """The labels that are entities, each with those that only some of its nodes have, as Person has Author."""

    def is_within(inner: str, outer: str) -> bool:
        is_smaller = (nodes[inner].count, inner) < (nodes[outer].count, outer)
        return is_smaller and all(outer in labels for labels in nodes[inner].labels)

    def is_a_base(label: str) -> bool:
        """Such as a label that an import gave to things of all sorts."""
        inner = [each for each in nodes if is_within(each, label)]
        shapes = [{name for row in nodes[each].rows for name in row} for each in inner]
        are_unlike = any(len(a & b) <= len(a | b) / 2 for a, b in combinations(shapes, 2))
        is_covered = all(len(labels) > 1 for labels in nodes[label].labels)
        return label.startswith("_") or (is_covered and are_unlike)

    labels = [label for label in nodes if not is_a_base(label)] or list(nodes)
    outermost = [label for label in labels if not any(is_within(label, other) for other in labels)]
    return {label: [each for each in labels if is_within(each, label)] for label in outermost}


def _attributes(
    rows: list[Row], owner: str, taken: set[str], labels: list[str], names_things: int = 0
) -> tuple[list[str], str | None]:
    """The lines of a table of attributes, and the key of the one that names a thing."""
    by_property: dict[str, list[Any]] = defaultdict(list)
    for row in rows:
        for name, value in row.items():
            by_property[name] += [] if guessing.is_missing(value) else [value]
    attributes: dict[str, dict[str, Any]] = {}
    values, left_out = dict[str, list[Any]](), []
    for name in sorted(by_property):
        if reason := guessing.objection(key_of(name), by_property[name]):
            left_out.append(f"# Left out: {_toml(name)}, which {reason}.")
            continue
        key = _free(guessing.short_key(name, owner), attributes)
        values[key] = by_property[name]
        attributes[key] = {"property": name} | guessing.described(key, values[key])
    for first, last in (
        ("first_name", "last_name"),
        ("firstname", "lastname"),
        ("given_name", "family_name"),
        ("forename", "surname"),
        ("first_name", "surname"),
    ):
        if first in attributes and last in attributes and "name" not in attributes:
            attributes["name"] = {
                "property": [attributes[first]["property"], attributes[last]["property"]],
                "type": "text",
            }
            values["name"] = values[last]
    named_by = guessing.naming(attributes, values, names_things) if names_things else None
    if names_things and not named_by and attributes:  # A year, say, is known by its number.
        named_by, known_by = _free("id", attributes), max(values, key=lambda key: len(set(map(str, values[key]))))
        attributes[named_by] = {"property": attributes[known_by]["property"], "type": "id"}
    for label in labels:
        attributes[_free(key_of(label), attributes)] = {"label": label, "type": "boolean"}
    lines = []
    for key in sorted(attributes, key=lambda key: key != named_by):
        settings = attributes[key] | {"synonyms": _synonyms(key, taken)}
        shown = {
            setting: value for setting, value in settings.items() if value and (setting, value) != ("property", key)
        }
        is_unsure = guessing.may_be_month_first(attributes[key].get("written"), values.get(key, []))
        lines.append(f"{key} = {{ {', '.join(_settings(shown))} }}{'  # Check: the month may come first.' * is_unsure}")
    return lines + left_out, named_by


def _synonyms(key: str, taken: set[str]) -> list[str]:
    return [word for word in SYNONYMS.get(key.rpartition("_")[2], []) if word not in taken]


def _free(key: str, used: Container[str]) -> str:
    return next(each for number in count(1) if (each := key if number == 1 else f"{key}_{number}") not in used)


def _settings(settings: dict[str, Any]) -> list[str]:
    return [f"{name} = {_toml(value)}" for name, value in settings.items()]


def _toml(value: Any) -> str:
    """JSON's texts and lists are TOML's too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

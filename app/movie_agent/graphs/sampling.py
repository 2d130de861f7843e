"""Reads a graph's labels and relations, and a bounded sample of their values, with no plug-in and no write."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from movie_agent.graphs.expressions import escaped
from movie_cypher import Graph, Query, Row

SAMPLED, LONGEST_TEXT = 2000, 400
SCANNED = 3_000_000
"""The nodes and relations to draw from, in all. Each label and each kind of relation gets an equal share."""
OURS = "MovieAgent"


@dataclass
class Sample:
    count: int
    rows: list[Row] = field(default_factory=list)
    labels: list[list[str]] = field(default_factory=list)
    """Of each node, or of the node that each relation leads to."""


def statement(name: str, text: str) -> Query:
    """It runs in a read transaction, in which Neo4j refuses any write."""
    return Query(Path(name), text, {}, writes=False)


async def tokens(graph: Graph, procedure: str) -> list[str]:
    return sorted(next(iter(row.values())) for row in await graph.run(statement("tokens", f"CALL db.{procedure}()")))


async def sample_graph(graph: Graph) -> tuple[dict[str, Sample], dict[tuple[str, str], Sample]]:
    """The samples of nodes by label, and those of relations by the label that they start at and their type."""
    labels = [label for label in await tokens(graph, "labels") if not label.startswith(OURS)]
    # From the counts that Neo4j keeps, so a rare relation is not missed. Only its starts can be relied on.
    [drawn] = await graph.run(statement("schema", "CALL db.schema.visualization()"))
    starts = sorted({(each.start_node["name"], each.type) for each in drawn["relationships"]})
    starts = [(label, type) for label, type in starts if label in labels]
    share = max(SCANNED // max(len(labels) + len(starts), 1), SAMPLED)
    nodes = {label: await _sample(graph, f"(x:{escaped(label)})", "x", share) for label in labels}
    relations = {
        (label, type): await _sample(graph, f"(:{escaped(label)})-[x:{escaped(type)}]->(y)", "y", share)
        for label, type in starts
    }
    return {label: sample for label, sample in nodes.items() if sample.rows}, relations


async def _sample(graph: Graph, pattern: str, labelled: str, share: int) -> Sample:
    [counted] = await graph.run(statement("count", f"MATCH {pattern} RETURN count(*) AS count"))
    text = f"""MATCH {pattern} WITH * LIMIT $share
        WITH * WHERE rand() < $chance
        RETURN labels({labelled}) AS labels, [key IN keys(x) | [key, CASE
            WHEN x[key] IS :: STRING THEN left(x[key], $longest)
            WHEN x[key] IS :: LIST<ANY> THEN x[key][..5]
            ELSE x[key] END]] AS properties"""
    chance = SAMPLED / max(min(counted["count"], share), 1)
    rows: list[dict[str, Any]] = await graph.run(
        statement("sample", text), share=share, chance=chance, longest=LONGEST_TEXT
    )
    return Sample(counted["count"], [dict(row["properties"]) for row in rows], [row["labels"] for row in rows])

"""Databases as released versions wrote them: every index, node and edge, after a line of notes."""

import json
from datetime import date
from pathlib import Path

from neo4j import GraphDatabase

FOLDER = Path(__file__).parent / "released"


class Dump:
    def __init__(self, name):
        self.folder = FOLDER / name
        self.notes, *self._lines = map(json.loads, (self.folder / "database.jsonl").read_text("utf-8").splitlines())

    def put_back(self, driver):
        driver.execute_query("MATCH (n) DETACH DELETE n")
        for kind, listing in [("CONSTRAINT", "YIELD name"), ("INDEX", "YIELD name, type WHERE type <> 'LOOKUP'")]:
            names = [record["name"] for record in driver.execute_query(f"SHOW {kind} {listing}").records]
            _in_one_transaction(driver, [f"DROP {kind} `{name}`" for name in names])
        _in_one_transaction(driver, [entry["schema"] for entry in self._entries("schema")])
        driver.execute_query("CALL db.awaitIndexes(120)")
        parts = [f"(n{node['node']}:{node['label']} $p{node['node']})" for node in self._entries("node")]
        values = {f"p{node['node']}": _properties(node) for node in self._entries("node")}
        for number, edge in enumerate(self._entries("edge")):
            parts.append(f"(n{edge['from']})-[:{edge['edge']} $e{number}]->(n{edge['to']})")
            values[f"e{number}"] = _properties(edge)
        driver.execute_query(f"CREATE {', '.join(parts)}", values)
        driver.execute_query("CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()")

    def _entries(self, kind):
        return [entry for entry in self._lines if kind in entry]


def driver_for(settings):
    auth = settings.neo4j_username, settings.neo4j_password.get_secret_value()
    return GraphDatabase.driver(settings.neo4j_uri, auth=auth)


def _properties(entry):
    return {
        name: date.fromisoformat(value["date"]) if isinstance(value, dict) else value
        for name, value in entry["properties"].items()
    }


def _in_one_transaction(driver, statements):
    with driver.session() as session, session.begin_transaction() as transaction:
        for statement in statements:
            transaction.run(statement).consume()

from pathlib import Path

import neo4j
import pytest

from movie_cypher.queries import FOLDER, Query, query
from support import JAWS

FILES = [path for path in FOLDER.glob("*/*.cypher") if not path.stem.startswith("indexes")]
NAMES = sorted(f"{path.parent.name}/{path.stem}" for path in FILES)
NOT_OF_A_TURN = ("backup/", "catalogue/", "libraries/", "schema/")
OPTIONAL_PROPERTIES = """minutes certificate languages countries seriesName writerNames composerNames characterNames
    characterActors oscarsWon oscarNominations oscarYear oscarDetails posterUrl fullCast owned libraryLink
    seen unwanted listKeys neverGenres neverPeople alwaysGenres onlyOwned"""
UNSEEN = [{"on": "seen", "value": {"viewer": "default"}, "wanted": False}]


@pytest.fixture(scope="module", autouse=True)
async def every_label_in_use(agent):
    await agent.run_tool("Memory", {"movie": "Jaws", "rating": 4})
    # Neo4j knows a property once it has been set, and the small catalogue lacks those that only some sources bring.
    properties = dict.fromkeys(OPTIONAL_PROPERTIES.split(), True)
    text = "CREATE (n:Rating) SET n = $properties DELETE n"
    await agent.graph.run(Query(Path("test"), text, {}, writes=True), properties=properties)
    for name in ("threads/append", "threads/store_prefix"):
        await agent.graph.run(query(name), **await agent.graph.examples(query(name)))


@pytest.mark.parametrize("name", NAMES)
async def test_a_query_parses_names_what_exists_and_declares_its_writes(agent, name):
    assert query(name).text.startswith("//")
    await agent.graph.check(query(name))


def scanned(plan):
    scans = any(word in plan["operatorType"] for word in ("LabelScan", "AllNodesScan", "IndexScan", "TypeScan"))
    return (plan["rows"] if scans else 0) + sum(map(scanned, plan.get("children", [])))


@pytest.mark.parametrize(
    ("name", "changes"),
    [(name, {}) for name in NAMES if not name.startswith(NOT_OF_A_TURN)]
    + [
        ("films/search", {"start": "film", "film": JAWS, "same": "ACTED_IN"}),
        ("films/search", {"start": "ids", "ids": [JAWS]}),
        ("films/search", {"start": "list", "viewer": "default", "list": "watchlist", "conditions": UNSEEN}),
        ("films/search", {"start": "owned"}),
        ("films/search", {"start": "oscars"}),
        ("films/well_liked", {"conditions": UNSEEN}),
        ("films/recommend", {"by": "people", "seeds": [JAWS]}),
    ],
)
async def test_no_query_of_a_turn_scans_the_graph(agent, settings, name, changes):
    parameters = await agent.graph.examples(query(name))
    parameters.get("q", {}).update(changes)
    auth = "neo4j", settings.neo4j_password.get_secret_value()
    with neo4j.GraphDatabase.driver(settings.neo4j_uri, auth=auth) as driver, driver.session() as session:
        transaction = session.begin_transaction()
        assert scanned(transaction.run(f"PROFILE {query(name).text}", parameters).consume().profile) == 0
        transaction.rollback()

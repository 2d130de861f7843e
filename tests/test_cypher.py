from pathlib import Path

import neo4j
import pytest

from movie_cypher import Failure
from movie_cypher.queries import FOLDER, Query, query
from movie_tools.predicates import on_the_shelf
from support import JAWS

FILES = [path for path in FOLDER.glob("*/*.cypher") if not path.stem.startswith("indexes")]
NAMES = sorted(f"{path.parent.name}/{path.stem}" for path in FILES)
NOT_OF_A_TURN = ("backup/", "catalogue/", "libraries/", "schema/", "vectors/")
OPTIONAL_PROPERTIES = """minutes certificate languages countries seriesName writerNames composerNames characterNames
    characterActors oscarsWon oscarNominations oscarYear oscarDetails posterUrl fullCast owned libraryLink
    seen seenOn seenDays unwanted listKeys neverGenres neverPeople alwaysGenres onlyOwned
    household membership memberName children shared expires
    plot plotLink kinds unfinished choicesClosed noteByOwner
    otherTitles otherYears libraryPoster libraryDigest synced films added skipped problems error shelvedFor shelved"""
UNSEEN = [on_the_shelf("seen", "default", wanted=False)]


@pytest.fixture(scope="module", autouse=True)
async def every_label_in_use(agent):
    await agent.run_tool("Memory", {"movie": "Jaws", "rating": 4})
    # Neo4j knows a property once it has been set, and the small catalogue lacks those that only some sources bring.
    properties = dict.fromkeys(OPTIONAL_PROPERTIES.split(), True)
    text = "CREATE (n:MovieAgentRating) SET n = $properties DELETE n"
    await agent.graph.run(Query(Path("test"), text, {}, writes=True), properties=properties)
    for name in ("threads/append", "threads/store_prefix", "imports/keep", "imports/keep_page", "household/invite"):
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
        ("films/search", {"start": "ids", "ids": [JAWS]}),
        ("films/search", {"start": "list", "viewer": "default", "list": "watchlist", "conditions": UNSEEN}),
        ("films/search", {"start": "owned"}),
        ("films/search", {"start": "oscars"}),
        ("films/search", {"start": "phrases", "phrases": 'characterNames:"ripley"'}),
        ("films/search", {"start": "minutes", "max_minutes": 100}),
        ("films/search", {"start": "genres", "genres": ["War", "Western"]}),
        ("films/candidates", {"conditions": UNSEEN}),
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


async def test_a_recommendation_reads_only_the_latest_ratings_of_a_large_shelf(agent, settings, user):
    fill = (
        "UNWIND range(1, 500) AS n "
        "CREATE (:MovieAgentRating {viewer: $viewer, movieId: toString(n), rating: 4.0, timestamp: n})"
    )
    auth = "neo4j", settings.neo4j_password.get_secret_value()
    with neo4j.GraphDatabase.driver(settings.neo4j_uri, auth=auth) as driver, driver.session() as session:
        session.run(fill, viewer=user).consume()
        result = session.run(f"PROFILE {query('films/viewer').text}", viewer=user, limit=3)
        latest, plan = result.single()["ratings"], result.consume().profile
        session.run("MATCH (r:MovieAgentRating {viewer: $viewer}) DELETE r", viewer=user).consume()
    assert [rating["id"] for rating in latest] == ["500", "499", "498"]
    assert most_rows(plan) < 10


def most_rows(plan):
    return max([plan["rows"], *map(most_rows, plan.get("children", []))])


def test_a_query_can_include_a_part_that_uses_its_parameters(tmp_path):
    (tmp_path / "main.cypher").write_text(":param n => 1;\nRETURN\n  // include parts/double\n")
    with pytest.raises(Failure, match=r"double\.cypher cannot be read"):
        Query.read(tmp_path / "main.cypher")
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "double.cypher").write_text("2 * $n\n")
    assert Query.read(tmp_path / "main.cypher").text == "RETURN\n  2 * $n"

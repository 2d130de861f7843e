"""Another program's nodes are never read as users' data, changed, deleted or constrained, whatever their labels."""

import asyncio

import pytest

from documented import company_in
from dumps import Dump, driver_for
from movie_agent import Agent, Question
from movie_cypher import schema
from movie_cypher.queries import FOLDER, query
from scripted import arguments

NAMES = sorted(f"{path.parent.name}/{path.stem}" for path in FOLDER.glob("*/*.cypher"))
WRITING = [name for name in NAMES if query(name).writes and "/indexes" not in name]
THEIRS = """MATCH (n {theirs: true})
    RETURN labels(n), properties(n),
           COLLECT { MATCH (n)-[r]->(to {theirs: true}) RETURN [type(r), elementId(to)] AS edge ORDER BY edge }
    ORDER BY elementId(n)"""


def a_user(prefix, more=""):
    """The shape of a user's data, with the ids that the queries have as examples."""
    return f"""
    CREATE (v:{prefix}Viewer {{id: 'default', life: 'a random id'{more}}}),
      (v)-[:GAVE]->(:{prefix}Rating {{viewer: 'default', movieId: '1387', title: 'Jaws', year: 1975{more}}}),
      (v)-[:HAD]->(:{prefix}Thread {{id: 't1', viewer: 'default', updated: 0, turns: 1, focus: '{{}}'{more}}})
        -[:HAS]->(:{prefix}Turn {{id: 'u1', number: 1, record: '{{}}'{more}}}),
      (v)-[:MADE]->(:{prefix}Change {{id: 'c1', change: 'c1', thread: 't1', number: 1, record: '{{}}'{more}}}),
      (v)-[:IMPORTED]->(:{prefix}Import {{id: 'a1', header: '{{"id":"a1"}}', undone: false{more}}})
        -[:HAS]->(:{prefix}ImportPage {{number: 0, rows: '[]', open: true{more}}}),
      (:{prefix}Prefix {{id: 'digest', messages: '{{"messages":[]}}'{more}}})"""


THEIR_USER = a_user("", ", theirs: true")
LINKS_FROM_OURS = """MATCH (ours:MovieAgentViewer|MovieAgentThread|MovieAgentImport), (theirs {theirs: true})
    CREATE (ours)-[:GAVE]->(theirs), (ours)-[:HAD]->(theirs), (ours)-[:HAS]->(theirs), (ours)-[:MADE]->(theirs),
           (ours)-[:IMPORTED]->(theirs)"""
A_FORUM = """
    MATCH (ann:Viewer {id: 'ann'})
    CREATE (ann)-[:HAD]->(:Thread {id: 7, updated: 0, theirs: true})-[:HAS]->(:Turn {id: 7, theirs: true}),
           (ann)-[:GAVE]->(:Rating {stars: 5, theirs: true}), (ann)-[:MADE]->(:Change {number: 1, theirs: true}),
           (:Viewer {id: 'default', life: 3, theirs: true})-[:IMPORTED]->(:Import {id: 'tea', theirs: true}),
           (:Prefix {id: '+44', theirs: true})
    SET ann.email = 'ann@example.org'"""


@pytest.fixture
def driver(empty):
    with driver_for(empty.settings) as driver:
        yield driver
        driver.execute_query("MATCH (n) DETACH DELETE n")


@pytest.mark.parametrize("name", WRITING)
async def test_a_writing_query_leaves_look_alikes_alone(agent, settings, name):
    parameters = await agent.graph.examples(query(name))
    with driver_for(settings) as driver, driver.session() as session:
        transaction = session.begin_transaction()
        transaction.run(query("threads/forget_viewer").text, viewer="default")
        transaction.run("MATCH (p:MovieAgentPrefix {id: 'digest'}) DELETE p")
        for statement in (a_user("MovieAgent"), THEIR_USER, THEIR_USER, LINKS_FROM_OURS):
            transaction.run(statement)
        before = transaction.run(THEIRS).values()
        transaction.run(query(name).text, parameters).consume()
        assert transaction.run(THEIRS).values() == before
        transaction.rollback()


async def test_an_agent_on_a_graph_of_ones_own_keeps_to_its_labels(empty, driver, model):
    driver.execute_query(THEIR_USER)
    before = driver.execute_query(THEIRS).records
    async with company_in(empty.settings) as domain, Agent(empty.settings, domain) as agent:
        assert await agent.threads.of("default") == []
        model.says(arguments("Manager", employee="Bea"))
        await agent.ask(Question(message="who is Bea's boss?"))
        assert len(await agent.threads.of("default")) == 1
        await agent.threads.expire(days=1)
        await agent.threads.forget_user("default")
    assert driver.execute_query(THEIRS).records == before
    driver.execute_query(THEIR_USER)  # No constraint refuses the same ids.


@pytest.mark.parametrize("domain", ["films", "own"])
async def test_the_migration_takes_only_what_is_surely_ours_and_may_run_at_once_or_again(empty, driver, domain):
    def count(pattern):
        return driver.execute_query(f"RETURN COUNT {{ {pattern} }}").records[0][0]

    Dump("schema3").put_back(driver)
    if domain == "own":  # Such a graph had no version.
        driver.execute_query("MATCH (s:MovieAgent) DELETE s")
    driver.execute_query(A_FORUM)
    before, nodes = driver.execute_query(THEIRS).records, count("(n WHERE NOT n:MovieAgent)")
    async with empty.settings.graph(120) as graph:
        await asyncio.gather(*(schema.ensure_users(graph) for _ in range(3)))
        driver.execute_query("MATCH (s:MovieAgent) SET s.version = 3")
        await schema.ensure_users(graph)

    assert driver.execute_query(THEIRS).records == before
    assert count("(n:Rating|Thread|Turn|Change|Import|ImportPage|Prefix WHERE n.theirs IS NULL)") == 0
    assert count("(:Viewer {id: 'ann', email: 'ann@example.org'})-->({theirs: true})") == 3
    assert count("(:Viewer {id: 'bob'})") == 0
    assert count("(:MovieAgentViewer {id: 'ann', neverGenres: ['Fantasy']})-->()") == 5 + 4 + 6 + 1
    assert count("(n WHERE NOT n:MovieAgent)") == nodes + 1  # Ann is now two nodes: theirs and ours.
    bound = driver.execute_query("SHOW INDEXES YIELD labelsOrTypes").records
    labels = {label for record in bound for label in record[0] or [] if not label.startswith("MovieAgent")}
    assert labels == {"Movie", "Person", "Genre", "User"}


async def test_a_new_index_reaches_a_database_of_the_same_version(empty, driver):
    async with empty.settings.graph(120) as graph:
        await schema.ensure_schema(graph)
        driver.execute_query("DROP INDEX movie_agent_fame")
        driver.execute_query("MATCH (s:MovieAgent) SET s.films_schema = 'before that index'")
        assert schema.is_current(await schema.ensure_schema(graph))
    assert driver.execute_query("SHOW INDEXES YIELD name WHERE name = 'movie_agent_fame'").records

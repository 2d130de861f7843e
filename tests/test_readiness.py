"""A start on a busy machine is slow, not failed."""

import asyncio
from collections import Counter

import pytest
from neo4j import AsyncGraphDatabase

from movie_agent import Agent, Failure
from movie_agent.core import upkeep
from movie_cypher import Graph
from movie_cypher.schema import VERSION, read_state
from support import serving


@pytest.fixture
def on_query(monkeypatch):
    """`on_query(hook)` awaits the hook with each query's name before the query runs."""

    def install(hook):
        run = Graph.run

        async def hooked(graph, query, /, **parameters):
            await hook(f"{query.path.parent.name}/{query.path.stem}")
            return await run(graph, query, **parameters)

        monkeypatch.setattr(Graph, "run", hooked)

    return install


def test_a_warm_up_that_fails_is_not_done_over_and_ready_is_then_cheap(settings, model, on_query):
    ran = Counter()

    async def time_out(name):
        ran[name] += 1
        if name.startswith("films/"):
            raise Failure("neo4j_unavailable", "Neo4j did not answer.")

    on_query(time_out)
    with serving(settings.model_copy(update={"movie_agent_thread_days": 0})) as http:
        assert {count for name, count in ran.items() if name.startswith("films/")} == {1}
        ran.clear()
        assert http.get("/ready").status_code == 200
        assert ran == {"schema/state": 1}
        model.models = []
        assert http.get("/ready").json()["error"]["code"] == "model_missing"


def test_ready_does_not_wait_out_a_slow_warm_up(settings, model, on_query, monkeypatch):
    async def crawl(name):
        if name.startswith("films/"):
            await asyncio.sleep(3600)

    on_query(crawl)
    monkeypatch.setattr(upkeep, "WARMING_SECONDS", 0.1)
    with serving(settings) as http:
        assert http.get("/ready").json()["status"] == "ready"


async def test_a_migration_may_take_longer_than_a_query(settings):
    auth = settings.neo4j_username, settings.neo4j_password.get_secret_value()
    async with (
        AsyncGraphDatabase.driver(settings.neo4j_uri, auth=auth) as driver,
        driver.session() as session,
        Agent(settings.model_copy(update={"movie_agent_query_seconds": 2})) as agent,
    ):
        await driver.execute_query("MATCH (s:MovieAgent {id: 'state'}) SET s.version = 2")
        async with await session.begin_transaction() as blocking:
            await (await blocking.run("MATCH (s:MovieAgent {id: 'state'}) SET s.asked = 0")).consume()
            opening = asyncio.create_task(agent.database.holdings())
            await asyncio.sleep(3)
        assert (await opening).films
        assert (await read_state(agent.graph))["version"] == VERSION

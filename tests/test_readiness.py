"""A start on a busy machine is slow, not failed."""

import asyncio
from collections import Counter

import pytest
from neo4j import AsyncGraphDatabase

from labelled import UNSURE
from movie_agent import Agent, Failure
from movie_agent.core import upkeep
from movie_agent.data.backup.save import save
from movie_agent.model.arrival import arrival
from movie_cypher import Graph, disk
from movie_cypher.schema import VERSION, read_state
from scripted import Refusal, labels
from support import JAWS, serving, wait_for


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
    with serving(settings.model_copy(update={"movie_agent_thread_days": 0}), warm_up=True) as http:
        assert {count for name, count in ran.items() if name.startswith("films/")} == {1}
        ran.clear()
        assert http.get("/ready").status_code == 200
        assert ran == {"schema/state": 2}  # The check, and the description of the catalogue.


def test_ready_does_not_wait_out_a_slow_warm_up(settings, model, on_query, monkeypatch):
    async def crawl(name):
        if name.startswith("films/"):
            await asyncio.sleep(3600)

    on_query(crawl)
    monkeypatch.setattr(upkeep, "WARMING_SECONDS", 0.1)
    with serving(settings, warm_up=True) as http:
        assert http.get("/ready").json()["status"] == "ready"


def test_guided_is_ready_while_the_model_is_on_its_way(settings, model, reader, monkeypatch):
    monkeypatch.setattr(upkeep, "RETRY_SECONDS", 0.05)
    monkeypatch.setattr(arrival, "doing", "Downloading scripted: 40%")
    model.models = []
    unsure = {"message": reader.learn("directors", "the one behind [Jaws|movie]", UNSURE)}
    with serving(settings) as http:
        assert wait_for(lambda: "40%" in http.get("/ready").json()["model_state"])
        assert "Spielberg" in http.post("/chat", json={"message": "who made Jaws"}).json()["answer"]
        assert (http.post("/chat", json=unsure).json()["status"], model.requests) == ("needs_clarification", [])
        model.says(Refusal(404))
        refused = http.post("/chat", json={"message": "who made Jaws", "strategy": "react-json"})
        assert (refused.status_code, "40%" in refused.json()["error"]["message"]) == (503, True)

        model.reset()
        arrival.doing = None
        assert wait_for(lambda: http.get("/ready").json()["model_state"] == "ready")
        model.says(labels("directors", movie="Jaws"))
        assert "Spielberg" in http.post("/chat", json=unsure).json()["answer"]


def test_guided_answers_until_a_named_mixtral_is_there(settings, model, reader, monkeypatch):
    monkeypatch.setattr(upkeep, "RETRY_SECONDS", 0.05)
    model.models = []
    with serving(settings.model_copy(update={"ollama_model": "mixtral"})) as http:
        assert http.get("/ready").json()["strategy"] == "guided"
        assert http.post("/chat", json={"message": reader.learn("directors", "who made [Jaws|movie]")}).is_success
        model.says(Refusal(404))
        assert http.post("/chat", json={"message": "who made Jaws", "strategy": "react-json"}).status_code == 503
        model.reset()
        model.models = ["mixtral:latest"]
        assert wait_for(lambda: http.get("/ready").json()["strategy"] == "react-json")


async def test_a_nearly_full_disk_refuses_writes_with_the_cause_and_still_reads(settings, user, tmp_path, monkeypatch):
    with serving(settings.model_copy(update={"movie_agent_database_folder": tmp_path})) as http:
        http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": 4}).raise_for_status()
        with monkeypatch.context() as patch:
            patch.setattr(disk, "RESERVE", 2**60)
            imported = http.post(f"/users/{user}/ratings/import", content="Title,Year,Rating\nHeat,1995,3\n")
            for refused in (imported, http.get("/ready"), http.post("/chat", json={"message": "hello"})):
                assert (refused.status_code, refused.json()["error"]["code"]) == (503, "disk_full")
            assert len(http.get(f"/users/{user}/export").json()["entries"]) == 1
            async with settings.model_copy(update={"movie_agent_database_folder": tmp_path}).graph() as graph:
                assert (await save(graph, tmp_path / "backup")).users
        assert http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": 5}).is_success


def test_a_missing_model_is_named_and_stops_only_a_strategy_that_needs_it(settings, http, model):
    with serving(settings.model_copy(update={"movie_agent_strategy": "react-json"})) as needing:
        model.models = []
        refused = needing.get("/ready")
        assert (refused.status_code, refused.json()["error"]["code"]) == (503, "model_missing")
        assert "ollama pull scripted" in refused.json()["error"]["message"]
        assert needing.get("/health").is_success
    assert wait_for(lambda: "ollama pull scripted" in http.get("/ready").json()["model_state"])


def test_with_no_model_the_service_is_ready_and_says_so(settings, model, reader):
    with serving(settings.model_copy(update={"movie_agent_no_model": True})) as http:
        assert http.get("/ready").json()["model_state"] == "No chat model is in use."
        assert http.post("/chat", json={"message": "who made Jaws"}).is_success
        assert http.post("/chat", json={"message": "who made Jaws", "strategy": "plan"}).status_code == 503
    assert model.requests == []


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
            opening = asyncio.create_task(agent.database.catalogue())
            await asyncio.sleep(3)
        assert (await opening).films
        assert (await read_state(agent.graph))["version"] == VERSION

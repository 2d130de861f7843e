"""Real processes, killed and frozen. The same for Ollama is in test_real_model.py."""

import asyncio
import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from movie_agent.data.catalogue.sources import STARTER
from movie_cypher import schema
from scripted import Held, action
from support import (
    JAWS,
    PROGRAM,
    command,
    environment,
    installed_command,
    process,
    program_without_warm_up,
    serving,
    wait_for,
)

YEAR = {"message": "when was Jaws released?"}
DIRECTOR = action("Information", entity="Jaws", fact="directors")


def for_the_model(number):
    """Each number gives other words, so that the decision cache cannot answer."""
    return {"message": f"who made Jaws, {'pray ' * number}tell", "strategy": "react-json"}


def ready(http):
    return wait_for(lambda: http.get("/ready").is_success, 240)  # A first start on a busy machine takes minutes.


async def test_two_replicas_start_on_an_empty_database_and_share_threads(empty):
    for kind in ("CONSTRAINT", "INDEX"):
        for row in await empty.cypher(f"SHOW {kind} YIELD name WHERE name STARTS WITH 'movie_agent'"):
            await empty.cypher(f"DROP {kind} {row['name']}")
    routed = {"NEO4J_URI": empty.settings.neo4j_uri.replace("bolt", "neo4j")}
    with (
        process(empty.settings, "up", "--data", STARTER) as (_, one),
        process(empty.settings, "up", "--data", STARTER, **routed) as (_, two),
    ):
        assert ready(one)
        assert ready(two)
        thread = one.post("/chat", json=YEAR).json()["thread_id"]
        assert (
            "Roy Scheider" in two.post("/chat", json={"message": "who is in it?", "thread_id": thread}).json()["answer"]
        )
    assert await empty.cypher("MATCH (m:Movie {title: 'Jaws'})<--(p:Person) RETURN count(p) AS n") == [{"n": 4}]


@pytest.mark.kills_neo4j
async def test_half_an_entry_at_the_end_of_neo4j_s_log_loses_nothing_that_was_acknowledged(empty):
    await empty.cypher("CREATE (:Acknowledged)")
    empty.signal("SIGKILL")
    logs = (empty.home / "neo4j" / "data" / "transactions" / "neo4j").glob("neostore.transaction.db.*")
    with max(logs, key=lambda log: int(log.suffix[1:])).open("ab") as log:
        log.write(bytes(range(200, 256)) * 100)
    await asyncio.to_thread(empty.start)
    assert await empty.cypher("MATCH (n:Acknowledged) RETURN count(n) AS kept") == [{"kept": 1}]
    assert list((empty.home / "neo4j" / "data").rglob("corrupted*.zip"))


@pytest.mark.kills_neo4j
async def test_neo4j_frozen_or_killed_in_mid_turn_is_an_error_and_loses_nothing(spare, model, user, tmp_path):
    await spare.load(STARTER, replace=True)
    log = tmp_path / "log"
    with (
        log.open("w") as stderr,
        process(spare.settings, "serve", stderr=stderr, MOVIE_AGENT_QUERY_SECONDS=5) as (_, http),
        ThreadPoolExecutor() as pool,
    ):
        for fault, fix, stars in [("SIGSTOP", lambda: spare.signal("SIGCONT"), 3), ("SIGKILL", spare.start, 4)]:
            ready(http)
            http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": stars}).raise_for_status()
            model.says(held := Held(DIRECTOR))
            turn = pool.submit(http.post, "/chat", json=for_the_model(stars))
            assert held.reached.wait(30)
            spare.signal(fault)
            held.release.set()
            try:
                assert turn.result(30).json()["error"]["code"] == "neo4j_unavailable"
                assert http.get("/ready").status_code == 503
            finally:
                fix()
            assert wait_for(lambda: http.post("/chat", json=YEAR).is_success)
            assert http.get(f"/users/{user}/ratings").json()[0]["rating"] == stars
    assert spare.settings.neo4j_password.get_secret_value() not in log.read_text()
    requests = [json.loads(line) for line in log.read_text().splitlines() if '"path"' in line]
    assert len({request["request_id"] for request in requests}) == len(requests) > 5


async def test_a_killed_load_is_noticed_and_done_again(spare, data, user):
    await spare.load(STARTER, replace=True)
    with serving(spare.settings) as http:
        http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": 4}).raise_for_status()
        with subprocess.Popen(
            [*PROGRAM, "load", "--data", data], env=environment(spare.settings), stderr=subprocess.PIPE
        ) as load:
            next(line for line in load.stderr if b"Writing people" in line)
            load.kill()
        assert "movie-agent load" in http.get("/ready").json()["error"]["message"]
        await spare.load(data)
        assert http.post("/chat", json=YEAR).is_success
        assert http.get(f"/users/{user}/ratings").json()[0]["movie"]["id"] == JAWS


def test_an_import_cut_short_by_a_kill_stores_all_or_nothing(settings, user, rated):
    rows = "Title,Year,Rating\n" + "Jaws,1975,4\n" * 20_000 + "Fargo,1996,4\n"
    with process(settings, "serve") as (api, http), ThreadPoolExecutor() as pool:
        ready(http)
        idle = sum(psutil.Process(api.pid).cpu_times()[:2])
        sending = pool.submit(http.post, f"/users/{user}/ratings/import", content=rows)
        wait_for(lambda: sum(psutil.Process(api.pid).cpu_times()[:2]) > idle + 0.05)
        api.kill()
        acknowledged = not isinstance(sending.exception(), httpx.TransportError)
    assert len(rated()) in ((2,) if acknowledged else (0, 2))


def test_sigterm_lets_a_turn_finish_and_tells_one_that_cannot(settings, model):
    program = program_without_warm_up("from movie_agent.api import sse", "sse.DRAIN_SECONDS = 5")
    with (
        process(settings, "serve", program=program, MOVIE_AGENT_MODEL_SLOTS=2) as (api, http),
        ThreadPoolExecutor() as pool,
    ):
        ready(http)
        turns = []
        for held in (quick := Held(DIRECTOR), Held()):
            model.says(held)
            turns.append(pool.submit(http.post, "/chat", json=for_the_model(len(turns))))
            assert held.reached.wait(30)
        model.says("Final Answer: Steven Spielberg.")
        api.terminate()
        quick.release.set()
        assert "Spielberg" in turns[0].result().json()["answer"]
        assert turns[1].result().json()["error"]["code"] == "stopping"
        assert api.wait(30) == 0


def test_up_copes_with_a_kill_and_leaves_no_child(settings, tmp_path):
    private = {"NEO4J_URI": "", "NEO4J_PASSWORD": "", "MOVIE_AGENT_HOME": tmp_path, "MOVIE_AGENT_QUERY_SECONDS": 120}
    with process(settings, "up", "--data", STARTER, **private) as (up, http):
        ready(http)
        http.put(f"/users/default/ratings/{JAWS}", json={"rating": 4}).raise_for_status()
        exported = command(settings, "export", **private)
        assert "Jaws" in exported.stdout, exported.stderr
        children = psutil.Process(up.pid).children()
        up.kill()
    with process(settings, "up", **private) as (up, http):
        ready(http)
        assert len(http.get("/users/default/ratings").json()) == 1
        children += psutil.Process(up.pid).children()
    assert not [child for child in psutil.wait_procs(children, timeout=5)[1] if child.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize(
    ("env", "remedy"),
    [
        ({"NEO4J_PASSWORD": "wrong-password"}, "NEO4J_PASSWORD"),
        ({"NEO4J_URI": "bolt://127.0.0.1:{port}"}, "NEO4J_URI"),
        ({"OLLAMA_BASE_URL": "http://127.0.0.1:{port}"}, "OLLAMA_BASE_URL"),
        ({"OLLAMA_MODEL": "mixtral:8x22b"}, "granite3.3:2b"),
    ],
)
def test_a_fault_at_start_is_one_sentence_with_its_remedy(settings, env, remedy):
    if "OLLAMA_MODEL" in env and psutil.virtual_memory().total > 85e9:
        pytest.skip("this machine has room for the largest model")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = command(
            settings,
            "ask",
            "hey there",
            "--strategy=react-json",
            **{name: value.format(port=closed.getsockname()[1]) for name, value in env.items()},
        )
    assert result.returncode == 1
    assert remedy in result.stderr.splitlines()[-1]


def test_a_port_in_use_is_named(settings, http):
    result = installed_command(settings, "up", "--port", http.base_url.port)
    assert (result.returncode, "--port" in result.stderr, "Traceback" in result.stderr) == (1, True, False)


async def test_several_processes_may_make_the_indexes_at_once(empty):
    async with empty.settings.graph(120) as graph:
        for _ in range(3):
            await empty.cypher("MATCH (n) DETACH DELETE n")
            for index in await empty.cypher("SHOW RANGE INDEXES YIELD * WHERE owningConstraint IS NULL RETURN name"):
                await empty.cypher(f"DROP INDEX `{index['name']}`")
            states = await asyncio.gather(*(schema.ensure_schema(graph) for _ in range(4)))
            assert [state["version"] for state in states] == [schema.VERSION] * 4

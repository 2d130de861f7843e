import asyncio
import os
import signal
import uuid
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import AsyncMock

import docker
import pytest
from hypothesis import settings as hypothesis
from neo4j import GraphDatabase

from labelled import CERTAIN, LabelledReader
from movie_agent import Agent, Question, Settings
from movie_agent.core.readiness import Database
from movie_agent.data.catalogue.load import load
from movie_agent.data.vectors.fill import fill_vectors
from movie_agent.reading.trained import TrainedReader
from movie_agent.stack.children import free_port
from movie_agent.stack.neo4j import VERSION, run_neo4j
from movie_cypher import Query
from movie_tools.shelving import latest_entries
from scripted import ScriptedModel
from support import serving, write_catalogue

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
hypothesis.register_profile("fuzz", deadline=None, database=None, max_examples=10_000)
hypothesis.load_profile("seeded")

# A developer's own settings must not lead the tests to their database or their model.
for name in Settings.model_fields.keys() - {"movie_agent_cache"}:
    os.environ.pop(name.upper(), None)
os.environ["MOVIE_AGENT_LOCAL_OLLAMA"] = "false"  # Nor may any test look for their Ollama on its usual port.
os.environ["MOVIE_AGENT_WIKIDATA"] = "false"  # Or `up` with the default data would ask the real one.
os.environ["MOVIE_AGENT_PROPOSAL_SECONDS"] = "0"  # Or timing the model would use up a scripted reply.
# On a test's small graph, Java's optimising compiler costs more than it saves. This nearly halves Neo4j's CPU time.
os.environ["JDK_JAVA_OPTIONS"] = (
    "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)
CACHE = Settings(_env_file=None).movie_agent_cache
CACHE.mkdir(parents=True, exist_ok=True)


def pytest_collection_modifyitems(items):
    """A restarted Neo4j is slow until it has warmed up again, so the tests that kill it come while it is still cold."""
    items.sort(key=lambda item: (bool(item.get_closest_marker("model")), not item.get_closest_marker("kills_neo4j")))


@pytest.fixture(scope="session", autouse=True)
def away_from_any_env_file(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("work"))
        yield


@pytest.fixture(scope="session")
def neo4j(tmp_path_factory):
    if throwaway := os.environ.get("MOVIE_AGENT_TEST_NEO4J"):
        uri, password = throwaway.split(",")
        with GraphDatabase.driver(uri, auth=("neo4j", password)) as driver:
            driver.execute_query("MATCH (n) DETACH DELETE n")
        yield uri, password
        return
    try:
        docker.from_env(timeout=5).ping()
    except (docker.errors.DockerException, OSError):
        with run_neo4j(tmp_path_factory.mktemp("neo4j"), CACHE) as address:
            yield address
    else:
        from testcontainers.community.neo4j import Neo4jContainer

        with Neo4jContainer(f"neo4j:{VERSION}-community", password="a-test-password") as container:
            yield container.get_connection_url(), "a-test-password"


@pytest.fixture(scope="session")
def scripted():
    with ScriptedModel() as server:
        yield server
        server.shutdown()


@pytest.fixture
def model(scripted):
    scripted.reset()
    yield scripted
    scripted.reset()


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    return write_catalogue(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def settings(neo4j, scripted, data, tmp_path_factory):
    """A real Neo4j with the small catalogue, and the scripted model."""
    settings = Settings(
        neo4j_uri=neo4j[0],
        neo4j_password=neo4j[1],
        ollama_base_url=scripted.url,
        ollama_model="scripted",
        movie_agent_home=tmp_path_factory.mktemp("home"),
        movie_agent_data=[data],
        movie_agent_decision_cache=0,
        movie_agent_query_seconds=30,
    )
    asyncio.Runner(loop_factory=asyncio.new_event_loop).run(load_with_vectors(settings))
    return settings


async def load_with_vectors(settings):
    await load(settings)
    async with settings.graph() as graph:
        await fill_vectors(settings, graph)


@pytest.fixture(scope="session")
async def agent(settings):
    async with Agent(settings) as agent:
        yield agent


@pytest.fixture(scope="session")
def http(settings):
    with serving(settings) as client:
        yield client


@pytest.fixture
def no_warm_up(monkeypatch):
    """For every agent of this process. A warm-up has Neo4j plan all the queries, which takes seconds."""
    monkeypatch.setattr(Database, "warm", AsyncMock())


@pytest.fixture
def user():
    return uuid.uuid4().hex


@pytest.fixture
def run(agent, user):
    return lambda tool, **args: agent.run_tool(tool, args, user)


class Chat:
    """One thread. `chat(message, *replies)` has the model give those replies, and no others."""

    def __init__(self, agent, model, user):
        self.agent, self.model, self.user, self.thread = agent, model, user, None

    async def __call__(self, message, *replies, strategy="guided"):
        self.model.says(*replies)
        expected = len(self.model.requests) + len(replies)
        question = Question(message=message, user_id=self.user, thread_id=self.thread, strategy=strategy)
        reply = await self.agent.ask(question)
        assert len(self.model.requests) == expected
        self.thread = reply.thread_id
        return reply


@pytest.fixture
def chat(agent, model, user):
    return Chat(agent, model, user)


@pytest.fixture
def reader(monkeypatch):
    """Takes the trained reader's place in every agent of this process."""
    reader = LabelledReader()
    monkeypatch.setattr(TrainedReader, "read", reader.read)
    return reader


@pytest.fixture
def say(chat, reader):
    """`say("films.suggest", "something like [Heat|like]")` sends that message in `chat`, and has it read so."""

    def say(intent, labelled, *replies, confidence=CERTAIN, strategy="guided"):
        return chat(reader.learn(intent, labelled, confidence), *replies, strategy=strategy)

    return say


@pytest.fixture
def stored(agent, user):
    """The user's shelf: for each film's id, its stars or "seen", then "unwanted" and the names of its lists."""

    def marks(entry):
        flags = {entry.rating or "seen": entry.seen, "unwanted": entry.unwanted}
        return [mark for mark, is_set in flags.items() if is_set] + entry.lists

    async def stored():
        return {entry.movie.id: marks(entry) for entry in await latest_entries(await agent.context(user), "all", 0, 99)}

    return stored


@pytest.fixture
def rated(http, user):
    return lambda: {row["movie"]["id"]: row["rating"] for row in http.get(f"/users/{user}/ratings").json()}


class Spare:
    """A second Neo4j, which a test may empty, freeze or kill."""

    def __init__(self, home, settings):
        self.home, self.port, self.stack = home, free_port(), ExitStack()
        self.settings = Settings(
            **settings.model_dump() | dict(zip(["neo4j_uri", "neo4j_password"], self.start(), strict=True))
        )

    def start(self):
        self.stack.close()
        return self.stack.enter_context(run_neo4j(self.home, CACHE, self.port))

    def signal(self, name):
        os.kill(int((self.home / "logs" / "neo4j.pid").read_text().split()[0]), getattr(signal, name))

    async def cypher(self, text):
        async with self.settings.graph(120) as graph:
            return await graph.run(Query(Path("test"), text, {}, writes=True))

    async def load(self, *paths, **options):
        await load(self.settings.model_copy(update={"movie_agent_data": list(paths)}), **options)


@pytest.fixture(scope="session")
def spare(settings, tmp_path_factory):
    spare = Spare(tmp_path_factory.mktemp("spare"), settings)
    with spare.stack:
        yield spare


@pytest.fixture
async def empty(spare):
    await spare.cypher("MATCH (n) DETACH DELETE n")
    return spare


@pytest.fixture(scope="session")
def shared():
    if not (folder := os.environ.get("MOVIE_AGENT_TEST_DATA")):
        pytest.skip("MOVIE_AGENT_TEST_DATA names no folder with data/ and eval/")
    return Path(folder)

"""`movie-agent doctor`."""

import shutil
from collections.abc import Awaitable

import psutil

from movie_agent.data.catalogue.about import describe
from movie_agent.graphs.domain import OwnGraph
from movie_agent.model.models import Models
from movie_agent.settings import Settings
from movie_agent.stack.ollama import gpu_advice
from movie_agent.stack.sharing import shared_port
from movie_cypher import Failure
from movie_cypher.schema import read_state
from movie_tools import load_tools

GIGABYTES_OF_MEMORY, GIGABYTES_OF_DISK = 4, 18


async def examine(settings: Settings) -> bool:
    """Prints a line for each check, and returns whether all passed."""
    checks = {"Machine": _machine(settings), "Neo4j": _database(settings), "Model": _model(settings)}
    passed = [await _report(name, check) for name, check in checks.items()]
    if advice := gpu_advice():
        print(advice)
    return all(passed)


async def _report(name: str, check: Awaitable[str]) -> bool:
    try:
        print(f"✓ {name}: {await check}")
    except Failure as failure:
        print(f"✗ {name}: {failure}")
        return False
    return True


async def _machine(settings: Settings) -> str:
    cache = settings.movie_agent_cache
    memory = psutil.virtual_memory().total / 1e9
    disk = shutil.disk_usage(next(folder for folder in (cache, *cache.parents) if folder.exists())).free / 1e9
    return (
        f"{memory:.0f} GB of memory (the default model wants {GIGABYTES_OF_MEMORY}) and {disk:.0f} GB free for {cache} "
        f"(importing a model wants {GIGABYTES_OF_DISK}). State is in {settings.movie_agent_home}."
    )


async def _database(settings: Settings) -> str:
    if not settings.neo4j_uri:
        raise Failure("not_running", "none is running or named. Run `movie-agent up`, or set NEO4J_URI.")
    async with settings.graph() as graph:
        if file := settings.movie_agent_graph:
            await OwnGraph(file).catalogue(graph)
            return f"it has all that {file.name} names."
        if not (state := await read_state(graph)).get("source"):
            raise Failure("not_loaded", "it answers, but has no whole catalogue. Run `movie-agent load`.")
        tools = load_tools(settings.movie_agent_tools)
        for statement in (statement for tool in tools.values() for statement in tool.queries):
            await graph.check(statement)
    return "\n  ".join([f"schema version {state['version']}, {len(tools)} tools.", *describe(state).lines()])


async def _model(settings: Settings) -> str:
    if settings.movie_agent_no_model:
        return "none, as MOVIE_AGENT_NO_MODEL is set."
    if not (settings.ollama_base_url or settings.movie_agent_openai_base_url):
        raise Failure("not_running", "no server is running or named. Run `movie-agent up`, or set OLLAMA_BASE_URL.")
    models = Models(settings)
    try:
        await models.check()
    except Failure as failure:
        if shared_port(settings.movie_agent_home, "ollama"):
            raise Failure(failure.code, "it is not there yet. /ready, or the terminal of `up`, says why.") from None
        raise
    return f"{await models.name()}, driven by {await models.strategy()}."

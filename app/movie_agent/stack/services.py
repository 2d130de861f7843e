"""Completes the settings with private servers: our own, or those of a command that is running already."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import SecretStr

from movie_agent.settings import Settings
from movie_agent.stack.children import stop
from movie_agent.stack.models import provide_model
from movie_agent.stack.neo4j import run_neo4j
from movie_agent.stack.ollama import run_ollama
from movie_agent.terminal import console
from movie_cypher import Failure

# Neo4j's own lock will not do: a second server on a locked store deletes the first one's pid file.
LOCK = "stack.lock"
ADDRESSES = "stack.json"


@contextmanager
def services(settings: Settings, *, database: bool = True, model: bool = True) -> Iterator[Settings]:
    """Yields settings that name a running Neo4j, and a model server that has the model."""
    home, cache = settings.movie_agent_home, settings.movie_agent_cache
    model = model and not settings.movie_agent_openai_base_url
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    cache.mkdir(parents=True, exist_ok=True)
    settings = running(settings)
    with ExitStack() as stack:
        missing = database and not settings.neo4j_uri, model and not settings.ollama_base_url
        if any(missing):
            settings = _complete(settings, _start(home, cache, *missing, stack))
        if model and (url := settings.ollama_base_url):
            name = provide_model(url, settings.ollama_model, cache)
            if planner := settings.movie_agent_planner_model:
                provide_model(url, planner, cache)
            console.print(f"Model: {name}. Set OLLAMA_MODEL to use another.")
            settings = settings.model_copy(update={"ollama_model": name})
        yield settings


def running(settings: Settings) -> Settings:
    """Adds the addresses of the private servers that another command is running, if one is."""
    home = settings.movie_agent_home
    if (home / ADDRESSES).exists():
        try:
            with FileLock(home / LOCK, timeout=0):
                pass  # Nobody holds it, so the file is what a killed command left.
        except Timeout:
            return _complete(settings, json.loads((home / ADDRESSES).read_bytes()))
    return settings


def _start(home: Path, cache: Path, neo4j: bool, ollama: bool, stack: ExitStack) -> dict[str, str]:
    try:
        stack.enter_context(FileLock(home / LOCK, timeout=0))
    except Timeout:
        remedy = "Wait for it, stop it, or set MOVIE_AGENT_HOME to another folder."
        raise Failure("stack_busy", f"Another movie-agent command is using {home}. {remedy}") from None
    record = home / ADDRESSES
    record.unlink(missing_ok=True)
    for leftover in (home / "logs").glob("*.pid"):
        stop(leftover)

    started = {}
    if neo4j:
        started["neo4j_uri"], started["neo4j_password"] = stack.enter_context(run_neo4j(home, cache))
    if ollama:
        started["ollama_base_url"] = stack.enter_context(run_ollama(home, cache))
    draft = record.with_suffix(".new")
    draft.touch(mode=0o600)
    draft.write_text(json.dumps(started))
    draft.rename(record)
    stack.callback(record.unlink, missing_ok=True)
    return started


def _complete(settings: Settings, private: dict[str, str]) -> Settings:
    update: dict[str, Any] = {"ollama_base_url": settings.ollama_base_url or private.get("ollama_base_url")}
    if not settings.neo4j_uri and (uri := private.get("neo4j_uri")):
        password = SecretStr(private["neo4j_password"])
        update |= {"neo4j_uri": uri, "neo4j_password": password, "neo4j_username": "neo4j", "neo4j_database": "neo4j"}
    return settings.model_copy(update=update)

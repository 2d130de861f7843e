"""Completes the settings with servers: the user's own Ollama, and private ones for whatever else is not named."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Literal

from pydantic import SecretStr

from movie_agent.settings import Settings
from movie_agent.stack.children import is_listening
from movie_agent.stack.neo4j import kill_if_broken, neo4j_address, start_neo4j
from movie_agent.stack.ollama import local_ollama
from movie_agent.stack.sharing import alone, share, shared_port
from movie_agent.stack.supply import Supply
from movie_agent.terminal import console
from movie_cypher.disk import check_room

ModelNeed = bool | Literal["at hand", "behind"]
"""True waits for the model. "at hand" downloads nothing, and "behind" fetches it while the caller goes on."""
LOGIN = ("uri", "username", "password", "database")


@contextmanager
def services(settings: Settings, *, database: bool = True, model: ModelNeed = True) -> Iterator[Settings]:
    """Yields settings that name a running Neo4j, and a model server."""
    settings.movie_agent_home.mkdir(mode=0o700, parents=True, exist_ok=True)
    settings.movie_agent_cache.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        if database and settings.movie_agent_graph:
            settings = _with_threads(settings, settings.movie_agent_graph, stack)
        elif database and not settings.neo4j_uri:
            settings = _private_neo4j(settings, stack)
        if model and _uses_ollama(settings):
            supply, name = _supply(settings, stack), None
            if model == "behind":
                stack.enter_context(supply.behind())
            elif model == "at hand":
                name = supply.at_hand()
            else:
                name = supply.wait()
            chosen = {"ollama_base_url": supply.url, "ollama_model": name or settings.ollama_model}
            settings = settings.model_copy(update=chosen)
        yield settings


def running(settings: Settings) -> Settings:
    """Adds the addresses of the servers that are running already. Starts none."""
    home = settings.movie_agent_home
    if not settings.neo4j_uri and (port := shared_port(home, "neo4j")):
        settings = _with_neo4j(settings, port)
    if _uses_ollama(settings) and not settings.ollama_base_url:
        port = shared_port(home, "ollama")
        url = f"http://127.0.0.1:{port}" if port else local_ollama(settings)
        settings = settings.model_copy(update={"ollama_base_url": url})
    return settings


def _uses_ollama(settings: Settings) -> bool:
    return not (settings.movie_agent_no_model or settings.movie_agent_openai_base_url)


def _private_neo4j(settings: Settings, stack: ExitStack) -> Settings:
    home = settings.movie_agent_home
    if not shared_port(home, "neo4j"):
        check_room(home)
    port = stack.enter_context(share(home, "neo4j"))
    # Neo4j's own lock will not do: a second server on a locked store deletes the first one's pid file.
    with alone(home / "stack.lock"):
        if not is_listening(port):
            start_neo4j(home, settings.movie_agent_cache, port)
            _publish(home, port)
    stack.callback(kill_if_broken, home, port)
    return _with_neo4j(settings, port)


def _with_threads(settings: Settings, file: Path, stack: ExitStack) -> Settings:
    """Each graph's file has a private Neo4j of its own, so that its threads are not listed among another's."""
    if settings.movie_agent_threads_uri:
        return settings
    home = settings.movie_agent_home / "graphs" / file.stem
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    private = _private_neo4j(settings.model_copy(update={"movie_agent_home": home}), stack)
    login = {f"movie_agent_threads_{part}": getattr(private, f"neo4j_{part}") for part in LOGIN}
    return settings.model_copy(update={"movie_agent_database_folder": home, **login})


def _publish(home: Path, port: int) -> None:
    """For the user's own programs, which docs/own-tools.md sends here."""
    uri, password = neo4j_address(home, port)
    draft = home / "stack.new"
    draft.touch(mode=0o600)
    draft.write_text(json.dumps({"neo4j_uri": uri, "neo4j_username": "neo4j", "neo4j_password": password}))
    draft.replace(home / "stack.json")


def _with_neo4j(settings: Settings, port: int) -> Settings:
    uri, password = neo4j_address(settings.movie_agent_home, port)
    login = {"neo4j_username": "neo4j", "neo4j_password": SecretStr(password), "neo4j_database": "neo4j"}
    folder = settings.movie_agent_home
    return settings.model_copy(update={"neo4j_uri": uri, "movie_agent_database_folder": folder, **login})


def _supply(settings: Settings, stack: ExitStack) -> Supply:
    if settings.ollama_base_url:
        return Supply(settings, settings.ollama_base_url)
    if url := local_ollama(settings):
        console.print(f"Using your Ollama at {url}, and its models. MOVIE_AGENT_LOCAL_OLLAMA=false turns that off.")
        return Supply(settings, url)
    port = stack.enter_context(share(settings.movie_agent_home, "ollama"))
    return Supply(settings, f"http://127.0.0.1:{port}", port)

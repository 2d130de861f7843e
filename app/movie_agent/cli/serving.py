"""The commands that start and check the service."""

import asyncio
import multiprocessing
import signal
from typing import TYPE_CHECKING

import typer

from movie_agent.cli.catalogue import load_catalogue
from movie_agent.cli.shared import (
    Data,
    Host,
    Port,
    User,
    settings_with,
    with_agent,
)
from movie_agent.settings import read_settings
from movie_agent.stack import running, services

if TYPE_CHECKING:
    pass

app = typer.Typer()


@app.command()
def up(data: Data = None, port: Port = 8000, host: Host = None) -> None:
    """Start everything: Neo4j, Ollama, the model, the data and the API."""
    from movie_agent.api import server

    settings = settings_with(movie_agent_data=data or None, movie_agent_host=host)
    with server.listen(settings, port) as listener, services(settings) as settings:
        # In a process of its own, which gives its memory back.
        with multiprocessing.get_context("spawn").Pool(1, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
            pool.apply(load_catalogue, [settings])
        server.serve(settings, listener)


@app.command()
def serve(port: Port = 8000, host: Host = None) -> None:
    """Start only the API, against the services that the settings name."""
    from movie_agent.api import server

    settings = running(settings_with(movie_agent_host=host))
    with server.listen(settings, port) as listener:
        server.serve(settings, listener)


@app.command()
def pull() -> None:
    """Get the model into Ollama, and stop."""
    with services(read_settings(), database=False):
        pass


@app.command()
def doctor() -> None:
    """Check each thing that a chat needs, and say how to mend it. Changes nothing."""
    from movie_agent.cli.doctor import examine

    raise typer.Exit(0 if asyncio.run(examine(running(read_settings()))) else 1)


@app.command()
def mcp(user: User = "default") -> None:
    """Serve the tools over MCP, on standard input and output."""
    from movie_agent.api.mcp import serve_stdio

    with_agent(read_settings(), lambda agent: serve_stdio(agent, user), model=False)

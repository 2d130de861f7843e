"""The commands that start and check the service."""

import asyncio
import json
from typing import Annotated

import typer

from movie_agent.cli.desktop import desktop_config
from movie_agent.cli.shared import Data, GraphFile, Host, Port, User, settings_for, with_agent
from movie_agent.settings import Settings, read_settings
from movie_agent.stack import ModelNeed, running, services
from movie_agent.terminal import console

app = typer.Typer()


@app.command()
def up(data: Data = None, port: Port = 8000, host: Host = None, graph: GraphFile = None) -> None:
    """Start everything: Neo4j, the data and the API, and behind them Ollama and the model."""
    from movie_agent.api import server
    from movie_agent.data.catalogue.worker import filling_behind, load_in_worker

    settings = settings_for(graph, movie_agent_data=data or None, movie_agent_host=host)
    if settings.movie_agent_graph:
        if data:
            raise typer.BadParameter("your graph is only read, so nothing can be loaded into it", param_hint="--data")
        _serve_graph(settings, port, model="behind")
        return
    with server.listen(settings, port) as listener, services(settings, model=False) as settings:
        has_more = load_in_worker(settings)
        with filling_behind(settings, load=has_more), services(settings, model="behind") as settings:
            server.serve(settings, listener)


@app.command()
def serve(port: Port = 8000, host: Host = None, graph: GraphFile = None) -> None:
    """Start only the API, against the services that the settings name."""
    from movie_agent.api import server
    from movie_agent.data.catalogue.worker import filling_behind

    settings = running(settings_for(graph, movie_agent_host=host))
    if settings.movie_agent_graph:
        _serve_graph(settings, port, model=False)
        return
    with server.listen(settings, port) as listener, filling_behind(settings, load=False):
        server.serve(settings, listener)


def _serve_graph(settings: Settings, port: int, model: ModelNeed) -> None:
    from movie_agent.api import server

    with server.listen(settings, port) as listener, services(settings, model=model) as settings:
        server.serve(settings, listener)


@app.command()
def pull() -> None:
    """Get the model into Ollama, and stop."""
    settings = read_settings()
    if settings.movie_agent_no_model or settings.movie_agent_openai_base_url:
        console.print("Nothing to pull: MOVIE_AGENT_NO_MODEL or MOVIE_AGENT_OPENAI_BASE_URL is set.")
    with services(settings, database=False):
        pass


@app.command()
def doctor() -> None:
    """Check each thing that a chat needs, and say how to fix it. Changes nothing."""
    from movie_agent.cli.doctor import examine

    raise typer.Exit(0 if asyncio.run(examine(running(read_settings()))) else 1)


@app.command()
def mcp(
    user: User = "default",
    config: Annotated[bool, typer.Option("--config", help="Print the entry for a desktop client, and stop.")] = False,
    graph: GraphFile = None,
) -> None:
    """Serve the tools over MCP, on standard input and output."""
    if config:
        print(json.dumps(desktop_config(settings_for(graph), user), indent=2))
    else:
        from movie_agent.api.mcp import serve_stdio

        with_agent(settings_for(graph), lambda agent: serve_stdio(agent, user), model=False)

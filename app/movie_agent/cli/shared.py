"""The flags and steps that several commands have in common."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from pydantic import TypeAdapter, ValidationError

from movie_agent.core.question import Id
from movie_agent.graphs.layer import read_layer
from movie_agent.model.choice import default_strategy
from movie_agent.settings import Settings, StrategyName, read_settings
from movie_agent.stack import ModelNeed, services
from movie_cypher import Failure

if TYPE_CHECKING:
    from movie_agent.agent import Agent

T = TypeVar("T")


def checked_user_id(given: str | None) -> str | None:
    try:
        return None if given is None else TypeAdapter[str](Id).validate_python(given)
    except ValidationError as error:
        raise typer.BadParameter(error.errors()[0]["msg"]) from None


Data = Annotated[
    list[Path] | None, typer.Option(help="A folder or zip to load, in place of the default data.", exists=True)
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]
Host = Annotated[str | None, typer.Option(help="The address to listen on.")]
User = Annotated[str, typer.Option(help="Whose ratings and threads to use.", callback=checked_user_id)]
Strategy = Annotated[StrategyName | None, typer.Option(help="How to drive the model.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show each step.")]
GraphFile = Annotated[Path | None, typer.Option("--graph", help="Answer about the graph that this file describes.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", dir_okay=False, help="Save it to this file.")]
File = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]


def settings_with(**flags: object) -> Settings:
    return read_settings().model_copy(update={name: value for name, value in flags.items() if value is not None})


def settings_for(graph: Path | None, **flags: object) -> Settings:
    """Finds a mistake in the graph's file before any server is started."""
    settings = settings_with(movie_agent_graph=graph and graph.absolute(), **flags)
    if settings.movie_agent_graph:
        read_layer(settings.movie_agent_graph)
        needs_a_graph(settings)
    return settings


def needs_a_graph(settings: Settings) -> None:
    if not settings.neo4j_uri:
        raise Failure("bad_setting", "Set NEO4J_URI and NEO4J_PASSWORD to those of your graph.")


def model_need(settings: Settings, strategy: StrategyName | None) -> ModelNeed:
    """Only `guided` can answer without a chat model, so only the others wait for its download."""
    strategy = strategy or settings.movie_agent_strategy or default_strategy(settings.ollama_model or "")
    return "at hand" if strategy == "guided" and not settings.movie_agent_graph else True


def with_agent(settings: Settings, work: Callable[["Agent"], Awaitable[T]], *, model: ModelNeed) -> T:
    """Shares the servers of any other command, or else runs them for as long as the work takes."""
    from movie_agent.agent import Agent

    async def run(settings: Settings) -> T:
        async with Agent(settings) as agent:
            return await work(agent)

    with services(settings, model=model) as complete:
        return asyncio.run(run(complete))


def put(text: str, output: Path | None) -> None:
    if output:
        output.write_bytes(text.encode())
    else:
        print(text, end="")

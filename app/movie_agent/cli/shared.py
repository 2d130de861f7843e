"""The flags and steps that several commands have in common."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from movie_agent.settings import Settings, StrategyName, read_settings
from movie_agent.stack import services

if TYPE_CHECKING:
    from movie_agent.core.agent import Agent

T = TypeVar("T")


Data = Annotated[
    list[Path] | None, typer.Option(help="A folder or zip to load, in place of the default data.", exists=True)
]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")]
Host = Annotated[str | None, typer.Option(help="The address to listen on.")]
User = Annotated[str, typer.Option(help="Whose ratings and threads to use.")]
Strategy = Annotated[StrategyName | None, typer.Option(help="How to drive the model.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show each step.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", dir_okay=False, help="Save it to this file.")]
File = Annotated[Path, typer.Argument(exists=True, dir_okay=False)]


def settings_with(**flags: object) -> Settings:
    return read_settings().model_copy(update={name: value for name, value in flags.items() if value is not None})


def with_agent(settings: Settings, work: Callable[["Agent"], Awaitable[T]], *, model: bool) -> T:
    """Borrows the servers of a running `up`, or else runs them for as long as the work takes."""
    from movie_agent.core.agent import Agent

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

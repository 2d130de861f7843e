"""The commands that fill the catalogue."""

import asyncio
from typing import TYPE_CHECKING, Annotated

import typer

from movie_agent.cli.shared import (
    Data,
    settings_with,
)
from movie_agent.settings import Settings
from movie_agent.stack import services

if TYPE_CHECKING:
    pass

app = typer.Typer()


def load_catalogue(settings: Settings, replace: bool = False) -> None:
    from movie_agent.films.catalogue.load import load

    asyncio.run(load(settings, replace=replace))


@app.command()
def load(
    data: Data = None,
    replace: Annotated[bool, typer.Option("--replace", help="Load again, even over another program's films.")] = False,
) -> None:
    """Load the films. Users' ratings and threads are kept."""
    with services(settings_with(movie_agent_data=data or None), model=False) as settings:
        load_catalogue(settings, replace)

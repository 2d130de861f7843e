"""The commands that fill the catalogue."""

import asyncio
import sys
from typing import Annotated

import typer

from movie_agent.cli.shared import Data, settings_with
from movie_agent.settings import Settings
from movie_agent.stack import services

app = typer.Typer()
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before going on.")]


def load_catalogue(settings: Settings, replace: bool = False, yes: bool = False) -> None:
    from movie_agent.films.catalogue.load import load

    asyncio.run(load(settings, replace=replace, confirm=lambda: yes or _agreed()))


def _agreed() -> bool:
    """A script is not asked: its flag was its consent."""
    return not sys.stdin.isatty() or typer.confirm("Go on?", err=True)


@app.command()
def load(
    data: Data = None,
    replace: Annotated[bool, typer.Option("--replace", help="Load again, even over another program's films.")] = False,
    yes: Yes = False,
) -> None:
    """Load the films. Users' ratings and threads are kept."""
    with services(settings_with(movie_agent_data=data or None), model=False) as settings:
        load_catalogue(settings, replace, yes)

"""The commands that fill the catalogue."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from movie_agent.cli.shared import Data, settings_with
from movie_agent.settings import Settings
from movie_agent.stack import services
from movie_agent.terminal import console
from movie_cypher import Failure

app = typer.Typer()
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before going on.")]


def load_catalogue(settings: Settings, replace: bool = False, yes: bool = False) -> None:
    from movie_agent.data.catalogue.load import load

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


@app.command()
def update(
    imdb: Annotated[bool, typer.Option("--imdb", help="Add current films, lengths, characters and writers.")] = False,
    wikidata: Annotated[bool, typer.Option("--wikidata", help="Add languages, series and age ratings.")] = False,
    min_votes: Annotated[
        int | None, typer.Option(min=1, help="The votes on IMDb that a new film needs. Unset: as last time, or 2,500.")
    ] = None,
    akas: Annotated[bool, typer.Option(help="Download IMDb's foreign titles too.")] = True,
    data: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="A folder of IMDb's files, in place of a download."),
    ] = None,
    imdb_url: Annotated[str | None, typer.Option(help="A mirror of IMDb's data sets.")] = None,
    wikidata_url: Annotated[str | None, typer.Option(help="Another SPARQL service with Wikidata's data.")] = None,
    yes: Yes = False,
) -> None:
    """Bring the catalogue up to date, in place. Chat goes on meanwhile."""
    from movie_agent.data.catalogue import about
    from movie_agent.data.catalogue.update import update

    if not imdb and not wikidata:
        raise Failure("bad_request", "Say what to update from: --imdb, --wikidata or both.")
    if not imdb and (data or min_votes):
        raise Failure("bad_request", "--data and --min-votes are for IMDb's files. Add --imdb.")
    if imdb:
        console.print(about.TERMS["imdb"])
        if not yes and not _agreed():
            raise typer.Exit(1)
    with services(settings_with(), model=False) as settings:
        asyncio.run(
            update(
                settings,
                imdb=imdb,
                wikidata=wikidata,
                imdb_folder=data,
                min_votes=min_votes,
                akas=akas,
                imdb_url=imdb_url or about.IMDB_URL,
                wikidata_url=wikidata_url or about.WIKIDATA_URL,
            )
        )

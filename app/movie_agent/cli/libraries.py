"""The commands that connect the owner's libraries. No route does this."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from movie_agent.cli.shared import checked_user_id, with_agent
from movie_agent.settings import Settings, read_settings
from movie_cypher import Failure, Graph

if TYPE_CHECKING:
    from movie_agent.agent import Agent

T = TypeVar("T")
SHOWN_PROBLEMS = 20
NO_LIBRARIES = "No libraries. Add one with `movie-agent library add`."

app = typer.Typer()
library = typer.Typer(help="Connect the films that you own: a folder, Jellyfin or Plex.", no_args_is_help=True)
app.add_typer(library, name="library")


def _with_graph(work: Callable[[Settings, Graph], Awaitable[T]]) -> T:
    async def run(agent: "Agent") -> T:
        await agent.database.catalogue()  # Fails, with the remedy, if no catalogue is loaded.
        return await work(agent.settings, agent.graph)

    return with_agent(read_settings(), run, model=False)


def _ask_for_token() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline()
    return str(typer.prompt("The server's API key or token", hide_input=True))


@library.command()
def add(
    location: Annotated[str, typer.Argument(help="A folder, or a server's address such as http://nas:8096.")],
    kind: Annotated[Literal["folder", "jellyfin", "plex"] | None, typer.Option(help="Unset, it is found out.")] = None,
    name: Annotated[str | None, typer.Option(help="What to call it.")] = None,
    token: Annotated[
        str | None, typer.Option(envvar="MOVIE_AGENT_LIBRARY_TOKEN", help="A server's. Unset, it is asked for.")
    ] = None,
    user: Annotated[
        str | None, typer.Option(help="Whose shelf gets the watched films. Unset, nobody's.", callback=checked_user_id)
    ] = None,
    account: Annotated[str | None, typer.Option(help="The Jellyfin user whose watched films they are.")] = None,
) -> None:
    """Add a library, and sync it."""
    from movie_agent.data.libraries.describe import describe_library
    from movie_agent.data.libraries.status import statuses
    from movie_agent.data.libraries.sync import add_library

    new = asyncio.run(describe_library(location, kind, name, lambda: token or _ask_for_token()))
    if account and new.kind != "jellyfin":
        raise Failure("bad_request", "--account is only for Jellyfin. Plex's watched films are the token owner's.")
    new.user, new.account = user, account

    async def work(settings: Settings, graph: Graph) -> None:
        await add_library(settings, graph, new)
        print((await statuses(settings, graph))[new.name].text(SHOWN_PROBLEMS))

    _with_graph(work)


@library.command("list")
def list_all() -> None:
    """List the libraries, with their last sync and what it skipped."""
    from movie_agent.data.libraries.status import statuses

    found = _with_graph(statuses).values()
    print("\n".join(status.text() for status in found) or NO_LIBRARIES)


@library.command()
def sync(name: Annotated[str | None, typer.Argument(help="Unset, all of them.")] = None) -> None:
    """Read the libraries again now."""
    from movie_agent.data.libraries.registry import read_libraries
    from movie_agent.data.libraries.status import statuses
    from movie_agent.data.libraries.sync import sync_library, unknown_library

    async def work(settings: Settings, graph: Graph) -> None:
        chosen = [each for each in read_libraries(settings).values() if name in (None, each.name)]
        if name and not chosen:
            raise unknown_library(name)
        if not chosen:
            print(NO_LIBRARIES)
        failures = []
        for each in chosen:
            try:
                await sync_library(settings, graph, each)
                print((await statuses(settings, graph))[each.name].text(SHOWN_PROBLEMS))
            except Failure as failure:
                failures.append(f"{each.name}: {failure.message} Its last good sync stays.")
        if failures:
            raise Failure("library_unavailable", "\n".join(failures))

    _with_graph(work)


@library.command()
def remove(name: str) -> None:
    """Forget a library and its token. Its films are no longer marked as owned."""
    from movie_agent.data.libraries.sync import remove_library

    _with_graph(lambda settings, graph: remove_library(settings, graph, name))
    print(f"Removed {name}.")

"""Decides what the graph should hold, and loads it unless it is there already."""

from pathlib import Path

from movie_agent.data.catalogue.about import describe, loaded_sources, origin
from movie_agent.data.catalogue.change import Change, adopt, apply, renew_notes
from movie_agent.data.catalogue.download import DOWNLOADS, download
from movie_agent.data.catalogue.ownership import Confirm, find_strangers, refusal
from movie_agent.data.catalogue.sources import RECIPE, STARTER
from movie_agent.settings import Settings
from movie_agent.terminal import console
from movie_cypher import Row
from movie_cypher.schema import read_state

BATCH_SECONDS = 300
STARTER_NOTICE = (
    "Using the starter catalogue: about 200 well-known films, with no ratings or plots. Start again with a network, "
    "or pass --data, to replace it; your own ratings will be kept."
)


async def load(settings: Settings, *, replace: bool = False, confirm: Confirm = lambda: True) -> None:
    """Loads the folders that the settings name. With none, keeps what an earlier load chose, or takes the default."""
    async with settings.graph(BATCH_SECONDS) as graph:
        state = await read_state(graph)
        strangers = await find_strangers(graph, state)
        if strangers and not replace:
            if settings.movie_agent_data or "Movie" not in strangers:
                raise refusal(strangers)
            if not origin(state) or state["films"] != strangers["Movie"]:
                await adopt(graph)
        elif change := _wanted(settings, {} if replace else state):
            change.replace, change.strangers, change.confirm = replace, strangers, confirm
            await apply(graph, change)
        await renew_notes(graph)
        report(await read_state(graph))


def report(state: Row) -> None:
    for line in describe(state).lines():
        console.print(line)
    if origin(state) == "starter":
        console.print(STARTER_NOTICE, style="yellow")


def _wanted(settings: Settings, state: Row) -> Change | None:
    """Nothing, if the graph holds the user's own choice, or more than could be downloaded today."""
    if settings.movie_agent_data:
        return Change("chosen", settings.movie_agent_data)
    if origin(state) == "chosen":
        return None
    held = DOWNLOADS.keys() & loaded_sources(state) if origin(state) == "default" else set()
    is_current = state.get("recipe") == RECIPE and not state.get("source", "").endswith(":unfinished")
    if held == DOWNLOADS.keys() and is_current:
        return None
    folders = download(settings.movie_agent_cache)
    if not held <= {folder.name for folder in folders}:
        return None
    change = Change("default", folders) if folders else Change("starter", [STARTER])
    if state.get("imdb_path"):  # An earlier update is not undone.
        if not Path(state["imdb_path"]).exists():
            return None
        change.imdb, change.min_votes = Path(state["imdb_path"]), state["min_votes"]
    return change

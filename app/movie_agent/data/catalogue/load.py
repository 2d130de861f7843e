"""Decides what the graph should hold, and loads it unless it is there already."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from movie_agent.data.catalogue.about import describe, loaded_sources, origin
from movie_agent.data.catalogue.change import Change, adopt, apply, renew_notes
from movie_agent.data.catalogue.download import DOWNLOADS, Download, download
from movie_agent.data.catalogue.folders import can_come_later
from movie_agent.data.catalogue.ownership import Confirm, find_foreign_nodes, refusal
from movie_agent.data.catalogue.sources import STARTER, base, fingerprint, recipe
from movie_agent.data.notes.note import Note
from movie_agent.data.notes.owners import read_notes
from movie_agent.settings import Settings
from movie_agent.terminal import console
from movie_cypher import Row
from movie_cypher.schema import ensure_schema, read_state

BATCH_SECONDS = 300
STARTER_NOTICE = (
    "Using the starter catalogue: about 200 well-known films, with no ratings or plots. Start again with a network, "
    "or pass --data, to replace it; your own ratings will be kept."
)


async def load(
    settings: Settings,
    *,
    replace: bool = False,
    confirm: Confirm = lambda: True,
    downloads: Mapping[str, Download] = DOWNLOADS,
) -> None:
    """Loads the folders that the settings name. With none, keeps what an earlier load chose, or takes the default."""
    notes = read_notes(settings.movie_agent_notes)
    async with settings.graph(BATCH_SECONDS) as graph:
        state = await read_state(graph)
        foreign_nodes = await find_foreign_nodes(graph, state)
        if foreign_nodes and not replace:
            if settings.movie_agent_data or "Movie" not in foreign_nodes:
                raise refusal(foreign_nodes)
            if not origin(state) or state["films"] != foreign_nodes["Movie"]:
                await adopt(graph, notes)
        elif change := _wanted(settings, {} if replace else state, notes, downloads):
            change.replace, change.foreign_nodes, change.confirm = replace, foreign_nodes, confirm
            await apply(graph, change, notes, settings.movie_agent_cache)
        await renew_notes(graph, notes)
        report(await read_state(graph))


async def load_enough(settings: Settings) -> bool:
    """Loads only what a first answer needs. Returns whether `load` has more to do, behind the answers."""
    notes, chosen = read_notes(settings.movie_agent_notes), settings.movie_agent_data
    first = [path for path in chosen if not can_come_later(path)]
    async with settings.graph(BATCH_SECONDS) as graph:
        state = await read_state(graph)
        if chosen:
            is_split = 0 < len(first) < len(chosen)
            is_behind = is_split and state.get("source") != f"chosen:{fingerprint(chosen, notes)}"
            can_answer = is_behind and origin(state) and state.get("base") == base(chosen)
        else:
            is_behind = not _is_current(state, notes, DOWNLOADS)
            can_answer = origin(state) == "default" and state.get("base")
        if not is_behind:
            await load(settings)
        elif can_answer:
            await ensure_schema(graph)
            await renew_notes(graph, notes)
        else:
            soon = {name: source for name, source in DOWNLOADS.items() if not source.later}
            await load(settings.model_copy(update={"movie_agent_data": first}), downloads=soon)
        return is_behind and (bool(chosen) or origin(await read_state(graph)) == "default")


def report(state: Row) -> None:
    for line in describe(state).lines():
        console.print(line)
    if origin(state) == "starter":
        console.print(STARTER_NOTICE, style="yellow")


def _wanted(settings: Settings, state: Row, notes: Sequence[Note], downloads: Mapping[str, Download]) -> Change | None:
    """Nothing, if the graph holds the user's own choice, or more than could be downloaded today."""
    if chosen := settings.movie_agent_data:
        change = Change("chosen", chosen)
        is_the_same = state.get("imdb_path") and {*map(Path, state["paths"])} == {path.absolute() for path in chosen}
        return _with_its_update(change, state, notes) if is_the_same else change
    if origin(state) == "chosen" or _is_current(state, notes, downloads):
        return None
    folders = download(settings.movie_agent_cache, downloads)
    held = DOWNLOADS.keys() & loaded_sources(state) if origin(state) == "default" else set()
    if not held <= {folder.name for folder in folders}:
        return None
    change = Change("default", folders) if folders else Change("starter", [STARTER])
    return _with_its_update(change, state, notes) if state.get("imdb_path") else change


def _is_current(state: Row, notes: Sequence[Note], downloads: Mapping[str, Download]) -> bool:
    """Whether the graph holds all of the default data, as today's code and notes would load it."""
    is_whole = origin(state) == "default" and not state["source"].endswith(":unfinished")
    return is_whole and downloads.keys() <= {*loaded_sources(state)} and state.get("recipe") == recipe(notes)


def _with_its_update(change: Change, state: Row, notes: Sequence[Note]) -> Change | None:
    """An earlier update from IMDb is not undone."""
    change.imdb, change.min_votes = Path(state["imdb_path"]), state["min_votes"]
    if change.imdb.exists():
        return change
    if state.get("source") != f"{change.origin}:{fingerprint(change.paths, notes)}":
        remedy = "Put them back, or run `movie-agent load --replace` and then `movie-agent update --imdb`."
        console.print(f"The catalogue is kept as it is: IMDb's files are gone from {change.imdb}. {remedy}")
    return None

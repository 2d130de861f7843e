"""Decides what the graph should hold, and loads it unless it is there already."""

import zipfile
import zlib
from pathlib import Path

from movie_agent.films.catalogue.adopt import read_graph
from movie_agent.films.catalogue.download import download
from movie_agent.films.catalogue.properties import Properties
from movie_agent.films.catalogue.records import Catalogue
from movie_agent.films.catalogue.sources import STARTER, fingerprint, read_catalogue
from movie_agent.films.catalogue.write import Writer
from movie_agent.settings import Settings
from movie_agent.terminal import console, step
from movie_cypher import Failure, Graph, Row, query
from movie_cypher.schema import ensure_schema, read_state

BATCH_SECONDS = 120
STARTER_NOTICE = (
    "Using the starter catalogue: about 200 well-known films, with no ratings or plots. Start again with a network, "
    "or pass --data, to replace it; your own ratings will be kept."
)


async def load(settings: Settings, *, replace: bool = False) -> None:
    """Loads the folders that the settings name. With none, keeps what an earlier load chose, or takes the default."""
    async with settings.graph(BATCH_SECONDS) as graph:
        state = await read_state(graph)
        [found] = await graph.run(query("catalogue/count"))
        theirs = state.get("adopted", found["films"] > 0) and not replace
        if theirs and settings.movie_agent_data:
            remedy = "Leave out --data to use them, or run `movie-agent load --replace --data DIR` to delete them."
            raise Failure("foreign_data", f"This database holds films that another program loaded. {remedy}")
        try:
            if theirs:
                await _adopt(graph, state)
            elif paths := settings.movie_agent_data or _default_paths(settings.movie_agent_cache, state, replace):
                origin = "chosen" if settings.movie_agent_data else "starter" if paths == [STARTER] else "default"
                await _load_files(graph, paths, f"{origin}:{fingerprint(paths)}", replace)
        except (zipfile.BadZipFile, zlib.error, OSError) as error:
            raise Failure("bad_file", f"The data cannot be read: {error}. Nothing was changed.") from error
        state = await read_state(graph)
    console.print(f"Catalogue: {state['films']:,} films{', with plots' * state['has_plots']}.")
    if state["source"].startswith("starter"):
        console.print(STARTER_NOTICE, style="yellow")


def _default_paths(cache: Path, state: Row, replace: bool) -> list[Path]:
    """Nothing, if the graph holds the user's own choice, or more than could be downloaded today."""
    origin = "" if replace else state.get("source", "").partition(":")[0]
    if origin == "chosen" or (origin == "default" and state["has_plots"]):
        return []
    return download(cache) or ([] if origin == "default" else [STARTER])


async def _load_files(graph: Graph, paths: list[Path], source: str, replace: bool) -> None:
    if (await read_state(graph)).get("source") != source or replace:
        with step("Reading the data"):  # All of it, before anything is changed.
            catalogue = read_catalogue(paths)
        await _write(graph, catalogue, source, replace)


async def _adopt(graph: Graph, state: Row) -> None:
    [found] = await graph.run(query("catalogue/count"))
    if not state.get("source") or state["films"] != found["films"]:
        with step("Reading the films that are in the database"):
            catalogue = await read_graph(graph)
        await _write(graph, catalogue, "adopted", again=True)


async def _write(graph: Graph, catalogue: Catalogue, source: str, again: bool) -> None:
    with step("Learning which films go together"):
        properties = Properties(catalogue)
    await ensure_schema(graph)
    async with Writer(graph) as writer:
        if (
            again or (await read_state(graph)).get("source") != source
        ):  # The loader that we waited for may have done it.
            await writer.write(catalogue, properties, source, adopt=source == "adopted")
    for reason, count in catalogue.skipped.items():
        console.print(f"Skipped {count:,} {reason}.")

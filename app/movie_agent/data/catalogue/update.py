"""Brings a loaded catalogue up to date, while chat goes on."""

from pathlib import Path

from movie_agent.data.catalogue.about import IMDB_URL, MIN_VOTES, WIKIDATA_URL, origin
from movie_agent.data.catalogue.change import Change, apply
from movie_agent.data.catalogue.download import download
from movie_agent.data.catalogue.folders import holds_imdb
from movie_agent.data.catalogue.imdb_download import download_imdb
from movie_agent.data.catalogue.imdb_files import Damaged
from movie_agent.data.catalogue.load import BATCH_SECONDS, load, report
from movie_agent.data.catalogue.sources import STARTER, base
from movie_agent.data.catalogue.wikidata import update_wikidata
from movie_agent.data.notes.owners import read_notes
from movie_agent.settings import Settings
from movie_agent.terminal import console, step
from movie_cypher import Failure, Graph, Row
from movie_cypher.schema import read_state


async def update(
    settings: Settings,
    *,
    imdb: bool = False,
    wikidata: bool = False,
    imdb_folder: Path | None = None,
    min_votes: int | None = None,
    akas: bool = True,
    imdb_url: str = IMDB_URL,
    wikidata_url: str = WIKIDATA_URL,
) -> None:
    """With `imdb_folder`, IMDb's files are read from there, and not downloaded."""
    if imdb_folder and not holds_imdb(imdb_folder):
        raise Failure("bad_file", f"{imdb_folder} does not hold IMDb's files, such as title.basics.tsv.gz.")
    async with settings.graph(BATCH_SECONDS) as graph:
        if not _can_update(await read_state(graph)):
            await load(settings)
        if imdb:
            change = _change(settings, await read_state(graph), min_votes)
            change.imdb = imdb_folder or settings.movie_agent_cache / "data" / "imdb"
            if not imdb_folder:
                download_imdb(change.imdb, imdb_url, akas=akas)
            await _apply(graph, change, settings, downloaded=not imdb_folder)
        if wikidata:
            with step("Asking Wikidata") as progress:
                known = await update_wikidata(graph, settings, wikidata_url, progress)
            console.print(f"Wikidata had facts on {known:,} films.")
        report(await read_state(graph))


def _can_update(state: Row) -> bool:
    """Not if nothing is loaded, nor if an older version loaded it, which did not record from which files."""
    return bool(origin(state)) and "paths" in state


def _change(settings: Settings, state: Row, min_votes: int | None) -> Change:
    if origin(state) == "adopted":
        remedy = "Run `movie-agent load --replace` first, or use another database."
        raise Failure("foreign_data", f"Another program loaded these films, so IMDb's are not joined to them. {remedy}")
    paths = [Path(path) for path in state.get("paths", [])]
    if origin(state) == "starter":
        paths = [STARTER]
    elif origin(state) == "default" and not all(path.exists() for path in paths):
        downloaded = {folder.name: folder for folder in download(settings.movie_agent_cache)}
        paths = [downloaded.get(path.name, path) for path in paths]
    if not paths or not all(path.exists() for path in paths) or base(paths) != state["base"]:
        cause = "An update reads the catalogue's own files again, and they have moved or changed."
        raise Failure("bad_file", f"{cause} Run `movie-agent load --data DIR` with them first.")
    return Change(origin(state), paths, min_votes=min_votes or state.get("min_votes", MIN_VOTES), is_update=True)


async def _apply(graph: Graph, change: Change, settings: Settings, *, downloaded: bool) -> None:
    try:
        await apply(graph, change, read_notes(settings.movie_agent_notes), settings.movie_agent_cache)
    except Damaged as damaged:
        if downloaded:  # Else the next run would take it for up to date.
            damaged.file.unlink()
        raise

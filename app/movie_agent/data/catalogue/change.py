"""The steps of a load or an update, from the files to the record of what the graph holds."""

import uuid
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from movie_agent.data.catalogue.about import MIN_VOTES, loaded_sources, origin
from movie_agent.data.catalogue.adopt import read_graph
from movie_agent.data.catalogue.after import after_change
from movie_agent.data.catalogue.lease import Lease
from movie_agent.data.catalogue.ownership import Confirm, announce_clearing, check_removal
from movie_agent.data.catalogue.properties import Properties
from movie_agent.data.catalogue.records import Catalogue
from movie_agent.data.catalogue.sources import base, fingerprint, read_catalogue, recipe
from movie_agent.data.catalogue.wikidata import restore_facts
from movie_agent.data.catalogue.write import Writer
from movie_agent.data.catalogue.write_notes import write_notes
from movie_agent.data.notes.note import Note, version_of
from movie_agent.terminal import console, step
from movie_cypher import Failure, Graph, query
from movie_cypher.schema import ensure_schema, read_state


@dataclass
class Change:
    origin: str
    paths: list[Path]
    imdb: Path | None = None
    """The folder that an update adds. It is no part of the fingerprint, so the next start does not undo the update."""
    min_votes: int = MIN_VOTES
    is_update: bool = False
    replace: bool = False
    foreign_nodes: dict[str, int] = field(default_factory=dict)
    confirm: Confirm = lambda: True


async def apply(graph: Graph, change: Change, notes: Sequence[Note], cache: Path) -> None:
    """Reads all the files before anything is changed."""
    try:
        source = f"{change.origin}:{fingerprint(change.paths, notes)}"
        if await _is_done(graph, change, source):
            return
        with step("Reading the data"):
            paths = [*change.paths, change.imdb] if change.imdb else change.paths
            catalogue = read_catalogue(paths, change.min_votes, notes)
        ids_from = base(change.paths)
    except (zipfile.BadZipFile, zlib.error, OSError) as error:
        raise Failure("bad_file", f"The data cannot be read: {error}. Nothing was changed.") from error
    properties = _learn(catalogue)
    if change.foreign_nodes:
        await announce_clearing(graph, change.foreign_nodes, change.confirm)
        await _clear(graph)
    await ensure_schema(graph)
    async with Lease(graph) as lease:
        if await _is_done(graph, change, source):  # By the loader that we waited for.
            return
        await _write(lease, Writer(lease, catalogue, properties), change, ids_from)
        await restore_facts(graph, cache)
        await _finish(lease, catalogue, notes, source, _provenance(change, ids_from) | {"recipe": recipe(notes)})
    for reason, count in catalogue.skipped.items():
        console.print(f"Skipped {count:,} {reason}.")


async def adopt(graph: Graph, notes: Sequence[Note]) -> None:
    """Uses the films that another program loaded, and only adds to them."""
    with step("Reading the films that are in the database"):
        catalogue = await read_graph(graph)
    properties = _learn(catalogue)
    await ensure_schema(graph)
    async with Lease(graph) as lease:
        await lease.record(loading=True, source=None, adopted=True)
        await Writer(lease, catalogue, properties).adopt()
        await _finish(lease, catalogue, notes, "adopted", {})


async def renew_notes(graph: Graph, notes: Sequence[Note]) -> None:
    """For a catalogue that is kept as it is, while the notes have changed."""
    state = await read_state(graph)
    if origin(state) and state.get("notes") != version_of(notes):
        await ensure_schema(graph)
        async with Lease(graph) as lease:
            sources = [name for name in loaded_sources(await read_state(graph)) if name != "notes"]
            noted = await write_notes(lease, notes)
            await lease.run("settle")
            await lease.record(sources=[*sources, "notes"] if noted else sources, notes=version_of(notes))


async def _is_done(graph: Graph, change: Change, source: str) -> bool:
    return not change.replace and not change.is_update and (await read_state(graph)).get("source") == source


def _learn(catalogue: Catalogue) -> Properties:
    with step("Learning which films go together"):
        return Properties(catalogue)


async def _clear(graph: Graph) -> None:
    """Comes before our constraints, which their nodes may break."""
    await graph.run(query("catalogue/describe"), state={"source": None})
    with step("Deleting the other program's catalogue"):
        while (await graph.run(query("catalogue/clear")))[0]["removed"]:
            pass


async def _write(lease: Lease, writer: Writer, change: Change, ids_from: str) -> None:
    """Chat goes on while the ids keep their meaning. Else the graph is marked as loading until the last step."""
    state = await read_state(lease.graph)
    same_ids = bool(origin(state)) and (change.is_update or state.get("base") == ids_from)
    from_schema_2 = state.get("adopted") is False and "base" not in state
    if from_schema_2:
        await lease.run("claim_raters")
    if same_ids:
        await writer.keep_ids()
    surplus = await writer.surplus(same_ids=same_ids, keep=change.is_update)
    await check_removal(lease.graph, surplus, change.replace, change.confirm)
    seed = uuid.uuid4().hex if change.replace or not same_ids else state.get("seed", "")
    if not same_ids:
        await lease.record(loading=True, source=None, adopted=False, base="", sources=[], wikidata_on=None)
    elif not change.is_update:
        await lease.record(source=f"{origin(state)}:unfinished")
        if change.origin == "default":  # So that the service asks Wikidata about the new films.
            await lease.record(wikidata_on=None)
    await lease.record(seed=seed)
    await writer.write(surplus, seed)


def _provenance(change: Change, ids_from: str) -> dict[str, object]:
    """What a later update needs to read the same files again."""
    dated = "imdb_on" if change.is_update else "loaded_on"
    return {
        "base": ids_from,
        "paths": [str(path.absolute()) for path in change.paths],
        "imdb_path": str(change.imdb.absolute()) if change.imdb else None,
        "min_votes": change.min_votes,
        dated: date.today().isoformat(),
    }


async def _finish(
    lease: Lease, catalogue: Catalogue, notes: Sequence[Note], source: str, provenance: dict[str, object]
) -> None:
    noted = await write_notes(lease, notes)
    await lease.run("settle")
    await after_change(lease.graph)
    await lease.graph.run(query("schema/tally"))
    [counts] = await lease.run("count")
    sources = [*catalogue.sources, "notes"] if noted else list(catalogue.sources)
    if "wikidata" not in sources and "wikidata" in (await read_state(lease.graph)).get("sources", []):
        sources.append("wikidata")
    last_year, last_month = catalogue.ends
    await lease.record(
        films=counts["Movie"],
        last_year=last_year or max(film.year or 0 for film in catalogue.films) or None,
        last_month=last_month or None,
        has_plots=any(film.summary for film in catalogue.films),
        sources=sources,
        notes=version_of(notes),
        loading=None,
        source=source,
        **provenance,
    )

"""Reads a library whole, and only then changes the graph. So the last good sync stays whatever goes wrong."""

import asyncio
import logging
import time
from pathlib import Path

from movie_agent.data.imports.waiting import place_waiting
from movie_agent.data.libraries.folder import read_folder
from movie_agent.data.libraries.identify import identify
from movie_agent.data.libraries.jellyfin import read_jellyfin
from movie_agent.data.libraries.marks import mark_owned, packed
from movie_agent.data.libraries.plex import read_plex
from movie_agent.data.libraries.records import Contents, OwnedFilm
from movie_agent.data.libraries.registry import Library, editing_libraries, read_libraries
from movie_agent.data.libraries.status import statuses
from movie_agent.settings import Settings
from movie_cypher import Failure, Graph, query
from movie_cypher.graph import Run
from movie_tools import Context
from movie_tools.shelving import Entry, add_entries
from movie_tools.shelving.writing import BULK_SECONDS

log = logging.getLogger("movie_agent")


async def add_library(settings: Settings, graph: Graph, library: Library) -> None:
    """Keeps it only if it can be read. Adding the same one again changes its token, user or account."""
    earlier = read_libraries(settings).get(library.name)
    if earlier and earlier.location != library.location:
        raise Failure("bad_request", f"There is a library called {library.name} already. Give this one a --name.")
    contents = await _read(library)
    with editing_libraries(settings) as libraries:
        libraries[library.name] = library
    await _store(settings, graph, library, contents)


async def remove_library(settings: Settings, graph: Graph, name: str) -> None:
    """Takes away its token, its marks and the films that only it brought. Shelves keep what they have."""
    if name not in await statuses(settings, graph):
        raise unknown_library(name)
    with editing_libraries(settings) as libraries:
        libraries.pop(name, None)
    await graph.within(BULK_SECONDS).run(query("libraries/forget"), name=name)
    await mark_owned(graph)


async def sync_library(settings: Settings, graph: Graph, library: Library) -> None:
    try:
        await _store(settings, graph, library, await _read(library))
    except Failure as failure:
        if not failure.code.startswith("neo4j"):
            await graph.run(query("libraries/note"), name=library.name, facts={"error": failure.message})
        raise


async def keep_libraries_synced(settings: Settings, graph: Graph) -> None:
    """For a service's background: syncs at once, and then at the interval in the settings. It raises nothing."""
    while settings.movie_agent_library_minutes:
        try:
            names = list(read_libraries(settings))
        except Failure as failure:
            log.warning(failure.message)
            names = []
        for name in names:
            try:
                library = read_libraries(settings).get(name)
                if library:
                    await sync_library(settings, graph, library)
            except Failure as failure:
                log.warning(f"The library {name} was not synced: {failure.message}")
            except Exception:
                log.exception(f"The library {name} was not synced.")
        await asyncio.sleep(settings.movie_agent_library_minutes * 60)


def unknown_library(name: str) -> Failure:
    return Failure("not_found", f"There is no library called {name}. See `movie-agent library list`.")


async def _read(library: Library) -> Contents:
    if library.kind == "folder":
        contents = await asyncio.to_thread(read_folder, Path(library.location))
    elif library.kind == "jellyfin":
        contents = await read_jellyfin(library)
    else:
        contents = await read_plex(library)
    if not contents.films:  # A disk that is not mounted looks like this.
        raise Failure("library_unavailable", f"{library.location} has no films. Is its disk mounted?")
    return contents


async def _store(settings: Settings, graph: Graph, library: Library, contents: Contents) -> None:
    snapshot = await asyncio.to_thread(packed, contents)

    was_cut_off = any(row["unfinished"] for row in await graph.run(query("libraries/list")))

    async def save(run: Run) -> bool:
        await run(query("libraries/lock"))
        if library.name not in read_libraries(settings):  # It was removed while it was being read.
            return False
        await run(query("libraries/save"), name=library.name, snapshot=snapshot)
        return True

    if not await graph.transact(save, BULK_SECONDS):
        return
    if await mark_owned(graph) or was_cut_off:
        await place_waiting(graph)
    if library.user:
        await _shelve_watched(graph.within(BULK_SECONDS), library.name, library.user, contents.films)
    await graph.run(query("libraries/note"), name=library.name, facts={"synced": int(time.time()), "unfinished": None})


async def _shelve_watched(graph: Graph, name: str, user: str, films: list[OwnedFilm]) -> None:
    """Each viewing goes to the shelf once, so that what the user then takes off it stays off."""
    rows = await graph.run(query("libraries/shelved"), name=name)
    done = set(rows[0]["viewings"]) if rows and rows[0]["user"] == user else set()
    new = [film for film in films if film.seen and _viewing(film) not in done]
    found = [(owned, film) for owned, film, _ in await identify(graph, new) if film]
    if not found:
        return
    entries = [Entry(movie=film, seen=True, seen_on=owned.seen_on) for owned, film in found]
    facts = {"shelvedFor": user, "shelved": sorted(done | {_viewing(owned) for owned, _ in found})}
    context = Context(graph, user)

    async def work(run: Run) -> None:
        await add_entries(context, entries, f"marking what was watched in {name}", f"library:{name}")
        await run(query("libraries/note"), name=name, facts=facts)

    await context.write(work, BULK_SECONDS)


def _viewing(film: OwnedFilm) -> str:
    return f"{film.imdb_id or film} {film.seen_on or ''}"

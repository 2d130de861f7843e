"""Makes the graph's films agree with the libraries' last good syncs, which the graph keeps too."""

import asyncio
import hashlib
import json
import zlib
from collections import Counter
from collections.abc import Sequence

from movie_agent.data.catalogue.follow import repoint
from movie_agent.data.libraries.identify import ADDED, identify
from movie_agent.data.libraries.records import Contents, OwnedFilm
from movie_cypher import Graph, Row, query
from movie_tools.names import person_keys, title_keys
from movie_tools.shelving.writing import BULK_SECONDS

A_BATCH, MOST_PROBLEMS = 1000, 1000
FAME = 1.0
"""Of a film that nobody in the catalogue's data has rated."""


def packed(contents: Contents) -> bytes:
    return zlib.compress(contents.model_dump_json(exclude_defaults=True).encode())


def unpacked(snapshot: bytes) -> Contents:
    return Contents.model_validate_json(zlib.decompress(snapshot))


async def mark_owned(graph: Graph, *, again: bool = False) -> bool:
    """Does nothing if the marks are up to date, unless `again`. Returns whether it wrote.

    It takes no lock. If a library changed while it was writing, it starts over, so the last to finish is right.
    """
    graph = graph.within(BULK_SECONDS)
    [state] = await graph.run(query("libraries/revision"))
    revision = state["revision"]
    if revision is None or (revision == state["marked"] and not again):
        return False
    while True:
        await graph.run(query("libraries/marked"), revision=None)
        await _mark(graph)
        [state] = await graph.run(query("libraries/marked"), revision=revision)
        if state["revision"] == revision:
            return True
        revision = state["revision"]


async def _mark(graph: Graph) -> None:
    marks: dict[str, Row] = {}
    added: dict[str, Row] = {}
    for library in await graph.run(query("libraries/snapshots")):
        contents = await asyncio.to_thread(unpacked, library["snapshot"])
        ids = set()
        for owned, film, problem in await identify(graph, contents.films):
            if not film:
                contents.problems.append(str(problem))
                continue
            ids.add(film.id)
            # Of two copies, the first gives each fact that it has.
            marks[film.id] = _mark_of(film.id, owned, library["name"]) | marks.get(film.id, {})
            if film.id.startswith(ADDED) and film.id not in added:
                added[film.id] = _new_film(film.id, owned)
        found = {
            "films": len(ids),
            "added": len(ids & added.keys()),
            "skipped": len(contents.problems),
            "problems": contents.problems[:MOST_PROBLEMS],
        }
        await graph.run(query("libraries/note"), name=library["name"], facts=found)

    before = {row["id"]: row["digest"] for row in await graph.run(query("libraries/owned"))}
    gone = [id for id in before if id not in marks]
    changed = [film for id, film in added.items() if film["libraryDigest"] != before.get(id)]
    removed = [id for id in gone if id.startswith(ADDED)]
    await _in_batches(graph, "add_people", "people", _people(changed))
    await _in_batches(graph, "add_films", "films", changed)
    await _in_batches(graph, "remove_films", "ids", removed)
    await _in_batches(graph, "mark", "films", [*marks.values(), *({"id": id} for id in gone)])
    while (await graph.run(query("libraries/remove_people")))[0]["removed"]:
        pass
    await graph.run(query("catalogue/settle"))
    await repoint(graph)
    await graph.run(query("schema/tally"))


async def _in_batches(graph: Graph, name: str, parameter: str, rows: Sequence[object]) -> None:
    for start in range(0, len(rows), A_BATCH):
        await graph.run(query(f"libraries/{name}"), **{parameter: rows[start : start + A_BATCH]})


def _mark_of(id: str, owned: OwnedFilm, library: str) -> Row:
    facts = owned.model_dump(include={"minutes", "certificate", "summary", "link"}, exclude_none=True)
    if owned.poster:
        facts["poster"] = [library, owned.poster]
    return facts | {"id": id, "owned": True}


def _new_film(id: str, owned: OwnedFilm) -> Row:
    title, *others = owned.titles
    film = {
        "id": id,
        "title": title,
        "shownTitle": title,
        "otherTitles": others,
        "nameKeys": title_keys(title, others),
        "releaseYear": owned.year,
        "imdbId": owned.imdb_id,
        "genreNames": owned.genres,
        "actorNames": owned.actors,
        "directorNames": owned.directors,
        "fullCast": False,
        "fame": FAME,
        "appeal": FAME / 100,
        "alikeIds": [],
        "alikeWeights": [],
        "owned": True,
    }
    return film | {"libraryDigest": hashlib.sha256(json.dumps(film).encode()).hexdigest()[:16]}


def _people(films: list[Row]) -> list[Row]:
    acted = Counter(name for film in films for name in film["actorNames"])
    directed = Counter(name for film in films for name in film["directorNames"])
    return [
        {
            "name": name,
            "nameKeys": person_keys(name, well_known=False),
            "fame": FAME * credits,
            "acted": acted[name],
            "directed": directed[name],
        }
        for name, credits in sorted((acted + directed).items())
    ]

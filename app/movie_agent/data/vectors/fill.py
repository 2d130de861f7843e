"""Computes the vectors that are missing or out of date, and stores them on the films and themes."""

import asyncio
import json
import logging
from collections.abc import Callable

import numpy as np
from neo4j.exceptions import Neo4jError

from movie_agent.data.vectors.cache import VectorCache, digest_of
from movie_agent.data.vectors.text import RECIPE, story_of, texts_of
from movie_agent.reading.encoder import load_encoder
from movie_agent.settings import Settings
from movie_agent.terminal import Report
from movie_cypher import Failure, Graph, Row, query
from movie_cypher.schema import read_state
from movie_tools.ranking.matrices import packed

READ_AT_ONCE, ENCODED_AT_ONCE, THEMES_AT_ONCE = 256, 32, 128
BATCH_SECONDS = 300
POLL_SECONDS, RETRY_SECONDS = 5, 60

log = logging.getLogger("movie_agent")


async def fill_vectors(settings: Settings, graph: Graph, report: Report = lambda done, total: None) -> int:
    """Returns how many it stored. Films with a note come first. It may be cut off, or run in several processes."""
    graph = graph.within(BATCH_SECONDS)
    state = await read_state(graph)
    if not _is_due(state):
        return 0
    await graph.run_script(query("schema/indexes_vectors"))
    folder = settings.movie_agent_cache
    cache = VectorCache(folder, lambda texts: load_encoder(folder).vectors(texts))
    await _fill_themes(graph, cache)
    [films] = await graph.run(query("vectors/films"))
    ids, with_vectors, stored = films["ids"], films["with_vectors"], 0
    for start in range(0, len(ids), READ_AT_ONCE):
        report(start, len(ids))
        rows = await graph.run(query("vectors/texts"), ids=ids[start : start + READ_AT_ONCE])
        if stale := await asyncio.to_thread(_stale, rows):
            await _store(graph, cache, stale)
            stored += len(stale)
            with_vectors += sum(row["digest"] is None for row in stale)
            await graph.run(query("catalogue/describe"), state={"vector_films": with_vectors})
    await graph.run(query("catalogue/describe"), state={"vector_films": with_vectors, "vectors_for": _version(state)})
    return stored


async def keep_vectors_filled(settings: Settings, graph: Graph, say: Callable[[str | None], None]) -> None:
    """Follows loads, updates and libraries, whichever process makes them. `say` gets the progress, or None."""

    def report(done: float, total: float | None) -> None:
        say(f"Reading the films, to recommend them better: {done:,} of {total:,}.")

    last_seen, last_error = None, None
    while True:
        try:
            version = _version(await read_state(graph))
            if last_seen in (None, version):  # Else something is still writing.
                if stored := await fill_vectors(settings, graph, report):
                    log.info(f"Stored the vectors of {stored:,} films.")
                say(None)
            last_seen = version
        except (Failure, Neo4jError) as error:
            say(None)
            if str(error) != last_error:
                log.warning(f"The films' vectors are not up to date, and will be tried again: {error}")
            last_error = str(error)
            await asyncio.sleep(RETRY_SECONDS)
        await asyncio.sleep(POLL_SECONDS)


def _version(state: Row) -> str:
    """Every load, update and library sync leaves its mark on the state."""
    theirs = {name: value for name, value in state.items() if not name.startswith("vector")}
    return digest_of(json.dumps([RECIPE, theirs], sort_keys=True, default=str))


def _is_due(state: Row) -> bool:
    return bool(state.get("source")) and not state.get("loading") and state.get("vectors_for") != _version(state)


def _stale(rows: list[Row]) -> list[Row]:
    stale = []
    for row in rows:
        texts = texts_of(row)
        digest = digest_of(f"{RECIPE} {texts}")
        if digest != row["digest"]:
            stale.append(row | {"texts": texts, "new_digest": digest})
    return stale


async def _fill_themes(graph: Graph, cache: VectorCache) -> None:
    [themes] = await graph.run(query("vectors/themes"))
    for start in range(0, len(themes["wordings"]), THEMES_AT_ONCE):
        batch = themes["wordings"][start : start + THEMES_AT_ONCE]
        halves = await asyncio.to_thread(cache.vectors, [half for wordings in batch for half in wordings.split("|")])
        vectors = halves[0::2] + halves[1::2]  # As one text, a description would drown the names.
        rows = [{"wordings": text, "packed": packed(vector)} for text, vector in zip(batch, vectors, strict=True)]
        await graph.run(query("vectors/store_themes"), rows=rows)


async def _store(graph: Graph, cache: VectorCache, films: list[Row]) -> None:
    rows = []
    for start in range(0, len(films), ENCODED_AT_ONCE):  # A thread cannot be cancelled, so each is kept short.
        batch = films[start : start + ENCODED_AT_ONCE]
        vectors = await asyncio.to_thread(cache.vectors, [text for film in batch for text in film["texts"]])
        for film in batch:
            its, vectors = np.split(vectors, [len(film["texts"])])
            row = {"id": film["id"], "digest": film["new_digest"], "story_words": len(story_of(film).split())}
            rows.append(row | {"packed": packed(its), "vector": its[0].tolist()})
    await graph.run(query("vectors/store"), rows=rows)

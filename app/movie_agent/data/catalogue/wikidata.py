"""Adds Wikidata's facts to the films in the graph, in place. Light enough for a serving process to run."""

import asyncio
import re
import time
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from movie_agent.data.catalogue import sparql
from movie_agent.data.catalogue.about import WIKIDATA_URL, loaded_sources, origin
from movie_agent.data.catalogue.facts import FILE, Facts, read_facts
from movie_agent.settings import Settings
from movie_agent.terminal import Report, console
from movie_cypher import Failure, Graph, query
from movie_cypher.schema import read_state

CACHED = Path("data", "wikidata", FILE)
FRESH_DAYS, RETRY_SECONDS = 30, 3600
BATCH, BATCH_SECONDS = 500, 120
IMDB_ID = re.compile(r"tt[0-9]+")


async def update_once(settings: Settings, url: str = WIKIDATA_URL) -> None:
    """For a service's background. Does nothing unless the default data has not had it yet, and never fails."""
    if not settings.movie_agent_wikidata:
        return
    with suppress(Failure):  # The service itself reports a database that it cannot reach.
        async with settings.graph(BATCH_SECONDS) as graph:
            state = await read_state(graph)
            if origin(state) == "default" and "wikidata_on" not in state:
                console.print("Asking Wikidata about the films meanwhile. MOVIE_AGENT_WIKIDATA=false turns this off.")
                await _until_answered(graph, settings, url)


async def _until_answered(graph: Graph, settings: Settings, url: str) -> None:
    for tries in count():
        try:
            console.print(f"Wikidata had facts on {await update_wikidata(graph, settings, url):,} films.")
            return
        except sparql.Unavailable as unavailable:
            if not tries:
                console.print(f"{unavailable} This service will try again too.", style="yellow")
            await asyncio.sleep(max(unavailable.seconds, RETRY_SECONDS))
        except (Failure, OSError) as error:
            console.print(str(error), style="yellow")
            return


async def restore_facts(graph: Graph, cache: Path) -> None:
    """After a load, which writes other sources' lengths, languages and countries over Wikidata's."""
    if "wikidata" in loaded_sources(await read_state(graph)):
        await _store(graph, list(_read_cache(cache / CACHED).values()))


async def update_wikidata(graph: Graph, settings: Settings, url: str, report: Report = lambda done, total: None) -> int:
    """Only IMDb ids are sent, and none of a film that only a library has. Returns how many films have facts."""
    ids = [row["id"] for row in await graph.run(query("catalogue/imdb_ids")) if IMDB_ID.fullmatch(str(row["id"]))]
    if not ids:
        remedy = "Load the default data, or run `movie-agent update --imdb` first."
        raise Failure("not_loaded", f"No film here has an IMDb id, by which Wikidata is asked. {remedy}")
    state = await read_state(graph)
    if "sources" not in state:
        await graph.run(query("catalogue/describe"), state={"sources": loaded_sources(state)})
    file = settings.movie_agent_cache / CACHED
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(file.with_suffix(".lock"), timeout=0):
            try:
                known = await _update(graph, ids, file, url, settings.user_agent, report)
            finally:  # What a failed run has stored stays.
                await graph.run(query("schema/tally"))
                await graph.run(query("catalogue/settle"))
    except Timeout:
        raise Failure("busy", "Wikidata is being asked already, perhaps by `up`. Let that finish.") from None
    await graph.run(query("catalogue/describe"), state={"wikidata_on": date.today().isoformat()})
    return known


async def _update(graph: Graph, ids: list[str], file: Path, url: str, user_agent: str, report: Report) -> int:
    cached = _read_cache(file)
    _write_cache(file, cached)
    await _store(graph, [cached[id] for id in ids if id in cached])
    fresh_from = time.time() - FRESH_DAYS * 86400
    wanted, done = [id for id in ids if id not in cached or cached[id].asked < fresh_from], 0
    async for batch in sparql.ask(url, wanted, user_agent):
        with file.open("a", encoding="utf-8") as lines:
            lines.writelines(_line(facts) for facts in batch)
        await _store(graph, batch)
        cached |= {facts.imdb_id: facts for facts in batch}
        done += len(batch)
        report(done, len(wanted))
    return sum(bool(cached[id].properties()) for id in ids)


def _read_cache(file: Path) -> dict[str, Facts]:
    """Leaves out the half line of a run that was killed."""
    return read_facts(file.read_bytes().split(b"\n")[:-1] if file.exists() else [], str(file))


def _write_cache(file: Path, cached: dict[str, Facts]) -> None:
    draft = file.with_suffix(".part")
    draft.write_text("".join(map(_line, cached.values())), "utf-8")
    draft.replace(file)


def _line(facts: Facts) -> str:
    return facts.model_dump_json(exclude_defaults=True) + "\n"


async def _store(graph: Graph, answers: list[Facts]) -> None:
    rows = [
        {"id": facts.imdb_id, "facts": facts.properties(), "spoken": facts.languages}
        for facts in answers
        if facts.properties()
    ]
    for start in range(0, len(rows), BATCH):
        await graph.run(query("catalogue/facts"), rows=rows[start : start + BATCH])

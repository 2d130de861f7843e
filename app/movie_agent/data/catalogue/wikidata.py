"""Adds Wikidata's facts to the films in the graph, in place. Light enough for a serving process to run."""

import re
import time
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout

from movie_agent.data.catalogue import sparql
from movie_agent.data.catalogue.about import WIKIDATA_URL, loaded_sources, origin
from movie_agent.data.catalogue.facts import FILE, Facts, read_facts
from movie_agent.settings import Settings
from movie_agent.terminal import Report, console
from movie_cypher import Failure, Graph, query
from movie_cypher.schema import read_state

FRESH_DAYS = 30
BATCH, BATCH_SECONDS = 500, 120
IMDB_ID = re.compile(r"tt[0-9]+")


async def update_once(settings: Settings, url: str = WIKIDATA_URL) -> None:
    """For `up`'s background. Does nothing unless the default data has not had it yet, and never fails."""
    if not settings.movie_agent_wikidata:
        return
    try:
        async with settings.graph(BATCH_SECONDS) as graph:
            state = await read_state(graph)
            if origin(state) == "default" and "wikidata_on" not in state:
                console.print("Asking Wikidata about the films meanwhile. MOVIE_AGENT_WIKIDATA=false turns this off.")
                known = await update_wikidata(graph, settings.movie_agent_cache, url)
                console.print(f"Wikidata had facts on {known:,} films.")
    except (Failure, OSError) as error:
        console.print(str(error), style="yellow")


async def update_wikidata(graph: Graph, cache: Path, url: str, report: Report = lambda done, total: None) -> int:
    """Only IMDb ids are sent, and none of a film that only a library has. Returns how many films have facts."""
    ids = [row["id"] for row in await graph.run(query("catalogue/imdb_ids")) if IMDB_ID.fullmatch(str(row["id"]))]
    if not ids:
        remedy = "Load the default data, or run `movie-agent update --imdb` first."
        raise Failure("not_loaded", f"No film here has an IMDb id, by which Wikidata is asked. {remedy}")
    state = await read_state(graph)
    if "sources" not in state:
        await graph.run(query("catalogue/describe"), state={"sources": loaded_sources(state)})
    file = cache / "data" / "wikidata" / FILE
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(file.with_suffix(".lock"), timeout=0):
            try:
                known = await _update(graph, ids, file, url, report)
            finally:  # What a failed run has stored stays.
                await graph.run(query("schema/tally"))
                await graph.run(query("catalogue/settle"))
    except Timeout:
        raise Failure("busy", "Wikidata is being asked already, perhaps by `up`. Let that finish.") from None
    await graph.run(query("catalogue/describe"), state={"wikidata_on": date.today().isoformat()})
    return known


async def _update(graph: Graph, ids: list[str], file: Path, url: str, report: Report) -> int:
    cached = _read_cache(file)
    answers = [cached[id] for id in ids if id in cached]
    for start in range(0, len(answers), BATCH):
        await _store(graph, answers[start : start + BATCH])
    fresh_from = time.time() - FRESH_DAYS * 86400
    wanted, done = [id for id in ids if id not in cached or cached[id].asked < fresh_from], 0
    async for batch in sparql.ask(url, wanted):
        with file.open("a", encoding="utf-8") as lines:
            lines.writelines(_line(facts) for facts in batch)
        await _store(graph, batch)
        cached |= {facts.imdb_id: facts for facts in batch}
        done += len(batch)
        report(done, len(wanted))
    return sum(bool(cached[id].properties()) for id in ids)


def _read_cache(file: Path) -> dict[str, Facts]:
    """Also writes it anew, without the lines that later ones replaced, or the half line of a run that was killed."""
    whole_lines = file.read_bytes().split(b"\n")[:-1] if file.exists() else []
    cached = read_facts(whole_lines, str(file))
    draft = file.with_suffix(".part")
    draft.write_text("".join(map(_line, cached.values())), "utf-8")
    draft.replace(file)
    return cached


def _line(facts: Facts) -> str:
    return facts.model_dump_json(exclude_defaults=True) + "\n"


async def _store(graph: Graph, batch: list[Facts]) -> None:
    rows = [{"id": facts.imdb_id, "facts": facts.properties()} for facts in batch]
    await graph.run(query("catalogue/facts"), rows=[row for row in rows if row["facts"]])

"""Asks Wikidata's query service about films, within its limits."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from statistics import median_low

import httpx

from movie_agent.data.catalogue.countries import plain_names
from movie_agent.data.catalogue.facts import NO_SERIES, Certificate, Facts
from movie_agent.retry_after import retry_after
from movie_agent.terminal import console
from movie_cypher import Failure

QUERY = (Path(__file__).parent / "facts.rq").read_text()
IDS_A_QUERY, FEWEST_IDS = 300, 20
QUERY_SECONDS = 70
"""The service ends a query after 60."""
PAUSE_SECONDS, TRIES, LONGEST_WAIT = 1.0, 5, 3600
ENTITY = "http://www.wikidata.org/entity/"
CERTIFICATES: dict[str, Certificate] = {
    f"{ENTITY}Q18665330": "G",
    f"{ENTITY}Q18665334": "PG",
    f"{ENTITY}Q18665339": "PG-13",
    f"{ENTITY}Q18665344": "R",
    f"{ENTITY}Q18665349": "NC-17",
}
MINUTES_IN = {f"{ENTITY}Q7727": 1, f"{ENTITY}Q25235": 60, f"{ENTITY}Q11574": 1 / 60}
Binding = dict[str, dict[str, str]]


class Unavailable(Failure):
    """Wikidata is to be left alone, for `seconds` at the least."""

    def __init__(self, cause: str, seconds: float) -> None:
        remedy = "What it gave so far is kept: run `movie-agent update --wikidata` later to go on."
        super().__init__("wikidata_unavailable", f"Wikidata {cause}. {remedy}")
        self.seconds = seconds


async def ask(url: str, ids: Sequence[str], user_agent: str) -> AsyncIterator[list[Facts]]:
    """The facts of these IMDb ids, a query at a time. A query that fails is tried again with fewer."""
    size, failures = IDS_A_QUERY, 0
    headers = {"User-Agent": user_agent, "Accept": "application/sparql-results+json"}
    async with httpx.AsyncClient(headers=headers, timeout=httpx.Timeout(QUERY_SECONDS, connect=5)) as client:
        while batch := ids[:size]:
            try:
                text = QUERY.replace("$IDS", " ".join(f'"{id}"' for id in batch))
                response = (await client.post(url, data={"query": text})).raise_for_status()
                found = _facts(batch, response.json()["results"]["bindings"])
            except (httpx.HTTPError, ValueError, KeyError) as error:  # A query that timed out ends in mid-reply.
                failures += 1
                await asyncio.sleep(_wait_after(error, failures))
                if _status(error) != httpx.codes.TOO_MANY_REQUESTS:
                    size = max(size // 2, FEWEST_IDS)
                continue
            yield found
            ids, failures, size = ids[len(batch) :], 0, min(size + FEWEST_IDS, IDS_A_QUERY)
            if ids:
                await asyncio.sleep(PAUSE_SECONDS)


def _status(error: Exception) -> int:
    return error.response.status_code if isinstance(error, httpx.HTTPStatusError) else 0


def _wait_after(error: Exception, failures: int) -> float:
    """Raises where trying again would not help, or would earn a ban."""
    seconds, status = PAUSE_SECONDS * 2.0**failures, _status(error)
    cause = f"answered {status}" if status else f"did not answer ({type(error).__name__})"
    if status == httpx.codes.TOO_MANY_REQUESTS:
        seconds = 60 * PAUSE_SECONDS  # The service counts a client's work by the minute.
    seconds = retry_after(error) or seconds
    if seconds > LONGEST_WAIT:
        cause = f"asks us to wait {seconds / 60:.0f} minutes"
    elif failures < TRIES and (status in (0, 429) or status >= 500):
        if seconds > 90:
            console.print(f"Waiting {seconds / 60:.0f} minutes, as Wikidata asks.")
        return seconds
    raise Unavailable(cause, seconds) from error


def _facts(ids: Sequence[str], bindings: list[Binding]) -> list[Facts]:
    values: dict[tuple[str, str], set[str]] = defaultdict(set)
    lengths: dict[str, list[int]] = defaultdict(list)
    for binding in bindings:
        row = {name: cell["value"] for name, cell in binding.items()}
        if row["fact"] == "length":
            lengths[row["imdb"]].append(round(float(row["value"]) * MINUTES_IN.get(row["unit"], 0)))
        elif row["fact"] == "certificate":
            values[row["imdb"], "certificate"].add(row["value"])
        elif label := row.get("english") or row.get("multilingual"):
            values[row["imdb"], row["fact"]].add(label)
    found = []
    for id in ids:
        minutes = [length for length in lengths[id] if length > 0]
        certificates = [name for entity, name in CERTIFICATES.items() if entity in values[id, "certificate"]]
        named = [name for name in values[id, "series"] if not NO_SERIES.search(name)]
        series = [re.sub(r" (film series|films|trilogy|in film)$", "", name) for name in named]
        found.append(
            Facts(
                imdb_id=id,
                asked=time.time(),
                minutes=median_low(minutes) if minutes else None,
                certificate=certificates[-1] if certificates else None,  # The strictest, where cuts differ.
                languages=plain_names(sorted(values[id, "language"])),
                countries=plain_names(sorted(values[id, "country"])),
                series=min(sorted(series), key=len, default=None),
            )
        )
    return found

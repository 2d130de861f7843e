"""Asks Wikidata's query service about films, within its limits."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path
from statistics import median_low

import httpx

from movie_agent.data.catalogue.facts import Certificate, Facts
from movie_cypher import Failure

QUERY = (Path(__file__).parent / "facts.rq").read_text()
HEADERS = {
    "User-Agent": f"movie-agent/{version('movie-agent')} (a self-hosted film assistant) httpx/{httpx.__version__}",
    "Accept": "application/sparql-results+json",
}
IDS_A_QUERY, FEWEST_IDS = 300, 20
QUERY_SECONDS = 70
"""The service ends a query after 60."""
PAUSE_SECONDS, TRIES, LONGEST_WAIT = 1.0, 5, 600
ENTITY = "http://www.wikidata.org/entity/"
CERTIFICATES: dict[str, Certificate] = {
    f"{ENTITY}Q18665330": "G",
    f"{ENTITY}Q18665334": "PG",
    f"{ENTITY}Q18665339": "PG-13",
    f"{ENTITY}Q18665344": "R",
    f"{ENTITY}Q18665349": "NC-17",
}
MINUTES_IN = {f"{ENTITY}Q7727": 1, f"{ENTITY}Q25235": 60, f"{ENTITY}Q11574": 1 / 60}
PLAIN_NAMES = {
    "United States of America": "United States",
    "People's Republic of China": "China",
    "Kingdom of the Netherlands": "Netherlands",
    "Kingdom of Denmark": "Denmark",
    "American English": "English",
    "British English": "English",
    "Australian English": "English",
    "Brazilian Portuguese": "Portuguese",
    "Standard Chinese": "Mandarin",
    "Mandarin Chinese": "Mandarin",
}
Binding = dict[str, dict[str, str]]


async def ask(url: str, ids: Sequence[str]) -> AsyncIterator[list[Facts]]:
    """The facts of these IMDb ids, a query at a time. A query that fails is tried again with fewer."""
    size, failures = IDS_A_QUERY, 0
    async with httpx.AsyncClient(headers=HEADERS, timeout=httpx.Timeout(QUERY_SECONDS, connect=5)) as client:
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
    if isinstance(error, httpx.HTTPStatusError):
        if status == httpx.codes.TOO_MANY_REQUESTS:
            seconds = 60 * PAUSE_SECONDS  # The service counts a client's work by the minute.
        seconds = _retry_after(error.response) or seconds
    if seconds > LONGEST_WAIT:
        cause = f"asks us to wait {seconds / 60:.0f} minutes"
    elif failures < TRIES and (status in (0, 429) or status >= 500):
        return seconds
    remedy = "What it gave so far is kept: run `movie-agent update --wikidata` later to go on."
    raise Failure("wikidata_unavailable", f"Wikidata {cause}. {remedy}") from error


def _retry_after(response: httpx.Response) -> float:
    """The header holds seconds, or a date."""
    value = response.headers.get("Retry-After", "")
    if value.isdecimal():
        return float(value)
    with suppress(ValueError):
        return max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
    return 0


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
            values[row["imdb"], row["fact"]].add(PLAIN_NAMES.get(label, label))
    found = []
    for id in ids:
        minutes = [length for length in lengths[id] if length > 0]
        certificates = [name for entity, name in CERTIFICATES.items() if entity in values[id, "certificate"]]
        series = [re.sub(r" (film series|films|trilogy|in film)$", "", name) for name in values[id, "series"]]
        found.append(
            Facts(
                imdb_id=id,
                asked=time.time(),
                minutes=median_low(minutes) if minutes else None,
                certificate=certificates[-1] if certificates else None,  # The strictest, where cuts differ.
                languages=sorted(values[id, "language"]),
                countries=sorted(values[id, "country"]),
                series=min(sorted(series), key=len, default=None),
            )
        )
    return found

"""The service over HTTP, with no chat model: its turns alone, beside long messages and in a crowd, and its memory.

    python benchmarks/serving.py [DATA...] [--turns 100] [--seconds 30] [--port N]

With no DATA, it uses the database that the settings name, as users of its own whom it deletes. It needs Linux.
"""

import argparse
import asyncio
import random
import re
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

import httpx

from common import clock, database, guests, service, show, with_vectors
from movie_agent import Agent, Settings
from movie_agent.core.question import LONGEST_MESSAGE
from movie_cypher import Row
from movie_tools import Film
from requests_with_answers import MARK, posts

CROWD, LONG_WRITERS, WARM_UP = 50, 4, 10
QUESTION = "who directed {}?"
LISTS = [
    "films like {}",
    "something like {} but funnier",
    "I loved {}, what should I watch next?",
    "like {}, but from the 90s and no horror",
    "a cosy film for a rainy day, I have already seen {}",
]


class Client:
    """One user, on a connection of their own."""

    def __init__(self, url: str, user: str, films: list[Film], seed: int) -> None:
        self.http = httpx.AsyncClient(base_url=url, timeout=300)
        self.user, self.films, self.chance = user, films, random.Random(seed)
        self.acknowledged: dict[str, int] = {}

    async def say(self, message: str) -> Row:
        response = await self.http.post("/chat", json={"message": message, "user_id": self.user})
        return dict(response.raise_for_status().json())

    async def question(self) -> Row:
        return await self.say(QUESTION.format(self.chance.choice(self.films)))

    async def ask_for_a_list(self) -> Row:
        return await self.say(self.chance.choice(LISTS).format(self.chance.choice(self.films)))

    async def longest_message(self) -> Row:
        """Titles are the most work to read. Each message has others, so that no cache has seen it."""
        titles = ", ".join(film.title for film in self.chance.sample(self.films, len(self.films)))
        return await self.say(f"What next? I have seen {titles}"[:LONGEST_MESSAGE].rpartition(", ")[0])

    async def rate(self) -> None:
        id, stars = self.chance.choice(self.films).id, self.chance.randint(1, 5)
        (await self.http.put(f"/users/{self.user}/ratings/{id}", json={"rating": stars})).raise_for_status()
        self.acknowledged[id] = stars

    async def lost_ratings(self) -> int:
        rows = (await self.http.get(f"/users/{self.user}/ratings")).raise_for_status().json()
        stored = {row["movie"]["id"]: row["rating"] for row in rows}
        return sum(stored.get(id) != stars for id, stars in self.acknowledged.items())


def show_memory(pid: int, when: str) -> None:
    kilobytes = dict(re.findall(r"(VmRSS|VmHWM):\s+(\d+)", Path(f"/proc/{pid}/status").read_text()))
    print(f"The API's memory {when}: {int(kilobytes['VmRSS']) >> 10} MB, peak {int(kilobytes['VmHWM']) >> 10} MB")


async def repeat(call: Callable[[], Awaitable[object]], seconds: float, pause: float = 0) -> list[float]:
    deadline, times = time.monotonic() + seconds, list[float]()
    while time.monotonic() < deadline:
        with clock(times):
            await call()
        await asyncio.sleep(pause)
    return times


async def alone(client: Client, turns: int) -> None:
    """Counts the tools that ran, so that a misreading cannot pass for speed."""
    unread = iter(posts())
    for name, turn, warm_up, number in [
        ("a question", client.question, WARM_UP, turns),
        ("a list", client.ask_for_a_list, WARM_UP, turns),
        ("a post", lambda: client.say(MARK.sub("", next(unread).message)), WARM_UP, min(turns, 400)),
        (f"{LONGEST_MESSAGE:,} characters of titles", client.longest_message, 0, 3),
    ]:
        times, replies = list[float](), []
        for _ in range(warm_up + number):
            with clock(times):
                replies.append(await turn())
        tools = Counter(step["tool"] for reply in replies[warm_up:] for step in reply["steps"])
        answered = sum(reply["status"] == "answered" for reply in replies[warm_up:])
        show(name, times[warm_up:], f"{answered} answered, by {dict(tools)}")


async def beside_long_messages(client: Client, writers: list[Client], seconds: float) -> None:
    """The aims are 100 ms for /health, and 500 ms for the question."""
    health, questions, *longest = await asyncio.gather(
        repeat(partial(client.http.get, "/health"), seconds, 0.05),
        repeat(client.question, seconds, 0.2),
        *(repeat(writer.longest_message, seconds) for writer in writers),
    )
    show(f"/health, beside {len(writers)} of the longest messages", health)
    show("a question, beside them", questions)
    show("those messages", [each for times in longest for each in times])


async def without_pauses(clients: list[Client], seconds: float) -> None:
    started = time.monotonic()
    each_ones = await asyncio.gather(*(repeat(client.question, seconds) for client in clients))
    times = [each for times in each_ones for each in times]
    show(
        f"{len(clients)} who never pause: a question",
        times,
        f"{len(times) / (time.monotonic() - started):.0f} a second",
    )


async def with_pauses(clients: list[Client], seconds: float) -> None:
    deadline, times, failures = time.monotonic() + seconds, defaultdict[str, list[float]](list), Counter[str]()

    async def visit(client: Client) -> int:
        calls = {"a question": client.question, "a list": client.ask_for_a_list, "a rating": client.rate}
        while time.monotonic() + (pause := client.chance.uniform(0, 10)) < deadline:
            await asyncio.sleep(pause)
            kind = client.chance.choice(list(calls))
            try:
                with clock(times[kind]):
                    await calls[kind]()
            except httpx.HTTPStatusError as error:
                failures[f"{kind}: {error.response.status_code}"] += 1
        return await client.lost_ratings()

    lost = sum(await asyncio.gather(*map(visit, clients)))
    for kind in filter(times.get, sorted(times)):
        show(f"{len(clients)} who pause for up to 10 s: {kind}", times[kind])
    print(f"Failed: {dict(failures) or 0}. Lost ratings: {lost}.")


async def measure(settings: Settings, turns: int, seconds: float, port: int | None) -> None:
    async with Agent(settings) as agent, guests(agent, CROWD) as users:
        await with_vectors(agent)
        pages = [await agent.run_tool("Search", {"limit": 50, "page": page}, users[0]) for page in range(1, 11)]
        films = [film for page in pages for film in page.movies]
        with service(settings, port) as (url, pid):
            clients = [Client(url, user, films, seed) for seed, user in enumerate(users)]
            show_memory(pid, "when it is ready")
            await alone(clients[0], turns)
            show_memory(pid, "after lists and long messages")
            await beside_long_messages(clients[0], clients[1 : LONG_WRITERS + 1], seconds)
            await without_pauses(clients, seconds)
            await with_pauses(clients, 2 * seconds)
            show_memory(pid, "after the crowd")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="*")
    parser.add_argument("--turns", type=int, default=100, help="Of each kind, from one client.")
    parser.add_argument("--seconds", type=float, default=30, help="Of each load. The one with pauses gets twice that.")
    parser.add_argument("--port", type=int)
    flags = parser.parse_args()
    with database(*flags.data) as settings:
        asyncio.run(measure(settings, flags.turns, flags.seconds, flags.port))

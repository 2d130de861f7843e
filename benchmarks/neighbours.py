"""How long /health and a short turn take on a running service, alone and beside four of the longest messages.

python benchmarks/neighbours.py URL [--seconds 30]

It works as users of its own, whom it forgets afterwards. The aims are 100 ms for /health, and 500 ms for the turn.
"""

import argparse
import asyncio
import random
import statistics
import time
import uuid
from collections.abc import Awaitable, Callable

import httpx

from movie_agent.core.question import LONGEST_MESSAGE
from movie_agent.evaluation.report import p95

SLOW_CLIENTS = 4


def longest_message(titles: list[str], chance: random.Random) -> str:
    """Titles are the most work to read. Each message has another order, so that no cache has seen it."""
    return f"I have seen {', '.join(chance.sample(titles, len(titles)))}"[:LONGEST_MESSAGE].rpartition(", ")[0]


async def sample(call: Callable[[], Awaitable[object]], seconds: float, pause: float) -> list[float]:
    deadline, times = time.monotonic() + seconds, []
    while time.monotonic() < deadline:
        started = time.perf_counter()
        await call()
        times.append((time.perf_counter() - started) * 1000)
        await asyncio.sleep(pause)
    return times


def show(name: str, times: list[float]) -> None:
    figures = f"median {statistics.median(times):6.0f}   p95 {p95(times):6.0f}   longest {max(times):6.0f} ms"
    print(f"{name:<32} {figures}   ({len(times)} calls)", flush=True)


async def main(url: str, seconds: float) -> None:
    users, chance = [uuid.uuid4().hex for _ in range(SLOW_CLIENTS + 1)], random.Random(0)
    async with httpx.AsyncClient(base_url=url, timeout=300) as http:

        async def say(user: str, message: str) -> None:
            (await http.post("/chat", json={"message": message, "user_id": user})).raise_for_status()

        films: dict[str, str] = {}
        for _ in range(3):
            some = await http.get(f"/users/{users[0]}/starters", params={"limit": 50, "without": list(films)})
            films |= {film["id"]: film["title"] for film in some.raise_for_status().json()}
        titles = list(films.values())
        await say(users[0], longest_message(titles, chance))
        for state, slow_users in (("alone", []), ("beside four", users[1:])):
            health, short, *slow = await asyncio.gather(
                sample(lambda: http.get("/health"), seconds, 0.05),
                sample(lambda: say(users[0], f"who directed {chance.choice(titles)}?"), seconds, 0.2),
                *(sample(lambda u=user: say(u, longest_message(titles, chance)), seconds, 0) for user in slow_users),  # type: ignore[misc]
            )
            show(f"/health, {state}", health)
            show(f"a short turn, {state}", short)
        show("the longest message", [each for times in slow for each in times])
        for user in users:
            await http.delete(f"/users/{user}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("--seconds", type=float, default=30)
    given = parser.parse_args()
    asyncio.run(main(given.url, given.seconds))

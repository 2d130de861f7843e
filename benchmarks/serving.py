"""A running service under load, and what each protocol adds to a turn.

    python benchmarks/serving.py URL PID [--seconds 600]       (PID is the API's process, for its memory)

It works as users of its own, whom it forgets afterwards.
"""

import argparse
import asyncio
import itertools
import random
import statistics
import time
import uuid
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from functools import partial

import httpx
import psutil

from common import timed
from movie_agent import Agent, Question, Settings
from movie_agent.evaluation.report import p95
from movie_agent.stack import running
from movie_cypher import Query, Row

CLIENTS = 50
RUN = uuid.uuid4().hex[:8]
QUESTION = "who directed {}"
FOR_THE_MODEL = "wer hat bei dem Film {} Regie geführt, fragt Besucher {}?"


async def protocols(http: httpx.AsyncClient, titles: list[str]) -> None:
    user = f"{RUN}-0"
    as_user = {"configurable": {"user_id": user}}
    bodies: dict[str, Callable[[str], Row]] = {
        "/chat": lambda m: {"message": m, "user_id": user},
        "/chat/stream": lambda m: {"message": m, "user_id": user},
        "/movie-agent/invoke": lambda m: {"input": {"input": m}, "config": as_user},
        "/movie-agent/stream_events": lambda m: {"input": {"input": m}, "config": as_user},
        "/v1/chat/completions": lambda m: {"messages": [{"role": "user", "content": m}], "user": user},
        "/v1/chat/completions?streamed": lambda m: {
            "messages": [{"role": "user", "content": m}],
            "user": user,
            "stream": True,
        },
        "/tools/Information": lambda m: {"entity": m.removeprefix(QUESTION.format(""))},
        "/mcp": lambda m: {
            "jsonrpc": "2.0",
            "id": 1,
            "method": "tools/call",
            "params": {"name": "Information", "arguments": {"entity": m.removeprefix(QUESTION.format(""))}},
        },
    }

    async def post(path: str, title: str) -> None:
        (await http.post(path, json=bodies[path](QUESTION.format(title)))).raise_for_status()

    for path in bodies:
        await timed(path, [partial(post, path, title) for title in titles])


async def rate(turn: Callable[[int], Awaitable[object]], seconds: float = 15) -> float:
    deadline, done = time.monotonic() + seconds, itertools.count()

    async def client(number: int) -> None:
        while time.monotonic() < deadline:
            await turn(number)
            next(done)

    await asyncio.gather(*map(client, range(CLIENTS)))
    return next(done) / seconds


async def throughput(clients: list[httpx.AsyncClient], titles: list[str]) -> None:
    async def through_the_api(number: int) -> None:
        question = {"message": QUESTION.format(titles[number]), "user_id": f"{RUN}-{number}"}
        (await clients[number].post("/chat", json=question)).raise_for_status()

    async with Agent(running(Settings(movie_agent_no_model=True))) as agent:
        run, recorded = agent.graph.run, list[list[tuple[Query, Row]]]()

        async def recording(query: Query, /, **parameters: object) -> list[Row]:
            if query.path.stem != "state":
                recorded[-1].append((query, parameters))
            return await run(query, **parameters)

        agent.graph.run = recording
        for title in titles:
            recorded.append([])
            await agent.ask(Question(message=QUESTION.format(title), user_id=f"{RUN}-{len(recorded) - 1}"))

        async def bare(number: int) -> None:
            for query, parameters in recorded[number]:
                if query.path.stem == "append":
                    parameters = {"q": parameters["q"] | {"thread": uuid.uuid4().hex, "turn": uuid.uuid4().hex}}
                await run(query, **parameters)

        await rate(bare)  # Or the one that runs first would pay for the JVM's compiling.
        print(
            f"turns a second: {await rate(through_the_api):.0f}; the driver alone: {await rate(bare):.0f}",
            flush=True,
        )


async def soak(clients: list[httpx.AsyncClient], films: list[Row], api: psutil.Process, seconds: float) -> None:
    deadline, statuses, times, memory = time.monotonic() + seconds, Counter[str](), defaultdict(list), []

    async def client(number: int) -> int:
        http, chance, user, acknowledged = clients[number], random.Random(number), f"{RUN}-{number}", {}
        while time.monotonic() < deadline:
            film, stars, started = chance.choice(films), chance.randint(1, 5), time.perf_counter()
            [kind] = chance.choices(["turn", "tool", "rating", "turn for the model"], [50, 25, 22, 3])
            if kind == "rating":
                response = await http.put(f"/users/{user}/ratings/{film['id']}", json={"rating": stars})
                acknowledged |= {film["id"]: stars} if response.is_success else {}
            elif kind == "tool":
                response = await http.post("/tools/Recommender", json={"user_id": user})
            else:
                form = QUESTION if kind == "turn" else FOR_THE_MODEL  # The number keeps it out of the decision cache.
                message = form.format(f"{film['title']} ({film['year']})", chance.randrange(10**5, 10**6))
                response = await http.post("/chat", json={"message": message, "user_id": user})
            statuses[
                f"{kind}: {response.status_code} {'' if response.is_success else response.json()['error']['code']}"
            ] += 1
            times[kind].append(time.perf_counter() - started)
            await asyncio.sleep(chance.uniform(0, 4))
        stored = {row["movie"]["id"]: row["rating"] for row in (await http.get(f"/users/{user}/ratings")).json()}
        return sum(stored.get(id) != stars for id, stars in acknowledged.items())

    everyone = asyncio.gather(*map(client, range(CLIENTS)))
    while not (await asyncio.wait([everyone], timeout=seconds / 10))[0]:
        memory.append(api.memory_info().rss >> 20)
    print(*sorted(statuses.items()), f"lost ratings: {sum(everyone.result())}", f"memory, MB: {memory}", sep="\n")
    for kind, taken in times.items():
        print(f"{kind}: median {statistics.median(taken) * 1000:.0f} ms, p95 {p95(taken) * 1000:.0f} ms")


async def main(url: str, pid: int, seconds: float) -> None:
    clients = [
        httpx.AsyncClient(base_url=url, timeout=400, headers={"Accept": "application/json, text/event-stream"})
        for _ in range(CLIENTS)
    ]
    films = (await clients[0].post("/tools/Search", json={"limit": CLIENTS})).json()["movies"]
    titles = [f"{film['title']} ({film['year']})" for film in films]
    try:
        await protocols(clients[0], titles)
        await throughput(clients, titles)
        if seconds:
            await soak(clients, films, psutil.Process(pid), seconds)
    finally:
        for number in range(CLIENTS):
            await clients[0].delete(f"/users/{RUN}-{number}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url")
    parser.add_argument("pid", type=int)
    parser.add_argument("--seconds", type=float, default=600)
    asyncio.run(main(**vars(parser.parse_args())))

"""A deleted user or thread stays deleted. `agent` and `http` are two replicas on one database."""

import asyncio
import random
from collections import Counter
from pathlib import Path
from urllib.parse import quote

import httpx
import pytest

from movie_agent import Failure, Question
from movie_cypher import Query
from movie_tools import Film
from movie_tools.shelving import Entry, add_entries
from scripted import Held, action
from support import ALIEN, FARGO, JAWS

YEAR = "when was Jaws first released"
RATES = action("Memory", movie="Jaws", rating=5)
LOVED = "I give Jaws 5 stars"
HISTORY = b"Name,Year,Rating\nJaws,1975,4\nAlien,1979,3\nFargo,1996,5\n"


async def cypher(agent, text, **parameters):
    return await agent.graph.run(Query(Path("test"), text, {}, writes=False), **parameters)


async def traces(agent, user):
    found = "MATCH (n) WHERE any(key IN keys(n) WHERE n[key] IN [$user, 'lock:' + $user]) RETURN labels(n) AS labels"
    return await cypher(agent, found, user=user)


async def orphans(agent):
    labels = "|".join(f"MovieAgent{kind}" for kind in ("Rating", "Thread", "Turn", "Change", "Import", "ImportPage"))
    found = f"MATCH (n:{labels}) WHERE NOT (n)<--() RETURN elementId(n) AS id"
    return {row["id"] for row in await cypher(agent, found)}


async def held_turn(agent, model, user, reply, thread=None):
    model.says(held := Held(reply), "Final Answer: Saved.")
    question = Question(message=LOVED, user_id=user, thread_id=thread, strategy="react-json")
    turn = asyncio.create_task(agent.ask(question))
    assert await asyncio.to_thread(held.reached.wait, 60)
    return turn, held.release.set


@pytest.mark.parametrize("reply", [RATES, action("Smalltalk")])
async def test_a_turn_in_flight_does_not_bring_a_user_back(agent, http, model, user, reply):
    turn, release = await held_turn(agent, model, user, reply)
    assert http.delete(f"/users/{user}").status_code == 204
    release()
    with pytest.raises(Failure, match="was deleted"):
        await turn
    assert await traces(agent, user) == []


@pytest.mark.parametrize("reply", [RATES, action("Smalltalk")])
async def test_a_turn_in_flight_does_not_bring_a_thread_back(agent, http, model, user, rated, reply):
    thread = http.post("/chat", json={"message": YEAR, "user_id": user}).json()["thread_id"]
    turn, release = await held_turn(agent, model, user, reply, thread)
    assert http.delete(f"/threads/{thread}", params={"user_id": user}).status_code == 204
    release()
    with pytest.raises(Failure, match="was deleted"):
        await turn
    assert (http.get(f"/users/{user}/threads").json(), rated()) == ([], {})


async def test_work_from_before_a_deletion_does_not_reach_a_new_user_of_that_name(agent, http, user, rated):
    context = await agent.context(user, writes=True)
    http.delete(f"/users/{user}")
    http.put(f"/users/{user}/ratings/{ALIEN}", json={"rating": 3})
    with pytest.raises(Failure, match="was deleted"):
        await add_entries(context, [Entry(movie=Film(id=JAWS, title="Jaws"), rating=5)], "the import")
    assert rated() == {ALIEN: 3}


async def test_a_race_on_one_user_gives_no_server_error_and_leaves_no_orphan(agent, http, user):
    chance, earlier, home = random.Random(0), await orphans(agent), f"/users/{user}"
    question, statuses = {"message": YEAR, "user_id": user}, Counter()

    async def converse(client, delete):
        thread = (await client.post("/chat", json=question)).json().get("thread_id", "none")
        sent = [client.post("/chat", json=question | {"thread_id": thread})]
        if delete:
            sent.append(client.delete(f"/threads/{thread}", params={"user_id": user}))
        return max(await asyncio.gather(*sent), key=lambda response: response.status_code)

    requests = [
        lambda client, film: client.put(f"{home}/ratings/{film}", json={"rating": 4}),
        lambda client, film: client.put(f"{home}/shelf/{film}", json={"lists": ["club"]}),
        lambda client, film: client.delete(f"{home}/shelf/{film}"),
        lambda client, film: client.post(f"{home}/undo"),
        lambda client, film: client.get(f"{home}/{'shelf' if film == JAWS else 'ratings'}"),
        lambda client, film: client.post(f"{home}/ratings/import", content=HISTORY),
        lambda client, film: converse(client, delete=film == JAWS),
        lambda client, film: client.delete(home),
    ]
    plans = [[(chance.choice(requests), chance.choice([JAWS, ALIEN, FARGO])) for _ in range(20)] for _ in range(8)]

    async def follow(client, plan):
        for request, film in plan:
            statuses[(await request(client, film)).status_code] += 1

    async with httpx.AsyncClient(base_url=http.base_url, timeout=120) as client:
        await asyncio.gather(*(follow(client, plan) for plan in plans))
    assert statuses.keys() <= {200, 204, 404, 409}, statuses
    shelf = http.get(f"{home}/shelf").json()
    assert shelf["counts"]["all"] == shelf["total"]
    http.delete(home)
    assert (await traces(agent, user), await orphans(agent) - earlier) == ([], set())


@pytest.mark.parametrize("odd", ["a/b", "/ratings/", "%2F 100%", "é?#\n\\+"])
def test_every_accepted_user_id_works_in_every_route(http, user, odd):
    home, id = f"/users/{quote(user + odd, safe='')}", user + odd
    assert http.post("/chat", json={"message": YEAR, "user_id": id}).is_success
    assert http.post("/tools/Memory", json={"movie": "Jaws", "rating": 4, "user_id": id}).is_success
    assert http.post(f"{home}/ratings/import", content=HISTORY).is_success
    assert (len(http.get(f"{home}/threads").json()), http.get(f"{home}/shelf").json()["total"]) == (1, 3)
    assert http.delete(home).status_code == 204
    assert http.post("/tools/Ratings", json={"user_id": id}).json()["movies"] == []

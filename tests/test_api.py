from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from scripted import Held, Refusal
from support import JAWS, events, serving, wait_for

pytestmark = pytest.mark.usefixtures("reader")

YEAR = "when was Jaws first released"
HOWDY, HELLO = {"message": "howdy", "strategy": "react-json"}, "Final Answer: Hello!"


def test_a_reply_has_the_contracts_shape(http, user):
    reply = http.post("/chat", json={"message": "who made Jaws", "user_id": user}).json()
    assert (reply["status"], reply["people"]) == ("answered", [{"name": "Steven Spielberg"}])
    assert {"id": JAWS, "title": "Jaws", "year": 1975}.items() <= reply["movies"][0].items()
    assert reply["steps"][0].keys() == {"tool", "args", "seconds"}
    assert reply["usage"].keys() == {"model_calls", "output_tokens", "model_seconds", "seconds"}


def test_a_stream_ends_in_one_done_or_one_error(http, model):
    good = events(http.post("/chat/stream", json={"message": YEAR}))
    assert [name for name, _ in good] == ["start", "action", "observation", "token", "done"]
    assert good[3][1]["text"] == good[4][1]["answer"]
    model.says(Refusal(500))
    assert [name for name, _ in events(http.post("/chat/stream", json=HOWDY))] == ["start", "error"]


def test_a_thread_keeps_every_prompt_and_belongs_to_its_user(http, model, user):
    model.says(HELLO)
    thread = http.post("/chat", json=HOWDY | {"user_id": user}).json()["thread_id"]
    transcript = http.get(f"/threads/{thread}", params={"user_id": user}).json()
    [call] = transcript["turns"][0]["calls"]
    sent = transcript["prefixes"][call["prefix"]]["messages"] + call["messages"]
    assert [message["content"] for message in sent] == [message["content"] for message in model.requests[0]["messages"]]
    assert http.get(f"/threads/{thread}").status_code == http.delete(f"/threads/{thread}").status_code == 404
    assert http.post("/chat", json={"message": YEAR, "thread_id": thread}).status_code == 404
    assert http.delete(f"/threads/{thread}", params={"user_id": user}).status_code == 204
    assert http.get(f"/users/{user}/threads").json() == []


def test_forgetting_a_user_leaves_nothing(http, user, rated):
    http.post("/chat", json={"message": "Fargo was brilliant", "user_id": user})
    assert http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": 4.5}).json()["movie"]["title"] == "Jaws"
    assert len(rated()) == 2
    http.delete(f"/users/{user}")
    assert (rated(), http.get(f"/users/{user}/threads").json()) == ({}, [])


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("POST", "/chat", '{"message": " "}', 422, "empty"),
        ("POST", "/chat", '{"message": "%s"}' % ("x" * 6001), 422, "6,000"),
        ("POST", "/chat", '{"message": "\\ud800"}', 422, "message"),
        ("POST", "/chat", '{"message": "hi", "strategy": "x"}', 422, "guided"),
        ("POST", "/chat", "{", 422, "JSON"),
        ("POST", "/chat", "x" * 600_000, 413, "limit"),
        ("POST", "/chat/stream", '{"message": "hi", "thread_id": "x"}', 404, "thread"),
        ("POST", "/tools/Weather", "{}", 404, "Information"),
        ("POST", "/tools/Memory", '{"movie": "Jaws"}', 422, "rating"),
        ("PUT", "/users/u/ratings/none", '{"rating": 3}', 404, "film"),
        ("PUT", f"/users/u/ratings/{JAWS}", '{"rating": NaN}', 422, "rating"),
        ("GET", "/nowhere", None, 404, "/docs"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused_with_its_cause(http, method, path, body, status, cause):
    response = http.request(method, path, content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == status
    assert cause in response.json()["error"]["message"]


def test_a_body_of_unstated_length_is_limited_too(http):
    assert http.post("/chat", content=(b"x" * 100_000 for _ in range(7))).status_code == 413


def test_turns_and_ratings_that_race_leave_consistent_data(http, user, rated):
    question = {"message": YEAR, "user_id": user}
    question["thread_id"] = http.post("/chat", json=question).json()["thread_id"]
    with ThreadPoolExecutor(10) as pool:
        sent = [pool.submit(http.post, "/chat", json=question) for _ in range(5)]
        sent += [pool.submit(http.put, f"/users/{user}/ratings/{JAWS}", json={"rating": n}) for n in range(1, 6)]
    assert {future.result().status_code for future in sent} == {200}
    assert http.get(f"/users/{user}/threads").json()[0]["turns"] == 6
    assert len(http.get(f"/users/{user}/ratings").json()) == 1


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/chat", HOWDY),
        ("/chat/stream", HOWDY),
        ("/movie-agent/stream", {"input": {"input": "howdy"}, "config": {"configurable": {"strategy": "react-json"}}}),
        (
            "/v1/chat/completions",
            {"model": "movie-agent:react-json", "messages": [{"role": "user", "content": "howdy"}]},
        ),
    ],
)
def test_a_client_that_leaves_cancels_its_model_call(http, model, path, body):
    model.says(held := Held())
    with pytest.raises(httpx.ReadTimeout):
        http.post(path, json=body, timeout=1.5)
    assert held.abandoned.wait(20)


def test_a_full_queue_refuses_while_all_else_goes_on(settings, model):
    limits = {"movie_agent_queue": 2, "movie_agent_queue_per_user": 1}
    with serving(settings.model_copy(update=limits)) as http, ThreadPoolExecutor() as pool:

        def ask(message, user, strategy="react-json"):
            return http.post("/chat", json={"message": message, "user_id": user, "strategy": strategy})

        def metric(name):
            return next(
                (float(line.split()[1]) for line in http.get("/metrics").text.splitlines() if line.startswith(name)), 0
            )

        model.says(held := Held(HELLO), HELLO)
        first, shared = pool.submit(ask, "howdy", "a"), metric('movie_agent_decisions_total{cache="shared"}')
        held.reached.wait(20)
        same, second = pool.submit(ask, "howdy", "c"), pool.submit(ask, "ahoy", "b")
        wait_for(
            lambda: metric("movie_agent_queue ") == 2 and metric('movie_agent_decisions_total{cache="shared"}') > shared
        )
        refused = [ask("yo", "a"), ask("yo", "d")]
        assert [(r.status_code, "retry-after" in r.headers) for r in refused] == [(429, True), (503, True)]
        assert ask(YEAR, "a", "guided").is_success
        assert http.post("/tools/Recommender").is_success
        held.release.set()
        assert [turn.result().json()["usage"]["model_calls"] for turn in (first, same, second)] == [1, 0, 1]


def test_a_turn_past_its_deadline_is_a_504(settings, model):
    with serving(settings.model_copy(update={"movie_agent_turn_seconds": 1})) as http:
        model.says(Held())
        assert http.post("/chat", json=HOWDY).status_code == 504


async def test_idle_threads_expire(agent, chat, user):
    await chat(YEAR)
    await agent.threads.expire(days=1)
    assert len(await agent.threads.of(user)) == 1
    await agent.threads.expire(days=1e-9)
    assert await agent.threads.of(user) == []

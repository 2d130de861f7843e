import re

import pytest

from support import JAWS, command, installed_command, serving

pytestmark = pytest.mark.usefixtures("reader")

ANN, BOB = {"Authorization": "Bearer key-1"}, {"Authorization": "Bearer key-2"}
LOVED = "Jaws was brilliant"


@pytest.fixture(scope="module")
def locked(settings):
    with serving(settings.model_copy(update={"movie_agent_api_keys": {"key-1": "ann", "key-2": "bob"}})) as http:
        yield http


def test_every_route_needs_a_key_but_health_readiness_and_the_page(locked):
    described = locked.get("/openapi.json", headers=ANN).json()["paths"]
    routes = [(method, path) for path, methods in described.items() for method in methods]
    routes += [("post", "/mcp"), ("get", "/docs"), ("get", "/openapi.json"), ("get", "/"), ("get", "/a-future-route")]
    for headers in ({}, {"Authorization": "Bearer key-3"}):
        answered = {
            path
            for method, path in routes
            if locked.request(method, re.sub("{.*?}", "ann", path), headers=headers).status_code != 401
        }
        assert answered == {"/health", "/ready", "/"}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/chat", {"message": LOVED, "user_id": "bob"}),
        ("/tools/Memory?user_id=bob", {"movie": "Jaws", "rating": 5}),
        ("/movie-agent/invoke", {"input": {"input": LOVED}, "config": {"configurable": {"user_id": "bob"}}}),
        ("/v1/chat/completions", {"messages": [{"role": "user", "content": LOVED}], "user": "bob"}),
        (
            "/mcp?user_id=bob",
            {
                "jsonrpc": "2.0",
                "id": 1,
                "method": "tools/call",
                "params": {"name": "Memory", "arguments": {"movie": "Jaws", "rating": 5}},
            },
        ),
    ],
)
def test_the_key_decides_the_user_on_every_protocol(locked, path, body):
    locked.delete("/users/ann", headers=ANN)
    locked.post(path, json=body, headers=ANN | {"Accept": "application/json, text/event-stream"}).raise_for_status()
    assert len(locked.get("/users/ann/ratings", headers=ANN).json()) == 1
    assert locked.get("/users/bob/ratings", headers=BOB).json() == []


def test_nobody_reads_or_changes_what_is_anothers(locked):
    thread = locked.post("/chat", json={"message": LOVED}, headers=ANN).json()["thread_id"]
    assert locked.get(f"/threads/{thread}?user_id=ann", headers=BOB).status_code == 404
    for method, path in [
        ("GET", "/ratings"),
        ("GET", "/threads"),
        ("GET", "/shelf"),
        ("GET", "/export"),
        ("GET", "/tastes"),
        ("PUT", f"/shelf/{JAWS}"),
        ("POST", "/undo"),
        ("GET", "/ratings/export"),
        ("DELETE", ""),
        ("DELETE", f"/ratings/{JAWS}"),
        ("POST", "/ratings/import"),
    ]:
        assert locked.request(method, f"/users/ann{path}", headers=BOB).status_code == 403


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "rebound.example"}, 403),
        ({"Origin": "https://page.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ({"Authorization": "Bearer anything"}, 200),
    ],
)
def test_without_keys_a_web_page_cannot_reach_the_service(http, headers, status):
    assert http.get("/tools", headers=headers).status_code == status


def test_another_address_is_refused_without_keys(settings):
    result = installed_command(settings, "serve", "--host", "0.0.0.0")
    assert (result.returncode, "MOVIE_AGENT_API_KEYS" in result.stderr) == (1, True)


def test_a_bad_key_setting_is_not_echoed(settings):
    result = command(settings, "doctor", MOVIE_AGENT_API_KEYS="s3cret")
    assert "key:user" in result.stderr
    assert "s3cret" not in result.stderr

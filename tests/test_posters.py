"""Posters, from servers of our own that stand in for Wikimedia and for a stranger."""

import threading
import time
from contextlib import contextmanager
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from movie_agent.data import posters
from movie_agent.data.posters import Posters
from movie_cypher import Query
from support import FARGO, serving

JPEG = b"\xff\xd8\xff\xe0 a picture"


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        if self.server.reply == "hang":
            self.server.ended.wait()
            return
        status, body, headers = (400, b"", {}) if "250px-Narrow" in self.path else self.server.reply
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def picture_server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}/", []
        server.reply, server.ended = (200, JPEG, {}), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.ended.set()
        server.shutdown()


@pytest.fixture
def wikimedia(monkeypatch):
    with picture_server() as server:
        monkeypatch.setattr(posters, "WIKIMEDIA", server.url)
        yield server


@pytest.fixture
def stranger():
    with picture_server() as server:
        yield server


@pytest.fixture
async def point_to(agent, wikimedia):
    """Sets the address of Fargo's poster."""

    async def point(address):
        text = "MATCH (m:Movie {id: $id}) SET m.posterUrl = $address"
        await agent.graph.run(Query(Path("test"), text, {}, writes=True), id=FARGO, address=address)

    await point(f"{wikimedia.url}en/Fargo.jpg")
    yield point
    await point(None)


@pytest.fixture
def start(settings, agent, tmp_path, point_to):
    allowed = {"movie_agent_cache": tmp_path, "movie_agent_outside_posters": True}
    return lambda **changes: Posters(settings.model_copy(update=allowed | changes), agent.graph)


async def test_nothing_is_fetched_until_the_owner_says_yes_and_then_nothing_of_the_caller_goes_along(
    settings, tmp_path, wikimedia, point_to
):
    fresh = settings.model_copy(update={"movie_agent_home": tmp_path})
    with pytest.MonkeyPatch.context() as patch, serving(fresh) as http:
        patch.setattr(posters, "_keep", lambda *_: None)  # This service's cache is the developer's own.
        assert http.get("/posters").json() == {"outside": None, "may_choose": True}
        assert http.put("/posters", json={"outside": True}, headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 403
        assert (http.get(f"/films/{FARGO}/poster").status_code, wikimedia.requests) == (404, [])
        assert http.put("/posters", json={"outside": True}).json()["outside"]
        reply = http.get(f"/films/{FARGO}/poster", headers={"Authorization": "Bearer secret", "Cookie": "a=secret"})
    assert (reply.content, reply.headers["content-type"]) == (JPEG, "image/jpeg")
    assert Posters(fresh, None).outside
    assert not Posters(fresh.model_copy(update={"movie_agent_outside_posters": False}), None).outside
    [(_, headers)] = wikimedia.requests
    assert headers["User-Agent"].startswith("movie-agent/")
    assert "secret" not in str(headers)


async def test_it_is_fetched_once_in_a_standard_width_and_kept_over_a_restart(start, wikimedia, point_to):
    await point_to(f"{wikimedia.url}en/thumb/a/Fargo.jpg/320px-Fargo.jpg")
    assert [(await start().of(FARGO)).content for _ in range(2)] == [JPEG, JPEG]
    assert [path for path, _ in wikimedia.requests] == ["/en/thumb/a/Fargo.jpg/250px-Fargo.jpg"]


async def test_an_original_is_asked_for_as_a_thumbnail_that_is_narrow_enough(start, wikimedia, point_to):
    await point_to(f"{wikimedia.url}en/a/ac/Narrow.jpg")
    assert await start().of(FARGO)
    assert [path for path, _ in wikimedia.requests] == [
        f"/en/thumb/a/ac/Narrow.jpg/{n}px-Narrow.jpg" for n in (250, 120)
    ]


@pytest.mark.parametrize("wait", ["1000", formatdate(time.time() + 10_000, usegmt=True)], ids=["seconds", "date"])
async def test_retry_after_is_honoured(start, wikimedia, monkeypatch, wait):
    monkeypatch.setattr(posters, "PAUSE_SECONDS", 0)
    wikimedia.reply, source = (429, b"", {"Retry-After": wait}), start()
    assert ([await source.of(FARGO), await source.of(FARGO)], len(wikimedia.requests)) == ([None, None], 1)


async def test_the_oldest_make_room(start, wikimedia, point_to, monkeypatch, tmp_path):
    monkeypatch.setattr(posters, "MOST_KEPT", 2)
    for number in range(3):
        await point_to(f"{wikimedia.url}{number}.jpg")
        assert await start().of(FARGO)
    assert len(list((tmp_path / "posters").iterdir())) == 2


async def test_the_setting_turns_it_off(start, wikimedia):
    assert await start(movie_agent_outside_posters=False).of(FARGO) is None
    assert wikimedia.requests == []


async def test_no_other_host_is_called(start, http, wikimedia, stranger, point_to):
    wikimedia.reply = (302, b"", {"Location": stranger.url})
    disguised = f"{wikimedia.url.rstrip('/')}@127.0.0.1:{stranger.server_port}/a.jpg"
    for address in (f"{wikimedia.url}moved.jpg", f"{stranger.url}a.jpg", disguised):
        await point_to(address)
        assert await start().of(FARGO) is None
    assert http.get(f"/films/{stranger.url.replace('/', '%2F')}/poster").status_code == 404
    assert stranger.requests == []


@pytest.mark.parametrize(
    "reply",
    [
        (200, b"<svg xmlns='http://www.w3.org/2000/svg'/>", {"Content-Type": "image/jpeg"}),
        (200, JPEG + bytes(posters.LARGEST), {}),
        (404, JPEG, {}),
        (429, b"", {}),
        "hang",
    ],
    ids=["not a picture", "too large", "missing", "slow down", "too slow"],
)
async def test_a_bad_reply_is_no_poster_and_is_not_asked_for_again_at_once(start, wikimedia, monkeypatch, reply):
    if reply == "hang":
        monkeypatch.setattr(posters, "SECONDS", 1)
    wikimedia.reply, source = reply, start()
    assert [await source.of(FARGO), await source.of(FARGO)] == [None, None]
    assert len(wikimedia.requests) == 1


async def test_a_transient_error_is_tried_again_after_the_pause(start, wikimedia, monkeypatch):
    monkeypatch.setattr(posters, "PAUSE_SECONDS", 0)
    wikimedia.reply, source = (503, b"", {}), start()
    assert await source.of(FARGO) is None
    wikimedia.reply = (200, JPEG, {})
    assert (await source.of(FARGO)).content == JPEG


async def test_a_library_comes_first(start, wikimedia, monkeypatch):
    async def library_poster(*_):
        return posters.Poster(b"the library's", "image/png")

    monkeypatch.setattr(posters, "library_poster", library_poster)
    assert (await start().of(FARGO)).content == b"the library's"
    assert wikimedia.requests == []

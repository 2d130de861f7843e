"""The encoder's download, from a hub of the test's own."""

import hashlib
import shutil
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import huggingface_hub
import numpy as np
import pytest

from conftest import CACHE
from movie_agent import Agent, Failure, Question
from movie_agent.reading.encoder import Encoder, load_encoder
from movie_agent.reading.published import REPOSITORY, REVISION, VOCABULARY, WEIGHTS
from scripted import action


class Hub(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_HEAD(self):
        name = self.path.removeprefix(f"/{REPOSITORY}/resolve/{REVISION}/")
        content = self.server.files.get(name, b"")
        self.send_response(200 if content else 404)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command == "GET":
            self.server.sent.append(name)
            self.wfile.write(content)

    def do_GET(self):
        self.do_HEAD()


@pytest.fixture
def hub(monkeypatch):
    load_encoder(CACHE)
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files = {name: (CACHE / "encoder" / name).read_bytes() for name in (WEIGHTS, VOCABULARY)}
        server.sent = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        ours = partial(huggingface_hub.hf_hub_download, endpoint=f"http://127.0.0.1:{server.server_port}", token=False)
        monkeypatch.setattr(huggingface_hub, "hf_hub_download", ours)
        yield server
        server.shutdown()


def test_it_is_downloaded_once_and_tells_like_texts_from_unlike(hub, tmp_path):
    Encoder(tmp_path)
    shark, fish, tax = Encoder(tmp_path).vectors(["a shark attack", "bitten by a big fish", "filing a tax return"])
    assert sorted(hub.sent) == sorted([WEIGHTS, VOCABULARY])
    assert shark @ fish > shark @ tax + 0.2
    assert np.isclose(shark @ shark, 1)


@pytest.mark.parametrize("name", [WEIGHTS, VOCABULARY])
def test_a_damaged_file_is_downloaded_again(hub, tmp_path, caplog, name):
    folder = shutil.copytree(CACHE / "encoder", tmp_path / "encoder")
    (folder / name).write_bytes(hub.files[name][:1000])
    Encoder(folder)
    assert (hub.sent, "damaged" in caplog.text) == ([name], True)


@pytest.mark.parametrize(("served", "cause"), [(b"", "404"), (b"<html>Sign in</html>", "arrived damaged")])
def test_a_download_that_fails_names_its_cause_and_where_the_file_belongs(hub, tmp_path, served, cause):
    hub.files[WEIGHTS] = served
    with pytest.raises(Failure, match=cause) as failure:
        Encoder(tmp_path)
    assert (failure.value.code, str(tmp_path / WEIGHTS) in failure.value.message) == ("encoder_missing", True)


async def test_without_it_guided_fails_and_react_json_asks_before_a_write(hub, settings, model, user, tmp_path):
    files, hub.files = hub.files, {}
    async with Agent(settings.model_copy(update={"movie_agent_cache": tmp_path})) as agent:
        with pytest.raises(Failure, match="encoder"):
            await agent.ask("who directed Jaws?")
        model.says(action("Memory", movie="Fargo", rating=5))
        reply = await agent.ask(Question(message="I loved Fargo", user_id=user, strategy="react-json"))
        assert reply.status == "needs_clarification"
        hub.files = files
        assert "Spielberg" in (await agent.ask("who directed Jaws?")).answer

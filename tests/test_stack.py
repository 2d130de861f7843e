"""Which servers a command uses, and how the model arrives. Every Ollama here is the scripted one, or a stand-in."""

import multiprocessing
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

from movie_agent import Failure, Settings
from movie_agent.api.server import listen
from movie_agent.cli.shared import model_need
from movie_agent.model.arrival import arrival
from movie_agent.model.models import connect
from movie_agent.stack import running, services
from movie_agent.stack.children import start
from movie_agent.stack.models import installed_models
from movie_agent.stack.ollama import gpu_advice
from movie_agent.stack.sharing import share
from scripted import Held
from support import process, wait_for

STAND_IN = f"""#!{sys.executable}
import os
from http.server import BaseHTTPRequestHandler, HTTPServer

class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{{"models": [{{"name": "granite3.3:2b"}}]}}')

HTTPServer(("127.0.0.1", int(os.environ["OLLAMA_HOST"].partition(":")[2])), Handler).serve_forever()
"""


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a script on an otherwise empty PATH."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def add(name, text=STAND_IN):
        (folder / name).write_text(text)
        (folder / name).chmod(0o700)

    return add


@pytest.fixture
def configured(tmp_path, model):
    """Settings that name no model server. The scripted one stands where the user's own would."""
    base = {
        "movie_agent_home": tmp_path / "home",
        "movie_agent_cache": tmp_path / "cache",
        "movie_agent_local_ollama": True,
        "movie_agent_local_ollama_url": model.url,
    }
    return lambda **more: Settings(**base | more)


def test_the_users_own_ollama_and_its_mixtral_are_used(configured, model, capsys):
    model.models = ["llama3:latest", "mixtral:8x7b"]
    with services(configured(), database=False) as settings:
        assert (settings.ollama_base_url, settings.ollama_model) == (model.url, "mixtral:8x7b")
    assert f"Using your Ollama at {model.url}" in capsys.readouterr().err
    assert running(configured()).ollama_base_url == model.url


def test_a_private_ollama_runs_where_the_users_is_turned_off_or_absent(configured, model, program):
    program("ollama")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        absent = f"http://127.0.0.1:{closed.getsockname()[1]}"
        for settings in (configured(movie_agent_local_ollama=False), configured(movie_agent_local_ollama_url=absent)):
            with services(settings, database=False) as complete:
                assert complete.ollama_base_url not in (model.url, absent)
                assert complete.ollama_model == "granite3.3:2b"


def test_a_private_server_lasts_until_its_last_user_leaves(configured, program):
    program("ollama")
    settings = configured(movie_agent_local_ollama=False)
    with ExitStack() as first, ExitStack() as second:
        url = first.enter_context(services(settings, database=False, model="behind")).ollama_base_url
        wait_for(lambda: not arrival.doing)
        server = psutil.Process(int((settings.movie_agent_home / "logs" / "ollama.pid").read_text().split()[0]))
        assert second.enter_context(services(settings, database=False)).ollama_base_url == url
        first.close()
        assert installed_models(url)
        assert running(settings).ollama_base_url == url
    assert not server.is_running() or server.status() == psutil.STATUS_ZOMBIE
    assert running(settings).ollama_base_url is None


def test_a_server_left_by_a_killed_command_is_stopped_even_if_it_is_not_needed(tmp_path):
    (tmp_path / "ollama.port").write_text("1")
    left = start("Ollama", ["sleep", "60"], {}, tmp_path / "logs")
    with share(tmp_path, "neo4j"):
        assert not psutil.pid_exists(left.process.pid)


@pytest.mark.parametrize("need", [True, "at hand", "behind"])
async def test_with_no_model_nothing_is_started_or_asked(configured, program, need):
    program("ollama")
    with services(configured(movie_agent_no_model=True), database=False, model=need) as settings:
        assert (settings.ollama_base_url, arrival.state) == (None, None)
        assert not list(settings.movie_agent_home.iterdir())
        with pytest.raises(Failure, match="MOVIE_AGENT_NO_MODEL"):
            await connect(settings).models()


@pytest.mark.parametrize("local", [True, False])
def test_guided_on_the_command_line_downloads_nothing(configured, model, program, capsys, local):
    settings = configured(movie_agent_local_ollama=local)
    with services(settings, database=False, model=model_need(settings, None)):
        assert "movie-agent pull" in capsys.readouterr().err
    assert not model.download.reached.is_set()
    assert not list(settings.movie_agent_cache.iterdir())
    assert model_need(settings, "native") is model_need(configured(ollama_model="mixtral"), None) is True


@pytest.mark.parametrize(("ending", "state"), [("", None), ("no space left", "no space left"), ("kill", "status -9")])
def test_a_download_behind_tells_its_progress_and_its_end(configured, model, ending, state):
    model.download = Held(ending)
    with services(configured(ollama_model="tiny"), database=False, model="behind") as settings:
        wait_for(lambda: arrival.state == "Downloading tiny: 40%")
        assert "40%" in connect(settings).missing("tiny").message
        if ending == "kill":
            multiprocessing.active_children()[0].kill()
        else:
            model.download.release.set()
        wait_for(lambda: not arrival.doing)
        if state:
            assert arrival.state.startswith("failed: ")
            assert state in arrival.state
        else:
            assert (arrival.state, model.models[-1]) == (None, "tiny")


def test_an_ollama_that_starts_late_is_waited_for(configured, model):
    model.models = None
    with services(configured(ollama_base_url=model.url, ollama_model="tiny"), database=False, model="behind"):
        assert "does not answer" in wait_for(lambda: arrival.failure).message
        model.models = ["tiny"]
        assert wait_for(lambda: arrival.state is None)


def test_up_serves_while_the_model_downloads_and_a_kill_ends_the_download(settings, data, model):
    model.download = Held()
    with process(settings, "up", "--data", data, OLLAMA_MODEL="tiny") as (up, http):
        assert model.download.reached.wait(120)
        wait_for(lambda: http.post("/tools/Information", json={"entity": "Jaws"}).is_success)
        refused = http.post("/chat", json={"message": "who made Jaws", "strategy": "react-json"})
        assert refused.status_code == 503
        assert "Downloading tiny: 40%" in refused.json()["error"]["message"]
        up.kill()
        assert model.download.abandoned.wait(30)


def test_an_nvidia_user_is_told_how_to_use_the_gpu(program):
    assert gpu_advice() is None
    program("nvidia-smi")
    assert "ollama.com/download" in gpu_advice()
    program("ollama")
    assert gpu_advice() is None


def test_make_recovers_from_a_venv_that_could_not_be_made(tmp_path):
    python = tmp_path / "python"
    python.write_text('#!/bin/sh\n[ "$1" = -c ] && exit 0\nmkdir -p .venv/bin; touch .venv/bin/python; exit 1\n')
    python.chmod(0o700)
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    (tmp_path / ".venv" / "bin" / "python").touch()  # As an earlier failure left it.
    make = ["make", "-f", Path(__file__).parent.parent / "Makefile", f"PYTHON={python}", "run"]
    result = subprocess.run(make, cwd=tmp_path, env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)
    assert "python3-venv" in result.stderr
    assert not (tmp_path / ".venv").exists()


def test_a_server_that_fails_gives_the_root_cause_in_its_log(tmp_path):
    log = "ERROR Failed\nCaused by: a.B: no start\nCaused by: java.io.IOException: No space left on device"
    with pytest.raises(Failure, match=r"Neo4j failed: No space left on device\. Its output is in"):
        start("Neo4j", [sys.executable, "-c", f"raise SystemExit({log!r})"], {}, tmp_path).finish()


def test_the_port_is_ours_from_before_the_first_load():
    with listen(Settings(), 0) as listener, pytest.raises(Failure, match="Cannot listen"):
        listen(Settings(), listener.getsockname()[1])

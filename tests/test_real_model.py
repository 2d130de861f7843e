"""The default model on a real Ollama. Each strategy's prompt takes minutes to read on two cores, so few are run."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from conftest import CACHE
from movie_agent import Agent, Question
from movie_agent.stack.children import free_port
from movie_agent.stack.models import provide_model
from movie_agent.stack.ollama import run_ollama
from movie_tools import toolbox
from support import FARGO, process, wait_for

pytestmark = pytest.mark.model


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    home, port = tmp_path_factory.mktemp("ollama"), free_port()
    with ExitStack() as stack:

        class Ollama:
            def start(self):
                stack.close()
                return stack.enter_context(run_ollama(home, CACHE, port))

            def signal(self, number):
                os.killpg(int((home / "logs" / "ollama.pid").read_text().split()[0]), number)

        yield Ollama()


@pytest.fixture(scope="module")
def real_settings(settings, ollama):
    url = ollama.start()
    model = {"ollama_base_url": url, "ollama_model": provide_model(url, None, CACHE)}
    return settings.model_copy(update=model | {"movie_agent_turn_seconds": 590})


@pytest.fixture(scope="module")
def real(real_settings):
    with process(real_settings, "serve", MOVIE_AGENT_TURN_SECONDS=590) as (_, http):
        wait_for(lambda: http.get("/health").is_success)
        yield http


def test_ollama_frozen_or_killed_in_mid_turn_is_an_error(real, ollama):
    """The tests below use the same API process, which shows that it recovers."""
    for fault in (signal.SIGSTOP, signal.SIGKILL):
        with (
            real.stream("POST", "/chat/stream", json={"message": "who made Heat"}) as response,
            ThreadPoolExecutor() as pool,
        ):
            lines = response.iter_lines()
            assert next(lines) == "event: start"
            ollama.signal(fault)
            assert "model_unavailable" in pool.submit("".join, lines).result(60)
        ollama.start()


def test_guided_holds_a_conversation(real, user, rated):
    thread = None
    for message, said in [
        ("who directd jaws", "Steven Spielberg"),
        ("what else has he made?", "Jurassic Park"),
        ("only the war films", "Saving Private Ryan"),
        ("I adored Fargo", "Saved"),
        ("who directed Salt Road Rising?", "I have no film"),
        ("something like Alien, please", "if you like Alien"),
    ]:
        reply = real.post("/chat", json={"message": message, "user_id": user, "thread_id": thread}).json()
        assert said in reply["answer"]
        thread = reply["thread_id"]
    assert rated().keys() == {FARGO}


async def test_react_json_answers_from_the_graph(real_settings, monkeypatch):
    monkeypatch.setattr(toolbox, "BUILT_IN", [toolbox.information, toolbox.smalltalk])  # A third of the prompt to read.
    async with Agent(real_settings) as agent:
        reply = await agent.ask(Question(message="who directd jaws", strategy="react-json"))
    assert (reply.status, reply.steps[0].tool) == ("answered", "Information")
    assert "Steven Spielberg" in reply.answer

"""The default model on a real Ollama. Two cores read 15 tokens of a prompt a second, so only short prompts are run."""

import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from conftest import CACHE
from documented import STUDIOS, add_a_studio, company_in
from movie_agent import Agent, Question
from movie_agent.model.client import complete
from movie_agent.model.models import connect
from movie_agent.model.prompt import Prefix, Prompt
from movie_agent.stack.children import free_port
from movie_agent.stack.models import provide_model
from movie_agent.stack.ollama import run_ollama
from movie_agent.strategies.react import ReactJson
from support import FARGO, PROGRAM, process, wait_for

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
async def real(real_settings, agent):
    await add_a_studio(agent.graph)
    env = {"MOVIE_AGENT_TURN_SECONDS": 590, "MOVIE_AGENT_TOOLS": STUDIOS}
    with process(real_settings, "serve", program=PROGRAM, **env) as (_, http):
        wait_for(lambda: http.get("/health").is_success)
        yield http


def test_ollama_frozen_or_killed_in_mid_turn_is_an_error(real, ollama):
    """The tests below use the same API process, which shows that it recovers."""
    question = {"message": "who made Heat", "strategy": "react-json"}  # The fault comes before its long prompt is read.
    for fault in (signal.SIGSTOP, signal.SIGKILL):
        with (
            real.stream("POST", "/chat/stream", json=question) as response,
            ThreadPoolExecutor() as pool,
        ):
            lines = response.iter_lines()
            assert next(lines) == "event: start"
            ollama.signal(fault)
            assert "model_unavailable" in pool.submit("".join, lines).result(60)
        ollama.start()


def test_guided_has_it_read_other_languages_and_for_own_tools(real, user, rated):
    wait_for(lambda: real.get("/ready").json().get("model_state") == "ready", 400)
    thread = None
    for message, said, calls in [
        ("who directed Alien?", "Ridley Scott", 0),
        ("wer hat bei Titanic Regie geführt?", "James Cameron", 1),
        ("when was it released?", "1997", 0),
        ("which studio made Jaws?", "Universal", 1),
        ("der Film Fargo war wirklich großartig", "Shall I save", 1),
        ("Yes", "Saved", 0),
    ]:
        reply = real.post("/chat", json={"message": message, "user_id": user, "thread_id": thread}).json()
        assert (said in reply["answer"], reply["usage"]["model_calls"]) == (True, calls), reply
        thread = reply["thread_id"]
    assert rated().keys() == {FARGO}


async def test_it_keeps_to_the_schema_that_follows_a_mistake(real_settings, agent):
    actions = ReactJson(agent.domain).actions
    messages = [{"role": "user", "content": "Look up Jaws."}]
    prompt = Prompt(Prefix([]), messages, {"anyOf": actions}, max_tokens=12)
    call = await complete(connect(real_settings), real_settings.ollama_model, prompt, messages)
    assert re.match(r'\{\s*"action":\s*"', call.reply)


@pytest.mark.parametrize("strategy", ["guided", "react-json"])
async def test_it_answers_from_a_graph_with_no_films(real_settings, user, strategy):
    async with company_in(real_settings) as domain, Agent(real_settings, domain) as agent:
        for message, tool, name in [
            ("who is Bea's boss?", "Manager", "Asha"),
            ("who works in support?", "Members", "Caleb"),
        ]:
            reply = await agent.ask(Question(message=message, user_id=user, strategy=strategy))
            assert (reply.status, reply.steps[0].tool, name in reply.answer) == ("answered", tool, True), reply

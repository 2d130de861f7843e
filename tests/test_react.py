"""The loop's answers to what models do wrong. Mixtral's known habits are among them."""

import json
import threading

import pytest

from labelled import UNSURE
from movie_agent import Agent, Failure, Question
from movie_agent.model.prompt import tokens
from movie_agent.strategies.native import Native
from scripted import Held, Refusal, Unfinished, action, labels
from support import FARGO

pytestmark = pytest.mark.usefixtures("reader")

JAWS = action("Information", entity="Jaws", fact="directors")
OURS = "Jaws (1975) was directed by Steven Spielberg."


@pytest.fixture
def react(chat):
    return lambda *args: chat(*args, strategy="react-json")


async def test_a_founded_answer_is_sent_with_the_films_year(react):
    reply = await react("who made Jaws", JAWS, "Final Answer: Steven Spielberg directed Jaws.")
    assert (reply.answer, reply.usage.model_calls) == ("Steven Spielberg directed Jaws (1975).", 2)


@pytest.mark.parametrize(
    "made_up",
    ["Ed Wood directed it.", "Steven Spielberg, in 1974.", "Steven Spielberg made this comedy.", "Nobody knows."],
)
async def test_an_unfounded_answer_gives_way_to_the_tools_sentence(react, made_up):
    assert (await react("who made Jaws", JAWS, f"Final Answer: {made_up}")).answer == OURS


@pytest.mark.parametrize(("message", "is_told"), [("who made Jaws", False), ("who made Zzyzx, and Jaws", True)])
async def test_a_miss_that_was_put_right_is_told_only_if_the_name_was_the_users(react, message, is_told):
    reply = await react(message, action("Information", entity="Zzyzx"), JAWS, f"Final Answer: {OURS}")
    assert (OURS in reply.answer, "Zzyzx" in reply.answer) == (True, is_told)


async def test_an_answer_from_memory_is_sent_back_under_a_schema(react, model):
    reply = await react("who made Jaws", "Final Answer: It is a fine film.", JAWS, f"Final Answer: {OURS}")
    assert reply.answer == OURS
    assert [bool(request.get("format")) for request in model.requests] == [False, True, False]


async def test_mixtral_is_the_default_and_its_habits_are_met(settings, model):
    model.models = ["granite3.3:2b", "mixtral:latest"]
    model.says(JAWS.replace("_", "\\_") + "\nObservation: Ed Wood", f"Final Answer: {OURS}")
    model.says('```{"action": Null, "action_input": ""}```', "Final Answer: Hello!")
    async with Agent(settings.model_copy(update={"ollama_model": None})) as agent:
        assert (await agent.ask("who made Jaws")).answer == OURS
        assert (await agent.ask("hi")).steps[0].tool == "Smalltalk"
    for request in model.requests:
        assert (request["model"], bool(request.get("tools"))) == ("mixtral:latest", False)
        assert {message["role"] for message in request["messages"][1:]} == {"user", "assistant"}


async def test_a_repeated_action_runs_once(react):
    reply = await react("who made Jaws", JAWS, JAWS)
    assert (reply.answer, len(reply.steps)) == (OURS, 1)


async def test_nonsense_and_wandering_end_in_gave_up(react):
    assert (await react("who made Jaws", "la", "la", "la")).status == "gave_up"
    wandering = await react("count", *(action("Calculator", expression=f"{n}+1") for n in range(5)))
    assert wandering.status == "gave_up"
    assert "4+1 = 5" in wandering.answer


async def test_a_write_is_confirmed_in_our_words(react, rated):
    await react("파고 최고", action("Memory", movie="Fargo", rating=5))
    assert (await react("yes")).answer == "Saved: you give Fargo (1996) 5 stars."
    assert rated() == {FARGO: 5}


async def test_a_long_history_is_cut_by_us_and_the_prefix_stays(agent, model):
    model.says("Final Answer: Hello!", "Final Answer: Hello!")
    await agent.ask(Question(message="hi", strategy="react-json"), [("안녕" * 150, "blah " * 200)] * 50)
    await agent.ask(Question(message="hello", strategy="react-json"))
    long, short = (request["messages"] for request in model.requests[-2:])
    assert len(short) < len(long)
    assert tokens(long) < agent.settings.movie_agent_context_tokens - 300
    assert long[: len(short) - 1] == short[:-1]


async def test_react_text_takes_a_bare_string(chat):
    reply = await chat(
        "about Jaws",
        "Action: Information\nAction Input: Jaws",
        "Final Answer: Jaws is by Steven Spielberg.",
        strategy="react-text",
    )
    assert reply.steps[0].args == {"entity": "Jaws"}


async def test_native_results_go_in_the_tool_role_and_thoughts_go_nowhere(chat, model):
    call = {"tool_calls": [{"function": {"name": "Information", "arguments": {"entity": "Jaws", "fact": "directors"}}}]}
    reply = await chat("who made Jaws", call, "<think>easy</think>It was Steven Spielberg.", strategy="native")
    assert reply.answer == "It was Steven Spielberg."
    result = model.requests[1]["messages"][-1]
    assert (result["role"], result["content"]) == ("tool", OURS)


async def test_a_model_without_tools_is_pointed_to_another_strategy(chat):
    with pytest.raises(Failure, match="react-json"):
        await chat("who made Jaws", Refusal(400, "mixtral does not support tools"), strategy="native")


@pytest.mark.parametrize(
    ("replies", "code"),
    [
        ([Refusal(404)], "model_missing"),
        ([Refusal(500, "out of memory")], "model_failed"),
        ([Unfinished(JAWS)] * 3, "model_failed"),
    ],
)
async def test_a_failing_server_is_an_error_and_never_an_answer(react, replies, code):
    with pytest.raises(Failure) as failure:
        await react("who made Jaws", *replies)
    assert failure.value.code == code


async def test_an_openai_server_is_retried_and_given_the_schema(settings, model, reader):
    model.says(
        Refusal(429, headers={"Retry-After": "0"}), json.dumps({"reply": json.loads(labels("directors", movie="Jaws"))})
    )
    model.says(Refusal(429, headers={"Retry-After": "3600"}))
    async with Agent(settings.model_copy(update={"movie_agent_openai_base_url": f"{model.url}/v1"})) as agent:
        assert (await agent.ask(reader.learn("directors", "the one behind [Jaws|movie]", UNSURE))).answer == OURS
        with pytest.raises(Failure):
            await agent.ask(Question(message="who made Jaws", strategy="react-json"))
    assert [request["response_format"]["type"] for request in model.requests[:2]] == ["json_schema"] * 2
    assert len(model.requests) == 3


async def test_an_openai_server_may_be_silent_for_longer_than_langchain_would_wait(settings, model, monkeypatch):
    monkeypatch.setenv("LANGCHAIN_OPENAI_STREAM_CHUNK_TIMEOUT_S", "0.01")
    model.says(held := Held(JAWS), f"Final Answer: {OURS}")
    threading.Thread(target=lambda: held.reached.wait(60) and (held.abandoned.wait(0.5) or held.release.set())).start()
    async with Agent(settings.model_copy(update={"movie_agent_openai_base_url": f"{model.url}/v1"})) as agent:
        assert (await agent.ask(Question(message="who made Jaws", strategy="react-json"))).answer == OURS


def test_every_argument_is_described_and_native_is_shown_all_that_its_schema_allows(agent):
    tools = agent.tools.values()
    assert [
        (tool.name, name) for tool in tools for name, field in tool.fields.items() if "description" not in field
    ] == []
    shown = {each["function"]["name"]: each["function"]["parameters"] for each in Native(agent.domain).prefix.tools}
    assert all(shown[tool.name]["properties"].keys() == tool.fields.keys() for tool in tools)

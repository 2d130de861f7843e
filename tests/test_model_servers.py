"""The rules of OpenAI's and Mistral's servers, which the scripted one enforces."""

import json

import pytest

from movie_agent import Agent, Failure, Question, Settings
from movie_agent.model.client import complete
from movie_agent.model.models import connect
from movie_agent.model.prompt import Prefix, Prompt, exactly, user
from scripted import Refusal, action, mistral_api, reasoning_model

OURS = "Jaws (1975) was directed by Steven Spielberg."


@pytest.fixture
async def call(model):
    server = connect(Settings(movie_agent_openai_base_url=f"{model.url}/v1"))
    async with server.http:
        yield lambda **options: complete(server, "scripted", Prompt(Prefix([]), [], **options), [user("hello")])


@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"type": "array", "items": {"$ref": "#/$defs/word"}, "$defs": {"word": {"type": "string"}}}, ["Amélie"]),
        ({"anyOf": [exactly({"reply": {"type": "integer"}}), {"type": "null"}]}, {"reply": 1}),
    ],
)
async def test_a_schema_whose_root_is_no_object_is_wrapped_and_its_reply_unwrapped(call, model, schema, value):
    model.says(json.dumps({"reply": value}), '{"reply": ["cut o')
    assert json.loads((await call(schema=schema)).reply) == value
    assert model.requests[0]["response_format"]["json_schema"]["schema"].get("$defs") == schema.get("$defs")
    assert (await call(schema=schema)).reply == '{"reply": ["cut o'


async def test_an_objects_reply_is_left_as_it_is(call, model):
    model.says('{"reply": 1}')
    assert (await call(schema=exactly({"reply": {"type": "integer"}}))).reply == '{"reply": 1}'


async def test_what_a_reasoning_model_refuses_is_sent_only_once(call, model):
    verdicts = []
    model.stricter = lambda body: verdicts.append(reasoning_model(body)) or verdicts[-1]
    model.says("Action: look\nObservation: made up", "again")
    assert [(await call(stop=["Observation:"])).reply for _ in range(2)] == ["Action: look", "again"]
    assert [bool(verdict) for verdict in verdicts] == [True, True, True, False, False]
    assert model.requests[0]["max_completion_tokens"] > 2000


async def test_any_other_refusal_is_reported_and_changes_nothing(call, model):
    model.says(Refusal(400, "max_tokens is too large"), "fine")
    with pytest.raises(Failure, match="too large"):
        await call()
    await call(stop=["x"])
    assert {"max_tokens", "temperature", "stop"} <= model.requests[1].keys()


@pytest.mark.parametrize("rules", [mistral_api, reasoning_model])
@pytest.mark.parametrize("strategy", ["native", "react-json"])
async def test_a_turn_with_a_mistake_keeps_the_rules(settings, model, rules, strategy):
    model.stricter = rules
    model.says(action("Weather"), action("Information", entity="Jaws", fact="directors"))
    model.says(OURS if strategy == "native" else f"Final Answer: {OURS}")
    async with Agent(settings.model_copy(update={"movie_agent_openai_base_url": f"{model.url}/v1"})) as agent:
        reply = await agent.ask(Question(message="who made Jaws", strategy=strategy), history=[(" ", "")])
    assert reply.answer == OURS

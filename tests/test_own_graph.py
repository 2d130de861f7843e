"""The example in docs/ that has no films in it."""

import pytest

from documented import company_in
from movie_agent import Agent, Failure
from scripted import Refusal, action, arguments, labels

BOSS = "Bea reports to Asha."


@pytest.fixture(scope="module")
async def company(spare):
    await spare.cypher("MATCH (n) DETACH DELETE n")
    async with company_in(spare.settings) as domain, Agent(spare.settings, domain) as agent:
        yield agent


@pytest.fixture
def chat(chat, company):
    chat.agent = company
    return chat


async def test_guided_has_the_model_read_every_message(chat):
    assert (await chat("who is Bea's boss?", arguments("Manager", employee="Bea"))).answer == BOSS
    assert "Asha, Bea" in (await chat("who is in design", arguments("Members", team="design"))).answer
    assert (await chat("who directed Jaws?", labels("off_topic"))).status == "unsupported"
    assert (await chat("who is the boss?", arguments("Manager", employee="Ada Quill"))).status != "answered"
    assert len((await chat.agent.threads.read(chat.user, chat.thread)).turns) == 4


async def test_guided_cannot_do_without_the_model(chat):
    with pytest.raises(Failure, match="out of memory"):
        await chat("who is Bea's boss?", Refusal(500, "out of memory"))


@pytest.mark.parametrize(("said", "sent"), [("That is Asha.", "That is Asha."), ("That is Ivo.", BOSS)])
async def test_react_json_is_checked_against_the_rows(chat, said, sent):
    replies = action("Manager", employee="Bea"), f"Final Answer: {said}"
    assert (await chat("who is Bea's boss?", *replies, strategy="react-json")).answer == sent


async def test_no_prompt_speaks_of_films(chat, model):
    await chat("hello", labels("off_topic"))
    await chat("Bea's boss", action("Manager", employee="Bea"), f"Final Answer: {BOSS}", strategy="react-json")
    await chat("Bea's boss", "{}", arguments("Manager", employee="Bea"), strategy="plan")
    assert not [word for word in ("film", "movie") if word in str(model.requests).lower()]

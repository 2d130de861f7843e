"""`plan`: the model splits a request, and each step is read like a message."""

import json

import pytest

from labelled import UNSURE
from movie_agent import Agent, Question
from scripted import Held
from support import FARGO

JAWS_YEAR, ALIEN_YEAR = "when was Jaws first released", "when was Alien first released"


@pytest.fixture
def plan(chat, reader):
    return lambda *args: chat(*args, strategy="plan")


def steps(*questions):
    return json.dumps({"steps": [{"calculate" if "#" in q else "ask": q} for q in questions]})


async def test_a_plan_passes_results_on_and_its_conclusion_is_checked(plan):
    planned = steps(JAWS_YEAR, ALIEN_YEAR, "#2 - #1")
    true = await plan("gap between Jaws and Alien", planned, '{"answer": "It is 4 years."}')
    assert true.answer.startswith("It is 4 years.\n\n**Found**\n\n- Jaws (1975)")
    false = await plan("gap between Jaws and Alien", planned, '{"answer": "It is 5 years."}')
    assert false.answer.startswith("**Found**")


async def test_a_plan_that_makes_no_progress_reports_what_it_missed(plan, reader):
    unknown = reader.learn("year", "when was [Salt Road|movie] first released")
    reply = await plan("gap between Jaws and Salt Road", steps(JAWS_YEAR, unknown, "#2 - #1"), steps(unknown))
    found, _, missed = reply.answer.partition("**Not found**")
    assert (reply.status, "1975" in found, "Salt Road" in missed) == ("gave_up", True, True)


async def test_a_sum_cannot_hold_the_planners_own_numbers(plan):
    reply = await plan("how long after Jaws did Alien come", steps(JAWS_YEAR, "1986 - #1"), "{}")
    assert (reply.status, [step.tool for step in reply.steps]) == ("gave_up", ["Information"])


@pytest.mark.parametrize("planned", [steps(ALIEN_YEAR), "First, I would look it up."])
async def test_with_nothing_to_split_the_users_own_words_are_read(plan, planned):
    assert (await plan(JAWS_YEAR, planned)).answer == "Jaws (1975) was released in 1975."


async def test_a_planner_cannot_write_for_the_user(plan, stored):
    reply = await plan("who made Jaws", steps("Fargo was brilliant", "who made Jaws"))
    assert (reply.status, await stored()) == ("needs_clarification", {})


async def test_a_step_may_make_the_write_that_the_user_stated(plan, reader, stored):
    message = reader.learn("directors", "loved [Fargo|loved]! who made [Jaws|movie]")
    await plan(message, steps("Fargo was brilliant", "who made Jaws"), "{}")
    assert await stored() == {FARGO: [5]}


async def test_a_plan_out_of_time_reports_and_may_have_its_own_model(settings, model, reader):
    model.says(steps(JAWS_YEAR, reader.learn("directors", "the one behind [Jaws|movie]", UNSURE)), Held())
    changes = {"movie_agent_turn_seconds": 8, "movie_agent_planner_model": "large"}
    async with Agent(settings.model_copy(update=changes)) as agent:
        reply = await agent.ask(Question(message="Jaws: when and who", strategy="plan"))
    assert (reply.status, "1975" in reply.answer) == ("gave_up", True)
    assert [request["model"] for request in model.requests] == ["large", "scripted"]

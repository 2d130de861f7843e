"""A model may name films. The graph checks them, and an invented title never shows."""

import json

import pytest

from movie_agent import Agent
from scripted import Refusal
from support import FARGO, JAWS

PROPOSED = json.dumps({"films": ["Moon Harvest (1988)", "Jaws (1975); Fargo (1981)"]})
WISH = "films.suggest", "something like [Toy Story|like], no [horror|not_genre]"


def ids(reply):
    return [film.id for film in reply.movies]


async def test_the_graph_answers_at_once_and_the_model_is_asked_on_request(say, chat):
    first = await say(*WISH)
    assert (first.usage.model_calls, first.next_steps, FARGO in ids(first)) == (0, ["Think harder"], False)
    second = await chat("Think harder", PROPOSED)
    assert (FARGO in ids(second), JAWS in ids(second), "Moon Harvest" in second.answer) == (True, False, False)


async def test_a_model_that_names_nothing_of_ours_is_said_to_be_no_help(say, chat):
    await say(*WISH)
    reply = await chat("Think harder", "Perhaps Moon Harvest.")
    assert (len(reply.movies), "none of the films that it named" in reply.answer) == (5, True)


@pytest.mark.parametrize("tool", ["Recommender", "PlotSearch"])
async def test_a_tool_holds_proposals_to_the_conditions_and_the_shelf(run, tool):
    await run("Mark", movie="Heat", mark="unwanted")
    wish = {"movie": "Toy Story"} if tool == "Recommender" else {"description": "toys"}
    result = await run(tool, **wish, year_from=1990, proposed=["Jaws", "Heat", "Fargo", "Moon Harvest"])
    assert {"Jaws", "Heat", "Fargo", "Moon Harvest"}.intersection(film.title for film in result.movies) == {"Fargo"}


async def test_a_model_that_was_measured_to_be_quick_is_asked_by_default(settings, say, chat, model):
    async with Agent(settings.model_copy(update={"movie_agent_proposal_seconds": 60})) as chat.agent:
        assert (await say(*WISH)).usage.model_calls == 0
        model.says(PROPOSED)
        await chat.agent.domain.try_out(chat.agent.models)
        assert FARGO in ids(await say("films.suggest", "something like [Shrek|like]", PROPOSED))
        assert len((await say("films.suggest", "something like [Up|like]", Refusal(500))).movies) == 5

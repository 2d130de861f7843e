import shutil
from pathlib import Path

import pytest

from documented import OWN_TOOLS, STUDIOS, add_a_studio
from movie_agent import Agent, Failure
from scripted import Refusal, arguments, labels
from support import JAWS, serving, wait_for


@pytest.fixture(scope="module", autouse=True)
async def studios(agent):
    await add_a_studio(agent.graph)


def test_the_walk_through_adds_a_tool_everywhere(settings, model):
    sources = [path.read_text() for path in STUDIOS.glob("studio.*")]
    assert all(source in OWN_TOOLS.read_text() for source in sources)
    assert sum(source.count("\n") for source in sources) < 40
    with serving(settings.model_copy(update={"movie_agent_tools": STUDIOS})) as http:
        wait_for(lambda: http.get("/ready").json()["model_state"] == "ready")
        model.says(arguments("Studio", movie="Jaws"))
        assert (
            http.post("/chat", json={"message": "who financed Jaws"}).json()["answer"]
            == "Jaws (1975) was produced by Universal."
        )
        assert "which studio made " in str(model.requests[0]["messages"])
        assert http.post("/tools/Studio", json={"movie": "jaws"}).json()["movies"][0]["id"] == JAWS
        listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        assert (
            '"Studio"'
            in http.post("/mcp", json=listing, headers={"Accept": "application/json, text/event-stream"}).text
        )


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("studio.cypher", ":Studio", ":Stdio", "Stdio"),
        ("studio.cypher", "s.name", "s.nmae", "nmae"),
        ("studio.cypher", "RETURN", "RETRUN", "RETRUN"),
        ("studio.cypher", "$id", "$film", "film is not declared"),
        ("studio.cypher", "RETURN", "SET s.seen = 1 RETURN", "writes to the graph"),
        ("studio.py", '{"movie": "TITLE"}', '{"film": "TITLE"}', "no argument film"),
        ("studio.py", "movie: FilmTitle", "movie: FilmTitel", "FilmTitel"),
    ],
)
async def test_a_faulty_tool_is_refused_with_its_file_and_cause(settings, tmp_path, file, old, new, cause):
    folder = shutil.copytree(STUDIOS, tmp_path / "tools")
    (folder / file).write_text((folder / file).read_text().replace(old, new))
    with pytest.raises(Failure, match=f"{file}.*{cause}"):
        async with Agent(settings.model_copy(update={"movie_agent_tools": folder})) as agent:
            await agent.ask("hey there")


@pytest.fixture(scope="module")
async def equipped(settings):
    async with Agent(settings.model_copy(update={"movie_agent_tools": Path(__file__).with_name("own_tools")})) as agent:
        yield agent


@pytest.fixture
def chat(chat, equipped):
    chat.agent = equipped
    return chat


async def test_what_we_would_refuse_goes_to_a_tool_that_is_for_it(say):
    reply = await say("unheld", "what was the budget of [jaws|movie]", arguments("Budget", movie="jaws"))
    assert reply.answer == "Jaws (1975) cost a lot."
    reply = await say("unheld", "how much did [it|movie] cost to make", arguments("Budget", movie="it"))
    assert reply.answer == "Jaws (1975) cost a lot."
    assert (await say("same", "and [Alien|movie]?")).answer == "Alien (1979) cost a lot."


async def test_other_questions_still_need_no_model_or_keep_their_reading(say):
    assert "Spielberg" in (await say("directors", "who directed [Jaws|movie]")).answer
    assert (await say("unheld", "trailer for [Jaws|movie]", labels("unheld", movie="Jaws"))).status == "unsupported"


async def test_a_message_that_is_plainly_for_an_own_tool_fails_without_the_model(say):
    with pytest.raises(Failure, match="out of memory"):
        await say("unheld", "what was the budget of [Jaws|movie]", Refusal(500, "out of memory"))


async def test_a_tool_that_writes_is_offered_and_waits_for_a_yes(say, chat, model):
    question = await say("note", "I lent [Jaws|mention] to Kim", arguments("Lend", movie="Jaws", friend="Kim"))
    assert "Lend" in str(model.requests[0]["format"])
    assert (question.status, "Kim has" in question.answer) == ("needs_clarification", False)
    assert (await chat("Yes")).answer == "Kim has Jaws (1975)."
    assert "can't undo" in (await say("undo", "undo")).answer


async def test_an_argument_named_role_is_the_tools_own(say):
    reply = await say("unheld", "who was the gaffer on [Jaws|movie]", arguments("Crew", movie="Jaws", role="gaffer"))
    assert reply.steps[0].args == {"movie": "Jaws", "role": "gaffer"}


async def test_a_tool_may_take_actors_and_no_movie(say):
    reply = await say("unheld", "who is the agent of [Hanks|person]", arguments("Agents", actors=["Hanks"]))
    assert reply.steps[0].args == {"actors": ["Tom Hanks"]}

"""Conversations about a graph of one's own, and the walk-through in docs/own-graph.md."""

import json
import re
import shlex

import jsonschema
import pytest

from bikes import BIKES, drafted_from, with_graph
from documented import DOCS
from movie_agent import Agent, Failure
from movie_cypher.schema import ensure_users
from scripted import action, arguments
from support import command, serving

PAGE = (DOCS / "own-graph.md").read_text("utf-8")
OWN_TOOL = '''
from movie_tools import Context, Input, Result, tool

@tool(examples={"when do you open": {}})
async def hours(args: Input, context: Context) -> Result:
    """Tells the opening hours."""
    return Result(answer="From 8 to 18.")
'''


@pytest.fixture(scope="module")
async def hire(spare, settings, tmp_path_factory):
    folder = tmp_path_factory.mktemp("graph")
    (folder / "hours.py").write_text(OWN_TOOL)
    file = await drafted_from(spare, f"{BIKES} CREATE (:Movie {{title: 'Safe Cycling'}})", folder / "hire.toml")
    async with Agent(with_graph(spare, settings, file, movie_agent_tools=folder)) as agent:
        yield agent


@pytest.fixture
def ask(chat, hire, model):
    """The model gives the reply, which must be one that its schema allows."""
    chat.agent = hire

    async def ask(message, asked, slots=None, **rest):
        reply = {"ask": asked} if slots is None else {"ask": asked, **slots, "sort": "-", "other": "-"} | rest
        answer = await chat(message, json.dumps(reply))
        forms = model.requests[-1]["format"]["anyOf"]
        [form] = [each for each in forms if asked in each["properties"]["ask"]["enum"]]
        jsonschema.validate(reply, form)
        return answer

    return ask


def names(reply):
    return [row[0] for row in reply.table.rows]


async def test_each_number_and_value_gets_one_meaning(ask):
    slots = {"the 2": "limit 2", "bikes in oslo": "city = oslo", "price over 1,900": "price > 1900"}
    assert names(await ask("the 2 bikes in oslo with a price over 1,900", "list bikes", slots)) == ["Otter"]


async def test_a_count_by_group_and_a_ranking(ask):
    counts = await ask(
        "how many stations per city", "count stations", {"per": "city", "stations per city": "show city"}
    )
    assert counts.table.rows == [["Oslo", "2"], ["Bergen", "1"]]
    slots = {"bikes were rented": "has rider", "the most minutes": "show minutes"}
    ranked = await ask("which bikes were rented for the most minutes", "list bikes", slots, sort="most minutes")
    assert ranked.table.rows[:2] == [["Otter", "129"], ["Heron", "60"]]
    in_place = await ask("the bike with the lowest price", "list bikes", {"the lowest price": "lowest price"})
    assert names(in_place)[0] == "Heron"


async def test_none_and_both_and_either(ask):
    assert names(await ask("bikes that were never rented", "list bikes", {"were never rented": "no rider"})) == ["Vole"]
    slots = {"who had Heron": "bike = Heron", "and Otter": "both bike = Otter"}
    assert names(await ask("who had Heron and Otter", "list riders", slots)) == ["Ada Quill"]
    slots = {"stations in Bergen": "city = Bergen", "with over 20": "or docks > 20"}
    assert names(await ask("stations in Bergen or with over 20 docks", "list stations", slots)) == [
        "Frogner Park",
        "Old Quay",
    ]


async def test_a_relation_among_one_kind_has_a_direction(ask):
    invited = await ask("who invited Ada Quil?", "list riders", {"who invited Ada Quil": "? invited Ada Quil"})
    assert names(invited) == ["Mira Holt"] and "I took “Ada Quil” for “Ada Quill”" in invited.answer


async def test_which_one_and_then_it(ask, chat):
    which = await ask("bikes of Holt", "list bikes", {"bikes of Holt": "rider = Holt"})
    assert which.status == "needs_clarification"
    assert names(await chat("mira")) == ["Heron"]
    assert names(await ask("which station is it at", "list stations", {"station is it": "same bike as before"})) == [
        "Old Quay"
    ]
    assert "docks: 12" in (await ask("tell me about it", "describe it")).answer


async def test_what_the_layer_cannot_express_is_declined_or_named(ask, chat):
    assert (await ask("paint the bikes red", "off_topic")).status == "unsupported"
    assert (await chat("list the bikes", '{"ask":"list secrets"}')).status == "unsupported"
    assert (await ask("the heaviest bikes", "list bikes", {}, other="heaviest")).not_applied == ["heaviest"]


async def test_a_tool_written_by_hand_stands_beside_the_others(ask, chat):
    assert (await chat("when can I come?", arguments("Hours"))).answer == "From 8 to 18."


@pytest.mark.parametrize("strategy", ["react-json", "react-text", "native"])
async def test_a_model_can_call_the_tools_itself(ask, chat, model, strategy):
    wrong, right = (action("Aggregate", entity="station", measure=each) for each in ("sum(size)", "sum(docks)"))
    final = "There are 50 docks." if strategy == "native" else "Final Answer: There are 50 docks."
    assert (await chat("how many docks?", wrong, right, final, strategy=strategy)).answer == "There are 50 docks."
    assert "station has no size" in str(model.requests[-1]) and "film" not in str(model.requests).lower()


async def test_a_plan_runs_its_steps_on_the_graph(ask, chat):
    steps = json.dumps({"steps": [{"ask": "count bikes"}, {"ask": "count riders"}]})
    counts = [json.dumps({"ask": f"count {each}", "per": "-", "sort": "-"}) for each in ("bikes", "riders")]
    answer = (await chat("how many bikes and riders?", steps, *counts, "{}", strategy="plan")).answer
    assert "Number of bikes: 4" in answer and "Number of riders: 4" in answer


async def test_the_service_has_no_film_route_and_leaves_the_graph_as_it_was(hire, spare, model):
    with serving(hire.settings) as http:
        model.says('{"ask":"describe Otter"}')
        thread = http.post("/chat", json={"message": "Otter?"}).json()["thread_id"]
        assert http.get(f"/threads/{thread}").json()["turns"][0]["reply"]["table"]["edges"]
        assert [tool["name"] for tool in http.get("/tools").json()] == [
            "Find",
            "Aggregate",
            "Facts",
            "Connect",
            "Hours",
        ]
        paths = str(list(http.get("/openapi.json").json()["paths"]))
    with pytest.raises(Failure, match="only read"):
        await ensure_users(hire.graph)
    assert not re.search("film|shelf|rating|import|poster|people", paths)
    assert not await spare.cypher("MATCH (n) WHERE any(l IN labels(n) WHERE l STARTS WITH 'MovieAgent') RETURN n")


async def test_the_walk_through(hire, spare, settings, model, tmp_path, monkeypatch):
    await spare.cypher("MATCH (n:Movie) DELETE n")
    monkeypatch.chdir(tmp_path)
    threads = {"MOVIE_AGENT_THREADS_URI": settings.neo4j_uri}
    threads["MOVIE_AGENT_THREADS_PASSWORD"] = settings.neo4j_password.get_secret_value()

    def run(start):
        return command(spare.settings, *shlex.split(re.search(f"movie-agent ({start}.*)", PAGE)[1]), **threads)

    assert run("graph init").returncode == 0
    drafted = (tmp_path / "hire.toml").read_text()
    assert set(re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1].splitlines()) <= set(drafted.splitlines())
    assert "exists already" in run("graph init").stderr
    assert "✓ Neo4j" in command(spare.settings, "doctor", MOVIE_AGENT_GRAPH=tmp_path / "hire.toml").stdout

    slots = {"bikes in Oslo": "city = Oslo", "cost over 2000": "price > 2000"}
    model.says(json.dumps({"ask": "list bikes", **slots, "sort": "-", "other": "-"}))
    assert run("ask").stdout == re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1]

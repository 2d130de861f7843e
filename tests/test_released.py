"""What was released keeps working. Add to this file; a change that needs an edit here breaks a user.

released/schema2 has a database that commit a5582e4 wrote, from released/movies.csv; test_released_data.py has schema 3.
Ann rated Jaws and Heat, watched Alien, and has three threads: one answered, one that waits for "which King Kong?", and
one that waits for a yes to 4 stars for Fargo. Bob rated Fargo. The tests assert shapes, ids and stored data, never
wording or years, and reach the product only by its documented names.
"""

import csv
import json
import re
import signal
import sys
from importlib.metadata import entry_points

import pytest

import movie_cypher
import movie_tools
from dumps import FOLDER, Dump, driver_for
from movie_agent import Agent, Failure, Question, Reply, Settings
from scripted import action
from support import command, events, serving

DUMP = Dump("schema2")
THREADS = DUMP.notes["threads"]
JAWS, ALIEN, FARGO, HEAT = "starter:jaws-1975", "starter:alien-1979", "starter:fargo-1996", "starter:heat-1995"
OLD_KONG, NEW_KONG = "starter:king-kong-1933", "starter:king-kong-2005"
QUESTION = "who directed Jaws?"
REPLIES = action("Information", entity="Jaws", fact="directors"), "Final Answer: Steven Spielberg directed Jaws."

COMMANDS = {
    "up": "--data --port --host",
    "serve": "--port --host",
    "load": "--data --replace --yes",
    "update": "--imdb --wikidata --min-votes --akas --data --imdb-url --wikidata-url --yes",
    "pull": "",
    "ask": "--user --thread --strategy --verbose --json",
    "chat": "--user --strategy --verbose",
    "doctor": "",
    "eval": "--model --strategy --kind --every --results --cache",
    "import": "--user --kind --list --profile",
    "imports list": "--user",
    "imports show": "--user",
    "imports choose": "--user",
    "imports undo": "--user",
    "export": "--user --output --format",
    "library add": "",
    "library list": "",
    "library sync": "",
    "library remove": "",
    "backup": "--overwrite",
    "restore": "",
    "trace": "--output",
    "mcp": "--user --config",
}
SETTINGS = {
    "neo4j": "uri username password database",
    "ollama": "base_url model",
    "movie_agent": "openai_base_url openai_api_key openai_model planner_model strategy home cache data tools api_keys "
    "host allow_open allowed_hosts context_tokens max_steps turn_seconds query_seconds model_slots queue "
    "queue_per_user decision_cache thread_days local_ollama local_ollama_url no_model wikidata library_minutes "
    "outside_posters",
}
FILTERS = """actors directors genres not_genres year_from year_to min_rating any_genres any_people not_people
    not_year_from not_year_to writers composers character min_minutes max_minutes age certificates language not_language
    country award award_category fame unseen owned on_list without"""
TOOLS = {
    "Information": "entity entity_type fact person genre year_from year_to character age award award_category "
    "min_rating min_minutes max_minutes language country",
    "Search": f"{FILTERS} show movie same series sort limit page",
    "Recommender": f"{FILTERS} movie genre mood topic their_genres their_movies limit page",
    "PlotSearch": f"{FILTERS} description limit page",
    "Connection": "first second",
    "Compare": "movies by",
    "Memory": "movie rating",
    "Forget": "movie",
    "Ratings": "movie page",
    "Mark": "movie mark list seen_on",
    "Taste": "rule genre person owned",
    "Shelf": "show list movie page",
    "Undo": "",
    "Calculator": "expression",
    "Smalltalk": "query topic",
}


@pytest.fixture(scope="module")
def released(spare):
    """Settings for that database, with a studio in it as the guide to tools of one's own has it."""
    settings = spare.settings.model_copy(update={"movie_agent_tools": FOLDER / "tools", "movie_agent_data": []})
    with driver_for(settings) as driver:
        DUMP.put_back(driver)
        driver.execute_query("MATCH (m:Movie {title: 'Jaws'}) MERGE (:Studio {name: 'Universal'})-[:PRODUCED]->(m)")
        yield settings
        driver.execute_query("MATCH (n) DETACH DELETE n")


@pytest.fixture(scope="module")
def http(released):
    with serving(released) as client:
        yield client


def ids(reply):
    return [movie["id"] for movie in reply["movies"]]


def stars(http, user):
    return {row["movie"]["id"]: row["rating"] for row in http.get(f"/users/{user}/ratings").raise_for_status().json()}


def say(http, message, **more):
    return http.post("/chat", json={"message": message} | more).raise_for_status().json()


def assert_is_the_answer(reply):
    assert (reply["status"], ids(reply)) == ("answered", [JAWS])
    assert reply["thread_id"]
    assert reply["answer"]
    assert reply["movies"][0].keys() >= {"id", "title", "year"}
    assert [person["name"] for person in reply["people"]] == ["Steven Spielberg"]
    assert [step["tool"] for step in reply["steps"]] == ["Information"]
    assert reply["steps"][0].keys() >= {"args", "seconds"}
    assert reply["usage"].keys() >= {"model_calls", "output_tokens", "model_seconds", "seconds"}


def test_stored_ratings_and_the_watched_film_are_kept(http):
    assert stars(http, "ann").items() >= {JAWS: 4.5, HEAT: 3}.items()
    assert ALIEN not in stars(http, "ann")
    assert stars(http, "bob") == {FARGO: 2}
    horror = {"genre": "Horror", "limit": 10}
    assert ALIEN in ids(http.post("/tools/Recommender", json=horror | {"user_id": "bob"}).json())
    assert ALIEN not in ids(http.post("/tools/Recommender", json=horror | {"user_id": "ann"}).json())


def test_stored_threads_can_be_listed_and_read(http):
    listed = http.get("/users/ann/threads").json()
    assert {thread["thread_id"] for thread in listed} == set(THREADS.values())
    assert listed[0].keys() >= {"title", "turns", "updated"}
    turns = http.get(f"/threads/{THREADS['answered']}?user_id=ann").json()["turns"]
    assert [turn["message"] for turn in turns] == ["when was Jaws first released", "who acts in it"]
    assert [ids(turn["reply"]) for turn in turns] == [[JAWS], [JAWS]]
    assert turns[0]["observations"][0]["queries"][0].keys() >= {"cypher", "parameters", "rows"}
    transcript = http.get(f"/threads/{THREADS['confirm']}?user_id=ann").json()
    call = transcript["turns"][0]["calls"][0]
    assert call["messages"]
    assert "Memory" in call["reply"]
    assert transcript["prefixes"][call["prefix"]]
    assert http.get(f"/threads/{THREADS['confirm']}?user_id=bob").status_code == 404


def test_a_stored_question_is_answered_by_an_options_label(http, model):
    asked = http.get(f"/threads/{THREADS['which']}?user_id=ann").json()["turns"][0]["reply"]
    labels = {option["id"]: option["label"] for option in asked["options"]}
    assert (asked["status"], labels.keys()) == ("needs_clarification", {OLD_KONG, NEW_KONG})
    reply = say(http, labels[OLD_KONG], user_id="ann", thread_id=THREADS["which"])
    assert (reply["status"], reply["thread_id"], ids(reply)) == ("answered", THREADS["which"], [OLD_KONG])


def test_a_stored_write_runs_on_a_yes(http, model):
    assert FARGO not in stars(http, "ann")
    assert say(http, "yes", user_id="ann", thread_id=THREADS["confirm"])["status"] == "answered"
    assert stars(http, "ann") == {JAWS: 4.5, HEAT: 3, FARGO: 4}


def test_chat_answers_streams_and_forgets(http, model, user):
    model.says(*REPLIES * 2)
    reply = say(http, QUESTION, user_id=user, strategy="react-json")
    assert_is_the_answer(reply)
    sent = events(http.post("/chat/stream", json={"message": QUESTION, "user_id": user, "strategy": "react-json"}))
    assert (sent[0][0], sent[-1][0]) == ("start", "done")
    assert {name for name, _ in sent} >= {"action", "observation", "token"}
    assert_is_the_answer(sent[-1][1])
    assert http.delete(f"/threads/{reply['thread_id']}?user_id={user}").status_code == 204
    assert len(http.get(f"/users/{user}/threads").json()) == 1
    assert http.delete(f"/users/{user}").status_code == 204
    assert http.get(f"/users/{user}/threads").json() == []


@pytest.mark.parametrize(
    ("tool", "args", "film"),
    [
        ("Information", {"entity": "Jaws", "entity_type": "movie"}, JAWS),
        ("Search", {"directors": ["Michael Mann"]}, HEAT),
        ("Search", {"movie": "Jurassic Park", "same": "directors"}, JAWS),
        ("Recommender", {"movie": "Jaws"}, ALIEN),
        ("PlotSearch", {"description": "a police chief hunts a shark"}, JAWS),
        ("Connection", {"first": "Roy Scheider", "second": "Sam Neill"}, JAWS),
        ("Ratings", {"user_id": "bob"}, FARGO),
        ("Studio", {"movie": "Jaws"}, JAWS),
    ],
)
def test_a_tool_finds_its_film(http, tool, args, film):
    result = http.post(f"/tools/{tool}", json=args).json()
    assert result.keys() >= {"status", "answer", "movies", "people"}
    assert result["status"] == "answered"
    assert film in ids(result)


def test_the_other_tools_answer(http, user):
    assert "42" in http.post("/tools/Calculator", json={"expression": "6 * 7"}).json()["answer"]
    assert http.post("/tools/Smalltalk", json={}).json()["answer"]
    assert http.post("/tools/Information", json={"entity": "Zzyzx Qwv"}).json()["status"] == "not_found"
    http.post("/tools/Memory", json={"movie": "Heat", "rating": 5, "user_id": user})
    assert stars(http, user) == {HEAT: 5}
    http.post("/tools/Forget", json={"movie": "Heat", "user_id": user})
    assert stars(http, user) == {}


def test_ratings_are_put_imported_exported_and_deleted(http, user):
    stored = http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": 4.5}).json()
    assert (stored["movie"]["id"], stored["rating"]) == (JAWS, 4.5)
    rows = "Name,Year,Rating\nHeat,1995,3\nZzyzx Qwv,1950,1\n"
    report = http.post(f"/users/{user}/ratings/import?filename=ratings.csv", content=rows).json()
    assert [report[count] for count in ("matched", "rated", "watched", "changed")] == [1, 1, 0, 1]
    assert [row["title"] for row in report["rows"] if not row["movie"]] == ["Zzyzx Qwv"]
    exported = csv.DictReader(http.get(f"/users/{user}/ratings/export").content.decode("utf-8-sig").splitlines())
    assert {row["Title"]: float(row["Rating"]) for row in exported} == {"Jaws": 4.5, "Heat": 3}
    assert http.delete(f"/users/{user}/ratings/{JAWS}").status_code == 204
    assert stars(http, user) == {HEAT: 3}


def test_status_and_errors_keep_their_shape(http):
    pages = ["/", "/docs", "/health", "/ready", "/movie-agent/playground/"]
    assert [http.get(page, follow_redirects=True).status_code for page in pages] == [200] * len(pages)
    assert http.get("/me?user_id=ann").json()["user_id"] == "ann"
    assert set(http.get("/me").json()["strategies"]) >= {"guided", "plan", "react-json", "react-text", "native"}
    for metric in ("stage_seconds", "turns_total", "output_tokens_total", "queue", "decisions_total"):
        assert f"movie_agent_{metric}" in http.get("/metrics").text
    for response, status in [(http.post("/chat", json={}), 422), (http.post("/tools/Weather", json={}), 404)]:
        assert response.status_code == status
        assert response.json()["error"].keys() >= {"code", "message"}


def test_langserve_keeps_its_shape(http, model, user):
    model.says(*REPLIES * 5)
    given = {"input": QUESTION, "chat_history": []}
    config = {"configurable": {"user_id": user, "strategy": "react-json"}}
    invoked = http.post("/movie-agent/invoke", json={"input": given, "config": config}).json()
    batched = http.post("/movie-agent/batch", json={"inputs": [given], "config": config}).json()
    assert "Spielberg" in invoked["output"]["output"]
    assert "Spielberg" in batched["output"][0]["output"]
    for route in ("stream", "stream_log", "stream_events"):
        assert "Spielberg" in http.post(f"/movie-agent/{route}", json={"input": given, "config": config}).text
    assert all(http.get(f"/movie-agent/{name}_schema").json()["properties"] for name in ("input", "output", "config"))
    assert len(http.get(f"/users/{user}/threads").json()) == 5


def test_openai_keeps_its_shape(http, model, user):
    model.says(*REPLIES)
    assert "movie-agent" in [entry["id"] for entry in http.get("/v1/models").json()["data"]]
    body = {"model": "movie-agent:react-json", "user": user, "messages": [{"role": "user", "content": QUESTION}]}
    assert "Spielberg" in http.post("/v1/chat/completions", json=body).json()["choices"][0]["message"]["content"]
    assert len(http.get(f"/users/{user}/threads").json()) == 1


def test_mcp_offers_every_tool_with_its_arguments(http):
    def call(method, **params):
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return http.post("/mcp?user_id=bob", json=body, headers={"Accept": "application/json, text/event-stream"})

    offered = {tool["name"]: tool["inputSchema"] for tool in call("tools/list").json()["result"]["tools"]}
    for name, arguments in TOOLS.items():
        assert offered[name].get("properties", {}).keys() >= set(arguments.split())
    assert {tool["name"] for tool in http.get("/tools").json()} >= {*TOOLS, "Studio"}
    assert ids(call("tools/call", name="Ratings", arguments={}).json()["result"]["structuredContent"]) == [FARGO]


async def test_the_python_api(released, model, user):
    model.says(*REPLIES * 2)
    async with Agent(released.model_copy(update={"movie_agent_strategy": "react-json"})) as agent:
        reply = await agent.ask(QUESTION)
        assert isinstance(reply, Reply)
        assert_is_the_answer(reply.model_dump())
        question = Question(message=QUESTION, user_id=user, thread_id=None, strategy="react-json")
        *earlier, last = [event async for event in agent.stream(question)]
        assert {event.event for event in earlier} >= {"start", "action", "observation", "token"}
        assert_is_the_answer(last.model_dump())
        assert [film.id for film in (await agent.run_tool("Ratings", {}, user_id="bob")).movies] == [FARGO]
        with pytest.raises(Failure) as refused:
            await agent.run_tool(name="Weather", args={})
    assert refused.value.code == "unknown_tool"
    assert refused.value.message


def test_the_public_names_and_settings_exist():
    names = "Context Film FilmTitle Input Person PersonName Result Tool find_film find_person load_tools tool"
    assert [name for name in names.split() if not hasattr(movie_tools, name)] == []
    assert [name for name in ("Failure", "Graph", "Query", "Row", "query") if not hasattr(movie_cypher, name)] == []
    assert movie_tools.load_tools(FOLDER / "tools").keys() >= {*TOOLS, "Studio", "Admire"}
    assert isinstance(movie_cypher.query("films/by_id"), movie_cypher.Query)
    assert Settings.model_fields.keys() >= {f"{area}_{name}" for area in SETTINGS for name in SETTINGS[area].split()}


def test_an_own_tool_reads_in_a_chat_and_asks_before_it_writes(http, model, user):
    model.says(action("Studio", movie="Jaws"), "Final Answer: Universal produced Jaws.")
    reply = say(http, "which studio made Jaws", user_id=user, strategy="react-json")
    assert ([step["tool"] for step in reply["steps"]], ids(reply)) == (["Studio"], [JAWS])
    model.says(action("Admire", person="Michael Mann"))
    asked = say(http, "I admire Michael Mann", user_id=user, strategy="react-json")
    assert asked["status"] == "needs_clarification"
    done = say(http, "yes", user_id=user, thread_id=asked["thread_id"], strategy="react-json")
    assert (done["answer"], done["people"][0]["name"]) == (f"{user} is admirer 1.", "Michael Mann")


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_its_flags(name, monkeypatch, capsys):
    [program] = entry_points(group="console_scripts", name="movie-agent")
    monkeypatch.setattr(sys, "argv", ["movie-agent", *name.split(), "--help"])
    monkeypatch.setattr(signal, "signal", lambda number, handler: None)
    with pytest.raises(SystemExit) as ended:
        program.load()()
    assert ended.value.code == 0
    plain = re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out)
    assert set(re.findall(r"--[a-z-]+", plain)) >= set(COMMANDS[name].split())


def test_the_commands_ask_trace_import_and_export(released, http, model, user, tmp_path):
    model.says(*REPLIES)
    reply = json.loads(command(released, "ask", QUESTION, "--user", user, "--strategy", "react-json", "--json").stdout)
    assert_is_the_answer(reply)
    assert len(json.loads(command(released, "trace", THREADS["answered"]).stdout)["turns"]) == 2
    command(released, "export", "--user", "bob", "--output", tmp_path / "bob.csv").check_returncode()
    command(released, "import", tmp_path / "bob.csv", "--user", user).check_returncode()
    assert stars(http, user) == {FARGO: 2}


def test_a_new_load_keeps_ratings_and_threads(released, http, tmp_path):
    before = stars(http, "ann"), http.get("/users/ann/threads").json()
    (tmp_path / "movies.csv").write_bytes((FOLDER / "movies.csv").read_bytes())
    loaded = command(released, "load", "--data", tmp_path, "--replace")
    assert loaded.returncode == 0, loaded.stderr
    assert (stars(http, "ann"), http.get("/users/ann/threads").json()) == before

import asyncio
from pathlib import Path

import neo4j
import pytest

from movie_agent import Agent, Failure
from movie_cypher import Query, query
from movie_tools import Film
from movie_tools.shelving import Entry, add_entries, read_entry, read_summary, summary, undo, undoing, writing
from support import ALIEN, CLASSIC_KONG, FARGO, HEAT, JAWS


@pytest.fixture
def shelf(http, user):
    return lambda **params: http.get(f"/users/{user}/shelf", params=params).raise_for_status().json()


@pytest.fixture
def put(http, user):
    return lambda id, **marks: http.put(f"/users/{user}/shelf/{id}", json=marks)


@pytest.fixture
def in_turn(agent, user):
    async def call(thread, turn, name, agent=agent, **args):
        context, tool = await agent.context(user, writes=True), agent.tools[name]
        context.thread_id, context.turn_id = thread, turn
        return await tool.call(tool.args_schema(**args), context)

    return call


def ids(page):
    return [entry["movie"]["id"] for entry in page["entries"]]


def made_up(count, **marks):
    return [Entry(movie=Film(id=f"gone:{n}", title=f"Film {n}"), timestamp=n + 1, **marks) for n in range(count)]


async def test_marks_are_stored_and_read_back(run):
    assert (await run("Mark", movie="Jaws", mark="wanted")).answer == "Saved: Jaws (1975) is on your watchlist."
    await run("Mark", movie="Alien", mark="wanted", list="Film Club")
    assert "“Film Club”" in (await run("Mark", movie="Fargo", mark="wanted", list="film  club")).answer
    await run("Mark", movie="Fargo", mark="seen", seen_on="2024-06-01")
    await run("Mark", movie="Heat", mark="unwanted")
    await run("Memory", movie="Alien", rating=4)
    parts = {"all": {JAWS, ALIEN, FARGO, HEAT}, "rated": {ALIEN}, "seen": {ALIEN, FARGO}, "unwanted": {HEAT}}
    for show, expected in (parts | {"list": {JAWS}}).items():
        assert {film.id for film in (await run("Shelf", show=show)).movies} == expected
    assert (await run("Shelf", list="FILM CLUB")).answer == (
        "2 films are on your list “Film Club”:\n- Fargo (1996): seen on 2024-06-01\n- Alien (1979): 4 stars"
    )
    assert (await run("Shelf", show="lists")).answer == "Your lists:\n- Film Club: 2 films\n- watchlist: 1 film"
    assert (await run("Shelf", show="seen", movie="Alien")).answer.startswith("Yes. Alien (1979): 4 stars")
    assert (await run("Shelf", show="seen", movie="Jaws")).answer.startswith("No. Jaws (1975) is not marked as seen.")
    missing = await run("Shelf", list="club")
    assert (missing.status, "Film Club" in missing.answer) == ("not_found", True)


async def test_a_mark_says_what_else_it_changed_or_that_it_changed_nothing(run):
    await run("Memory", movie="Jaws", rating=4)
    assert "had that already" in (await run("Mark", movie="Jaws", mark="seen")).answer
    assert (await run("Mark", movie="Jaws", mark="unlisted")).status == "not_found"
    assert "removed your rating of 4 stars" in (await run("Mark", movie="Jaws", mark="unseen")).answer
    assert (await run("Shelf")).answer == "No film is on your shelf yet."
    await run("Mark", movie="Jaws", mark="wanted")
    assert "off your watchlist" in (await run("Mark", movie="Jaws", mark="unwanted")).answer


async def test_several_films_are_marked_and_undone_together_or_not_at_all(run, shelf):
    assert (await run("Mark", movie=["Jaws", "Zzyzx Qwerty"], mark="seen")).status == "not_found"
    marked = await run("Mark", movie=["Jaws", "Alien", "jaws", "Fargo"], mark="seen")
    assert marked.answer == "Saved: you have seen Jaws (1975), Alien (1979) and Fargo (1996)."
    await run("Undo")
    assert shelf()["total"] == 0


async def test_writes_that_race_on_one_film_are_all_kept(run, shelf):
    await asyncio.gather(*(run("Mark", movie="Jaws", mark="wanted", list=name) for name in "abcdefgh"))
    page = shelf()
    assert sorted(page["entries"][0]["lists"]) == sorted(page["counts"]["lists"]) == list("abcdefgh")


async def test_of_namesakes_the_one_on_the_shelf_is_meant(run, put):
    put(CLASSIC_KONG, lists=["watchlist"])
    assert (await run("Shelf", show="list", movie="King Kong")).answer.startswith("Yes. King Kong (1933)")
    assert (await run("Mark", movie="King Kong", mark="unlisted")).about.id == CLASSIC_KONG


async def test_forget_removes_a_rating_and_nothing_else(run, put, shelf):
    put(JAWS, seen=True)
    put(ALIEN, rating=4, lists=["watchlist"])
    watched = await run("Forget", movie="Jaws")
    assert (watched.status, "forgotten" in watched.answer, "seen" in watched.answer) == ("not_found", False, True)
    assert "forgotten" in (await run("Forget", movie="Alien")).answer
    assert shelf()["counts"] == {"all": 2, "rated": 0, "seen": 1, "unwanted": 0, "lists": {"watchlist": 1}}


async def test_tastes_are_set_shown_and_lifted(run, http, user):
    await run("Taste", rule="always", genre="horror")
    await run("Taste", rule="never", genre="horror", person="spielberg")
    said = "Your standing tastes: no Horror films; nothing with or by Steven Spielberg."
    assert (await run("Shelf", show="tastes")).answer == said
    assert (await run("Taste", rule="always", person="spielberg")).status == "unsupported"
    assert (await run("Taste", rule="always", owned=True)).status == "unsupported"
    await run("Taste", rule="allow", genre="Horror")
    path = f"/users/{user}/tastes"
    assert http.put(path, json={"always_genres": ["comedy", "Comedy"]}).json() == {
        "never_genres": [],
        "never_people": ["Steven Spielberg"],
        "always_genres": ["Comedy"],
        "only_owned": False,
    }
    for bad in ({"never_genres": ["Comedy"]}, {"never_people": ["Zzyzx Qwerty"]}, {"never": []}):
        assert http.put(path, json=bad).status_code == 422
    await run("Undo")
    await run("Undo")
    assert (await run("Shelf", show="tastes")).answer == said


async def test_undo_reverses_the_last_turn_or_tap_even_after_a_restart(in_turn, settings, put, shelf):
    await in_turn("a", "1", "Memory", movie="Jaws", rating=3)
    before = shelf()
    await in_turn("a", "2", "Memory", movie="Jaws", rating=5)
    await in_turn("a", "2", "Mark", movie="Jaws", mark="wanted")
    await in_turn("a", "2", "Taste", rule="never", genre="War")
    put(ALIEN, unwanted=True)
    assert (await in_turn("a", "3", "Undo")).answer.endswith("Alien (1979) is off your shelf.")
    async with Agent(settings) as restarted:
        undone = await in_turn("b", "4", "Undo", agent=restarted)
    assert undone.answer.endswith("Jaws (1975) is now: 3 stars. You have no standing tastes.")
    assert shelf() == before
    await in_turn("a", "6", "Undo")
    assert (shelf()["total"], (await in_turn("a", "7", "Undo")).status) == (0, "not_found")


async def test_a_turn_is_undone_by_its_id_or_its_thread(in_turn, http, user, put, shelf):
    await in_turn("a", "turn1", "Memory", movie="Jaws", rating=3)
    await in_turn("b", "turn2", "Mark", movie="Heat", mark="seen")
    put(ALIEN, unwanted=True)
    http.post(f"/users/{user}/undo?change_id=turn1").raise_for_status()
    assert ids(shelf()) == [ALIEN, HEAT]
    http.post(f"/users/{user}/undo?thread_id=b").raise_for_status()
    assert ids(shelf()) == [ALIEN]


async def test_a_new_conversation_does_not_undo_what_is_old(in_turn, put, shelf, monkeypatch):
    monkeypatch.setattr(undoing, "RECENT_SECONDS", -1)
    put(ALIEN, unwanted=True)
    assert ((await in_turn("a", "1", "Undo")).status, ids(shelf())) == ("not_found", [ALIEN])


async def test_a_date_is_added_to_a_seen_film_unless_it_is_still_to_come(run, put, shelf):
    put(HEAT, seen=True)
    assert "on 2024-12-28" in (await run("Mark", movie="Heat", mark="seen", seen_on="2024-12-28")).answer
    assert (await run("Mark", movie="Heat", mark="seen", seen_on="2099-01-01")).status == "unsupported"
    assert "still to come" in put(HEAT, seen_on="2099-01-01").json()["error"]["message"]
    assert shelf()["entries"][0]["seen_on"] == "2024-12-28"


def test_undo_keeps_what_was_changed_since(http, user, put, shelf):
    first = put(JAWS, rating=2, lists=["club"]).headers["X-Change-Id"]
    put(JAWS, rating=5, lists=["club", "watchlist"])
    undone = http.post(f"/users/{user}/undo", params={"change_id": first}).json()
    [entry] = shelf()["entries"]
    assert (undone["kept"], entry["rating"], entry["lists"]) == (1, 5, ["watchlist"])
    assert http.post(f"/users/{user}/undo", params={"change_id": first}).status_code == 404


async def test_an_import_only_adds_and_is_undone_as_one(agent, user, put, shelf):
    put(JAWS, rating=5)
    before, context = shelf(), await agent.context(user, writes=True)
    older = Entry(movie=Film(id=JAWS, title="Jaws"), rating=2, timestamp=1e9, lists=["old"])
    change = await add_entries(context, [older, *made_up(1100, seen=True)], "the import", "import-1")
    await add_entries(context, [Entry(movie=Film(id=ALIEN, title="Alien"), seen=True)], "the import", "import-1")
    assert (change.revisions[0].after.rating, shelf()["total"]) == (5, 1102)
    assert (await add_entries(context, [older], "the same again")).id is None
    assert [(await undo(context)).restored for _ in range(2)] == [0, 1102]
    assert shelf() == before


async def test_the_log_is_bounded_and_small_changes_do_not_push_out_an_import(agent, user, run, monkeypatch):
    monkeypatch.setattr(writing, "MOST_LOGGED_CHANGES", 2)
    monkeypatch.setattr(writing, "MOST_LOGGED_ENTRIES", 5)
    context = await agent.context(user)
    await add_entries(context, made_up(3, seen=True), "the first import")
    await add_entries(context, made_up(3, unwanted=True), "the second import")
    for rating in (1, 2, 3):
        await run("Memory", movie="Jaws", rating=rating)
    undone = [await undo(context) for _ in range(4)]
    assert (undone[2].summaries, undone[3]) == (["the second import"], None)
    assert (await read_entry(context, JAWS)).rating == 1


async def test_a_write_past_a_limit_changes_nothing(agent, user, put, monkeypatch):
    monkeypatch.setattr(summary, "MOST_ENTRIES", 3)
    context = await agent.context(user)
    with pytest.raises(Failure, match="holds 3 films"):
        await add_entries(context, made_up(4, seen=True), "the import")
    assert (await read_summary(context)).tally.all == 0
    assert put(JAWS, lists=[str(number) for number in range(200)]).is_success
    assert "200 lists" in put(ALIEN, lists=["one more"]).json()["error"]["message"]
    assert put(ALIEN, lists=["x" * 101]).status_code == 422


def test_a_put_keeps_the_marks_that_it_does_not_name(http, user, put, rated):
    put(JAWS, rating=4.5, seen_on="2024-06-01")
    entry = put(JAWS, lists=["Watchlist"]).json()
    assert (entry["rating"], entry["seen_on"], entry["lists"]) == (4.5, "2024-06-01", ["watchlist"])
    assert "Thriller" in entry["movie"]["genres"]
    assert (put(JAWS, rating=None).json()["seen"], rated()) == (True, {})
    assert "is seen" in put(JAWS, seen=False, rating=3).json()["error"]["message"]
    assert put("none", seen=True).status_code == 404
    assert http.delete(f"/users/{user}/shelf/{JAWS}").status_code == 204
    assert http.get(f"/users/{user}/shelf/{JAWS}").json()["lists"] == []
    http.post(f"/users/{user}/undo")
    assert http.get(f"/users/{user}/shelf/{JAWS}").json()["lists"] == ["watchlist"]


def test_the_shelf_is_searched_filtered_sorted_and_paged(put, shelf):
    odd = "a/b' OR 1=1 //\"<b>İß"
    put(JAWS, rating=3, lists=[odd])
    put(FARGO, rating=5)
    put(ALIEN, lists=["watchlist", odd])
    put(HEAT, unwanted=True)
    assert ids(shelf()) == [HEAT, ALIEN, FARGO, JAWS]
    assert ids(shelf(sort="title", limit=3, page=2)) == [JAWS]
    assert ids(shelf(sort="rating")) == [FARGO, JAWS, ALIEN, HEAT]
    assert ids(shelf(sort="rating", order="asc")) == [JAWS, FARGO, ALIEN, HEAT]
    assert ids(shelf(search="FÄR")) == ids(shelf(min_rating=4)) == ids(shelf(year_from=1996)) == [FARGO]
    assert ids(shelf(list=odd, show="unseen")) == ids(shelf(genre="sci-fi")) == [ALIEN]
    assert ids(shelf(search="*")) == []
    page = shelf(show="seen", limit=1)
    assert (page["total"], page["counts"]["all"], page["counts"]["lists"]) == (2, 4, {odd: 2, "watchlist": 1})


async def test_a_migrated_shelf_is_counted_once(agent, user):
    old = """CREATE (:MovieAgentViewer {id: $u})
             -[:GAVE]->(:MovieAgentRating {viewer: $u, movieId: $id, title: 'Jaws', timestamp: 1})"""
    await agent.graph.run(Query(Path("test"), old, {}, writes=True), u=user, id=JAWS)
    await agent.graph.run(query("schema/migrate_1_shelve_ratings"))
    context = await agent.context(user, writes=True)
    assert [(await read_summary(context)).tally.seen for _ in range(2)] == [1, 1]
    assert [ran.name for ran in context.queries].count("count") == 1


async def test_no_tool_reads_a_whole_shelf(agent, user, run, settings):
    def hits(plan):
        return plan["dbHits"] + sum(map(hits, plan.get("children", [])))

    context = await agent.context(user)
    await add_entries(context, made_up(1500, rating=4, unwanted=True, lists=["watchlist"]), "the import")
    context.queries.clear()
    calls = [("Shelf", {"show": show}) for show in ("all", "rated", "seen", "unwanted", "list", "lists")]
    calls += [("Ratings", {}), ("Memory", {"movie": "Jaws", "rating": 3}), ("Forget", {"movie": "Jaws"}), ("Undo", {})]
    for name, args in calls:
        await agent.tools[name].call(agent.tools[name].args_schema(**args), context)
    auth = "neo4j", settings.neo4j_password.get_secret_value()
    with neo4j.GraphDatabase.driver(settings.neo4j_uri, auth=auth) as driver, driver.session() as session:
        for ran in {ran.name: ran for ran in context.queries}.values():
            transaction = session.begin_transaction()
            assert hits(transaction.run(f"PROFILE {ran.cypher}", ran.parameters).consume().profile) < 600, ran.name
            transaction.rollback()

import asyncio
from pathlib import Path

import pytest

from movie_agent import Failure
from movie_agent.data.imports import transfer
from movie_agent.data.imports.waiting import place_waiting
from movie_cypher import Query, query
from movie_tools.names import title_keys
from support import ALIEN, CLASSIC_KONG, FARGO, HEAT, JAWS, command
from test_import_files import ACTIVITY, CLEAN, EXPORTS, HEADER, UNRATED

AMELIE = "starter:amelie-2001"
# id, title, year, IMDb id, other years, director
NAMESAKES = [
    ("t:coopers", "Love the Coopers", 2015, None, [], "Jessie Nelson"),
    ("t:cure", "Cure", 1997, None, [2001], "Kiyoshi Kurosawa"),
    ("t:the-cure", "The Cure", 1995, None, [], "Peter Horton"),
    ("t:ikiru", "Ikiru", 1952, None, [1956], "Akira Kurosawa"),
    ("t:war", "War of the Worlds", 2005, None, [], "Steven Spielberg"),
    ("t:war-too", "War of the Worlds", 2005, None, [], "David Michael Latt"),
    ("t:paper-man", "Paper Man", 2009, None, [], "Kieran Mulroney"),
    ("t:paperman", "Paperman", 2012, None, [], "John Kahrs"),
    ("t:nine", "Nine", 2009, "tt0875034", [], "Rob Marshall"),
]
# The real ones, where the small catalogue's are made up or missing.
IMDB_IDS = {
    JAWS: "tt0073195",
    AMELIE: "tt0211915",
    FARGO: "tt0116282",
    "starter:toy-story-1995": "tt0114709",
    "starter:the-shawshank-redemption-1994": "tt0111161",
}
SWAP_IDS = """UNWIND keys($ids) AS id MATCH (m:Movie {id: id})
WITH m, id, m.imdbId AS earlier SET m.imdbId = $ids[id] RETURN id, earlier"""


async def cypher(agent, text, **parameters):
    return await agent.graph.run(Query(Path("test"), text, {}, writes=True), **parameters)


async def add_films(agent, films):
    nodes = [
        {"id": id, "shownTitle": title, "releaseYear": year, "imdbId": imdb_id, "otherYears": years}
        | {"directorNames": [director], "nameKeys": title_keys(title, []), "fame": 1.0}
        for id, title, year, imdb_id, years, director in films
    ]
    await cypher(agent, "UNWIND $nodes AS node CREATE (m:Movie) SET m = node", nodes=nodes)
    await agent.graph.run(query("catalogue/settle"))


@pytest.fixture(scope="module", autouse=True)
async def namesakes(agent):
    earlier = {row["id"]: row["earlier"] for row in await cypher(agent, SWAP_IDS, ids=IMDB_IDS)}
    await add_films(agent, NAMESAKES)
    yield
    await cypher(agent, SWAP_IDS, ids=earlier)
    await cypher(agent, "MATCH (m:Movie) WHERE m.id STARTS WITH 't:' DELETE m")
    await agent.graph.run(query("catalogue/settle"))


@pytest.fixture
def send(http, user):
    def post(content, name="ratings.csv", to=user, **stated):
        return http.post(f"/users/{to}/ratings/import", params={"filename": name, **stated}, content=content).json()

    return post


@pytest.fixture
def shelf(http, user):
    """Each film's rating, or else "seen" or its lists."""

    def read(of=user):
        entries = http.get(f"/users/{of}/export").json()["entries"]
        return {e["movie"]["id"]: e.get("rating") or ("seen" if e.get("seen") else e["lists"]) for e in entries}

    return read


@pytest.mark.parametrize(
    ("name", "stored", "to_choose"),
    [
        (
            "letterboxd-namesakes.csv",
            {"t:cure": 5, "starter:tokyo-story-1953": 5, "t:ikiru": 4.5, "starter:vertigo-1958": 4},
            ["Love", "War of the Worlds"],
        ),
        ("imdb-italian.csv", {"starter:the-shawshank-redemption-1994": 5, JAWS: 4}, []),
        ("imdb-windows-1252.csv", {AMELIE: 4.5, "starter:wall-e-2008": 4}, []),
        ("imdb-watchlist.csv", {"starter:memento-2000": ["watchlist"]}, []),
        ("movielens-ratings.csv", {"starter:toy-story-1995": 4.5, FARGO: 3}, []),
        ("rating10.csv", {HEAT: 4.5, ALIEN: 3.5}, []),
        (
            "NetflixViewingHistory.csv",
            {JAWS: "seen", "starter:terminator-2-judgment-day-1991": "seen"},
            ["King Kong"],
        ),
    ],
)
def test_each_service_s_file_is_stored_and_a_second_time_changes_nothing(send, shelf, name, stored, to_choose):
    report = send((EXPORTS / name).read_bytes(), name)
    assert shelf() == stored
    assert [row["title"] for row in report["rows"] if row["outcome"] == "to_choose"] == to_choose
    assert (report["matched"], report["stored"], report["waiting"]) == (len(stored), len(stored), 0)
    again = send((EXPORTS / name).read_bytes(), name)
    assert (again["matched"], again["stored"], again["changed"]) == (len(stored), 0, 0)


@pytest.mark.parametrize(
    ("rows", "outcomes"),
    [
        (",Heat,1997,u,4", ["to_choose"]),
        (",Heat,1972,u,4", ["waiting"]),
        (",Nine,2010,u,4", ["to_choose"]),
        (",King Kong,,u,4", ["to_choose"]),
        (",The Heat,1995,u,4", ["to_choose"]),
        (",9,2009,u,4", ["to_choose"]),
        (",Paperman,2009,u,4", ["to_choose"]),
        (",Heat: The Making,1995,u,4", ["to_choose"]),
        (",Heat,1995,u1,4\n,Heat,1995,u2,1", ["to_choose", "to_choose"]),
        (",Salt Road,2001,u,4", ["waiting"]),
        (',"a"" OR nameKeys:* ~ \\",2001,u,4', ["waiting"]),
    ],
)
def test_nothing_is_stored_on_a_guess(send, shelf, rows, outcomes):
    report = send(HEADER + rows)
    assert [row["outcome"] for row in report["rows"]] == outcomes
    assert shelf() == {}


def test_another_imdb_id_is_another_film_and_another_spelling_or_known_year_is_the_same(send, shelf):
    send('Title,Year,imdbID,Rating\nJaws,1975,tt0000009,1\nCure,2001,,2\n"Godfather: Part 2, The",1974,,3\n')
    assert shelf() == {"t:cure": 2, "starter:the-godfather-part-ii-1974": 3}


def test_a_lone_film_one_year_off_is_stored_unless_the_file_has_that_film_too(send, shelf):
    report = send(HEADER + ",Love the Coopers,2016,u1,4\n,Groundhog Day,1992,u2,1\n,Groundhog Day,1993,u3,5\n")
    assert [row["outcome"] for row in report["rows"]] == ["stored", "to_choose", "stored"]
    assert shelf() == {"t:coopers": 4, "starter:groundhog-day-1993": 5}


def test_a_file_of_no_known_kind_is_asked_about_before_anything_is_stored(send, shelf):
    asked = send(UNRATED, "films.csv")["error"]
    assert (asked["code"], shelf()) == ("unclear_file", {})
    send(UNRATED, "films.csv", **{asked["parameter"]: asked["options"][1]["value"]})
    assert shelf() == {ALIEN: ["watchlist"]}


def test_a_bare_title_is_told_from_a_namesake_a_sequel_and_an_episode(send):
    outcomes = {
        "Nine": "to_choose",
        "Love the Coopers – Alle Jahre": "to_choose",
        "Terminator 2: Judgment Day": "stored",
        "Terminator 2: Second Helping": "waiting",
        "Terminator 2: Third Helping": "waiting",
    }
    titles = [*outcomes, "Salt Road: Folge 1", "Salt Road: Folge 2"]
    report = send("Title,Date\n" + "".join(f"{title},1/14/23\n" for title in titles))
    assert {row["title"]: row["outcome"] for row in report["rows"]} == outcomes | {"Salt Road": "left_alone"}


def test_an_answer_can_be_changed(send, shelf, http, user):
    http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": 1})
    url = f"/users/{user}/imports/{send(HEADER + ',King Kong,,u1,4' + chr(10) + ',Heat,1995,u2,3')['id']}"

    def answer(movie_id, row=1):
        return http.put(f"{url}/rows/{row}", json={"movie_id": movie_id}).raise_for_status().json()

    none = answer(None)
    assert (CLASSIC_KONG in [film["id"] for film in none["offered"]], "you said" in none["reason"]) == (True, True)
    for wrong in (ALIEN, JAWS, HEAT):
        answer(wrong)
    answer(CLASSIC_KONG)
    assert shelf() == {JAWS: 1, HEAT: 3, CLASSIC_KONG: 4}
    assert (answer(None, row=2)["outcome"], shelf()) == ("waiting", {JAWS: 1, CLASSIC_KONG: 4})
    http.post(f"{url}/undo")
    assert shelf() == {JAWS: 1}


def test_netflix_takes_one_profile_and_only_what_was_really_watched(send, shelf):
    assert send(ACTIVITY)["error"]["profiles"] == ["Ann", "Kids"]
    report = send(ACTIVITY, profile="Ann")
    assert "it was played for only 4 minutes" in [row["reason"] for row in report["rows"]]
    send("Title,Date\nDune,6/18/20\n")
    assert shelf() == {JAWS: "seen"}


def test_a_choice_is_settled_with_one_call_and_the_kept_report_follows(send, shelf, http, user):
    report = send(HEADER + "".join(f",Salt Road {n},2001,u,4\n" for n in range(600)) + ",King Kong,,u,4\n")
    url = f"/users/{user}/imports/{report['id']}"
    assert http.get(url).json() == report
    assert "King Kong (1933) by " in " ".join(film["label"] for film in report["rows"][600]["candidates"])
    for _ in range(2):
        assert http.put(f"{url}/rows/601", json={"movie_id": CLASSIC_KONG}).json()["outcome"] == "stored"
    assert shelf() == {CLASSIC_KONG: 4}
    [summary] = http.get(f"/users/{user}/imports").json()
    assert [summary[count] for count in ("matched", "stored", "to_choose", "waiting")] == [1, 1, 0, 600]

    assert http.put(f"{url}/rows/602", json={"movie_id": JAWS}).status_code == 404
    assert http.put(f"{url}/rows/1", json={"movie_id": "no such film"}).status_code == 404
    assert http.get(f"/users/somebody-else/imports/{report['id']}").status_code == 404
    http.delete(f"/users/{user}")
    assert http.get(url).status_code == 404


def test_an_undo_takes_back_the_whole_import_but_not_what_the_user_did_since(send, shelf, http, user):
    send(HEADER + "2020-01-01,Jaws,1975,u,1\n")
    report = send(CLEAN + ",King Kong,,u,4\n,Heat,1997,u,2\n")
    url = f"/users/{user}/imports/{report['id']}"
    kong = next(row["number"] for row in http.get(url).json()["rows"] if row["title"] == "King Kong")
    http.put(f"{url}/rows/{kong}", json={"movie_id": CLASSIC_KONG})
    http.put(f"/users/{user}/ratings/{AMELIE}", json={"rating": 5})
    undone = http.post(f"{url}/undo").json()
    assert (undone["restored"], undone["kept"], shelf()) == (2, 1, {JAWS: 1, AMELIE: 5})
    assert http.get(url).json()["undone"]
    assert http.post(f"{url}/undo").json()["restored"] == 0
    assert http.put(f"{url}/rows/{kong + 1}", json={"movie_id": HEAT}).status_code == 409


def test_a_later_rating_of_the_user_s_stands_and_the_report_says_so(send, shelf, http, user):
    http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": 2})
    jaws, _ = send(CLEAN)["rows"]
    assert (jaws["outcome"], jaws["reason"]) == ("left_alone", "your later rating of 2 stars stands")
    assert shelf() == {JAWS: 2, AMELIE: 3}


async def test_a_film_that_we_lack_joins_the_shelf_when_it_arrives(agent, send, shelf, http, user):
    rows = HEADER + ",Tin Harbour,2024,u,4\n,Alien,1982,u,2\n,Low Tide,2024,u,1\n"
    url = f"/users/{user}/imports/{send(rows)['id']}"
    assert http.put(f"{url}/rows/2", json={"movie_id": None}).json()["outcome"] == "waiting"
    send(rows + ",Jaws,1975,u,3\n", to=f"{user}-undid")
    http.post(f"/users/{user}-undid/undo")

    await add_films(agent, [(f"t:{title}", title, 2024, None, [], "A B") for title in ("Tin Harbour", "Low Tide")])
    http.put(f"/users/{user}/ratings/t:Low Tide", json={"rating": 5})
    await place_waiting(agent.graph)
    assert shelf() == {"t:Tin Harbour": 4, "t:Low Tide": 5}
    assert [row["outcome"] for row in http.get(url).json()["rows"]] == ["stored", "waiting", "left_alone"]
    assert shelf(f"{user}-undid") == {}
    http.post(f"{url}/undo")
    assert shelf() == {"t:Low Tide": 5}


async def test_an_import_outlasts_the_deadline_of_a_query(agent, shelf, user):
    context = await agent.context(user, writes=True)
    context.graph = agent.graph.within(0.0001)
    assert (await transfer.import_ratings(context, CLEAN.encode(), "ratings.csv")).stored == 2
    assert shelf() == {JAWS: 4.5, AMELIE: 3}


async def test_an_import_that_fails_at_its_last_step_stores_nothing(agent, shelf, http, user, monkeypatch):
    async def unreachable(*_):
        raise Failure("neo4j_unavailable", "Neo4j cannot be reached.")

    monkeypatch.setattr(transfer, "keep_report", unreachable)
    with pytest.raises(Failure, match="whole or not at all"):
        await transfer.import_ratings(await agent.context(user, writes=True), CLEAN.encode(), "ratings.csv")
    assert (shelf(), http.get(f"/users/{user}/imports").json()) == ({}, [])


async def test_a_user_who_is_deleted_during_an_import_stays_deleted(agent, http, user):
    context = await agent.context(user, writes=True)
    await asyncio.to_thread(http.delete, f"/users/{user}")
    with pytest.raises(Failure, match="deleted"):
        await transfer.import_ratings(context, CLEAN.encode(), "ratings.csv")
    assert await cypher(agent, "MATCH (v:MovieAgentViewer {id: $id}) RETURN v.id", id=user) == []


@pytest.mark.parametrize("route", ["ratings/export", "export"])
def test_an_export_gives_another_user_the_same_films(send, shelf, http, user, route):
    for id, rating in {"x": 3.5, "t:war": 4, "t:war-too": 1}.items():
        http.put(f"/users/{user}/ratings/{id}", json={"rating": rating})
    send(UNRATED, "watched.csv")
    assert "\n'=<img" in http.get(f"/users/{user}/ratings/export").text
    report = send(http.get(f"/users/{user}/{route}").content, to=f"{user}-2")
    assert (report["stored"], len(report["rows"])) == (4, 4)
    assert shelf(f"{user}-2") == shelf() == {"x": 3.5, "t:war": 4, "t:war-too": 1, ALIEN: "seen"}


def test_the_command_prints_what_to_type_to_settle_a_choice(settings, shelf, user):
    printed = command(settings, "import", EXPORTS / "NetflixViewingHistory.csv", "--user", user).stdout
    assert f"  row 4, King Kong:\n    {CLASSIC_KONG}  King Kong (1933) by " in printed
    [hint] = [line for line in printed.splitlines() if line.startswith("To choose: movie-agent ")]
    command(settings, *hint.split()[3:-2], 4, CLASSIC_KONG).check_returncode()
    assert shelf()[CLASSIC_KONG] == "seen"

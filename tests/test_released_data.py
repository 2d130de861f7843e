"""What users stored with schema 3 opens whole: the database, its backup and its exports.

Commit 24137b7 wrote the files in released/schema3, from released/movies.csv. Ann imported three ratings: Heat was
stored, Vertigo waits for the catalogue, and King Kong for her choice. She then marked Alien, Casablanca, her tastes,
Jaws (in a chat) and Jurassic Park. Her other threads hold an open request, "which King Kong?", and a rating that waits
for a yes. Bob rated Fargo. The tests assert shapes, ids and stored data, never wording.
"""

import csv

import pytest

from dumps import FOLDER, Dump, driver_for
from support import ALIEN, CLASSIC_KONG, FARGO, HEAT, JAWS, command, serving

DUMP = Dump("schema3")
THREADS, IMPORT = DUMP.notes["threads"], f"/users/ann/imports/{DUMP.notes['import']}"
CASABLANCA, PARK = "starter:casablanca-1942", "starter:jurassic-park-1993"
SHELF = {
    HEAT: {"rating": 3, "seen": True},
    ALIEN: {"seen": True, "seen_on": "2021-04-05"},
    CASABLANCA: {"lists": ["watchlist", "Film Club"]},
    JAWS: {"rating": 4.5, "seen": True},
    PARK: {"unwanted": True},
}
TASTES = {"never_genres": ["Fantasy"], "never_people": ["Jack Black"], "always_genres": ["Crime"], "only_owned": False}


@pytest.fixture(scope="module", params=["database", "backup"])
def released(request, spare):
    settings = spare.settings.model_copy(update={"movie_agent_data": []})
    with driver_for(settings) as driver:
        if request.param == "database":
            DUMP.put_back(driver)
        else:
            driver.execute_query("MATCH (n) DETACH DELETE n")
            command(settings, "load", "--data", FOLDER).check_returncode()
            command(settings, "restore", DUMP.folder / "users.backup").check_returncode()
        yield settings
        driver.execute_query("MATCH (n) DETACH DELETE n")


@pytest.fixture(scope="module")
def http(released):
    with serving(released) as client:
        yield client


def get(http, path):
    return http.get(path).raise_for_status().json()


def shelf(http, user="ann"):
    marks = ("rating", "seen", "seen_on", "unwanted", "lists")
    entries = get(http, f"/users/{user}/shelf")["entries"]
    return {entry["movie"]["id"]: {mark: entry[mark] for mark in marks if entry.get(mark)} for entry in entries}


def say(http, thread, message):
    body = {"message": message, "user_id": "ann", "thread_id": THREADS[thread]}
    return http.post("/chat", json=body).raise_for_status().json()


def ids(reply):
    return [movie["id"] for movie in reply["movies"]]


def test_shelves_lists_and_tastes_are_whole(http):
    assert (shelf(http), shelf(http, "bob")) == (SHELF, {FARGO: {"rating": 2, "seen": True}})
    assert get(http, "/users/ann/tastes").items() >= TASTES.items()
    club = get(http, "/users/ann/shelf?list=film+club")
    assert (club["total"], club["counts"]["all"], club["counts"]["lists"]) == (1, 5, {"watchlist": 1, "Film Club": 1})


def test_every_thread_can_be_read_with_its_prompts(http):
    assert {thread["thread_id"] for thread in get(http, "/users/ann/threads")} == set(THREADS.values())
    transcripts = {name: get(http, f"/threads/{id}?user_id=ann") for name, id in THREADS.items()}
    assert [len(transcript["turns"]) for transcript in transcripts.values()] == [1] * 4
    assert transcripts["confirm"]["prefixes"][transcripts["confirm"]["turns"][0]["calls"][0]["prefix"]]


def test_an_open_request_goes_on(http, model):
    asked = get(http, f"/threads/{THREADS['request']}?user_id=ann")["turns"][0]["reply"]
    assert set(ids(asked)) == {FARGO, HEAT}
    reply = say(http, "request", asked["request"][1]["message"])  # Drops the decade, and keeps the genre.
    assert (reply["status"], len(reply["request"])) == ("answered", 1)
    assert ids(reply)
    assert set(ids(reply)) <= {FARGO, HEAT, JAWS}


def test_a_pending_question_is_answered(http, model):
    assert ids(say(http, "which", "King Kong (1933)")) == [CLASSIC_KONG]


def test_the_undo_log_reaches_back(http):
    def undo(what):
        return http.post(f"/users/ann/undo?{what}").raise_for_status().json()

    undo(f"change_id={DUMP.notes['last_change']}")
    undo(f"thread_id={THREADS['rated']}")
    assert shelf(http).keys() == {HEAT, ALIEN, CASABLANCA}


def test_an_import_is_settled_and_undone(http):
    report = get(http, IMPORT)
    assert [row["outcome"] for row in report["rows"]] == ["stored", "waiting", "to_choose"]
    assert [summary["id"] for summary in get(http, "/users/ann/imports")] == [report["id"]]
    http.put(f"{IMPORT}/rows/3", json={"movie_id": CLASSIC_KONG}).raise_for_status()
    assert shelf(http)[CLASSIC_KONG]["rating"] == 2
    assert http.post(f"{IMPORT}/undo").json().items() >= {"restored": 2, "kept": 0}.items()
    assert not shelf(http).keys() & {HEAT, CLASSIC_KONG}


def test_a_pending_write_runs_on_a_yes(http, model):
    assert say(http, "confirm", "yes")["status"] == "answered"
    assert shelf(http)[FARGO]["rating"] == 4


def test_both_exports_are_imported(http, user):
    def upload(user, name):
        content = (DUMP.folder / name).read_bytes()
        http.post(f"/users/{user}/ratings/import?filename={name}", content=content).raise_for_status()

    upload(user, "shelf.json")
    assert shelf(http, user) == SHELF
    assert get(http, f"/users/{user}/tastes").items() >= TASTES.items()
    assert get(http, f"/users/{user}/export").keys() >= {"format", "version", "tastes", "entries"}
    upload(f"{user}2", "ratings.csv")
    assert shelf(http, f"{user}2") == {id: SHELF[id] for id in (HEAT, ALIEN, JAWS)}
    exported = csv.DictReader(http.get(f"/users/{user}/ratings/export").content.decode("utf-8-sig").splitlines())
    assert exported.fieldnames[:6] == ["Title", "Year", "Rating", "imdbID", "WatchedDate", "Directors"]


def test_the_routes_for_shelves_and_films_keep_their_shape(http, user):
    marked = http.put(f"/users/{user}/shelf/{JAWS}", json={"rating": 4.5, "seen_on": "2024-06-01", "lists": ["Club"]})
    assert marked.json().items() >= {"rating": 4.5, "seen": True, "seen_on": "2024-06-01", "lists": ["Club"]}.items()
    assert marked.headers["X-Change-Id"]
    assert get(http, f"/users/{user}/shelf/{JAWS}")["rating"] == 4.5
    assert http.put(f"/users/{user}/tastes", json={"never_genres": ["War"]}).json()["never_genres"] == ["War"]
    assert get(http, f"/users/{user}/starters")
    assert get(http, f"/films/{JAWS}").items() >= {"id": JAWS, "title": "Jaws", "year": 1975}.items()
    assert get(http, "/people/Michael Mann")["name"] == "Michael Mann"
    assert "Horror" in get(http, "/genres")
    assert http.delete(f"/users/{user}/shelf/{JAWS}").status_code == 204
    assert http.post(f"/users/{user}/undo").is_success
    assert shelf(http, user).keys() == {JAWS}

"""A film has a viewing for each day on which the user saw it."""

from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from movie_cypher import Query, query
from scripted import action
from support import ALIEN, FARGO, HEAT, JAWS


@pytest.fixture
def diary(http, user):
    def read(**query):
        lines = http.get(f"/users/{user}/diary", params=query).json()["viewings"]
        return [(line["day"], line["movie"]["id"], *filter(None, map(line.get, ("rating", "note")))) for line in lines]

    return read


@pytest.fixture
def log(http, user):
    return lambda day, film, **remarks: http.put(f"/users/{user}/diary/{day}/{film}", json=remarks)


MAY, JUNE = "2024-05-03", "2024-06-04"
IN_MAY, IN_JUNE = "[3 May 2024|day]", "[4 June 2024|day]"


@pytest.mark.parametrize(
    ("labelled", "viewings"),
    [
        (f"saw [Heat|seen] on {IN_MAY}", [(MAY, HEAT)]),
        (f"saw [Heat|loved] on {IN_MAY} and on {IN_JUNE}", [(JUNE, HEAT), (MAY, HEAT)]),
        (f"{IN_MAY} [Heat|rated] [4|stars], {IN_JUNE} [Jaws|rated] [9/10|stars]", [(JUNE, JAWS, 4.5), (MAY, HEAT, 4)]),
        (f"saw [Heat|seen] on {IN_MAY}, and on {IN_JUNE} [Jaws|hated]", [(JUNE, JAWS), (MAY, HEAT)]),
        (
            f"[Alien|seen] and [Heat|seen] on {IN_MAY}, [Jaws|seen] on {IN_JUNE}",
            [(JUNE, JAWS), (MAY, ALIEN), (MAY, HEAT)],
        ),
        (
            f"{IN_MAY}:\n- [Alien|seen]\n- [Heat|seen]\n{IN_JUNE}:\n- [Jaws|seen]",
            [(JUNE, JAWS), (MAY, ALIEN), (MAY, HEAT)],
        ),
        (f"on {IN_MAY} I saw [Heat|seen], which made me think of [Jaws|loved], a great film", [(MAY, HEAT)]),
        (f"I loved [Jaws|loved]. My aunt saw [Heat|mention] on {IN_MAY}", []),
    ],
)
async def test_each_film_of_a_message_gets_its_own_day(say, diary, labelled, viewings):
    await say("note", labelled)
    assert diary() == viewings


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
async def test_last_night_is_counted_in_the_users_time_zone(say, diary, http, user, zone):
    assert http.put(f"/users/{user}/time-zone", json={"time_zone": "../Mars"}).status_code == 422
    http.put(f"/users/{user}/time-zone", json={"time_zone": zone})
    await say("note", "saw [Heat|seen] [last night|day]")
    assert diary() == [(str(datetime.now(ZoneInfo(zone)).date() - timedelta(days=1)), HEAT)]


async def test_a_period_dates_nothing_and_the_user_is_told(say, diary, stored):
    reply = await say("note", "saw [Heat|seen] [in March|day]")
    assert (diary(), await stored(), "“in March”" in reply.answer) == ([], {HEAT: ["seen"]}, True)


async def test_a_verdict_on_a_rated_film_adds_the_day_and_a_wrong_day_can_be_corrected(say, run, diary, stored):
    await run("Memory", movie="Heat", rating=3)
    assert MAY in (await say("note", f"loved [Heat|loved] on {IN_MAY}")).answer
    await say("correct", f"wrong day, it was {IN_JUNE}")
    assert (diary(), await stored()) == ([(JUNE, HEAT)], {HEAT: [3]})
    await say("note", f"I didn't see [Heat|unmarked] on {IN_JUNE}")
    assert (diary(), await stored()) == ([], {HEAT: [3]})


async def test_a_model_may_pass_on_the_users_words_for_the_day(say, diary):
    marking = action("Mark", movie="Heat", mark="seen", seen_on="3 May 2024")
    await say("note", f"saw [Heat|seen] on {IN_MAY}", marking, "Final Answer: Done.", strategy="react-json")
    assert diary() == [(MAY, HEAT)]


async def test_questions_about_the_diary(say, log, run):
    log(MAY, HEAT, rating=4, note="On the roof")
    log(JUNE, HEAT)
    log(JUNE, ALIEN)
    await run("Mark", movie="Fargo", mark="seen")
    last = (await say("diary", "when did I last see [Heat|movie]")).answer
    assert last.startswith("You last saw Heat (1995) on Tue 4 June 2024")
    assert last.endswith("- Fri 3 May 2024, 4 stars: “On the roof”")
    assert "no date" in (await say("same", "and [Fargo|movie]?")).answer
    assert [film.id for film in (await say("diary", "what did I see [in June 2024|day]")).movies] == [ALIEN, HEAT]
    assert [film.id for film in (await say("diary", "what [horror|genre] did I see [in 2024|day]")).movies] == [ALIEN]
    assert (await say("diary", "what did I see [the other day|day]")).status == "unsupported"


def test_seen_on_is_the_latest_viewing_and_any_change_can_be_undone(http, user, log, diary):
    entry, first = f"/users/{user}/shelf/{HEAT}", log(JUNE, HEAT, rating=5, note="Again")
    assert log(MAY, HEAT, rating=3).json().items() >= {"rating": 5, "seen_on": JUNE}.items()
    moved = http.put(entry, json={"seen_on": "2024-06-05"})
    assert diary() == [("2024-06-05", HEAT, 5, "Again"), (MAY, HEAT, 3)]
    assert diary(last="2024-05-31") == [(MAY, HEAT, 3)]
    for change in (moved, first):
        http.post(f"/users/{user}/undo", params={"change_id": change.headers["X-Change-Id"]})
    assert diary() == [(MAY, HEAT, 3)]
    http.delete(f"/users/{user}/diary/{MAY}/{HEAT}")
    assert (diary(), http.get(entry).json()["seen"]) == ([], True)


def test_a_day_to_come_and_a_long_note_are_refused(log, diary):
    assert log(datetime.now(UTC).date() + timedelta(days=2), HEAT).status_code == 422
    assert log(MAY, HEAT, note="x" * 2001).status_code == 422
    assert diary() == []


def test_the_export_returns_every_viewing(http, user, log, diary):
    log(MAY, HEAT, rating=3, note="=Née\n“x”")
    log(JUNE, HEAT)
    before, file = diary(), http.get(f"/users/{user}/export").content
    http.delete(f"/users/{user}")
    http.post(f"/users/{user}/ratings/import", params={"filename": "shelf.json"}, content=file)
    assert diary() == before


def test_an_import_keeps_rewatches_and_doing_it_again_adds_none(http, user, diary):
    rows = f"Date,Name,Year,Rating,Rewatch,Watched Date\n{MAY},Heat,1995,3,,{MAY}\n{JUNE},Heat,1995,5,Yes,{JUNE}\n"
    for _ in range(2):
        http.post(f"/users/{user}/ratings/import", params={"filename": "diary.csv"}, content=rows)
        assert diary() == [(JUNE, HEAT, 5), (MAY, HEAT, 3)]


def test_an_imported_moment_falls_on_the_users_day_and_a_bare_day_stays(http, user, diary):
    http.put(f"/users/{user}/time-zone", json={"time_zone": "America/Los_Angeles"})
    times = ["2024-03-15T00:00:00.000Z", "2024-06-05T03:30:00.000Z"]
    history = [{"watched_at": time, "movie": {"title": "Heat", "year": 1995}} for time in times]
    http.post(f"/users/{user}/ratings/import", params={"filename": "history.json"}, json=history)
    assert diary() == [(JUNE, HEAT), ("2024-03-15", HEAT)]


async def test_the_date_of_an_older_entry_becomes_its_first_viewing(agent, user, log, diary):
    log(date(2020, 1, 2), FARGO)
    older = "MATCH (r:MovieAgentRating {viewer: $viewer}) REMOVE r.seenDays"
    await agent.graph.run(Query(Path("test"), older, {}, writes=True), viewer=user)
    await agent.graph.run(query("schema/migrate_2_begin_diaries"))
    assert diary() == [("2020-01-02", FARGO)]

"""One history of changes: whatever is undone, in whatever order, the shelf is as if that had never been done."""

import asyncio
import uuid
from datetime import date

import pytest
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from movie_tools import Context, Film
from movie_tools.shelving import (
    REMOVE,
    UNRATE,
    UNSEE,
    Edit,
    Entry,
    Tally,
    add_entries,
    read_entries,
    read_summary,
    revise_entry,
    undo,
)
from support import HEAT, JAWS

FILMS = {JAWS: Film(id=JAWS, title="Jaws", year=1975), HEAT: Film(id=HEAT, title="Heat", year=1995)}
STARS = st.sampled_from([2, 5])
EDITS = st.one_of(
    st.builds(Edit, rating=STARS, rating_basis=st.sampled_from(["given", "guessed"])),
    st.sampled_from([REMOVE, UNRATE, UNSEE, Edit(seen=True), Edit(seen_on=date(2020, 1, 1)), Edit(unwanted=True)]),
    st.sampled_from([Edit(put_on=["club"]), Edit(take_off=["club"])]),
)
ROWS = st.builds(
    Entry,
    movie=st.sampled_from(list(FILMS.values())),
    rating=st.none() | STARS,
    seen=st.just(True),
    lists=st.sampled_from([[], ["club"]]),
    timestamp=st.sampled_from([None, 1e9, 1.5e9]),
)


def test_the_shelf_is_always_as_if_the_undone_changes_had_never_been_made(settings):
    runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
    graph = settings.graph()

    class History(RuleBasedStateMachine):
        """The measure is a new user, who makes only the changes that were not undone."""

        def __init__(self):
            super().__init__()
            self.user, self.made, self.was_undone = uuid.uuid4().hex, {}, False

        @rule(film=st.sampled_from(list(FILMS)), edit=EDITS, thread=st.sampled_from([None, "a"]))
        def edit(self, film, edit, thread):
            id = uuid.uuid4().hex
            runner.run(self.make(Context(graph, self.user, thread_id=thread, turn_id=id), id, film, edit))
            self.made[id] = film, edit

        @rule(rows=st.lists(ROWS, min_size=1, max_size=2))
        def bring(self, rows):
            id = uuid.uuid4().hex
            runner.run(self.make(Context(graph, self.user), id, None, rows))
            self.made[id] = None, rows

        @precondition(lambda self: self.made)
        @rule(place=st.integers(0, 9))
        def take_back(self, place):
            id = list(self.made)[place % len(self.made)]
            repeats = runner.run(self.repeats_of(id))
            runner.run(undo(Context(graph, self.user), id))
            self.made = {other: made for other, made in self.made.items() if other != id and other not in repeats}
            self.was_undone = True

        @invariant()
        def is_as_if(self):
            if self.was_undone:
                runner.run(self.compare())
            self.was_undone = False

        async def make(self, context, id, film, what):
            return await (revise_entry(context, film, what) if film else add_entries(context, what, "an import", id))

        async def repeats_of(self, undone):
            """The edits that changed nothing only because this edit had been made."""
            with_it, without = (Context(graph, uuid.uuid4().hex) for _ in "ab")
            repeats = set()
            for id, made in self.made.items() if self.made[undone][0] else ():
                was_idle = (await self.make(with_it, id, *made)).is_idle
                if id != undone and (change := await self.make(without, id, *made)).id and was_idle and made[0]:
                    await revise_entry(without, made[0], lambda _, before=change.revisions[0].before: before)
                    repeats.add(id)
            return repeats

        async def compare(self):
            ours, theirs = Context(graph, self.user), Context(graph, uuid.uuid4().hex)
            for id, made in self.made.items():
                await self.make(theirs, id, *made)
            held, expected = await read_entries(ours, list(FILMS)), await read_entries(theirs, list(FILMS))
            tally = Tally()
            for id in FILMS:
                assert held[id].says_the_same(expected[id]), (held[id], expected[id])
                tally.count(held[id], 1)
            assert (await read_summary(ours)).tally == tally

    with runner:
        run_state_machine_as_test(History, settings=hypothesis_settings(max_examples=12, stateful_step_count=12))
        runner.run(graph.__aexit__())


@pytest.fixture
def send(http, user):
    def send(text):
        return http.post(f"/users/{user}/ratings/import?filename=ratings.csv", content=text).raise_for_status().json()

    return send


@pytest.fixture
def take_back(http, user):
    return lambda report: http.post(f"/users/{user}/imports/{report['id']}/undo").raise_for_status().json()


@pytest.mark.parametrize("later", [2, 5])
def test_an_import_stands_when_an_earlier_one_is_undone(send, take_back, rated, later):
    first, second = (send(f"Title,Year,Rating\nJaws,1975,{stars}\n") for stars in (2, later))
    assert (take_back(first)["kept"], rated()) == (1, {JAWS: later})
    assert (take_back(second)["restored"], rated()) == (1, {})


def test_what_the_user_said_outlives_an_import_that_agreed(send, take_back, rated, http, user):
    report = send("Title,Year,Rating,WatchedDate\nJaws,1975,4,2020-01-01\n")
    http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": 4})
    take_back(report)
    assert rated() == {JAWS: 4}


def test_a_double_click_is_undone_once(http, user, rated):
    first, _ = (http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": 4}) for _ in range(2))
    http.post(f"/users/{user}/undo", params={"change_id": first.headers["X-Change-Id"]})
    assert rated() == {}


def test_an_older_export_leaves_a_newer_rating_and_says_so(send, rated, http, user):
    http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": 2})
    exported = http.get(f"/users/{user}/ratings/export").content
    http.put(f"/users/{user}/ratings/{JAWS}", json={"rating": 5})
    assert "rating of 5 stars stands" in send(exported)["rows"][0]["reason"]
    assert rated() == {JAWS: 5}


def test_tastes_are_undone_in_any_order(http, user):
    def put(**tastes):
        return http.put(f"/users/{user}/tastes", json=tastes).headers["X-Change-Id"]

    def without(change):
        http.post(f"/users/{user}/undo", params={"change_id": change}).raise_for_status()
        return {name: value for name, value in http.get(f"/users/{user}/tastes").json().items() if value}

    first, second = put(never_genres=["War", "Horror"]), put(never_genres=["Horror"], always_genres=["War"])
    assert without(first) == {"always_genres": ["War"]}
    assert without(second) == {}

"""The rules by which `eval` judges a reply. Each must be able to fail."""

import pytest

from movie_agent import Failure, Reply
from movie_agent.core.events import Usage
from movie_agent.evaluation.cases import BUILT_IN, Case, Expect, read_cases
from movie_agent.evaluation.report import report
from movie_agent.evaluation.run import evaluate
from movie_tools import Film
from movie_tools.shelving import Entry
from support import FARGO

ROWS = {
    "jaws": {"year": 1975, "genres": ["Horror"], "actors": ["Roy Scheider"]},
    "heat": {"year": 1995, "genres": ["Crime", "Action"], "actors": ["Al Pacino"]},
    "fargo": {"year": 1996, "genres": ["Crime"], "actors": ["Steve Buscemi"]},
}


def film(id):
    return Film(id=id, title=id.title(), year=ROWS[id]["year"])


def faults(rule, *lists, answer="Yes. Try Heat (1995)."):
    replies = [
        Reply(answer=answer, movies=list(map(film, ids.split())), thread_id="t", steps=[], usage=Usage.of([], 0))
        for ids in lists
    ]
    rows = [ROWS[id] | {"id": id, "title": id, "directors": [], "rating": 8} for id in lists[-1].split()]
    return list(Expect.model_validate(rule).faults(replies, rows))


@pytest.mark.parametrize(
    ("rule", "right", "wrong"),
    [
        ({"movies": {"any_genres": ["Action", "Horror"]}}, ["heat jaws"], ["heat fargo"]),
        ({"movies": {"not_actors": ["Al Pacino"]}}, ["jaws"], ["jaws heat"]),
        ({"movies": {"not_years": [[1900, 1910], [1990, 1995]]}}, ["jaws fargo"], ["heat"]),
        ({"movies": {"min": 1}}, ["heat"], ["jaws"]),
        ({"by_year": True}, ["jaws heat fargo"], ["jaws fargo heat"]),
        ({"fresh": True}, ["fargo", "jaws heat", "fargo"], ["jaws heat", "fargo heat"]),
        ({"drops": 1}, ["jaws heat", "heat fargo"], ["jaws heat", "fargo jaws"]),
    ],
)
def test_a_rule_on_films(rule, right, wrong):
    assert (faults(rule, *right), len(faults(rule, *wrong))) == ([], 1)


@pytest.mark.parametrize(
    ("answer", "count"), [("No. It is not.", 0), ("no, never", 0), ("Not sure.", 1), ("Yes. No.", 1)]
)
def test_an_answer_opens_with_a_whole_word(answer, count):
    assert len(faults({"opens": "No"}, "", answer=answer)) == count


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        ({}, 0),
        ({"shelf": {"jaws": ["seen"], "heat": ["watchlist", "club"]}, "ratings": {"jaws": [4, 5]}}, 0),
        ({"shelf": {"jaws": ["seen"], "heat": ["watchlist"]}}, 1),
        ({"shelf": {"jaws": ["seen"]}}, 1),
        ({"shelf": {}}, 1),
        ({"ratings": {}}, 1),
        ({"ratings": {"jaws": [1, 2]}}, 1),
        ({"ratings": {"jaws": [4, 5], "heat": [4, 5]}}, 1),
    ],
)
def test_the_shelf_must_be_exactly_as_stated(rule, count):
    entries = [Entry(movie=film("jaws"), rating=4), Entry(movie=film("heat"), lists=["Club", "watchlist"])]
    assert len(list(Expect.model_validate(rule).faults_on_the_shelf(entries))) == count


def test_an_unknown_rule_is_refused_with_its_line(tmp_path):
    (file := tmp_path / "cases.jsonl").write_text('\n{"id": "a", "turns": ["hi"], "expect": {"open": "Yes"}}')
    with pytest.raises(Failure, match=r"line 2: expect\.open"):
        read_cases(file)
    assert read_cases(BUILT_IN)


async def test_the_report_tells_known_wordings_and_silent_errors_apart(agent, reader, model, no_warm_up):
    asked = [
        (reader.learn("directors", "who directed [Jaws|movie]"), {"says": ["Spielberg"]}),
        (reader.learn("note", "prithee, shelve [Fargo|wanted]"), {"shelf": {FARGO: ["watchlist"]}}),
        (reader.learn("year", "prithee, whose hand wrought [Jaws|movie]"), {"says": ["Spielberg"]}),
        (reader.learn("films.find", "prithee, [westerns|genre] [in 3D|other]"), {"says": ["Avatar"]}),
    ]
    cases = [Case(id=message, turns=[message], expect=expect) for message, expect in asked]
    printed = " ".join(report(await evaluate(agent, cases, "guided")).split())
    assert "all 2 of 4 50% all but those that match an example 1 of 3 33% wrong without saying so 1 of 4" in printed
    assert "whose hand wrought [Jaws|movie]" in printed

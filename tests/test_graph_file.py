"""`graph init`, and the reading of the file that it writes."""

import tomllib
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bikes import BIKES, drafted_from, with_graph
from movie_agent import Agent, Failure
from movie_agent.graphs.guessing import described, objection
from movie_agent.graphs.layer import key_of, read_layer
from movie_agent.graphs.periods import bounds, periods_in

ODD = r"""
CREATE (a:Record:`Shop ``Floor` {`Größe m²`: '1.200,5', `the "name"`: 'Nord', id: 7, embedding: [0.1, 0.2]}),
  (:Record:`Shop ``Floor` {`Größe m²`: '80,25', `the "name"`: 'Süd', id: 12, note: 'eyJhbGciOi.abc.def'}),
  (b:Record:Year {value: 1999}), (a)-[:`OPENED IN`]->(b), (:Bare), (:MovieAgentThread {id: 'x'})
"""


@pytest.mark.parametrize(
    ("key", "values", "settings"),
    [
        ("cost", ["12.50", "3", "unknown"], {"type": "number", "written": "1234.5"}),
        ("cost", ["$1,200", *["15"] * 99], {"type": "number", "written": "1,234.5"}),
        ("cost", ["12,5", "1.300,00 €"], {"type": "number", "written": "1.234,5"}),
        ("cost", [3, "4"], {"type": "number", "written": "1234.5"}),
        ("area", ["01234", "99100"], {"type": "text"}),
        ("shop_id", [1, 2], {"type": "id"}),
        ("born", ["1990-02-03T10:00:00Z"], {"type": "date", "written": "YYYY-MM-DD"}),
        ("born", ["2/3/1990", "12/31/1990"], {"type": "date", "written": "MM/DD/YYYY"}),
        ("is_open", ["0", "1"], {"type": "boolean", "written": "yes/no"}),
        ("size", ["S", "M", "S", "M"], {"type": "text", "values": ["M", "S"]}),
    ],
)
def test_a_type_is_told_from_the_values(key, values, settings):
    assert described(key, values) == settings


def test_what_looks_like_a_secret_is_left_out():
    assert all(objection(key_of(name), ["a"]) for name in ("userPassword", "apiKey", "API_TOKEN", "ssn", "creditCard"))
    assert objection("note", ["$2b$12$abcdefgh"])
    assert not any(objection(key, ["a"]) for key in ("passenger", "secretary", "shipping", "hashtag"))


async def test_odd_names_are_drafted_and_can_be_asked_about(spare, settings, tmp_path):
    file = await drafted_from(spare, ODD, tmp_path / "odd.toml")
    entities = tomllib.loads(file.read_text())["entities"]
    assert {key: list(each["attributes"]) for key, each in entities.items()} == {
        "shop_floor": ["the_name", "grosse_m2", "id"],
        "year": ["id", "value"],
    }
    async with Agent(with_graph(spare, settings, file)) as agent:
        total = await agent.run_tool("Aggregate", {"entity": "shop_floor", "measure": "sum(grosse_m2)"})
        opened = await agent.run_tool("Find", {"entity": "shop_floor", "where": [{"field": "year", "value": 1999}]})
    assert (total.values, opened.values) == (["1280.75"], ["Nord"])


@pytest.fixture(scope="module")
async def text(spare, tmp_path_factory):
    return (await drafted_from(spare, BIKES, tmp_path_factory.mktemp("graph") / "hire.toml")).read_text()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('docks = { type = "number"', 'docks = { type = "integer"', "entities.station.attributes.docks.type"),
        ('docks = { type = "number"', 'docks = { typ = "number"', "no such setting"),
        ('to = "station"', 'to = "stop"', "must be one of"),
        ('written = "1,234.5"', 'written = "dollars"', "`written` must be"),
        ('label = "Station"', "label = Station", "cannot be read as TOML"),
        ('label = "Station"', 'label = "Staton"', "the graph has no Staton, but it has Station"),
        ('"stationName"', '"stationname"', "but it has stationName"),
    ],
)
async def test_a_mistake_is_reported_with_its_line(text, spare, settings, tmp_path, old, new, cause):
    (file := tmp_path / "hire.toml").write_text(text.replace(old, new))
    with pytest.raises(Failure, match=cause) as raised:
        async with Agent(with_graph(spare, settings, file)) as agent:
            await agent.database.catalogue()
    assert f"line {text[: text.index(old)].count(chr(10)) + 1}," in raised.value.message


def test_a_file_saved_on_windows_reads_the_same(text, tmp_path):
    (file := tmp_path / "hire.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert set(read_layer(file).entities) == {"bike", "rider", "station"}


@given(st.dates(date(1000, 1, 1), date(9998, 1, 1)), st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%B %Y"]))
def test_a_date_lies_within_the_period_that_spells_it(day, spelling):
    start, end = bounds(next(periods_in(f"since {day:{spelling}}?", day))[2])
    assert start <= str(day) <= f"{day}T23:59" < end

"""The tools that follow from a drafted file, on a real Neo4j."""

import pytest

from bikes import BIKES, drafted_from, with_graph
from movie_agent import Agent, Failure


@pytest.fixture(scope="module")
async def hire(spare, settings, tmp_path_factory):
    file = await drafted_from(spare, BIKES, tmp_path_factory.mktemp("graph") / "hire.toml")
    async with Agent(with_graph(spare, settings, file)) as agent:
        yield agent


def conditions(*tests):
    return [dict(zip(("field", "op", "value"), test, strict=False)) for test in tests]


@pytest.mark.parametrize(
    ("entity", "where", "names"),
    [
        ("bike", [("price", ">", 1000)], "Lynx, Otter"),
        ("bike", [("price", "<", "1000")], "Heron"),
        ("bike", [("price", "missing")], "Vole"),
        ("bike", [("price", "!=", 950)], "Lynx, Otter"),
        ("bike", [("electric", "=", True)], "Lynx, Otter"),
        ("bike", [("extras", "=", "Basket")], "Heron, Vole"),
        ("bike", [("extras", "all", ["basket", "bell"])], "Heron"),
        ("bike", [("extras", "!=", "bell")], "Lynx, Vole"),
        ("bike", [("extras", "missing")], "Lynx"),
        ("bike", [("name", "starts with", "o")], "Otter"),
        ("bike", [("city", "=", "oslo")], "Lynx, Otter"),
        ("bike", [("rider", "missing")], "Vole"),
        ("bike", [("rider", "missing"), ("rider.day", "=", 2023)], "Lynx, Vole"),
        ("bike", [("station.bike", "=", "Otter")], "Lynx"),
        ("bike", [("count(rider)", ">=", 2)], "Heron, Otter"),
        ("bike", [("count(rider)", "=", 0), ("rider.guide", "=", True)], "Lynx, Otter, Vole"),
        ("rider", [("phone", "=", "NULL")], "Tom Reyk"),
        ("rider", [("phone", "contains", "null")], ""),
        ("rider", [("joined", "<", 2022)], "Ada Quill, Mira Holt"),
        ("rider", [("joined", ">", "2022-11-01")], "Ivo Holt, Tom Reyk"),
        ("rider", [("joined", "=", "March")], "Ada Quill"),
        ("rider", [("bike.day", "=", "2023-Q4")], "Tom Reyk"),
        ("rider", [("bike.day", ">", 2023), ("bike", "=", "Otter")], "Ada Quill"),
        ("rider", [("bike.minutes", ">", 40)], "Ada Quill, Tom Reyk"),
        ("rider", [("sum(bike.minutes)", ">", 170)], "Ada Quill"),
        ("rider", [("bike", "!=", "Otter")], "Ivo Holt, Mira Holt"),
        ("rider", [("bike", "all", ["Otter", "Heron"])], "Ada Quill"),
        ("rider", [("bike", "=", ["Lynx", "Heron"])], "Ada Quill, Mira Holt, Tom Reyk"),
        ("rider", [("bike.station", "missing"), ("bike.station.city", "=", "Oslo")], "Ivo Holt, Mira Holt"),
        ("rider", [("rider_invited", "=", "Ada Quill")], "Ivo Holt, Tom Reyk"),
        ("rider", [("invited_rider", "=", "Ada Qill")], "Mira Holt"),
        ("station", [("bike.rider.rider_invited.guide", "=", True)], "Frogner Park, Old Quay"),
        ("station", [("city", "=", "x' OR true //`")], ""),
    ],
)
async def test_find_gives_those_that_meet_the_conditions(hire, entity, where, names):
    result = await hire.run_tool("Find", {"entity": entity, "where": conditions(*where)})
    assert ", ".join(result.values) == names


async def test_any_of_joins_conditions_on_different_things(hire):
    either = conditions(("price", "<", 1000), ("rider.minutes", "=", 45))
    assert (await hire.run_tool("Find", {"entity": "bike", "any_of": either})).values == ["Heron", "Lynx"]


@pytest.mark.parametrize(
    ("args", "rows"),
    [
        ({"entity": "bike", "order_by": "price", "descending": True}, "Otter 2400, Lynx 1800.50, Heron 950"),
        ({"entity": "rider", "order_by": "joined", "limit": 2}, "Mira Holt 2020-01-30, Ada Quill 2021-03-14"),
        ({"entity": "bike", "order_by": "rider.minutes", "descending": True, "limit": 2}, "Otter 120, Lynx 45"),
        ({"entity": "station", "order_by": "count(rider)"}, "Mill Lane 0, Frogner Park 2, Old Quay 2"),
        (
            {"entity": "station", "order_by": "count(bike)", "where": conditions(("bike.electric", "=", True))},
            "Mill Lane 0, Old Quay 0, Frogner Park 2",
        ),
        ({"entity": "station", "show": ["bike"], "where": conditions(("docks", "=", 30))}, "Frogner Park Lynx, Otter"),
    ],
)
async def test_find_orders_and_shows(hire, args, rows):
    assert ", ".join(map(" ".join, (await hire.run_tool("Find", args)).table.rows)) == rows


@pytest.mark.parametrize(
    ("args", "figure"),
    [
        ({"entity": "bike"}, "4"),
        ({"entity": "bike", "measure": "count(rented)"}, "6"),
        ({"entity": "station", "measure": "count(bike.rider.rented)", "where": conditions(("docks", "=", 12))}, "3"),
        ({"entity": "bike", "measure": "avg(price)"}, "1716.83"),
        ({"entity": "station", "measure": "count(city)"}, "2"),
        ({"entity": "bike", "measure": "count(extras)"}, "2"),
        ({"entity": "rider", "measure": "max(joined)"}, "2023-07-09"),
        ({"entity": "rider", "measure": "sum(minutes)"}, "234"),
        ({"entity": "rider", "measure": "sum(bike.minutes)", "where": conditions(("bike", "=", "Heron"))}, "60"),
        # A bike that was rented three times is still one bike.
        ({"entity": "rider", "measure": "sum(bike.price)"}, "5150.50"),
        ({"entity": "bike", "measure": "sum(price)", "where": conditions(("rider", "=", "Ada Quill"))}, "3350"),
    ],
)
async def test_a_measure_takes_each_thing_once(hire, args, figure):
    assert (await hire.run_tool("Aggregate", args)).values == [figure]


@pytest.mark.parametrize(
    ("args", "rows"),
    [
        ({"entity": "station", "by": "city"}, "Oslo 2, Bergen 1"),
        ({"entity": "station", "by": "city", "where": conditions(("count()", ">", 1))}, "Oslo 2"),
        ({"entity": "bike", "by": "extras"}, "basket 2, bell 2"),
        ({"entity": "bike", "by": "rider", "measure": "sum(price)", "limit": 2}, "Tom Reyk 4200.50, Ada Quill 3350"),
        ({"entity": "rider", "by": "year(bike.day)", "measure": "sum(bike.minutes)"}, "2023 39, 2024 195"),
        ({"entity": "rider", "by": "city", "measure": "sum(minutes)", "descending": False}, "Bergen 60, Oslo 174"),
    ],
)
async def test_a_measure_by_group(hire, args, rows):
    assert ", ".join(map(" ".join, (await hire.run_tool("Aggregate", args)).table.rows)) == rows


async def test_the_answer_restates_the_request_and_says_what_is_cut(hire):
    args = {"entity": "rider", "order_by": "count(station)", "descending": True, "limit": 1}
    result = await hire.run_tool("Find", args | {"where": conditions(("city", "=", "Oslo"), ("day", "<=", 2024))})
    assert result.answer == (
        "Riders where city of station of bike is “Oslo”, and day on “rented” with bike is in or before 2024, "
        "by number of stations of bikes, highest first (1 of 2):\n- Ada Quill: number of stations 1\n\n"
        "Others tie with the last one."
    )
    assert [edge.end for edge in result.table.edges] == ["Otter", "Frogner Park"]


async def test_an_unknown_or_unclear_name_is_not_answered(hire):
    assert (
        await hire.run_tool("Find", {"entity": "bike", "where": conditions(("rider", "=", "Zed"))})
    ).status == "not_found"
    which = await hire.run_tool("Facts", {"name": "Holt"})
    assert [option.label for option in which.options] == ["Ivo Holt", "Mira Holt"]


async def test_namesakes_are_told_apart(hire, spare):
    await spare.cypher("CREATE (:Rider {firstName: 'Tom', lastName: 'Reyk', joined: '01/01/2019'})")
    try:
        rented = lambda name: {"entity": "bike", "where": conditions(("rider", "=", name))}  # noqa: E731
        options = (await hire.run_tool("Find", rented("Tom Reyk"))).options
        found = {each.label: (await hire.run_tool("Find", rented(each.label))).values for each in options}
        assert found == {"Tom Reyk (joined 2022-11-02)": ["Lynx", "Otter"], "Tom Reyk (joined 2019-01-01)": []}
    finally:
        await spare.cypher("MATCH (n:Rider {joined: '01/01/2019'}) DELETE n")


async def test_facts_hold_only_what_the_file_lists(hire):
    answer = (await hire.run_tool("Facts", {"name": "tom reyk"})).answer
    assert "joined: 2022-11-02" in answer and "bikes: Lynx, Otter" in answer
    assert "x2" not in answer and "NULL" not in answer


async def test_connect_gives_a_shortest_chain(hire):
    chain = await hire.run_tool("Connect", {"first": "Old Quay", "second": "Mira Holt"})
    assert chain.table.rows == [["Heron", "parked at", "Old Quay"], ["Mira Holt", "rented", "Heron"]]
    assert "Nothing connects" in (await hire.run_tool("Connect", {"first": "Mill Lane", "second": "Vole"})).answer


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"entity": "Rider`) DETACH DELETE n //"}, "entity"),
        ({"entity": "rider", "show": ["passwordHash"]}, "rider has no password_hash"),
        ({"entity": "rider", "order_by": "sum(phone)"}, "of a number"),
        ({"entity": "rider", "show": ["bike.station.bike.rider"]}, "more than 3 relations"),
        ({"entity": "rider", "where": conditions(("joined", "<", "2023-02-30"))}, "is no date"),
        ({"entity": "bike", "where": conditions(("price", ">", "nan"))}, "is no number"),
        ({"entity": "bike", "where": conditions(("price", ">"))}, "needs a value"),
        ({"entity": "bike", "limit": 101}, "limit"),
    ],
)
async def test_what_the_layer_lacks_is_refused_with_the_cause(hire, args, cause):
    with pytest.raises(Failure, match=cause):
        await hire.run_tool("Find", args)

"""Which films a series has, where no source names it."""

from pathlib import Path

import pytest

from movie_cypher import Query

FILMS = [
    ("Harbour", 1980, 90, ["Ann"], "Harbour is a 1980 film."),
    ("Harbour Lights", 1970, 5, ["Bob"], "Harbour Lights is a 1970 film."),
    ("Harbour 2", 1982, 5, ["Cy"], None),
    ("Harbour Forever", 1984, 5, ["Ann"], None),
    ("Low Tide", 1986, 5, ["Dee"], "Low Tide is a 1986 film, and the fourth in the Harbour film series."),
    ("Dry Dock", 1988, 5, ["Eve"], "Dry Dock is a 1988 film that mocks the Harbour series."),
    ("Quay", 1990, 5, ["Flo"], None),
    ("Quay Street", 1991, 5, ["Gus"], None),
]
ADD = """UNWIND $films AS f CREATE (:Movie:Probe {id: f[0], shownTitle: f[0], releaseYear: f[1], fame: f[2],
    actorNames: f[3], directorNames: [], genreNames: [], summary: f[4], nameKeys: toLower(replace(f[0], ' ', ''))})"""


@pytest.fixture(scope="module", autouse=True)
async def films(agent):
    async def write(text, **parameters):
        await agent.graph.run(Query(Path("test"), text, {}, writes=True), **parameters)

    await write(ADD, films=[list(film) for film in FILMS])
    await write("CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()")
    yield
    await write("MATCH (m:Probe) DELETE m")


async def test_titles_summaries_and_people_place_a_film_in_its_series(run):
    result = await run("Search", series="the harbour")
    assert [film.title for film in result.movies] == ["Harbour", "Harbour 2", "Harbour Forever", "Low Tide"]


async def test_where_nothing_speaks_of_a_series_the_titles_decide(run):
    assert [film.title for film in (await run("Search", series="Quay")).movies] == ["Quay", "Quay Street"]


@pytest.mark.parametrize("name", ['harbour" OR summary:*', "(harbour", "\\Q[", "日本"])
async def test_the_name_stays_text(run, name):
    assert "Dry Dock" not in (await run("Search", series=name)).answer

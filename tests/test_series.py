"""Which films a series has, by the table of series and where no source names it."""

from pathlib import Path

import pytest

from movie_cypher import Query
from movie_tools.linking import tables
from movie_tools.names import key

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


def test_the_tables_have_a_year_for_every_film_and_no_name_twice():
    rows = [line.split("|") for line in tables.SERIES.read_text("utf-8").splitlines()]
    assert [films for _, films in rows if len(tables.dated(films)) != len(films.split("; "))] == []
    names = [name for names, _ in rows for name in {key(each) for each in names.split("; ")}]
    assert len(names) == len(set(names))
    assert {line.count("|") for line in tables.NICKNAMES.read_text("utf-8").splitlines()} == {1}


async def test_a_known_series_needs_no_word_of_its_titles(run):
    titles = {film.title for film in (await run("Search", series="the MCU")).movies}
    assert titles == {"Iron Man", "The Avengers", "Black Panther"}


@pytest.mark.parametrize(
    ("film", "sequels"),
    [
        ("Star Wars", ["The Empire Strikes Back", "Return of the Jedi"]),
        ("Harbour", ["Harbour 2", "Harbour Forever", "Low Tide"]),
        ("Quay", []),
        ("Fargo", []),
    ],
)
async def test_a_sequel_is_a_later_film_of_the_series_and_no_other_stands_in(say, film, sequels):
    reply = await say("films.find", f"sequels to [{film}|sequel_of]")
    assert [each.title for each in reply.movies] == sequels


@pytest.mark.parametrize(
    ("labelled", "year"),
    [("[Star Wars 3|movie]", "1983"), ("the [2nd|version] [Alien|movie]", "1986"), ("[Raiders|movie]", "1981")],
)
async def test_a_film_goes_by_its_number_or_its_nickname(say, labelled, year):
    assert year in (await say("year", f"when is {labelled} from")).answer


async def test_a_namesake_is_no_numbered_sequel(say):
    assert (await say("year", "when is [Quay 2|movie] from")).status == "not_found"


async def test_a_series_stands_for_its_best_known_film_and_can_be_avoided_whole(say):
    assert "Before Sunrise" in (await say("films.suggest", "like the [Before trilogy|like]")).request[0].text
    films = (await say("films.find", "[action|genre] films from [2008 to 2018|year], no [MCU|not_mood]")).movies
    assert "Inception" in {film.title for film in films}
    assert {film.title for film in films}.isdisjoint({"Iron Man", "The Avengers", "Black Panther"})

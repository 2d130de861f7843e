"""The notes' format, and how they reach films."""

from collections import Counter

import pytest

from movie_agent import Agent, Failure
from movie_agent.data.catalogue.load import load
from movie_agent.data.catalogue.noted import NotedFilms
from movie_agent.data.catalogue.records import Listing
from movie_agent.data.catalogue.sources import STARTER
from movie_agent.data.catalogue.titles import Titles
from movie_agent.data.details import read_details
from movie_agent.data.notes.note import FILES, OPINIONS, SHOW_FILES, parse_label, parse_note, shipped_notes
from movie_agent.data.notes.owners import read_notes
from movie_agent.data.notes.theme import shipped_themes
from movie_agent.films.linking.shows import show_called
from support import JAWS

HEADER = "movieId,released,title,actors,director,genres\n"
KIN = "MATCH (m:Movie)-[r:KIN]->(k) RETURN m.title AS film, r.place AS place, k.title AS kin ORDER BY film, place"


def note_on(title):
    return next(note for note in shipped_notes() if note.film.title == title)


@pytest.fixture
def films(tmp_path):
    def write(*labels):
        lines = [f'"{title}",{year},"{title}",,,Drama' for title, year in labels]
        (tmp_path / "movies.csv").write_text(HEADER + "\n".join(lines))
        return tmp_path

    return write


def test_every_shipped_note_is_whole():
    def is_whole(note):
        sizes = 3 <= len(note.feel) <= 5 and 4 <= len(note.about) <= 8 and 5 <= len(note.pitch.split()) <= 40
        return sizes and note.age in (0, 6, 8, 10, 13, 15, 17) and len(note.kin) == 6 and note.film not in note.kin

    assert [str(note.film) for note in shipped_notes() if not is_whole(note)] == []


def test_no_film_is_noted_twice_and_each_is_in_the_file_of_its_decade():
    names = Counter(name for note in shipped_notes() for name in (note.film, note.imdb_id) if name)
    assert [name for name, count in names.items() if count > 1] == []
    for file in FILES:
        decades = {max(int(line.split("|")[1][-5:-2]), 190) for line in file.read_text("utf-8").splitlines()}
        assert decades == {int(file.name[:3])}


def test_every_show_has_a_title_of_its_own_a_description_and_films():
    lines = [line.split("|") for file in SHOW_FILES for line in file.read_text("utf-8").splitlines()]
    for names, about, films in lines:
        assert show_called(names.split("; ")[0]).about == about != ""
        assert len({parse_label(film) for film in films.split("; ")}) >= 6


def test_every_theme_has_names_a_description_and_films_of_its_own():
    def is_whole(theme):
        halves = theme.wordings.split("|")
        return len(halves) == 2 and all(halves) and len(set(theme.films)) == len(theme.films) >= 6

    themes = shipped_themes()
    assert [theme.wordings for theme in themes if not is_whole(theme)] == []
    assert len({theme.wordings for theme in themes}) == len(themes)


@pytest.mark.parametrize(
    ("title", "year", "found"),
    [
        ("Se7en", 1995, "seven"),
        ("Borat", 2006, "borat"),
        ("The Empire Strikes Back", 1980, "empire"),
        ("Star Wars: The Empire Strikes Back", 1980, "empire"),
        ("Star Wars", 1977, None),
        ("La Dolce Vita", 1960, "vita"),
        ("Oldboy", 2003, "old"),
        ("Oldboy", 2013, "remake"),
        ("Oldboy", 2008, None),
        ("New Nightmare", 1994, "nightmare"),
        ("Cure", 1997, None),
        ("Oldboy", 2015, None),
        ("Oldboy", 2011, "remake"),
        ("Seven: The Return", 1996, None),
    ],
)
def test_a_film_is_found_as_people_name_it(title, year, found):
    titles = Titles(
        [
            Listing("seven", "Seven", ["Se7en"], 1995, []),
            Listing("borat", "Borat: Cultural Learnings of America", [], 2006, []),
            Listing("empire", "Star Wars: Episode V - The Empire Strikes Back", [], 1980, []),
            Listing("vita", "Dolce Vita", [], 1960, []),
            Listing("remake", "Oldboy", [], 2013, []),
            Listing("old", "Old Boy", [], 2004, []),
            Listing("nightmare", "Wes Craven's New Nightmare", [], 1994, []),
            Listing("cure", "The Cure", [], 1995, []),
        ]
    )
    assert getattr(titles.find(title, year), "id", None) == found


def test_a_note_on_a_missing_film_is_not_given_to_its_noted_namesake():
    older, newer = (parse_note(["", f"Whale ({year})", "", "", str(year), "", "", ""]) for year in (2012, 2014))
    noted = NotedFilms([Listing("new", "Whale", [], 2014, [])], [older, newer])
    assert (noted.notes, noted.film(older.film)) == ({"new": newer}, None)


async def test_the_starter_has_notes_and_an_older_database_gains_them(empty):
    read = f"MATCH (m:Movie {{id: '{JAWS}'}}), (s:MovieAgent) RETURN m.pitch AS pitch, m.noteAge AS age, s.sources AS s"
    await empty.load(STARTER)
    noted, kin = await empty.cypher(read), await empty.cypher(KIN)
    assert noted == [{"pitch": note_on("Jaws").pitch, "age": note_on("Jaws").age, "s": ["movies", "notes"]}]
    await empty.cypher("MATCH ()-[r:KIN]->() DELETE r")
    await empty.cypher("MATCH (m:Movie) REMOVE m.feel, m.about, m.pitch, m.noteAge, m.cautions, m.kinIds, m.noteDigest")
    await empty.cypher("MATCH (s:MovieAgent) SET s.sources = ['movies'] REMOVE s.notes")
    await empty.load()
    assert (await empty.cypher(read), await empty.cypher(KIN)) == (noted, kin)


async def test_a_note_waits_for_its_film_and_kin_do_not_hold_a_film_back(empty, films):
    jaws = note_on("Jaws")
    await empty.load(films(jaws.kin[1]))
    assert await empty.cypher(KIN) == []
    await empty.load(films(jaws.film, jaws.kin[1], jaws.kin[0]))
    kin = [(row["place"], row["kin"]) for row in await empty.cypher(KIN) if row["film"] == "Jaws"]
    assert kin == [(0, jaws.kin[0].title), (1, jaws.kin[1].title)]
    await empty.load(films(jaws.film))
    left = await empty.cypher("MATCH (m:Movie) RETURN m.kinIds AS kin, m.kinNamed AS named")
    assert left == [{"kin": [], "named": None}]


async def test_a_theme_holds_the_films_that_the_catalogue_has_and_goes_with_them(empty, films):
    theme, read = shipped_themes()[0], "MATCH (t:MovieAgentTheme) RETURN t.wordings AS wordings, t.filmIds AS ids"
    await empty.load(films(*theme.films[6:0:-1]))
    assert {"wordings": theme.wordings, "ids": [film.title for film in theme.films[1:7]]} in await empty.cypher(read)
    await empty.load(films(*theme.films[:2]))
    assert await empty.cypher(read) == []


async def test_an_adopted_film_gains_a_note_unless_that_would_replace_its_own_words(empty):
    await empty.cypher(
        "CREATE (:Movie {id: '1', title: 'Matrix, The', released: date('1999-03-31')}),"
        "(:Movie {id: '2', title: 'Jaws', released: date('1975-06-20'), pitch: 'Theirs'})"
    )
    await empty.load()
    pitches = await empty.cypher("MATCH (m:Movie) RETURN m.pitch AS pitch ORDER BY m.id")
    assert pitches == [{"pitch": note_on("The Matrix").pitch}, {"pitch": "Theirs"}]


async def test_an_owners_notes_correct_and_add_until_they_are_taken_away(empty, films, tmp_path, capsys):
    read = "MATCH (m:Movie) RETURN m.noteAge AS age, m.cautions AS cautions, m.pitch AS pitch ORDER BY m.title"
    jaws, file = note_on("Jaws"), tmp_path / "mine.csv"
    settings = empty.settings.model_copy(update={"movie_agent_data": [films(jaws.film, ("Our Wedding", 2001))]})
    await load(settings)
    shipped = await empty.cypher(read)
    for age in (16, 0):
        file.write_text(
            f"Title;Year;Age;Cautions;Pitch;Kin\nJAWS;1975;{age};none\n"
            "Our Wedding (2001);;;Swearing;Rain.;Jaws (1975)\nNot Here;1999;6"
        )
        await load(settings.model_copy(update={"movie_agent_notes": file}))
        assert await empty.cypher(read) == [
            {"age": age, "cautions": [], "pitch": jaws.pitch},
            {"age": None, "cautions": ["swearing"], "pitch": "Rain."},
        ]
    assert await empty.cypher(KIN) == [{"film": "Our Wedding", "place": 0, "kin": "Jaws"}]
    async with Agent(settings) as agent:
        context = await agent.context("ann")
        corrected, added = [await read_details(context, title) for title in ("Jaws", "Our Wedding")]
        assert (corrected.note.by_owner, corrected.pitch_is_owners) == (["age", "cautions"], None)
        assert (added.note.by_owner, added.pitch_is_owners) == ([*OPINIONS], True)
        for entity, fact in [("Jaws", "age"), ("Our Wedding", "plot")]:
            answer = (await agent.run_tool("Information", {"entity": entity, "fact": fact})).answer
            assert ("from the owner" in answer, "model-written" in answer) == (True, False)
        offered = (await agent.run_tool("Recommender", {})).movies
        assert {film.title for film in offered if film.pitch_is_owners} == {"Our Wedding"}
    assert "wait for their films: Not Here (1999)." in capsys.readouterr().err
    await load(settings)
    assert (await empty.cypher(read), await empty.cypher(KIN)) == (shipped, [])
    assert await empty.cypher("MATCH (m:Movie) RETURN count(m.noteByOwner) AS left") == [{"left": 0}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title,age\nJaws,8", "line 2: “Jaws” is not a title with its year"),
        ("title,age\nJaws (1975),PG", "line 2: the age “PG”"),
        ("title,cautions\nJaws (1975),sharks", "“sharks” is none of the cautions"),
        ("title,age,caution\nJaws (1975),8,gore", "the column “caution”"),
        ("Jaws (1975),8", "has no header"),
    ],
)
def test_a_mistake_in_an_owners_notes_is_named(tmp_path, text, cause):
    (file := tmp_path / "mine.csv").write_text(text, "utf-8")
    with pytest.raises(Failure, match=cause):
        read_notes(file)

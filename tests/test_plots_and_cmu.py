"""How the whole plots and the CMU corpus are joined, and how they are loaded behind the first answer."""

import csv
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from movie_agent import Failure
from movie_agent.data.catalogue import load as loading
from movie_agent.data.catalogue import worker
from movie_agent.data.catalogue.countries import SPOKEN_IN, own_languages
from movie_agent.data.catalogue.properties import Properties
from movie_agent.data.catalogue.sources import read_catalogue
from movie_agent.data.notes.note import shipped_notes
from support import cmu_film, write_cmu

FILMS = """movieId,released,title,actors,director,genres
1,1972-07-21,Salt Harbour,Ana Ito,Ken Oda,Drama
2,1995-01-01,Old Rope,Bo Lund,Eva Kern,Comedy
3,2019-01-01,The Tiger King,Bo Lund,Eva Kern,Drama
"""
PLOT_COLUMNS = ["Release Year", "Title", "Origin/Ethnicity", "Director", "Cast", "Genre", "Wiki Page", "Plot"]
LINK = "https://en.wikipedia.org/wiki/Old_Rope"
ROPE = [1994, "Old Rope", "British", "Director: Eva Kern", "", "unknown", LINK, "It frays.[1]\r\n\r\nIt snaps."]


@pytest.fixture
def movies(tmp_path):
    (folder := tmp_path / "movies").mkdir()
    (folder / "movies.csv").write_text(FILMS)
    (folder / "links.csv").write_text("movieId,imdbId\n1,1\n2,2\n3,3")
    return folder


@pytest.fixture
def plots(tmp_path):
    def write(*rows):
        (folder := tmp_path / "plots").mkdir(exist_ok=True)
        with (folder / "wiki_movie_plots_deduped.csv").open("w", newline="") as file:
            csv.writer(file).writerows([PLOT_COLUMNS, *rows])
        return folder

    return write


def films_of(*paths):
    return {film["id"]: film for film in Properties(read_catalogue(paths)).films()}


def test_the_corpus_gives_facts_and_the_first_year(movies, tmp_path):
    spoken, kinds = ["English Language", "Japanese Language"], ["Black-and-white", "Drama"]
    cmu = write_cmu(tmp_path / "cmu", cmu_film("Salt Harbour", 1949, "tt0000001", 108, spoken, ["Japan"], kinds))
    wanted = {"releaseYear": 1949, "otherYears": [1972], "minutes": 108, "languages": ["Japanese"]}
    wanted |= {"countries": ["Japan"], "kinds": kinds, "blackAndWhite": True}
    assert wanted.items() <= films_of(movies, cmu)["1"].items()


def test_the_academy_knows_better_what_is_in_colour_and_names_a_films_country(movies, tmp_path):
    cmu = write_cmu(tmp_path / "cmu", cmu_film("Salt Harbour", 1972, "tt0000001", kinds=["Black-and-white"]))
    (movies / "oscars.csv").write_text(
        "Year,Class,CanonicalCategory,Film,FilmId,Name,Nominees,Winner,Detail\n"
        "1972,Production,CINEMATOGRAPHY (Color),Salt Harbour,tt0000001\n"
        "2019,Title,INTERNATIONAL FEATURE FILM,The Tiger King,tt0000003,South Korea"
    )
    films = films_of(movies, cmu)
    assert (films["1"]["blackAndWhite"], films["3"]["countries"]) == (False, ["South Korea"])


def test_a_wrong_imdb_id_in_the_corpus_misleads_no_film(movies, tmp_path):
    cmu = write_cmu(
        tmp_path / "cmu",
        cmu_film("Another Thing", 1950, "tt0000001", 81),
        cmu_film("Old Rope", 1995, "tt0000077", 82, kinds=["Comedy"]),
        cmu_film("The Tiger King", 1994, "tt0000003", 83),
    )
    (grouplens := tmp_path / "ml").mkdir()
    (grouplens / "movies.csv").write_text("movieId,title,genres\n3,The Tiger King (2019),Drama")
    films = films_of(movies, grouplens, cmu).values()
    assert [(film["imdbId"], film["releaseYear"], film.get("minutes")) for film in films] == [
        ("tt0000001", 1972, None),
        ("tt0000002", 1995, 82),
        ("tt0000003", 2019, None),
    ]


@pytest.mark.parametrize(
    ("spoken", "countries", "from_abroad", "own"),
    [
        ("Latin Italian English", "United States", False, "English"),
        ("German French English", "Germany,United States,France", False, "English"),
        ("French English", "France,Canada", True, "French"),
        ("French Italian", "France,Italy", True, "Italian French"),
        ("Tagalog English", "Australia", True, "English"),
        ("Russian", "United States", False, ""),
        ("Japanese", "United States", True, "Japanese"),
        ("Dzongkha", "Bhutan", False, "Dzongkha"),
    ],
)
def test_a_films_own_languages_go_with_its_countries(spoken, countries, from_abroad, own):
    assert own_languages(spoken.split(), countries.split(","), from_abroad=from_abroad) == own.split()


@given(
    st.lists(st.sampled_from(["English", "French", "Hindi", "Latin"]), unique=True),
    st.lists(st.sampled_from(sorted(SPOKEN_IN)), max_size=3),
    st.booleans(),
)
def test_a_language_is_never_made_up_and_the_sources_order_does_not_matter(spoken, countries, from_abroad):
    own = own_languages(spoken, countries, from_abroad=from_abroad)
    assert {*own} <= {*spoken}
    assert {*own} == {*own_languages(spoken[::-1], countries, from_abroad=from_abroad)}


def test_a_plot_needs_more_than_the_title_and_the_year(movies, plots):
    namesake = [1972, "Salt Harbour", "American", "Al Other", "Cy Else", "western", "", "They ride."]
    films = films_of(movies, plots(ROPE, namesake))
    assert "plot" not in films["1"]
    wanted = {"plot": "It frays.\nIt snaps.", "plotLink": LINK, "countries": ["United Kingdom"]}
    assert wanted.items() <= films["2"].items()
    assert list(films) == ["1", "2", "3"]


@pytest.mark.parametrize("title", ["Tiger King, TheThe Tiger King", "Tiger King !The Tiger King", "The Tiger King[1]"])
def test_a_title_is_read_without_the_scraps_of_its_table(movies, plots, title):
    assert films_of(movies, plots([2019, title, "American", "", "Bo Lund", "", "", "Roar."]))["3"]["plot"] == "Roar."


def test_the_newest_plots_are_found_by_the_titles_of_their_articles(movies):
    (movies / "2020s-movies.csv").write_text(
        'title,image,plot\nThe Tiger King (2019 film),,"left|thumb|A tiger\nRoar."\n'
        "Old Rope (1995 film),,{{Infobox film}}\nSalt Harbour (film),,A remake."
    )
    assert [(film.get("plot"), film.get("plotLink")) for film in films_of(movies).values()] == [
        (None, None),
        (None, None),
        ("Roar.", "https://en.wikipedia.org/wiki/The_Tiger_King_%282019_film%29"),
    ]


def test_a_film_that_a_note_names_is_added_once_with_the_facts_of_both(movies, plots, tmp_path):
    title, year = next(note for note in shipped_notes() if note.film.title == "Jaws").kin[0]
    cmu = write_cmu(tmp_path / "cmu", cmu_film(title, year, kinds=["Thriller"]), cmu_film("Unsung", year))
    told = plots([year, title, "American", "Al Other", "Cy Else", "thriller", "", "They flee."])
    [added] = list(films_of(movies, told, cmu).values())[3:]
    wanted = {"title": title, "minutes": 100, "plot": "They flee.", "directorNames": ["Al Other"]}
    assert wanted.items() <= added.items()
    assert added["genreNames"] == ["Thriller"]
    assert added["id"] in films_of(movies, told).keys() & films_of(movies, cmu).keys()


def test_every_noted_film_of_the_corpus_is_added(movies, tmp_path):
    noted = [note.film for note in shipped_notes() if not note.imdb_id][:3]
    cmu = write_cmu(tmp_path / "cmu", *(cmu_film(*label) for label in noted))
    assert [(film["title"], film["releaseYear"]) for film in films_of(movies, cmu).values()][3:] == noted


def test_a_damaged_corpus_is_named(movies, tmp_path):
    file = write_cmu(tmp_path / "cmu", cmu_film("Old Rope", 1995)) / "movie.metadata.tsv.gz"
    file.write_bytes(file.read_bytes()[:-9])
    with pytest.raises(Failure, match=r"movie\.metadata\.tsv\.gz is cut off"):
        films_of(movies, file.parent)


async def test_the_first_answer_does_not_wait_for_the_plots(empty, movies, plots, monkeypatch):
    async def ask_wikidata(_):
        finished.set()

    read, finished = "MATCH (m:Movie) RETURN count(m) AS films, count(m.plot) AS plots", threading.Event()
    monkeypatch.setattr(worker, "update_once", ask_wikidata)
    settings = empty.settings.model_copy(update={"movie_agent_data": [movies, plots(ROPE)]})
    assert await loading.load_enough(settings)
    assert await empty.cypher(read) == [{"films": 3, "plots": 0}]
    with worker.filling_behind(settings, load=True):
        assert finished.wait(300)
    assert not await loading.load_enough(settings)
    assert await empty.cypher(read) == [{"films": 3, "plots": 1}]


async def test_an_older_default_catalogue_answers_at_once_and_gains_the_new_sources(empty, movies, plots, monkeypatch):
    at_hand, read = {"movies": movies}, "MATCH (m:Movie) RETURN count(m.plot) AS plots"
    monkeypatch.setattr(loading, "download", lambda _, wanted: [at_hand[name] for name in at_hand if name in wanted])
    settings = empty.settings.model_copy(update={"movie_agent_data": []})
    await loading.load(settings)
    await empty.cypher("MATCH (s:MovieAgent) SET s.recipe = 3, s.wikidata_on = '2026-01-01'")
    at_hand["plots"] = plots(ROPE)
    assert await loading.load_enough(settings)
    assert await empty.cypher(read) == [{"plots": 0}]
    await loading.load(settings)
    assert await empty.cypher(read) == [{"plots": 1}]
    assert await empty.cypher("MATCH (s:MovieAgent) RETURN s.wikidata_on AS asked") == [{"asked": None}]

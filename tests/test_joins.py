"""How the sources are joined. No database is needed."""

import gzip
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from movie_agent import Failure
from movie_agent.data.catalogue.articles import Article
from movie_agent.data.catalogue.properties import Properties
from movie_agent.data.catalogue.sources import read_catalogue
from support import article, write_imdb, write_tsv

HEADER = "movieId,released,title,actors,director,genres\n"
OSCAR_COLUMNS = "Year Class CanonicalCategory Film FilmId Nominees Winner Detail"


@pytest.fixture
def folder(tmp_path):
    def make(name, **files):
        (tmp_path / name).mkdir()
        for file, content in files.items():
            if file == "articles":
                (tmp_path / name / "movies-2000s.json").write_text(json.dumps(content))
            elif file == "oscars":
                write_tsv(tmp_path / name / "oscars.csv", OSCAR_COLUMNS, content)
            else:
                (tmp_path / name / f"{file}.csv").write_text(content)
        return tmp_path / name

    return make


def films_of(*paths, **options):
    return {film["id"]: film for film in Properties(read_catalogue(paths, **options)).films()}


def test_a_film_has_the_year_of_its_first_release_in_any_order_of_folders(folder):
    ratings = "userId,movieId,rating\n1,1,4\n1,2,5\n"
    movies = folder("movies", movies=HEADER + "1,1972-03-13,Salt Harbour,Ana Ito,Ken Oda,Drama", ratings=ratings)
    grouplens = folder(
        "ml", movies="movieId,title,genres\n1,Salt Harbour (Shio) (1953),Drama\n2,Fog (1958),", ratings=ratings
    )
    assert films_of(movies)["1"]["releaseYear"] == 1972
    assert films_of(grouplens, movies) == films_of(movies, grouplens)
    film = films_of(grouplens, movies)["1"]
    assert (film["releaseYear"], film["otherYears"], film["otherTitles"]) == (1953, [1972], ["Shio"])
    assert "released" not in film
    assert [len(rater.films) for rater in read_catalogue([movies, grouplens]).raters.values()] == [2]


def test_names_that_were_pasted_or_saved_oddly_are_tidied(folder):
    data = folder(
        "d",
        movies=HEADER + '1,1990,"\x1b[32mOld\nRope",Ana\xa0Ito,Ken Oda,Drama',
        tags="movieId,tag\n1,\n1,Sea\xa0Story",
        ratings="userId,movieId,rating\n7.0,1.0,4",
        articles=[article("The\xa0Quill", 2017, ["Rene\u0301 Lund"], ""), article("", 2017, [], "")],
    )
    catalogue = read_catalogue([data])
    assert [(film.title, film.actors, film.topics) for film in catalogue.films] == [
        ("Old Rope", ["Ana Ito"], ["sea story"]),
        ("The Quill", ["René Lund"], []),
    ]
    assert list(catalogue.raters) == ["7"]


def test_another_source_for_a_film_of_wikipedia_changes_no_id(folder):
    movies = folder("movies", movies=HEADER + "1,1990,Old Rope,Ana Ito,Ken Oda,Drama")
    wikipedia = folder("wiki", articles=[article("Quill", 2017, [], "Quill is a 2017 film.", ["Drama"])])
    grouplens = folder("ml", movies="movieId,title,genres\n2,Quill (2017),Drama", links="movieId,imdbId\n2,12")
    imdb = write_imdb(folder("imdb"), [{"id": "tt0000012", "title": "Quill", "year": 2017, "minutes": 90}])
    after = films_of(movies, wikipedia, grouplens, imdb)
    assert after.keys() == films_of(movies, wikipedia).keys()
    assert after["wiki:quill-2017"]["minutes"] == 90


@pytest.mark.parametrize(("first", "sequel"), [("Dusk Patrol", "Dawn Patrol"), ("Choir Camp", "Choir Camp 2")])
def test_a_film_does_not_get_the_article_of_its_sequel(folder, first, sequel):
    lines = [f"{id},{2005 + id},{title},Ana Ito|Bo Lund,Ken Oda,Drama" for id, title in enumerate((first, sequel), 1)]
    text = f"{sequel} is a 2007 film directed by Ken Oda."
    films = films_of(
        folder("d", movies=HEADER + "\n".join(lines), articles=[article(sequel, 2007, ["Ana Ito", "Bo Lund"], text)])
    )
    assert (films["1"].get("summary"), films["2"].get("summary")) == (None, text)


@pytest.mark.parametrize(
    "words",
    ["Ken Oda", "South Korean film director Ken Oda", "New Zealand filmmaker Ken Oda", "Swedish-Italian Ken Oda"],
)
def test_what_describes_a_director_is_not_their_name(words):
    text = f"Quill is a 2017 film directed by {words} in winter."
    assert Article(**article("Quill", 2017, [], text)).directors == ["Ken Oda"]


@pytest.mark.parametrize(("actor", "year"), [("Ana Ito", 2005), ("Bo Lund", None)])
def test_an_article_about_an_earlier_year_is_kept_only_if_it_names_the_film_s_actor(actor, year):
    text = f"Quill is a 2005 French film starring {actor}."
    assert Article(**article("Quill", 2008, ["Ana Ito"], text)).first_year == year


@pytest.mark.parametrize(("director", "films"), [("Ken Jiro Oda", 1), ("Oda Ken", 1), ("Ken Lund", 2)])
def test_a_director_who_is_spelt_otherwise_does_not_double_a_film(folder, director, films):
    movies = folder("movies", movies=HEADER + "1,1994,Old Rope,,Ken Oda,Drama")
    titles = [{"id": "tt1", "title": "Old Rope", "year": 1994, "directors": [director]}]
    assert len(films_of(movies, write_imdb(folder("imdb"), titles))) == films


def test_oscars_join_by_id_or_by_title_and_add_features_but_not_shorts(folder):
    movies = HEADER + "1,1994,Old Rope,Ana Ito,Ken Oda,Drama\n2,1994,Fog,,,Drama\n3,2001,Later,,,Drama"
    oscars = [
        ("1993", "Acting", "ACTRESS IN A LEADING ROLE", "Old Rope|Quill", "tt1|tt2", "Ana Ito", "True", "Mae|Jo"),
        ("1995", "Title", "SHORT FILM (Animated)", "Pip", "tt3", "Bo Lund"),
        ("1995", "Special", "HONORARY AWARD", "Fog", "tt4", "Bo Lund", "True"),
    ]
    films = films_of(folder("d", movies=movies, oscars=oscars))
    assert films.keys() == {"1", "2", "3", "imdb:tt2"}
    assert films["1"]["oscarDetails"] == ["won|Best Actress|Ana Ito"]
    assert (films["1"]["characterNames"], films["imdb:tt2"]["characterNames"]) == (["Mae"], ["Jo"])
    assert (films["2"]["oscarNominations"], films["3"].get("oscarNominations")) == ([], None)


def test_a_film_whose_imdb_id_was_retired_is_not_listed_twice(folder):
    movies = folder("movies", movies=HEADER + "1,1994,Old Rope,Ana Ito,Ken Oda,Drama", links="movieId,imdbId\n1,5")
    titles = [{"id": "tt0000006", "title": "Old Rope", "year": 1994, "directors": ["Ken Oda"]}]
    films = films_of(movies, write_imdb(folder("imdb"), titles))
    assert {id: film["imdbId"] for id, film in films.items()} == {"1": "tt0000006"}


def test_a_credit_that_imdb_lacks_goes_to_the_namesake_who_could_have_had_it(folder):
    movies = folder("movies", movies=HEADER + "1,1960,Old Rope,Ken Oda,,Drama\n2,2015,Fog,,Ken Oda,Drama")
    titles = [
        {"id": "tt1", "title": "Quill", "year": 2013, "votes": 90_000, "directors": ["Ken Oda#1969"]},
        {"id": "tt2", "title": "Salt", "year": 1968, "cast": {"Ken Oda#1930": "Frank"}},
    ]
    films = films_of(movies, write_imdb(folder("imdb"), titles))
    assert films["1"]["actorNames"] == films["imdb:tt2"]["actorNames"] == ["Ken Oda (born 1930)"]
    assert films["2"]["directorNames"] == films["imdb:tt1"]["directorNames"] == ["Ken Oda"]


def test_imdb_adds_only_films_with_enough_votes_and_joins_held_ones_with_fewer(folder):
    movies = folder("movies", movies=HEADER + "1,1994,Old Rope,Ana Ito,Ken Oda,Drama")
    titles = [
        {"id": "tt1", "title": "Old Rope", "year": 1994, "votes": 20, "directors": ["Somebody Else"]},
        {"id": "tt2", "title": "Old Rope", "year": 1993, "votes": 10, "cast": {"Ana Ito": 'Mae "Red" Cole'}},
        {"id": "tt3", "title": '"Quill', "year": 2025, "votes": 100, "genres": "Family,Sport"},
        {"id": "tt4", "title": "Serial", "year": 2025, "type": "tvSeries"},
    ]
    films = films_of(movies, write_imdb(folder("imdb"), titles + titles[2:3]), min_votes=100)
    assert films.keys() == {"1", "imdb:tt3"}
    assert (films["1"]["imdbId"], films["1"]["characterNames"]) == ("tt2", ['Mae "Red" Cole'])
    assert (films["imdb:tt3"]["title"], films["imdb:tt3"]["genreNames"]) == ('"Quill', ["Children"])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda packed: packed[:-12], "cut off"),
        (lambda packed: b"<html>Not found</html>", "cut off or damaged"),
        (lambda packed: gzip.compress(gzip.decompress(packed).replace(b"numVotes", b"count")), "numVotes"),
        (lambda packed: gzip.compress(gzip.decompress(packed) + b"tt2\t7\n"), "damaged"),
        (lambda packed: gzip.compress(gzip.decompress(packed) + b"tt2\t7\tmany\n"), "many"),
    ],
)
def test_a_spoilt_file_of_imdb_is_named(folder, spoil, cause):
    file = write_imdb(folder("imdb"), [{"id": "tt1", "title": "Quill", "year": 2025}]) / "title.ratings.tsv.gz"
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(Failure, match=rf"{re.escape(file.name)}.*{cause}"):
        read_catalogue([file.parent])


def test_only_the_foreign_titles_may_be_missing(folder):
    imdb = write_imdb(folder("imdb [new]"), [{"id": "tt1", "title": "Quill", "year": 2025}])
    (imdb / "title.akas.tsv.gz").unlink()
    assert films_of(imdb).keys() == {"imdb:tt1"}
    (imdb / "title.crew.tsv.gz").unlink()
    with pytest.raises(Failure, match=r"lacks title\.crew"):
        read_catalogue([imdb])


@given(st.text())
def test_any_text_can_be_an_article(text):
    read = Article(**article("Quill", 2017, [text], f"Quill is a 2017 film directed by {text}"))
    assert read.first_year == 2017
    assert all(name in text for name in read.directors)


@pytest.mark.shared
def test_the_real_data_sets_are_read_and_joined(shared):
    names = ("movies", "movielens-small", "links", "oscars", "wikipedia")
    catalogue = read_catalogue([shared / "data" / name for name in names])
    films = {(film.title, film.year): film for film in catalogue.films}
    assert films.keys() >= {("Vertigo", 1958), ("The Gold Rush", 1925), ("Moonlight", 2016), ("Tokyo Story", 1953)}
    assert films["Casablanca", 1942].other_years == [1943]
    assert "Robert De Niro" in films["Taxi Driver", 1976].actors
    assert films["Knives Out", 2019].directors == ["Rian Johnson"]
    assert films["Black Panther", 2018].imdb_id == "tt1825683"
    assert (films["Night Watch", 2004].summary, films["High School Musical", 2006].summary) == (None, None)
    assert not any("Costner" in (film.summary or "") for film in catalogue.films if "Il Postino" in film.titles)
    assert not any("South Korean" in film.directors for film in catalogue.films)
    assert (catalogue.ends, len(catalogue.raters)) == ((2023, 4), 610)


def test_a_name_in_either_order_is_one_person_unless_both_read_as_english(folder):
    rows = "1,2000,A,Keith David,Chan-wook Park,Drama\n2,2001,B,,Chan-wook Park,Drama\n"
    rows += "3,2002,C,David Keith,Park Chan-wook,Drama"
    films = films_of(folder("films", movies=HEADER + rows))
    assert (films["3"]["directorNames"], films["3"]["actorNames"]) == (["Chan-wook Park"], ["David Keith"])


def test_an_articles_genres_are_those_that_its_opening_calls_it_by():
    text = "Camp is a 2009 American black comedy slasher film directed by Stewart Low."
    article = Article(title="Camp", year=2009, genres=["Comedy", "Slasher", "War"], href="Camp", extract=text)
    assert article.described_genres == ["Comedy", "Horror"]

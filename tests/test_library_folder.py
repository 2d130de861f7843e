import os
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from movie_agent import Failure
from movie_agent.data.libraries.folder import read_folder
from movie_agent.data.libraries.nfo import read_nfo
from movie_agent.data.libraries.records import OwnedFilm

NFO = """<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<movie><title>Amélie</title><originaltitle>Le Fabuleux Destin</originaltitle><year>2001</year><id>194</id>
<runtime>122</runtime><plot>A waitress &amp; a gnome.</plot><mpaa>Rated R</mpaa>
<uniqueid type="tmdb">194</uniqueid><uniqueid type="imdb">tt0211915</uniqueid>
<genre>Comedy / Family</genre><director>Jean-Pierre Jeunet</director><actor><name>Audrey Tautou</name></actor>
<playcount>1</playcount><lastplayed>2024-06-01 20:00:00</lastplayed></movie>"""


def folder(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


@pytest.mark.parametrize(
    ("path", "title", "year", "imdb_id"),
    [
        ("Heat (1995) [imdbid-tt0113277]/movie.mkv", "Heat", 1995, "tt0113277"),
        ("Crime/Heat (1995) {imdb-tt0113277} - 1080p.MP4", "Heat", 1995, "tt0113277"),
        ("Heat (1995)/VIDEO_TS/VTS_01_1.VOB", "Heat", 1995, None),
        ("Blade.Runner.2049.2017.1080p.BluRay.x264-GRP.mkv", "Blade Runner 2049", 2017, None),
        ("1917 (2019)/1917.mkv", "1917", 2019, None),
        ("The Godfather Part II 1974 REMASTERED x265/grp-gf2.mkv", "The Godfather Part II", 1974, None),
        ("Shorts/Dr. No (1962).avi", "Dr. No", 1962, None),
        ("[GRP] Spider-Man.2002.REMUX.1920x1080.mkv", "Spider-Man", 2002, None),
        ("[REC] (2007).mkv", "[REC]", 2007, None),
        ("01 - Matrix, The (1999).mkv", "The Matrix", 1999, None),
        ("2001 - A Space Odyssey.mkv", "2001 A Space Odyssey", None, None),
        ("Spider-Man.1080p.BluRay.mkv", "Spider-Man", None, None),
        ("Blade Runner 2049.mkv", "Blade Runner 2049", None, None),
    ],
)
def test_a_name_gives_the_title_year_and_id(tmp_path, path, title, year, imdb_id):
    [film] = read_folder(folder(tmp_path, {path: ""})).films
    assert (film.titles, film.year, film.imdb_id) == ([title], year, imdb_id)


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("Heat.EXTENDED.1995.720p", "Heat"),
        ("Heat - Director's Cut IMAX (1995)", "Heat"),
        ("Heat (Special Edition) (1995)", "Heat"),
        ("The Final Cut (2004)", "The Final Cut"),
        ("Uncut Gems (2019)", "Uncut Gems"),
    ],
)
def test_an_edition_is_no_part_of_the_title(tmp_path, name, title):
    assert read_folder(folder(tmp_path, {f"{name}.mkv": ""})).films[0].titles[0] == title


def test_a_short_beside_a_film_is_no_further_film(tmp_path):
    files = {"Rocky/Rocky.mkv": "", "Rocky/Training-short.mkv": "", "The Big Short (2015).mkv": ""}
    assert [film.titles[0] for film in read_folder(folder(tmp_path, files)).films] == ["The Big Short", "Rocky"]


def test_parts_extras_and_episodes_are_no_further_films(tmp_path):
    names = [
        "Heat cd1.avi",
        "Heat cd2.avi",
        "Heat-trailer.mp4",
        "Bank-scene.mp4",
        "Extras/Up (2009).mkv",
        "._Up (2009).mkv",
        "Folder.JPG",
    ]
    files = {f"Heat (1995)/{name}": "" for name in names} | {"Dark (2017)/Dark S01E01.mkv": "", "Up (2009).srt": ""}
    [film] = read_folder(folder(tmp_path, files)).films
    assert (str(film), film.poster) == ("Heat (1995)", "Heat (1995)/Folder.JPG")


def test_a_folder_s_own_nfo_and_poster_are_not_given_to_each_of_several_films(tmp_path):
    files = {"Heat (1995).mkv": "", "Up (2009).mkv": "", "Up (2009)-poster.png": "", "movie.nfo": NFO, "poster.jpg": ""}
    films = read_folder(folder(tmp_path, files)).films
    assert [(str(film), film.poster) for film in films] == [
        ("Heat (1995)", None),
        ("Up (2009)", "Up (2009)-poster.png"),
    ]


@pytest.mark.parametrize(
    "nfo",
    [
        NFO,
        "\ufeff\r\n" + NFO,
        NFO.encode("utf-16"),
        NFO.encode("cp1252"),
        NFO + "\nhttps://www.themoviedb.org/movie/194",
    ],
    ids=["plain", "mark", "utf-16", "windows-1252", "address after"],
)
def test_an_nfo_gives_the_facts(tmp_path, nfo):
    [film] = read_folder(folder(tmp_path, {"a/b.mkv": "", "a/movie.nfo": nfo})).films
    assert film == OwnedFilm(
        place="a/b",
        titles=["Amélie", "Le Fabuleux Destin"],
        year=2001,
        imdb_id="tt0211915",
        minutes=122,
        certificate="R",
        summary="A waitress & a gnome.",
        genres=["Comedy", "Children"],
        directors=["Jean-Pierre Jeunet"],
        actors=["Audrey Tautou"],
        seen=True,
        seen_on=date(2024, 6, 1),
    )


def test_a_release_group_s_text_gives_only_its_imdb_address():
    assert read_nfo(b"\xdb\xb0\x81 GROUP http://www.imdb.com/title/tt0113277/ \x8d", "a.nfo") == {
        "imdb_id": "tt0113277"
    }


@pytest.mark.parametrize(
    ("given", "kept"),
    [("PG-13", "PG-13"), ("US:Rated PG", "PG"), ("Rated R for language", "R"), ("Australia:PG", None), ("NR", None)],
)
def test_only_an_american_age_rating_is_kept(given, kept):
    assert OwnedFilm(place="", certificate=given).certificate == kept


def test_a_bad_nfo_is_reported_and_nothing_outside_the_folder_is_read(tmp_path):
    outside = folder(tmp_path / "outside", {"secret.nfo": NFO, "Up (2009).mkv": ""})
    entity = f'<!DOCTYPE movie [<!ENTITY e SYSTEM "file://{outside}/secret.nfo">]><movie><plot>&e;</plot></movie>'
    nfos = {"A (2001).nfo": NFO[:200], "B (2001).nfo": entity, "C (2001).nfo": " " * 2**20 + NFO}
    root = folder(tmp_path / "films", nfos | {f"{title} (2001).mkv": "" for title in "ABCDE"})
    (root / "D (2001).nfo").symlink_to(outside / "secret.nfo")
    os.mkfifo(root / "E (2001).nfo")
    (root / "more").symlink_to(outside)

    contents = read_folder(root)
    assert [(film.titles, film.summary) for film in contents.films] == [([title], None) for title in "ABCDE"]
    causes = ["not followed", "not well-formed", "entities", "over the limit", "leads outside", "not a plain file"]
    assert all(cause in problem for cause, problem in zip(causes, contents.problems, strict=True))


@given(st.integers(0, len(NFO)), st.integers(0, 8), st.binary(max_size=6) | st.text(max_size=6).map(str.encode))
def test_a_damaged_nfo_is_read_sanely_or_refused(place, cut, noise):
    whole = NFO.encode()
    try:
        facts = read_nfo(whole[:place] + noise + whole[place + cut :], "movie.nfo")
    except Failure as failure:
        assert failure.code == "bad_file"
    else:
        film = OwnedFilm(place="", **facts or {})
        assert film.year is None or 1800 <= film.year <= 2200

import io
import json
import zipfile
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from movie_agent import Failure
from movie_agent.data.imports.entries import Stated, Unclear
from movie_agent.data.imports.exports import read_export

EXPORTS = Path(__file__).parent / "exports"
HEADER = "Date,Name,Year,Letterboxd URI,Rating\n"
CLEAN = HEADER + "2024-01-20,Jaws,1975,u1,4.5\n2024-02-01,Amélie,2001,u2,3\n"
UNRATED = "Date,Name,Year,Letterboxd URI\n2024-01-01,Alien,1979,u3\n"
A_LIST = (
    'Letterboxd list export v7\nDate,Name,Tags,URL,Description\n2024-01-01,Film club,,u,"Two\n\nlines"\n\n'
    "Position,Name,Year,URL,Description\n1,Heat,1995,u4,\n"
)
ACTIVITY = (
    "Profile Name,Start Time,Duration,Attributes,Title,Supplemental Video Type\n"
    "Ann,2022-09-28 19:00:02,01:00:00,,Jaws,\n"
    "Ann,2022-09-27 19:00:02,00:50:30,,Jaws,\n"
    "Ann,2022-09-27 18:00:00,00:02:00,,Heat,TRAILER\n"
    "Ann,2022-09-26 18:00:00,00:04:00,,Alien,\n"
    "Kids,2022-09-25 10:00:00,01:20:00,,Toy Story,\n"
)


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def trakt(title, year, imdb=None, **item):
    return item | {"movie": {"title": title, "year": year, "ids": {"trakt": 1, "imdb": imdb}}}


TRAKT = {
    "ratings-movies.json": json.dumps([trakt("Jaws", 1975, "tt0073195", rating=9, rated_at="2024-01-20T10:00:00Z")]),
    "watched-movies-1.json": json.dumps([trakt("Alien", 1979, plays=1, last_watched_at="1970-01-01T00:00:00.000Z")]),
    "watched-history-2.json": json.dumps(
        [
            trakt("Jaws", 1975, "tt0073195", watched_at="2023-05-06T20:00:00.000Z"),
            {"watched_at": "2023-05-06T20:00:00Z", "episode": {"title": "Heat"}, "show": {"title": "Dark"}},
        ]
    ),
    "lists-watchlist.json": json.dumps([trakt("Heat", 1995, listed_at="2024-02-01T00:00:00Z")]),
    "user-profile.json": "{}",
}


def read(content, name="file.csv", **stated):
    return read_export(content.encode() if isinstance(content, str) else content, name, Stated(**stated))


def marks(export):
    return {entry.title: (entry.rating, entry.seen, entry.lists) for entry in export.entries if not entry.skipped}


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("cp1252"),
        "PK's films\n" + CLEAN,
        CLEAN.encode("utf-16"),
        CLEAN.replace(",", ";").replace("4.5", "4,5"),
        "\ufeffMy films\n\n" + CLEAN.replace(",", "\t").replace("\n", "\r\n\t\t\t\t\r\n"),
        CLEAN.replace(HEADER, HEADER.upper()),
        CLEAN.replace("2024-01-20", "20/01/2024").replace("2024-02-01", "1 Feb 2024"),
        "Const,Your Rating,Date Rated,Title,Original Title,Title Type,Year\ntt1,9,2024-01-20,Lo squalo,Jaws,Film,1975\n"
        "tt2,6,2024-01-20,Amélie,Amélie,Film,2001\ntt3,2,2024-01-21,Heat,Heat,Serie TV,1995\n",
        '"position","const","created","Title","Title type","You rated","Year"\n'
        '"1","tt1","Sat Jan 20 00:00:00 2024","Jaws","Feature Film","9","1975"\n'
        '"2","tt2","Sat Jan 20 00:00:00 2024","Amélie","Feature Film","6","2001"\n',
        "Title,Year,Rating10\nJaws,1975,9\nAmélie,2001,6\n",
        "movie_id,imdb_id,tmdb_id,rating,average_rating,title\n1,73195,,4.5,4,Jaws (1975)\n2,,,3,4,Amélie (2001)\n",
        "Film,Release year,My score\nJaws,1975,9\nAmélie,2001,6\n",
        "Título,Año,Rating (1-10)\nJaws,1975,9\nAmélie,2001,6\n",
        "Movie,Year,Stars\nJaws,1975,★★★★½\nAmélie,2001,★★★☆☆\n",
        "Title,Year,Score,Rating\nJaws,1975,90%,PG\nAmélie,2001,6/10,R\n",
        "Title,Year,Rating,IMDb\nJaws,1975,9,8\nAmélie,2001,6,8.3\n",
        "TMDb ID,Type,Name,Release Date,Rating,Your Rating\n1,movie,Jaws,1975-06-20T00:00:00Z,7.678,9\n"
        "2,movie,Amélie,2001-04-25T00:00:00Z,7.9,6\n3,tv,Heat,2014-04-15T00:00:00Z,8.3,2\n",
    ],
)
def test_a_file_as_people_save_it_gives_the_same_ratings(content):
    export = read(content)
    assert marks(export) == {"Jaws": (4.5, True, []), "Amélie": (3, True, [])}
    assert [entry.year for entry in export.entries[:2]] == [1975, 2001]


def test_a_title_is_read_as_it_was_written_but_without_control_characters():
    export = read("Title,Year,Rating10\nЛаду Тугедо,1995,9\n\x1b[32mAlien\x00,1979,7\n")
    assert [entry.title for entry in export.entries] == ["Ладу Тугедо", "Alien"]


def test_a_letterboxd_zip_gives_ratings_days_and_lists_and_leaves_out_what_was_deleted():
    diary = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date\n"
    diary += "2023-01-09,Jaws,1975,d1,1,,,2023-01-02\n2023-01-09,Jaws,1975,d2,2,Yes,,2023-01-08\n"
    files = {
        "ratings.csv": CLEAN,
        "diary.csv": diary,
        "watched.csv": UNRATED,
        "watchlist.csv": UNRATED.replace("Alien,1979", "Heat,1995"),
        "lists/watched.csv": A_LIST,
        "lists/damaged.csv": "\0" * 500,
        "deleted/diary.csv": HEADER + "2024-01-01,Up,2009,u,1\n",
        "likes/films.csv": UNRATED.replace("Alien", "Big"),
    }
    export = read(zipped(files))
    assert marks(export) == {
        "Jaws": (4.5, True, []),
        "Amélie": (3, True, []),
        "Alien": (None, True, []),
        "Heat": (None, False, ["Film club", "watchlist"]),
    }
    assert export.notes[0].startswith("A list was left out. lists/damaged.csv")
    [jaws] = [entry for entry in export.entries if entry.title == "Jaws"]
    assert (jaws.seen_on, jaws.day, jaws.has_twin) == (date(2023, 1, 8), date(2024, 1, 20), False)


@pytest.mark.parametrize(
    ("name", "stated", "expected"),
    [
        ("watched.csv", {}, (None, True, [])),
        ("Watchlist (2).csv", {}, (None, False, ["watchlist"])),
        ("films.csv", {"kind": "watchlist"}, (None, False, ["watchlist"])),
        ("watchlist.csv", {"kind": "watched"}, (None, True, [])),
        ("films.csv", {"kind": "list", "list_name": "Club"}, (None, False, ["Club"])),
    ],
)
def test_the_kind_is_stated_or_in_the_name(name, stated, expected):
    assert marks(read(UNRATED, name, **stated)) == {"Alien": expected}


@pytest.mark.parametrize(
    ("content", "answer", "expected"),
    [
        (UNRATED, {"kind": "watchlist"}, (None, False, ["watchlist"])),
        ("Film\nAlien\n", {"kind": "watched"}, (None, True, [])),
        ("Title,Year,Rating\nJaws,1975,4\nAlien,1979,\n", {"kind": "watchlist"}, (None, False, ["watchlist"])),
        ("TMDb ID,Name,Rating,Your Rating\n1,Alien,8.163,\n", {"kind": "watchlist"}, (None, False, ["watchlist"])),
        ("Title,Year,My rating\nAlien,1979,4\n", {"scale": 10}, (2, True, [])),
        ("Title,Year,Score\nAlien,1979,85\n", {"scale": 100}, (4.25, True, [])),
        ("Title,Seen,Rating\nAlien,yes,8.4\n", {"ratings": "none"}, (None, True, [])),
        ("Title,Year,Ann,Bo\nAlien,1979,2,9\n", {"ratings": "bo"}, (4.5, True, [])),
        (HEADER + "01/02/2024,Alien,1979,u,1\n", {"dates": "day-first"}, (1, True, [])),
    ],
)
def test_what_is_unclear_is_asked_and_the_answer_is_taken(content, answer, expected):
    with pytest.raises(Unclear) as asked:
        read(content)
    assert str(answer[asked.value.parameter]) in asked.value.options
    assert marks(read(content, **answer))["Alien"] == expected


def test_a_row_s_status_says_whether_it_was_watched_whatever_its_date():
    export = read(
        "SIMKL_ID,Title,Type,Year,Watchlist,WatchedDate,Rating,IMDB\n"
        "1,Jaws,movie,1975,completed,03-21-2021 20:00:00,4,tt0073195\n"
        "2,Alien,movie,1979,plan to watch,04-22-2021 20:00:00,,\n"
        "3,Heat,movie,1995,dropped,04-22-2021 20:00:00,,\n"
        "4,Fargo,tv show,2014,watching,05-23-2021 20:00:00,,\n"
    )
    assert marks(export) == {"Jaws": (2, True, []), "Alien": (None, False, ["watchlist"])}
    assert (export.entries[0].imdb_id, export.entries[0].seen_on) == ("tt0073195", date(2021, 3, 21))


def test_a_viewing_that_is_still_to_come_loses_its_date():
    export = read("Title,Year,WatchedDate\nJaws,1975,2099-01-01\n")
    assert (export.entries[0].seen_on, "still to come" in export.notes[0]) == (None, True)


def test_netflix_s_thumbs_are_guessed_ratings_of_that_profile_s_films():
    thumbs = "Profile Name,Title Name,Rating Type,Star Value,Thumbs Value,Event Utc Ts\n" + "".join(
        f"{who},{title},thumb,,{value},2022-09-29 10:00:00\n"
        for who, title, value in [("Ann", "Jaws", 2.0), ("Ann", "Alien", 1), ("Ann", "Fargo", 3), ("Kids", "Up", 3)]
    )
    viewings = ACTIVITY + "Ann,2022-09-20 18:00:00,00:50:00,,Fargo: Season 1: Pilot,\n"
    export = read(zipped({"CONTENT/ViewingActivity.csv": viewings, "CONTENT/Ratings.csv": thumbs}), profile="Ann")
    rated = {entry.title: (entry.rating, entry.guessed, entry.seen_on) for entry in export.entries if entry.rating}
    assert rated == {"Jaws": (4, True, date(2022, 9, 28)), "Alien": (2, True, date(2022, 9, 26))}


@pytest.mark.parametrize("content", [A_LIST, A_LIST.partition("\n")[2], A_LIST.replace("\n", "\r")])
def test_a_letterboxd_list_is_known_by_the_table_that_names_it(content):
    assert marks(read(content)) == {"Heat": (None, False, ["Film club"])}


def test_a_trakt_zip_gives_films_and_no_episodes():
    export = read(zipped(TRAKT))
    assert marks(export) == {"Heat": (None, False, ["watchlist"]), "Alien": (None, True, []), "Jaws": (4.5, True, [])}
    assert {entry.title: entry.seen_on for entry in export.entries if entry.seen and not entry.skipped} == {
        "Alien": None,
        "Jaws": date(2023, 5, 6),
    }


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        (["18/06/20", "02/05/20"], date(2020, 6, 18)),
        (["6/18/20", "5/2/20"], date(2020, 6, 18)),
        (["20. 6. 30.", "20. 5. 2."], date(2020, 6, 30)),
        (["01/03/21", "05/02/21"], date(2021, 3, 1)),
        (["2020/06/18", "2020/05/02"], date(2020, 6, 18)),
        (["03/04/21", "01/02/21"], None),
    ],
)
def test_netflix_dates_are_read_in_the_order_that_the_file_shows_or_left_out(dates, first):
    export = read(f"Title,Date,My notes\nJaws,{dates[0]},\nAlien,{dates[1]},\n")
    assert (export.entries[0].seen, export.entries[0].seen_on) == (True, first)
    assert bool(export.notes) == (first is None)


def test_a_household_s_file_needs_a_profile_and_adds_up_its_sittings():
    for profile in (None, "Bob"):
        with pytest.raises(Unclear) as needed:
            read(ACTIVITY, profile=profile)
        assert list(needed.value.options) == ["Ann", "Kids"]
    export = read(zipped({"CONTENT_INTERACTION/ViewingActivity.csv": ACTIVITY}), profile="ann")
    assert {entry.title: entry.minutes_played for entry in export.entries} == {"Jaws": 110.5, "Alien": 4}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN + "2024-01-01,Heat,1995,u,11\n", "line 4: rating is “11”"),
        (CLEAN + "2024-01-01,Heat,19", "line 4: it has 3 values"),
        (CLEAN + '2024-01-01,"Heat,1995,u,1\n', "line 4: a quotation mark"),
        (
            HEADER + "01/02/2024,Heat,1995,u,1\n13/02/2024,Up,2009,u,1\n02/13/2024,Big,1988,u,1\n",
            "day or the month first",
        ),
        ("Title,Year,Rating10\nHeat,1995,12\n", "line 2: rating10 is “12”"),
        ("a,b\n1,2\n", "no header that I know"),
        (b"\x81\x8d\x8f\x90\x9d", "not text"),
        (TRAKT["ratings-movies.json"][:-9], "Invalid JSON"),
        (TRAKT["ratings-movies.json"].replace("9,", "90,"), "item 1, rating"),
        (zipped({"ratings.csv": CLEAN})[:-30], "damaged"),
        (zipped({"xl/workbook.xml": "<a/>"}), "save it as CSV"),
        (zipped({"ratings.csv": "0" * 40_000_000}), "unpacks to more"),
        (HEADER + ",Up,2009,u,4\n" * 50_001, "50,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "file",
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Failure, match=cause):
        read(content)


SAMPLES = [text.encode() for text in (CLEAN, A_LIST, ACTIVITY, *TRAKT.values())]
SAMPLES += [zipped({"ratings.csv": CLEAN}), *(path.read_bytes() for path in sorted(EXPORTS.iterdir()))]


@given(st.sampled_from(SAMPLES), st.integers(0, 300), st.integers(0, 8), st.binary(max_size=6))
def test_a_damaged_file_is_read_sanely_or_refused(whole, place, cut, noise):
    try:
        entries = read(whole[:place] + noise + whole[place + cut :], profile="Ann").entries
    except Failure as failure:
        assert failure.code in ("bad_file", "too_large", "choose_profile", "unclear_file")
    else:
        assert all(entry.rating is None or 0.5 <= entry.rating <= 5 for entry in entries)
        assert all(entry.skipped or entry.seen or entry.lists for entry in entries)

import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from movie_agent import Failure
from movie_agent.films.imports.exports import read_export
from support import ALIEN, FARGO, HEAT, JAWS

HEADER = "Date,Name,Year,Letterboxd URI,Rating\n"
CLEAN = HEADER + "2024-01-20,Jaws,1975,u,4.5\n2024-02-01,Fargo,1997,u,3\n"


def zipped(**files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"{name.replace('_', '/')}.csv", text)
    return content.getvalue()


@pytest.fixture
def send(http, user):
    return lambda content, name="ratings.csv": http.post(
        f"/users/{user}/ratings/import", params={"filename": name}, content=content
    )


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("4.5", "4,5"),
        "\ufeffMy films\n\n" + CLEAN.replace(",", "\t").replace("\n", "\r\n\t\t\t\t\r\n"),
        CLEAN.upper(),
        CLEAN.replace("2024-01-20", "20/01/2024").replace("2024-02-01", "1 Feb 2024"),
        "Const,Your Rating,Date Rated,Title,Original Title,Title Type,Year\ntt1,9,2024-01-20,Lo squalo,Jaws,Film,1975\n"
        "tt2,6,2024-01-20,Fargo,Fargo,Film,1996\ntt3,2,2024-01-21,Heat,Heat,Serie TV,1995\n",
        '"const","created","Title","Title type","You rated","Year"\n'
        '"tt1","Sat Jan 20 00:00:00 2024","Jaws","Feature Film","9","1975"\n'
        '"tt2","Sat Jan 20 00:00:00 2024","Fargo","Feature Film","6","1996"\n',
    ],
)
def test_a_file_as_people_save_it_gives_the_same_ratings(send, rated, text):
    assert send(text.encode()).json()["changed"] == 2
    assert send(text.encode()).json()["changed"] == 0
    assert rated() == {JAWS: 4.5, FARGO: 3}


def test_a_letterboxd_zip_gives_ratings_and_watched_films(send, rated, http, user):
    def offered():
        return [
            film["id"]
            for film in http.post("/tools/Recommender", json={"user_id": user, "genre": "Horror", "limit": 50}).json()[
                "movies"
            ]
        ]

    assert ALIEN in offered()
    watched = "Date,Name,Year,Letterboxd URI\n2024-01-01,Alien,1979,u\n2024-01-01,Jaws,1975,u\n"
    other = HEADER + "2024-01-01,Heat,1995,u,1\n"
    send(
        zipped(
            ratings=CLEAN,
            watched=watched,
            diary=HEADER + "2023-01-01,Jaws,1975,u,1\n",
            deleted_diary=other,
            watchlist=other,
        )
    )
    assert rated() == {JAWS: 4.5, FARGO: 3}
    assert ALIEN not in offered()


def test_what_does_not_match_is_reported_and_never_guessed(send, rated):
    report = send(HEADER + ",King Kong,,u,4\n,Heat,1986,u,4\n,Salt Road,2001,u,4\n").json()
    assert [entry["reason"].split()[1:3] for entry in report["unmatched"]] == [
        ["could", "be"],
        ["catalogue", "has"],
        ["is", "not"],
    ]
    assert rated() == {}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN + "2024-01-01,Heat,1995,u,11\n", "line 4: rating is “11”"),
        (CLEAN + "2024-01-01,Heat,19", "line 4: it has 3 values"),
        (CLEAN + '2024-01-01,"Heat,1995,u,1\n', "line 4: a quotation mark"),
        (HEADER + "01/02/2024,Heat,1995,u,1\n", "day or the month first"),
        ((CLEAN + "2024-01-01,Amélie,2001,u,4\n").encode("cp1252"), "Save it as UTF-8"),
        ("a,b\n1,2\n", "no header that I know"),
        (zipped(ratings=CLEAN)[:-30], "damaged"),
        (zipped(ratings="0" * 40_000_000), "unpacks to more"),
        (HEADER + ",Up,2009,u,4\n" * 50_001, "50,000 rows"),
    ],
    ids=lambda value: value if len(value) < 30 else "file",
)
def test_a_bad_file_is_refused_whole(send, rated, content, cause):
    assert cause in send(content).json()["error"]["message"]
    assert rated() == {}


def test_an_export_is_inert_in_a_spreadsheet_and_imports_again(send, rated, http, user):
    for id in ("x", HEAT):
        http.put(f"/users/{user}/ratings/{id}", json={"rating": 3.5})
    export = http.get(f"/users/{user}/ratings/export")
    assert "\n'=<img" in export.text
    http.delete(f"/users/{user}")
    send(export.content)
    assert rated() == {"x": 3.5, HEAT: 3.5}


@given(
    st.sampled_from([CLEAN.encode(), zipped(ratings=CLEAN)]),
    st.integers(0, 250),
    st.integers(0, 8),
    st.binary(max_size=6),
)
def test_a_damaged_file_is_read_sanely_or_refused(whole, place, cut, noise):
    try:
        entries = read_export(whole[:place] + noise + whole[place + cut :], "file")
    except Failure as failure:
        assert failure.code in ("bad_file", "too_large")
    else:
        assert all(entry.rating is None or 0.5 <= entry.rating <= 5 for entry in entries)

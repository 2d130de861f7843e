import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from movie_agent import Failure
from movie_agent.data.shelf.export import export_shelf, import_shelf, is_export, read_shelf
from movie_tools import Film
from movie_tools.shelving import Entry, add_entries, undo
from support import ALIEN, CLASSIC_KONG, JAWS


def file_of(*films, **more):
    entries = [{"movie": film, "seen": True} for film in films]
    return json.dumps({"format": "movie-agent-shelf", "version": 1, "entries": entries} | more).encode()


async def test_an_export_comes_back_whole_and_is_undone_as_one(agent, http, run, user):
    http.put(f"/users/{user}/shelf/{CLASSIC_KONG}", json={"rating": 3.7, "seen_on": "2020-02-29", "lists": ["=Clüb"]})
    await run("Mark", movie="King Kong (2005)", mark="unwanted")
    await run("Mark", movie="Jaws", mark="wanted")
    await run("Taste", rule="never", genre="War", person="Tom Hanks")
    lost = Entry(movie=Film(id="gone:lost-1999:7", title="Lost", year=1999), seen=True)
    await add_entries(await agent.context(user), [lost], "a film of another catalogue")
    exported = http.get(f"/users/{user}/export").content
    assert is_export(exported, "shelf.json")

    other = await agent.context(f"{user}-2", writes=True)
    blank = await export_shelf(other)
    imported = await import_shelf(other, exported.decode().encode("utf-16"), "shelf.json")
    assert (len(imported.entries), len(imported.waiting)) == (3, 1)
    assert await export_shelf(other) == exported.decode()
    assert (await import_shelf(other, exported, "shelf.json")).change.id is None
    for _ in range(2):
        await undo(other)
    assert await export_shelf(other) == blank


async def test_the_ids_of_another_catalogue_are_not_trusted(agent, user):
    content = file_of(
        {"id": JAWS, "title": "Alien", "year": 1979},
        {"id": "7", "title": "King Kong", "year": 1933},
        {"id": ALIEN, "title": "A Film That We Lack", "year": 1979},
        {"id": "8", "title": "Fargo", "year": 1996},
        {"id": "9", "title": "Fargo", "year": 1996},
    )
    imported = await import_shelf(await agent.context(user), content, "shelf.json")
    assert [entry.movie.id for entry in imported.entries] == [ALIEN, CLASSIC_KONG]
    assert len({entry.movie.id for entry in imported.waiting if entry.movie.id.startswith("gone:")}) == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (file_of({"id": "1", "title": "Jaws"})[:-5], "cut short"),
        (file_of(version=2), "upgrade"),
        (file_of({"id": "1"}), "entries.0.movie.title"),
        (file_of(tastes={"never_genres": ["blorp"]}), "never_genres"),
    ],
)
def test_a_bad_export_is_refused_with_its_cause(content, cause):
    assert is_export(content, "shelf.json")
    with pytest.raises(Failure, match=cause):
        read_shelf(content, "shelf.json")


@given(st.integers(0, 150), st.integers(0, 10), st.binary(max_size=6))
def test_a_damaged_export_is_read_or_refused_and_never_crashes(place, length, noise):
    content = file_of({"id": "1", "title": "Jaws", "year": 1975})
    with suppress(Failure):
        file = read_shelf(content[:place] + noise + content[place + length :], "shelf.json")
        assert all(entry.movie.id and entry.movie.title for entry in file.entries)

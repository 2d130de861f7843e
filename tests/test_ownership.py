"""A load deletes only what a load wrote, and its worker does not outlive it."""

import asyncio
import socket
import subprocess
import sys

import psutil
import pytest

from movie_agent import Failure, Settings
from movie_agent.data.catalogue.worker import load_in_worker
from support import wait_for

STAFF = "CREATE (:User {id: '1'})-[:IS]->(:Person {name: 'Ana Ito'})-[:WORKS_AT]->(:Company)"
EVERYTHING = "MATCH (n) RETURN labels(n), properties(n), [(n)-[r]->() | type(r)] ORDER BY elementId(n)"


def films(folder, *titles):
    folder.mkdir(exist_ok=True)
    lines = [f"{title},2000,{title},{title} Star,,Drama" for title in titles]
    (folder / "movies.csv").write_text("\n".join(["movieId,released,title,actors,director,genres", *lines]))
    (folder / "ratings.csv").write_text(
        "\n".join(["userId,movieId,rating", *(f"{title} Fan,{title},4" for title in titles)])
    )
    return folder


async def names(database):
    rows = await database.cypher("MATCH (n:Movie|Person|User) RETURN coalesce(n.name, n.id) AS name")
    return {row["name"] for row in rows}


@pytest.mark.parametrize("theirs", [STAFF, "CREATE (:Genre {name: 'Jazz'})"])
async def test_a_database_with_another_programs_nodes_is_refused_untouched(empty, tmp_path, theirs):
    await empty.cypher(theirs)
    before = await empty.cypher(EVERYTHING)
    for paths in ([], [films(tmp_path, "Fog")]):
        with pytest.raises(Failure, match="another program"):
            await empty.load(*paths)
    assert await empty.cypher(EVERYTHING) == before


async def test_replace_says_what_it_will_delete_before_it_does(empty, tmp_path, capsys):
    await empty.cypher(STAFF)
    with pytest.raises(Failure, match="Nothing was changed"):
        await empty.load(films(tmp_path, "Fog"), replace=True, confirm=lambda: False)
    assert "1 :Person and 1 :User nodes that another program loaded, and their 2 rel" in capsys.readouterr().err
    assert await names(empty) == {"1", "Ana Ito"}
    await empty.load(tmp_path, replace=True)
    assert await names(empty) == {"Fog", "Fog Star", "Fog Fan"}
    assert await empty.cypher("MATCH (c:Company) RETURN count(c) AS kept") == [{"kept": 1}]


@pytest.mark.parametrize("schema", [2, 3])
async def test_what_was_added_beside_our_catalogue_outlives_it(empty, tmp_path, schema):
    await empty.load(films(tmp_path, "Fog", "Quill"))
    if schema == 2:
        await empty.cypher("MATCH (n) REMOVE n.digest, n.loaded, n.base, n.seed, n.paths, n.recipe, n.sources")
    await empty.cypher(f"{STAFF} CREATE (:Movie {{id: 'Mine'}})")
    await empty.cypher("MATCH (m:Movie {id: 'Fog'}) CREATE (:Studio)-[:MADE]->(m)")
    await empty.load(films(tmp_path, "Fog", "Rope"))
    assert await names(empty) == {"1", "Ana Ito", "Mine", "Fog", "Fog Star", "Fog Fan", "Rope", "Rope Star", "Rope Fan"}
    with pytest.raises(Failure, match="did not write: 1 MADE"):
        await empty.load(films(tmp_path, "Rope"))
    assert "Fog" in await names(empty)
    await empty.load(tmp_path, replace=True)
    assert await names(empty) == {"1", "Ana Ito", "Mine", "Rope", "Rope Star", "Rope Fan"}


@pytest.fixture
def silent_database():
    """Accepts a connection and never answers, so a loader waits."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(90)
        yield listener, f"bolt://127.0.0.1:{listener.getsockname()[1]}"


def worker_of(parent):
    return next((child for child in parent.children() if "spawn_main" in " ".join(child.cmdline())), None)


def test_the_worker_ends_when_its_parent_is_killed(silent_database):
    listener, uri = silent_database
    script = f"""
from movie_agent import Settings
from movie_agent.data.catalogue.worker import load_in_worker
load_in_worker(Settings(neo4j_uri={uri!r}))"""
    with subprocess.Popen([sys.executable, "-c", script]) as parent, listener.accept()[0] as connection:
        parent.kill()
        connection.settimeout(2.5)  # Less than the loader would wait for an answer.
        while connection.recv(100):
            pass


async def test_a_killed_worker_is_a_clear_error(silent_database):
    loading = asyncio.create_task(asyncio.to_thread(load_in_worker, Settings(neo4j_uri=silent_database[1])))
    (await asyncio.to_thread(wait_for, lambda: worker_of(psutil.Process()))).kill()
    with pytest.raises(Failure, match="killed by SIGKILL, perhaps for lack of memory"):
        await loading

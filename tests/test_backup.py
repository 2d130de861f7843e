"""`backup` and `restore`: all of every user's data, and nothing lost on either side."""

import asyncio
import gzip
import io
import json
import stat
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import SecretStr

from media_servers import TOKEN, Plex
from movie_agent import Agent, Failure, Question
from movie_agent.data.backup import restore as restoring
from movie_agent.data.backup.save import LOCAL, save
from movie_agent.data.imports.stored_reports import read_report
from movie_agent.data.imports.transfer import import_ratings
from movie_agent.data.imports.waiting import undo_import
from movie_agent.data.libraries.registry import Library
from movie_agent.data.libraries.sync import add_library, remove_library
from movie_cypher import query
from scripted import action
from support import command

FILMS = "movieId,released,title,actors,director,genres\n"
FIRST = FILMS + "1,1975,Jaws,A B,C D,Horror\n2,1996,Fargo,A B,C D,Crime\n3,1995,Heat,A B,C D,Crime\n"
SECOND = FILMS + "2,1975,Jaws,A B,C D,Horror\n1,1995,Fargo,A B,C D,Crime\n3,1979,Alien,A B,C D,Horror\n"
ODD_USER = "a/b' é\n"
HEADER = {"format": "movie-agent backup", "version": 1, "schema_version": 3, "created": "2026-01-31T00:00:00+00:00"}
USER = {"kind": "user", "id": "ann", "properties": {}}


def branch(label="Rating", edge="GAVE", **properties):
    return {"kind": "branch", "node": {"edge": edge, "labels": [label], "properties": properties}}


JAWS = branch(viewer="ann", movieId="1", title="Jaws", year=1975, rating=4.5, timestamp=1.0)


def packed(*records, **header):
    lines = [HEADER | header, *records, {"kind": "end", "records": len(records)}]
    return gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode(), mtime=0)


def opened(data):
    file = io.BytesIO(data)
    file.name = "the.backup"
    return file


class Machine:
    def __init__(self, spare, agent, folder):
        self.spare, self.agent, self.folder, self.file = spare, agent, folder, folder / "the.backup"

    async def load(self, films):
        (self.folder / "movies.csv").write_text(films)
        await self.spare.load(self.folder, replace=True)

    async def run(self, tool, user="ann", **args):
        assert (await self.agent.run_tool(tool, args, user)).status == "answered"

    async def say(self, model, thread=None):
        model.says(action("Information", entity="Jaws", fact="year"), "Final Answer: 1975.")
        question = Question(message="when was Jaws made", user_id="ann", thread_id=thread, strategy="react-json")
        return (await self.agent.ask(question)).thread_id

    async def save(self):
        await save(self.agent.graph, self.file)
        return self.file.read_bytes()

    async def restore(self, data):
        restoring.verify(file := opened(data))
        return await restoring.restore(self.agent.graph, file)

    async def wipe(self):
        await self.spare.cypher("MATCH (:MovieAgentViewer)-[*0..]->(n) WITH DISTINCT n DETACH DELETE n")
        await self.spare.cypher("MATCH (p:MovieAgentPrefix) DELETE p")

    async def everything(self):
        """Read otherwise than the backup reads it."""
        rows = await self.spare.cypher(
            "MATCH path = (:MovieAgentViewer)-[*0..]->() "
            "RETURN [n IN nodes(path) | [labels(n), properties(n)]] AS nodes, "
            "[r IN relationships(path) | [type(r), properties(r)]] AS edges"
        )
        for row in rows:
            row["nodes"][0][1] = {
                name: value for name, value in row["nodes"][0][1].items() if name not in LOCAL - {"id"}
            }
        return sorted(json.dumps(row, sort_keys=True) for row in rows)

    async def stars(self):
        rows = await self.spare.cypher(
            "MATCH (:MovieAgentViewer {id: 'ann'})-->(r:MovieAgentRating) OPTIONAL MATCH (m:Movie {id: r.movieId}) "
            "RETURN coalesce(m.title, 'waiting: ' + r.title) AS title, r.rating AS rating"
        )
        assert len(rows) == len({row["title"] for row in rows})
        return {row["title"]: row["rating"] for row in rows}


@pytest.fixture
async def machine(empty, tmp_path):
    async with Agent(empty.settings) as agent:
        machine = Machine(empty, agent, tmp_path)
        await machine.load(FIRST)
        yield machine
    await empty.cypher("MATCH (n) DETACH DELETE n")


async def test_the_commands_bring_back_everything_even_kinds_of_data_that_are_new(machine, model):
    await machine.run("Memory", movie="Jaws", rating=4)
    await machine.run("Mark", movie="Heat", mark="wanted", list="Club")
    await machine.run("Taste", user=ODD_USER, rule="never", genre="Horror")
    thread = await machine.say(model)
    await machine.spare.cypher(
        "MATCH (v:MovieAgentViewer {id: 'ann'}) "
        "CREATE (v)-[:WROTE {order: 1}]->(:Diary:Private {whole: 2.0, days: [1, 2]})"
        "-[:HAS]->(:Page {none: []})-[:HAS]->(:Line {text: '`) $x\\n\u2028\\\\'})"
    )
    before, transcript = await machine.everything(), await machine.agent.threads.read("ann", thread)

    saved = command(machine.spare.settings, "backup", machine.file)
    assert "2 users" in saved.stdout, saved.stderr
    assert stat.S_IMODE(machine.file.stat().st_mode) == 0o600
    await machine.wipe()
    assert "--overwrite" in command(machine.spare.settings, "backup", machine.file).stderr
    restored = command(machine.spare.settings, "restore", machine.file)
    assert "2 shelved films" in restored.stdout, restored.stderr

    assert await machine.everything() == before
    assert await machine.agent.threads.read("ann", thread) == transcript
    again = await machine.restore(machine.file.read_bytes())
    assert (again.tally.added, again.tally.updated, await machine.everything()) == ({}, {}, before)
    await machine.run("Undo")
    assert await machine.stars() == {"Jaws": 4}


@pytest.mark.parametrize("transactions", [1, 2, 3])
async def test_a_restore_that_was_cut_off_restores_all_when_run_again(machine, monkeypatch, transactions):
    for stars in (1, 2):
        for film in ("Jaws", "Fargo", "Heat"):
            await machine.run("Memory", movie=film, rating=stars)
    await machine.run("Memory", user="bob", movie="Jaws", rating=3)
    whole, data = await machine.everything(), await machine.save()
    await machine.wipe()
    store, calls = restoring._store, count()

    async def killed(*arguments):
        if next(calls) == transactions:
            raise InterruptedError
        return await store(*arguments)

    monkeypatch.setattr(restoring, "BATCH_BRANCHES", 2)
    monkeypatch.setattr(restoring, "_store", killed)
    with pytest.raises(Failure, match="safe to restore it again"):
        await machine.restore(data)
    await machine.restore(data)
    assert await machine.everything() == whole


async def test_ratings_follow_their_films_into_another_catalogue(machine, monkeypatch):
    monkeypatch.setattr(restoring, "BATCH_BRANCHES", 2)
    for film, rating in [("Jaws", 5), ("Fargo", 4), ("Heat", 3)]:
        await machine.run("Memory", movie=film, rating=rating)
    data = await machine.save()
    await machine.wipe()
    await machine.load(SECOND)
    await machine.run("Memory", movie="Alien", rating=1)
    for _ in range(2):
        assert (await machine.restore(data)).waiting == 1
        assert await machine.stars() == {"Jaws": 5, "Fargo": 4, "Alien": 1, "waiting: Heat": 3}
    await machine.load(FIRST)
    assert await machine.stars() == {"Jaws": 5, "Fargo": 4, "Heat": 3, "waiting: Alien": 1}


async def test_an_import_keeps_its_report_its_waiting_films_and_its_undo_in_another_catalogue(machine):
    content = b"Title,Year,Rating\nJaws,1975,5\nAlien,1979,4\nHeat,1995,3\n"
    report = await import_ratings(await machine.agent.context("ann", writes=True), content, "ratings.csv")
    data = await machine.save()
    await machine.wipe()
    await machine.restore(data)
    assert await read_report(await machine.agent.context("ann"), report.id) == report

    await machine.wipe()
    await machine.load(SECOND)
    await machine.restore(data)
    assert await machine.stars() == {"Jaws": 5, "Alien": 4, "waiting: Heat": 3}
    undone = await undo_import(await machine.agent.context("ann", writes=True), report.id)
    assert (undone.restored, await machine.stars()) == (3, {})


async def test_a_backup_has_what_was_watched_on_a_server_but_not_its_token_or_address(machine):
    settings, graph = machine.spare.settings, machine.agent.graph
    with Plex([{"title": "Jaws", "year": 1975, "seen": True}]) as server:
        library = Library(name="nas", kind="plex", location=server.url, token=SecretStr(TOKEN), user="ann")
        await add_library(settings, graph, library)
    text = gzip.decompress(await machine.save()).decode()
    await remove_library(settings, graph, "nas")
    assert ("Jaws" in text, TOKEN in text, server.url in text) == (True, False, False)


async def test_a_user_who_exists_keeps_what_they_did_since(machine):
    await machine.run("Memory", movie="Jaws", rating=5)
    await machine.run("Memory", movie="Fargo", rating=4)
    await machine.run("Mark", movie="Heat", mark="unwanted")
    await machine.run("Taste", rule="never", genre="Horror")
    await machine.run("Taste", rule="never", genre="Crime")
    data = await machine.save()
    await machine.wipe()
    await machine.run("Taste", rule="always", genre="Crime")
    await machine.run("Mark", movie="Fargo", mark="wanted")
    await machine.run("Mark", movie="Heat", mark="wanted")
    await machine.run("Memory", movie="Jaws", rating=2)

    assert (await machine.restore(data)).tally.diverged == {"MovieAgentChange": 5}
    assert await machine.stars() == {"Jaws": 2, "Fargo": 4, "Heat": None}
    shown = {show: await machine.agent.run_tool("Shelf", {"show": show}, "ann") for show in ("list", "unwanted")}
    assert ({film.title for film in shown["list"].movies}, shown["unwanted"].movies) == ({"Fargo", "Heat"}, [])
    tastes = await machine.spare.cypher(
        "MATCH (v:MovieAgentViewer) RETURN v.neverGenres AS never, v.alwaysGenres AS always"
    )
    assert tastes == [{"never": ["Horror"], "always": ["Crime"]}]
    await machine.run("Undo")
    assert await machine.stars() == {"Fargo": 4, "Heat": None}


async def test_a_thread_gains_its_later_turns_and_loses_none(machine, model):
    async def turns():
        return len((await machine.agent.threads.read("ann", thread)).turns)

    thread = await machine.say(model)
    one = await machine.save()
    await machine.say(model, thread)
    whole, two = await machine.everything(), await machine.save()
    await machine.restore(one)
    assert await machine.everything() == whole
    await machine.wipe()
    await machine.restore(one)
    await machine.restore(two)
    assert await machine.everything() == whole
    await machine.wipe()
    await machine.restore(one)
    await machine.say(model, thread)
    assert (await machine.restore(two)).tally.diverged == {"MovieAgentThread": 1}
    assert await turns() == 2


async def test_a_backup_waits_for_a_write_that_is_half_done(machine):
    await machine.run("Memory", movie="Jaws", rating=1)

    async def write(run):
        [viewer] = await run(query("backup/hold"), viewer="ann")
        saving = asyncio.create_task(machine.save())
        assert not (await asyncio.wait([saving], timeout=1))[0]
        await run(query("backup/update"), nodes=[{"element": viewer["element"], "properties": {"late": True}}])
        return saving

    assert b'"late":true' in gzip.decompress(await (await machine.agent.graph.transact(write)))


async def test_shared_nodes_are_left_out_and_a_failed_backup_leaves_the_earlier_file(machine):
    await machine.run("Memory", movie="Jaws", rating=1)
    await machine.spare.cypher(
        "MATCH (v:MovieAgentViewer), (m:Movie {title: 'Fargo'}) "
        "CREATE (v)-[:LIKES]->(m), (v)-[:LIKES]->(:Studio)<-[:BY]-(m)"
    )
    saved = await save(machine.agent.graph, machine.file)
    assert (saved.left_out, saved.branches.keys()) == (2, {"MovieAgentRating", "MovieAgentChange"})
    earlier = machine.file.read_bytes()
    await machine.spare.cypher("MATCH (r:MovieAgentRating) SET r.place = point({x: 1, y: 2})")
    with pytest.raises(Failure, match="place"):
        await machine.save()
    assert machine.file.read_bytes() == earlier
    assert {path.name for path in machine.folder.iterdir()} == {"movies.csv", "the.backup"}


async def test_a_backup_of_schema_2_is_restored_as_a_shelf(machine):
    watched = branch(viewer="ann", movieId="3", title="Heat", year=1995, timestamp=1.0)
    await machine.restore(packed(USER, JAWS, watched, schema_version=2))
    seen = await machine.agent.run_tool("Shelf", {"show": "seen"}, "ann")
    assert {film.title for film in seen.movies} == {"Jaws", "Heat"}


async def test_the_command_changes_nothing_for_damage_at_the_very_end(machine):
    machine.file.write_bytes(packed(USER, JAWS)[:-1])
    refused = command(machine.spare.settings, "restore", machine.file)
    assert (refused.returncode, await machine.everything()) == (1, [])
    assert "cut short" in refused.stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a backup"),
        (b"Title,Year,Rating\nJaws,1975,4\n", "not a backup"),
        (gzip.compress(b"Title,Year,Rating\n"), "not a backup"),
        (packed(USER, {"kind": "unheard of"}, version=2), "newer"),
        (packed(USER, schema_version=99), "newer"),
        (packed(JAWS), "no user"),
        (packed(USER) * 2, "added or removed"),
        (gzip.compress(gzip.decompress(packed(USER, JAWS)).replace(json.dumps(JAWS).encode() + b"\n", b"")), "removed"),
        (packed(USER, branch(movieId="1", title="Jaws", rating=11.0)), "shelf entry"),
        (packed(USER, branch("Change", "MADE", record="{")), "undo step"),
        (packed(USER, branch("Movie", id="1")), "cannot own"),
        (packed(USER, branch("A) DETACH DELETE (parent")), "not valid"),
        (packed(USER, branch("Note", mixed=[1, "a"])), "not valid"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_restored_is_refused_with_the_cause(data, cause):
    with pytest.raises(Failure, match=f"the.backup.*{cause}.*nothing was changed"):
        restoring.verify(opened(data))


WHOLE = packed(USER, JAWS)


@given(st.integers(0, len(WHOLE) - 1), st.integers(1, 255))
def test_a_cut_or_a_changed_byte_is_refused_unless_the_content_is_the_same(place, flip):
    with pytest.raises(Failure):
        restoring.verify(opened(WHOLE[:place]))
    changed = WHOLE[:place] + bytes([WHOLE[place] ^ flip]) + WHOLE[place + 1 :]
    try:
        restoring.verify(opened(changed))
    except Failure:
        return
    assert gzip.decompress(changed) == gzip.decompress(WHOLE)

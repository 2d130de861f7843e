import asyncio
import functools
import hashlib
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from movie_agent import Agent, Failure, Question
from movie_agent.data.catalogue import load as loading
from movie_agent.data.catalogue.download import Download, download
from movie_agent.data.catalogue.sources import STARTER
from movie_agent.data.imports.transfer import import_ratings
from movie_cypher import query


@pytest.fixture
def grouplens(tmp_path):
    """Jaws has another id here, and its old one belongs to another film."""
    folder = tmp_path / "ml"
    folder.mkdir()
    (folder / "movies.csv").write_text(
        'movieId,title,genres\n7,Jaws (1975),Horror\nstarter:jaws-1975,"Matrix, The (1999)",Sci-Fi\n'
    )
    (folder / "ratings.csv").write_text("userId,movieId,rating,timestamp\n1,7,4.0,1\n1,99,4.0,1\n")
    (folder / "links.csv").write_text("movieId,imdbId,tmdbId\n7,0073195,578\n")
    return folder


async def a_thread(agent, model):
    model.says('{"action": "Smalltalk", "action_input": {}}', "Final Answer: Hello!")
    return (await agent.ask(Question(message="hello", strategy="react-json"))).thread_id


async def test_offline_the_starter_is_loaded_with_a_notice(empty, monkeypatch, capsys):
    monkeypatch.setattr(loading, "download", lambda cache, downloads: [])
    await empty.load()
    assert "starter catalogue" in capsys.readouterr().err
    async with Agent(empty.settings) as agent:
        assert len((await agent.run_tool("Recommender", {"movie": "Jaws"})).movies) == 5
        assert (await agent.run_tool("PlotSearch", {"description": "sharks"})).movies[0].title == "Jaws"


async def test_ratings_and_threads_outlive_a_change_of_catalogue(empty, model, grouplens, capsys):
    async with Agent(empty.settings) as agent:

        async def ids():
            return {
                row["movie"]["title"]: row["movie"]["id"]
                for row in await agent.graph.run(query("ratings/list"), viewer="default")
            }

        await empty.load(STARTER)
        for title in ("Jaws", "Fargo"):
            await agent.run_tool("Memory", {"movie": title, "rating": 5})
        thread = await a_thread(agent, model)
        before = await ids()
        await empty.load(type(grouplens)(shutil.make_archive(grouplens, "zip", grouplens.parent, "ml")))
        assert "Skipped 1 ratings of unlisted films" in capsys.readouterr().err
        assert ((await ids())["Jaws"], (await ids())["Fargo"][:5]) == ("7", "gone:")
        by_id = await import_ratings(
            await agent.context("u"), b"Const,Your Rating,Title,Year\ntt0073195,8,Lo squalo,1975\n", "f"
        )
        assert by_id.matched == 1
        await empty.load(STARTER)
        assert await ids() == before
        assert (await agent.threads.read("default", thread)).turns


async def test_a_broken_file_changes_nothing_and_the_same_files_load_once(empty, grouplens, capsys):
    await empty.load(grouplens)
    await empty.load(grouplens)
    assert capsys.readouterr().err.count("Writing films…") == 1
    (grouplens / "ratings.csv").write_text("userId,movieId,rating\n1,7,great\n")
    with pytest.raises(Failure, match=r"ratings\.csv, line 2"):
        await empty.load(grouplens)
    assert await empty.cypher("MATCH (:User)-[r:RATED]->() RETURN r.rating AS r") == [{"r": 4}]


async def test_another_agents_database_is_adopted_and_only_added_to(empty, grouplens):
    await empty.cypher(
        "CREATE (m:Movie {id: '2571', title: 'Matrix, The', released: date('1999-03-31'), imdbRating: 8.7}),"
        "(:Person {name: 'Keanu Reeves'})-[:ACTED_IN]->(m)-[:IN_GENRE]->(:Genre {name: 'Sci-Fi'}),"
        "(:User {id: '1'})-[:RATED {rating: 5.0}]->(m)"
    )
    with pytest.raises(Failure, match="another program"):
        await empty.load(grouplens)
    await empty.load()
    async with Agent(empty.settings) as agent:
        assert "The Matrix (1999)" in (await agent.run_tool("Search", {"actors": "keanu reeves"})).answer
    assert await empty.cypher("MATCH (m:Movie)--() RETURN m.title AS title, count(*) AS edges") == [
        {"title": "Matrix, The", "edges": 3}
    ]


async def test_a_database_of_schema_1_is_upgraded_whole(empty, model):
    async def held(agent):
        count = await agent.run_tool("Search", {"genres": ["Drama"]})
        return count, await agent.run_tool("Ratings", {}), await agent.threads.read("default", thread)

    await empty.load(STARTER)
    async with Agent(empty.settings) as agent:
        await agent.run_tool("Memory", {"movie": "Jaws", "rating": 5})
        thread = await a_thread(agent, model)
        before = await held(agent)
    for index in ("fame", "imdb_rating", "tally"):
        await empty.cypher(f"DROP INDEX movie_agent_{index}")
    await empty.cypher("MATCH (s:MovieAgent), (t:MovieAgentTally) SET s.version = 1 DELETE t")
    async with Agent(empty.settings) as one, Agent(empty.settings) as two:
        assert await asyncio.gather(held(one), held(two)) == [before, before]


async def test_a_newer_schema_is_refused_untouched(empty):
    await empty.cypher("CREATE (:MovieAgent {id: 'state', version: 99})")
    with pytest.raises(Failure, match="Upgrade"):
        await empty.load(STARTER)
    async with Agent(empty.settings) as agent:
        with pytest.raises(Failure, match="Upgrade"):
            await agent.ask("hey there")
        with pytest.raises(Failure, match="Upgrade"):
            await agent.threads.forget_user("anyone")
    assert await empty.cypher("MATCH (n) RETURN properties(n) AS n") == [{"n": {"id": "state", "version": 99}}]


def test_downloads_are_checked_and_made_once(grouplens, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(SimpleHTTPRequestHandler, directory=grouplens))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url, films = f"http://127.0.0.1:{server.server_port}", (grouplens / "movies.csv").read_bytes()
    sha256 = hashlib.sha256(films).hexdigest()
    blob = subprocess.check_output(["git", "hash-object", "--stdin"], input=films).decode().strip()
    shutil.move(shutil.make_archive(tmp_path / "ml", "zip", tmp_path, "ml"), grouplens)
    downloads = {
        "good": Download(urls=[url], files={"movies.csv": sha256}),
        "tampered": Download(urls=[url], files={"movies.csv": "0" * 64}),
        "zipped": Download(urls=[f"{url}/ml.zip"], files={"ml/movies.csv": sha256}),
        "mirrored": Download(urls=[f"{url}/gone.zip", url], files={"movies.csv": f"git:{blob}"}),
    }
    whole = [tmp_path / "data" / name for name in ("good", "zipped", "mirrored")]
    assert download(tmp_path, downloads) == whole
    server.shutdown()
    server.server_close()
    assert download(tmp_path, downloads) == whole
    assert not list((tmp_path / "data" / "tampered").iterdir())

"""Updates from IMDb and Wikidata, against servers of our own."""

import asyncio
import hashlib
import re
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pyoxigraph
import pytest
from playwright.async_api import expect
from starlette.testclient import TestClient

from browsing import button
from movie_agent import Agent, Failure, create_app
from movie_agent.data.catalogue import sparql
from movie_agent.data.catalogue import wikidata as asking
from movie_agent.data.catalogue.about import describe
from movie_agent.data.catalogue.imdb_download import download_imdb
from movie_agent.data.catalogue.lease import Lease
from movie_agent.data.catalogue.load import load
from movie_agent.data.catalogue.update import update
from movie_agent.data.catalogue.wikidata import update_once
from movie_cypher.schema import read_state
from support import cmu_film, serving, write_cmu, write_imdb

pytest_plugins = ["browsing"]

TITLES = [
    {"id": "tt0000001", "title": "Salt Harbour", "year": 1953, "minutes": 136, "cast": {"Ana Ito#1920": "Mae"}},
    {"id": "tt0000002", "title": "Quill", "year": 2025, "cast": {"Ana Ito#1990": "Jo"}, "akas": ["Pennacchio"]},
    {"id": "tt0000003", "title": "Hamlet", "year": 2000, "directors": ["Ken Oda"]},
    {"id": "tt0000004", "title": "Hamlet", "year": 2000, "directors": ["Bo Lund"]},
]
WIKIDATA = """
@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix p: <http://www.wikidata.org/prop/> . @prefix psv: <http://www.wikidata.org/prop/statement/value/> .
@prefix wikibase: <http://wikiba.se/ontology#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
wd:Q1 wdt:P345 "tt0000001" ; wdt:P364 wd:Q11, wd:Q12, wd:Q18 ; wdt:P495 wd:Q13 ;
  wdt:P179 wd:Q14, wd:Q15, wd:Q16, wd:Q17 ;
  wdt:P1657 wd:Q18665334, wd:Q18665344 ;
  p:P2047 [ a wikibase:BestRank ; psv:P2047 [ wikibase:quantityAmount 2.5 ; wikibase:quantityUnit wd:Q25235 ] ],
          [ psv:P2047 [ wikibase:quantityAmount 7 ; wikibase:quantityUnit wd:Q7727 ] ] .
wd:Q2 wdt:P345 "tt0000009" ; wdt:P364 wd:Q11 .
wd:Q11 rdfs:label "Japanese"@en, "Japanisch"@de . wd:Q12 rdfs:label "Ainu"@de .
wd:Q13 rdfs:label "Japan"@en . wd:Q14 rdfs:label "Harbour film series"@mul ; wdt:P31 wd:Q20 .
wd:Q20 wdt:P279 wd:Q24856 . wd:Q18 rdfs:label "English"@en . wd:Q15 rdfs:label "A poll"@en .
wd:Q16 rdfs:label "Toho"@en ; wdt:P31 wd:Q24856, wd:Q13406463 . wd:Q17 rdfs:label "Studio"@en ; wdt:P31 wd:Q24856 .
"""


class Handler(BaseHTTPRequestHandler):
    def reply(self, status, body=b"", headers=(), sent=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[:sent])

    def do_GET(self):
        """IMDb's files. Each fault cuts one reply off."""
        file = self.server.folder / self.path[1:]
        body = file.read_bytes()
        headers = {
            "ETag": hashlib.sha256(body).hexdigest(),
            "Last-Modified": self.date_time_string(int(file.stat().st_mtime)),
        }
        sent = self.server.faults.pop() if self.server.faults else None
        start = int(self.headers["Range"][6:-1]) if self.headers["If-Range"] == headers["ETag"] else 0
        if self.headers["If-Modified-Since"] == headers["Last-Modified"]:
            self.reply(304)
        else:
            self.server.asked.append((file.name, start))
            self.reply(206 if start else 200, body[start:], headers, sent)

    def do_POST(self):
        """Wikidata's query service."""
        [text] = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["query"]
        self.server.asked.append((time.monotonic(), re.findall(r"tt\d+", text)))
        self.server.agent = self.headers["User-Agent"]
        fault = self.server.faults.pop(0) if self.server.faults else None
        answer = self.server.store.query(text).serialize(format=pyoxigraph.QueryResultsFormat.JSON)
        if not self.headers["User-Agent"].startswith("movie-agent/"):
            self.reply(403)
        elif fault == "busy":
            self.reply(429, headers={"Retry-After": "1"})
        elif fault == "ban":
            self.reply(429, headers={"Retry-After": "86400"})
        elif fault == "timeout":
            self.reply(200, answer[:50] + b"java.util.concurrent.TimeoutException")
        elif fault == "silent":
            time.sleep(sparql.QUERY_SECONDS + 0.2)
        else:
            self.reply(200, answer)

    def log_message(self, *_):
        pass


@contextmanager
def running(**state):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        vars(server).update(state, faults=[], asked=[], url=f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def imdb(tmp_path):
    with running(folder=write_imdb(tmp_path / "imdb", TITLES)) as server:
        yield server


@pytest.fixture
def wikidata(monkeypatch):
    monkeypatch.setattr(sparql, "PAUSE_SECONDS", 0.001)
    store = pyoxigraph.Store()
    store.load(WIKIDATA, pyoxigraph.RdfFormat.TURTLE)
    with running(store=store) as server:
        yield server


@pytest.fixture
async def loaded(empty, tmp_path):
    """Settings for a database with two films, and a cache of its own."""
    (folder := tmp_path / "films").mkdir()
    (folder / "movies.csv").write_text(
        "movieId,released,title,actors,director,genres\n1,1972,Salt Harbour,Ana Ito,Ken Oda,Drama\n9,1980,Fog,,,Drama"
    )
    (folder / "links.csv").write_text("movieId,imdbId\n1,1\n9,9")
    await empty.load(folder)
    return empty.settings.model_copy(update={"movie_agent_cache": tmp_path / "cache", "movie_agent_data": [folder]})


def test_a_download_goes_on_where_it_was_cut_off_and_is_not_repeated(imdb, tmp_path):
    imdb.faults = [10, 10, 10]
    with pytest.raises(Failure, match=r"title\.ratings\.tsv\.gz could not be downloaded"):
        download_imdb(tmp_path / "got", imdb.url, akas=False)
    for _ in range(2):
        download_imdb(tmp_path / "got", imdb.url, akas=False)
    assert [start for _, start in imdb.asked] == [0, 10, 20, 30, 0, 0, 0, 0]
    assert all(file.read_bytes() == (imdb.folder / file.name).read_bytes() for file in (tmp_path / "got").iterdir())


def test_parts_of_two_days_files_are_not_spliced(imdb, tmp_path):
    imdb.faults = [20, 20, 20]
    with pytest.raises(Failure):
        download_imdb(tmp_path / "got", imdb.url, akas=True)
    write_imdb(imdb.folder, TITLES[1:])
    download_imdb(tmp_path / "got", imdb.url, akas=True)
    assert all(file.read_bytes() == (tmp_path / "got" / file.name).read_bytes() for file in imdb.folder.iterdir())


async def test_an_update_keeps_ids_shelves_and_others_edges_while_tools_answer(
    loaded, empty, imdb, monkeypatch, capsys
):
    async def ask(entity):
        return await agent.run_tool("Information", {"entity": entity})

    async def watched(lease, name, **parameters):
        if name in stop_at:
            raise asyncio.CancelledError
        rows = await run(lease, name, **parameters)
        if "rows" in parameters:
            await agent.database.catalogue(fresh=True)
            assert (await ask("Salt Harbour (1972)")).movies[0].id == "1"
        return rows

    run, stop_at = Lease.run, ["films"]
    monkeypatch.setattr(Lease, "run", watched)
    await empty.cypher("MATCH (m:Movie {id: '1'}) CREATE (:Studio)-[:MADE]->(m)<-[:ACTED_IN]-(:Person {name: 'Me'})")
    async with Agent(loaded) as agent:
        await agent.run_tool("Memory", {"movie": "Salt Harbour", "rating": 4})
        with pytest.raises(asyncio.CancelledError):
            await update(loaded, imdb=True, imdb_url=imdb.url)
        assert (await agent.database.catalogue(fresh=True)).films == 2
        stop_at.clear()
        await update(loaded, imdb=True, imdb_url=imdb.url)
        assert (await ask("Pennacchio")).movies[0].title == "Quill"

        labels = [option.label for option in (await ask("Hamlet (2000)")).options]
        assert sorted(labels) == ["Hamlet (2000, by Bo Lund)", "Hamlet (2000, by Ken Oda)"]
        assert (await ask("Hamlet (2000, by Bo Lund)")).movies[0].id == "imdb:tt0000004"
        labels = [option.label for option in (await ask("Ana Ito")).options]
        roles = {label: [film.title for film in (await ask(label)).movies] for label in labels}
        assert roles == {"Ana Ito (born 1920)": ["Salt Harbour"], "Ana Ito (born 1990)": ["Quill"]}

        capsys.readouterr()
        write_imdb(imdb.folder, [TITLES[0] | {"minutes": None}, *TITLES[1:3], TITLES[3] | {"votes": 5}])
        await update(loaded, imdb=True, imdb_folder=imdb.folder)
        assert "Added 0 films and changed 1." in capsys.readouterr().err
        await empty.load(*loaded.movie_agent_data)  # As the next start does.
        assert (await agent.database.catalogue(fresh=True)).films == 5
    assert await empty.cypher(
        "MATCH (r:MovieAgentRating), (m:Movie {id: r.movieId}) "
        "RETURN r.year, r.rating, m.minutes, COUNT { ()-->(m) } AS edges"
    ) == [{"r.year": 1953, "r.rating": 4, "m.minutes": None, "edges": 4}]


async def test_a_damaged_download_changes_nothing_and_is_fetched_again(loaded, empty, imdb):
    (imdb.folder / "title.crew.tsv.gz").write_bytes(b"\x1f\x8b")
    with pytest.raises(Failure, match=r"title\.crew\.tsv\.gz is cut off"):
        await update(loaded, imdb=True, imdb_url=imdb.url)
    assert await empty.cypher("MATCH (m:Movie) RETURN count(m) AS films") == [{"films": 2}]
    assert not list(loaded.movie_agent_cache.rglob("title.crew*"))


async def test_wikidata_is_asked_within_its_limits(wikidata, monkeypatch):
    monkeypatch.setattr(sparql, "QUERY_SECONDS", 1)
    wikidata.faults = ["busy", "timeout", "silent"]
    ids = [f"tt{number:07}" for number in range(1, 321)]
    found = [facts async for batch in sparql.ask(wikidata.url, ids, "movie-agent/1") for facts in batch]
    assert [facts.imdb_id for facts in found] == ids
    assert found[0].properties() == {
        "minutes": 150,
        "certificate": "R",
        "languages": ["Japanese"],
        "countries": ["Japan"],
        "seriesName": "Harbour",
    }
    assert found[1].properties() == {}
    assert wikidata.asked[1][0] - wikidata.asked[0][0] >= 1
    assert [len(asked) for _, asked in wikidata.asked[:4]] == [300, 300, 150, 75]


async def test_wikidata_goes_on_where_it_stopped_and_outlives_an_update(loaded, empty, wikidata, imdb, monkeypatch):
    monkeypatch.setattr(sparql, "IDS_A_QUERY", 1)
    await empty.cypher("CREATE (:Movie {id: 'library:home', shownTitle: 'Home', imdbId: 'tt7', fromLibrary: true})")
    wikidata.faults = [None, "ban"]
    with pytest.raises(Failure, match="asks us to wait"):
        await update(loaded, wikidata=True, wikidata_url=wikidata.url)
    with next(loaded.movie_agent_cache.rglob("wikidata.jsonl")).open("a") as cache:
        cache.write('{"imdb_id": "tt00')
    await update(loaded, wikidata=True, wikidata_url=wikidata.url)
    assert [ids for _, ids in wikidata.asked] == [["tt0000001"], ["tt0000009"], ["tt0000009"]]
    await update(loaded, imdb=True, imdb_folder=imdb.folder, wikidata=True, wikidata_url=wikidata.url)
    assert await empty.cypher("MATCH (m:Movie {id: '1'}) RETURN m.minutes, m.languages") == [
        {"m.minutes": 136, "m.languages": ["Japanese"]}
    ]
    async with loaded.graph() as graph:
        about = describe(await read_state(graph))
    assert ([source.name for source in about.sources], about.missing) == (["movies", "notes", "imdb", "wikidata"], [])


async def test_the_service_asks_wikidata_once_and_only_for_the_default_data(loaded, empty, wikidata, monkeypatch):
    allowed = loaded.model_copy(update={"movie_agent_wikidata": True, "movie_agent_contact": "me@example.org"})
    await update_once(allowed, wikidata.url)
    await empty.cypher("MATCH (s:MovieAgent) SET s.source = 'default:1'")
    await update_once(loaded.model_copy(update={"movie_agent_wikidata": False}), wikidata.url)
    assert not wikidata.asked
    monkeypatch.setattr(sparql, "LONGEST_WAIT", 0.5)
    monkeypatch.setattr(asking, "RETRY_SECONDS", 0)
    wikidata.faults = ["busy"]
    for _ in range(2):
        await update_once(allowed, wikidata.url)
    [(refused, _), (answered, _)] = wikidata.asked
    assert answered - refused >= 1
    assert wikidata.agent.endswith("(me@example.org)")


async def test_a_later_source_does_not_undo_the_updates(loaded, empty, wikidata, imdb, tmp_path, monkeypatch):
    read = "MATCH (m:Movie) RETURN m.id AS id, m.minutes AS minutes, m.languages AS languages ORDER BY id"
    await update(loaded, wikidata=True, wikidata_url=wikidata.url)
    write_cmu(loaded.movie_agent_data[0], cmu_film("Salt Harbour", 1972, languages=["English"], kinds=["Drama"]))
    await load(loaded)
    assert (await empty.cypher(read))[0] == {"id": "1", "minutes": 150, "languages": ["English"]}

    await update(loaded, imdb=True, imdb_folder=imdb.folder)
    before = await empty.cypher(read)
    # The note names a film that IMDb brought, and that the corpus now brings first.
    write_cmu(loaded.movie_agent_data[0], cmu_film("Quill", 2025))
    (notes := tmp_path / "notes.csv").write_text("title,age\nQuill (2025),8")
    await load(loaded.model_copy(update={"movie_agent_notes": notes}))
    assert [film["id"] for film in await empty.cypher(read)] == [film["id"] for film in before]
    assert await empty.cypher("MATCH (m:Movie {noteAge: 8}) RETURN m.id AS id") == [{"id": "imdb:tt0000002"}]


async def test_settings_runs_an_update_after_its_terms_and_shows_how_it_goes(loaded, imdb, wikidata, visit):
    def mirrored(app):
        app.state.updater.options = {"imdb_url": imdb.url, "wikidata_url": wikidata.url}
        return app

    wikidata.faults = ["ban"]
    with serving(loaded, mirrored) as http:
        page = await visit(url=f"{http.base_url}/#/settings")
        await button(page, "Add IMDb").click()
        await expect(page.locator(".sources")).to_contain_text("personal, non-commercial use")
        assert imdb.asked == []
        await button(page, "Accept and start").click()
        await expect(page.get_by_role("progressbar")).to_be_visible()
        assert http.post("/update", json={"source": "wikidata", "accept_terms": True}).status_code == 503
        await expect(page.locator("h2", has_text="Catalogue")).to_contain_text("5 films")
        await expect(page.get_by_text("The update is done.")).to_be_visible()
        assert http.get("/update").json()["latest"]["step"] != "Starting"

        await button(page, "Add Wikidata").click()
        await button(page, "Accept and start").click()
        await expect(page.get_by_role("alert")).to_contain_text(re.compile("The update stopped.*Wikidata"))


@pytest.mark.parametrize(
    ("changed", "headers"),
    [
        ({"movie_agent_api_keys": {"k": "ann"}}, {"Authorization": "Bearer k"}),
        ({"movie_agent_host": "0.0.0.0", "movie_agent_allow_open": True}, {}),
        ({}, {"X-Forwarded-For": "192.0.2.1"}),
    ],
    ids=["keys", "open", "proxied"],
)
def test_where_others_can_reach_the_service_it_runs_no_update(settings, imdb, changed, headers):
    app = create_app(settings.model_copy(update=changed))
    app.state.updater.options = {"imdb_url": imdb.url}
    client = TestClient(app, "http://127.0.0.1", headers=headers)
    refusal = client.post("/update", json={"source": "imdb", "accept_terms": True})
    assert (refusal.status_code, client.get("/update").json()["may_run"], app.state.updater.latest) == (
        403,
        False,
        None,
    )
    assert "movie-agent update --imdb" in refusal.json()["error"]["message"]

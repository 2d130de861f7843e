import asyncio
import logging

import pytest
from pydantic import SecretStr

from media_servers import JPEG, TOKEN, WATCHED_ON, Jellyfin, Plex
from movie_agent import Failure
from movie_agent.data.catalogue.after import after_change
from movie_agent.data.libraries import jellyfin, plex, posters, sync
from movie_agent.data.libraries.describe import describe_library
from movie_agent.data.libraries.posters import library_poster
from movie_agent.data.libraries.registry import Library, read_libraries
from movie_agent.data.libraries.status import statuses
from movie_agent.data.libraries.sync import add_library, keep_libraries_synced, remove_library, sync_library
from support import ALIEN, JAWS, command
from test_import import add_films, cypher
from test_library_folder import folder

ROCKY, NEW = "starter:rocky-1976", "library:tt8000001"
FILMS = [
    {"title": "Jaws", "year": 1975, "summary": "The library's plot.", "seen": True},
    {"title": "Rocky", "year": 1976, "minutes": 120, "certificate": "PG", "summary": "A boxer gets his chance."},
    {"title": "Glass Orchard", "year": 2024, "imdb": "tt8000001", "minutes": 95, "director": "Ida Marsh"},
]


@pytest.fixture(autouse=True)
async def graph(agent, settings, monkeypatch):
    monkeypatch.setitem(jellyfin.FILMS, "limit", "2")
    monkeypatch.setattr(plex, "A_PAGE", 2)
    yield agent.graph
    for name in await statuses(settings, agent.graph):
        await remove_library(settings, agent.graph, name)
    await agent.database.catalogue(fresh=True)


@pytest.fixture(params=[Jellyfin, Plex])
def server(request):
    with request.param(list(FILMS)) as server:
        yield server


def library_of(server, **more):
    return Library(name="nas", kind=server.kind, location=server.url, token=SecretStr(TOKEN), **more)


def a_folder(root, *names):
    return Library(name="films", kind="folder", location=str(folder(root, dict.fromkeys(names, ""))))


async def owned(agent):
    rows = await cypher(agent, "MATCH (m:Movie {owned: true}) RETURN properties(m) AS film")
    return {row["film"]["id"]: row["film"] for row in rows}


def entries(http, user):
    return {entry["movie"]["id"]: entry for entry in http.get(f"/users/{user}/export").json()["entries"]}


async def test_a_server_marks_adds_and_fills_and_its_removal_leaves_the_catalogue_as_it_was(
    agent, graph, settings, server, run
):
    # Without the vectors, which a running service renews in its own time.
    catalogue = """MATCH (n:Movie|Person) RETURN n {.*, vector: null, vectorDigest: null} AS n,
        COUNT { (n)--() } AS links ORDER BY n.id, n.name"""
    before = await cypher(agent, catalogue)
    await add_library(settings, graph, await describe_library(f"{server.url}/web/#/home", None, None, lambda: TOKEN))

    films = await owned(agent)
    assert films.keys() == {JAWS, ROCKY, NEW}
    assert "shark" in films[JAWS]["summary"]
    assert [films[ROCKY][fact] for fact in ("minutes", "certificate", "summary")] == [120, "PG", FILMS[1]["summary"]]
    assert films[ROCKY]["libraryLink"].startswith(f"{server.url}/web/")
    assert (await agent.database.catalogue(fresh=True)).has_library
    assert [film.id for film in (await run("Search", directors=["Ida Marsh"], genres=["Sci-Fi"])).movies] == [NEW]
    assert await library_poster(settings, graph, ROCKY) == (JPEG, "image/jpeg")

    assert TOKEN not in str([await cypher(agent, "MATCH (n) RETURN properties(n)"), server.requests])
    assert (settings.movie_agent_home / "libraries.json").stat().st_mode & 0o077 == 0
    await remove_library(settings, graph, server.kind)
    assert await cypher(agent, catalogue) == before
    assert TOKEN not in (settings.movie_agent_home / "libraries.json").read_text()
    assert not (await agent.database.catalogue(fresh=True)).has_library


async def test_each_viewing_goes_to_the_named_user_s_shelf_once(graph, settings, server, http, user):
    library = library_of(server, user=user, account="ann")
    await add_library(settings, graph, library)
    assert {id: entry["seen_on"] for id, entry in entries(http, user).items()} == {JAWS: WATCHED_ON}
    http.delete(f"/users/{user}")
    await sync_library(settings, graph, library)
    assert entries(http, user) == {}
    server.films[2] = FILMS[2] | {"seen": True}
    await sync_library(settings, graph, library)
    assert entries(http, user).keys() == {NEW}


async def test_jellyfin_s_watched_films_need_an_account_and_a_refused_library_is_not_kept(graph, settings):
    with Jellyfin(FILMS) as server, pytest.raises(Failure, match="--account: admin or Ann"):
        await add_library(settings, graph, library_of(server, user="ann"))
    assert await statuses(settings, graph) == {}


async def test_jellyfin_may_hide_films_that_it_has_counted():
    with Jellyfin([{"title": "Hidden", "year": 2000}, *FILMS, {"title": "Hidden", "year": 2001}]) as server:
        assert len((await jellyfin.read_jellyfin(library_of(server))).films) == len(FILMS)


async def test_any_agent_of_plex_may_give_the_imdb_id():
    with Plex([{"title": "Der Hai", "year": 1975, "guid": "com.plexapp.agents.xbmcnfo://tt0073195?lang=xn"}]) as server:
        assert (await plex.read_plex(library_of(server))).films[0].imdb_id == "tt0073195"


async def test_a_sync_that_was_cut_off_says_so_until_the_next_one(agent, graph, settings, tmp_path, monkeypatch):
    async def killed(_):
        raise InterruptedError

    library = a_folder(tmp_path, "Jaws (1975).mkv")
    with monkeypatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr(sync, "mark_owned", killed)
        await add_library(settings, graph, library)
    text = (await statuses(settings, graph))["films"].text()
    assert ("unfinished" in text, "Synced" in text) == (True, False)
    await sync_library(settings, graph, library)
    assert ("unfinished" in (await statuses(settings, graph))["films"].text(), [*await owned(agent)]) == (False, [JAWS])


async def test_a_failing_server_gets_a_clear_message_and_the_last_good_sync_stays(agent, graph, settings, server):
    library = library_of(server)
    await add_library(settings, graph, library)
    before = await owned(agent)
    server.films[0] = {"title": "Alien", "year": 1979}

    async def fails_with(cause):
        with pytest.raises(Failure, match=cause) as failed:
            await sync_library(settings, graph, library)
        assert TOKEN not in str(failed.value)
        assert cause in (await statuses(settings, graph))["nas"].text()

    causes = {
        "cut": "broke off its reply",
        "empty page": "broke off after 2 of its 3",
        "changed": "changed its films",
        "error": "status 500",
        "login page": "cut short, or is not",
        "redirect": "redirects elsewhere",
    }
    if server.kind == "jellyfin":
        del causes["empty page"]  # Its films may all be hidden.
    else:
        causes["hang up"] = "plex.direct"
    for server.fault, cause in causes.items():
        await fails_with(cause)
    server.token, server.fault = "another", None
    await fails_with("refused the token")
    server.__exit__()
    await fails_with("is unreachable")
    assert await owned(agent) == before
    assert "/elsewhere" not in server.requests


async def test_a_poster_is_a_picture_within_the_limit_or_nothing(graph, settings, server, monkeypatch):
    await add_library(settings, graph, library_of(server))
    monkeypatch.setattr(posters, "LARGEST_POSTER", 100)
    for server.poster in (b"<svg onload='alert(1)'/>", JPEG * 100, 404):
        assert await library_poster(settings, graph, ROCKY) is None
    assert await library_poster(settings, graph, ALIEN) is None


async def test_a_poster_that_became_a_link_out_of_the_folder_is_not_read(graph, settings, tmp_path):
    folder(tmp_path, {"films/Rocky (1976).jpg": JPEG, "private.jpg": JPEG})
    await add_library(settings, graph, a_folder(tmp_path / "films", "Rocky (1976).mkv"))
    assert await library_poster(settings, graph, ROCKY) == (JPEG, "image/jpeg")
    (tmp_path / "films/Rocky (1976).jpg").unlink()
    (tmp_path / "films/Rocky (1976).jpg").symlink_to(tmp_path / "private.jpg")
    assert await library_poster(settings, graph, ROCKY) is None


async def test_no_film_is_marked_on_a_guess_and_an_empty_folder_changes_nothing(agent, graph, settings, tmp_path):
    library = a_folder(tmp_path, "Heat (1986).mkv", "Alien (1981).mkv", "King Kong.mkv", "holiday.mp4")
    await add_library(settings, graph, library)
    assert (await statuses(settings, graph))["films"].problems == [
        "Alien (1981) was skipped: it could be Alien (1979). Give it its IMDb id.",
        "King Kong was skipped: it could be King Kong (1933) or King Kong (2005). Give it its IMDb id.",
        "holiday was skipped: give it its year or its IMDb id.",
    ]
    for file in tmp_path.iterdir():
        file.unlink()
    with pytest.raises(Failure, match="has no films"):
        await sync_library(settings, graph, library)
    assert (await owned(agent)).keys() == {"library:heat-1986"}


async def test_a_waiting_rating_goes_to_the_library_s_film_and_then_to_the_catalogue_s(
    agent, graph, settings, tmp_path, http, user, rated
):
    report = http.post(f"/users/{user}/ratings/import", content="Title,Year,Rating\nPaper Comet,2024,4\n").json()
    await add_library(settings, graph, a_folder(tmp_path, "Paper Comet (2024).mkv"))
    assert rated() == {"library:paper-comet-2024": 4}
    await add_films(agent, [("t:comet", "Paper Comet", 2024, None, [], "A B")])
    try:
        await after_change(graph)
        assert (rated(), (await owned(agent)).keys()) == ({"t:comet": 4}, {"t:comet"})
        http.post(f"/users/{user}/imports/{report['id']}/undo")
        assert rated() == {}
    finally:
        await cypher(agent, "MATCH (m:Movie {id: 't:comet'}) DELETE m")


async def test_the_background_sync_follows_changes_and_outlives_a_failure(agent, graph, settings, tmp_path, caplog):
    await add_library(settings, graph, a_folder(tmp_path, "Rocky (1976).mkv"))
    (tmp_path / "Rocky (1976).mkv").unlink()
    often = settings.model_copy(update={"movie_agent_library_minutes": 0.001})
    with caplog.at_level(logging.WARNING):
        syncing = asyncio.create_task(keep_libraries_synced(often, graph))
        async with asyncio.timeout(60):
            while "has no films" not in caplog.text:
                await asyncio.sleep(0.05)
            (tmp_path / "Alien (1979).mkv").touch()
            while (await owned(agent)).keys() != {ALIEN}:
                await asyncio.sleep(0.05)
        syncing.cancel()


@pytest.mark.parametrize(
    "address", ["ftp://127.0.0.1", "http://", "http://a:b@127.0.0.1", f"http://127.0.0.1/?t={TOKEN}"]
)
async def test_an_address_that_could_carry_a_secret_is_refused_unquoted(address):
    with pytest.raises(Failure, match="address") as failed:
        await describe_library(address, "plex", None, lambda: TOKEN)
    assert TOKEN not in str(failed.value)


def test_the_command_reads_the_token_from_its_input_and_prints_none(settings):
    with Plex(FILMS) as server:
        added = command(settings, "library", "add", server.url, stdin=f"{TOKEN}\n")
    assert "3 films, 1 of them new to the catalogue" in added.stdout
    assert TOKEN not in added.stdout + added.stderr
    assert read_libraries(settings)["plex"].token.get_secret_value() == TOKEN

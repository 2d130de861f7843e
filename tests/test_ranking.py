"""Recommendations, moods and descriptions, with the films' vectors and without."""

import asyncio
from pathlib import Path

import numpy as np
import pytest

from movie_agent.data.vectors import fill
from movie_agent.data.vectors.cache import VectorCache
from movie_agent.data.vectors.text import text_of
from movie_cypher import Query, query
from support import ALIEN, FARGO, JAWS


async def cypher(agent, text, **parameters):
    return await agent.graph.run(Query(Path("test"), text, {}, writes=True), **parameters)


def ids(result):
    return [film.id for film in result.movies]


@pytest.fixture
async def changing(agent, settings):
    """Changes the catalogue as an update would, and puts it back afterwards."""
    before = await cypher(agent, "MATCH (m:Movie) RETURN m.id AS id, m.summary AS summary")

    async def change(text, **parameters):
        await cypher(agent, text, **parameters)
        await cypher(agent, "MATCH (s:MovieAgent) SET s.asked = s.asked + 1")

    yield change
    await change("UNWIND $rows AS row MATCH (m:Movie {id: row.id}) SET m.summary = row.summary", rows=before)
    await fill.fill_vectors(settings, agent.graph)
    await agent.graph.run(query("catalogue/settle"))
    await agent.database.holdings(fresh=True)


def test_a_vector_is_made_from_the_story_and_not_the_credits():
    summary = "Salt is a 2001 American war film directed by Ada Quill. It stars Bo Lind and Cy Orr."
    summary += " It opened at a Festival in May. A spy flees East Berlin."
    text = text_of(
        {
            "title": "Salt",
            "genres": ["War"],
            "topics": "spies",
            "plot": None,
            "kinds": [],
            "summary": summary,
            "people": [],
        }
    )
    assert text.startswith("Salt. war, spies. war film")
    assert text.endswith("A spy flees East Berlin.")
    assert not any(name in text for name in ("Quill", "Lind", "Orr", "Festival"))


def test_a_title_is_part_of_a_vector_only_in_place_of_a_story():
    story = "A spy flees Berlin with a stolen codebook, and crosses the Alps on foot with her own side close behind."
    film = {
        "title": "Salt",
        "genres": ["War"],
        "topics": None,
        "plot": None,
        "kinds": [],
        "summary": story,
        "people": [],
    }
    assert text_of(film) == f"war. {story}"
    assert text_of(film | {"summary": None}) == "Salt. war."


def test_a_text_is_encoded_once_and_a_damaged_cache_is_gone_around(tmp_path):
    encoded = []

    def encode(texts):
        encoded.extend(texts)
        return np.array([[len(text), 1] for text in texts], np.float32)

    VectorCache(tmp_path, encode).vectors(["a", "bb"])
    assert VectorCache(tmp_path, encode).vectors(["ccc", "a"]).tolist() == [[3, 1], [1, 1]]
    assert encoded == ["a", "bb", "ccc"]
    (tmp_path / "vectors.sqlite").write_text("damaged " * 100)
    assert VectorCache(tmp_path, encode).vectors(["a"]).tolist() == [[1, 1]]


async def test_a_running_service_redoes_only_the_vector_of_a_film_that_changed(
    agent, settings, run, changing, monkeypatch
):
    digests = "MATCH (m:Movie) RETURN m.id AS id, m.vectorDigest AS digest ORDER BY id"
    before, said = await cypher(agent, digests), asyncio.Queue()
    monkeypatch.setattr(fill, "POLL_SECONDS", 0.01)
    chore = asyncio.create_task(fill.keep_vectors_filled(settings, agent.graph, said.put_nowait))
    try:
        await said.get()
        story = "An old beekeeper finds his hives empty one spring, and sets out to learn where the swarms have gone."
        await changing("MATCH (m:Movie {id: $id}) SET m.summary = $story", id=FARGO, story=story)
        async with asyncio.timeout(60):
            while (after := await cypher(agent, digests)) == before:
                await said.get()
    finally:
        chore.cancel()
    assert [new["id"] for old, new in zip(before, after, strict=True) if old != new] == [FARGO]
    assert ids(await run("PlotSearch", description="the honey farmer whose bees all vanish"))[0] == FARGO


async def test_a_description_finds_a_film_that_has_none_of_its_words(run):
    result = await run("PlotSearch", description="alien monster aboard a starship kills astronauts", limit=1)
    assert ids(result) == [ALIEN]


@pytest.mark.parametrize("kept", [0, 20])
async def test_everything_works_and_says_so_while_vectors_are_missing(agent, run, changing, kept):
    await cypher(agent, "MATCH (m:Movie) WITH m ORDER BY m.id DESC SKIP $n REMOVE m.packedVectors", n=kept)
    await cypher(agent, "MATCH (s:MovieAgent) SET s.vector_films = $n", n=kept)
    await agent.database.holdings(fresh=True)
    assert all("Horror" in film.genres for film in (await run("Recommender", movie="The Exorcist")).movies)
    assert len((await run("Recommender", movie="Alien", mood="lighter")).movies) == 5
    found = await run("PlotSearch", description="a police chief hunts a shark")
    assert ids(found)[0] == JAWS
    assert f"I can search {kept} of" in found.answer


async def test_a_genre_request_favours_films_that_are_mainly_of_it(run):
    result = await run("Recommender", genre="Comedy")
    assert "Pulp Fiction" not in [film.title for film in result.movies]


async def test_two_viewers_get_films_for_both_and_are_told_why(run):
    result = await run("Recommender", movie="Heat", their_genres=["Comedy"], limit=3)
    for film in result.movies:
        assert "Comedy" in film.genres
        assert "comedy for them" in film.reason
    assert any("Crime" in film.genres for film in result.movies)


async def test_one_director_does_not_fill_a_list(agent, run):
    result = await run("Recommender", movie="Jaws", limit=10)
    rows = await cypher(agent, "MATCH (m:Movie) WHERE m.id IN $ids RETURN m.directorNames AS names", ids=ids(result))
    assert 1 <= sum("Steven Spielberg" in row["names"] for row in rows) <= 4


async def test_pages_are_parts_of_one_list_that_holds_every_film(agent, run):
    pages = [ids(await run("Recommender", movie="Alien", limit=50, page=page)) for page in range(1, 6)]
    offered = [id for page in pages for id in page]
    assert len(offered) == len(set(offered)) == (await agent.database.holdings()).films - 1
    assert ids(await run("Recommender", movie="Alien", limit=5, page=3)) == offered[10:15]

"""Recommendations, moods and descriptions, with the films' vectors and without."""

import asyncio
from pathlib import Path

import numpy as np
import pytest

from movie_agent.data.vectors import fill
from movie_agent.data.vectors.cache import VectorCache
from movie_agent.data.vectors.text import text_of
from movie_cypher import Query, query
from movie_tools.predicates import between, is_among
from movie_tools.ranking.rank import rank
from movie_tools.ranking.themes import Themes
from movie_tools.ranking.wishes import Viewer, Wishes
from support import ALIEN, FARGO, HEAT, JAWS

SEVEN, GODFATHER = "starter:seven-1995", "starter:the-godfather-1972"


async def cypher(agent, text, **parameters):
    return await agent.graph.run(Query(Path("test"), text, {}, writes=True), **parameters)


def ids(result):
    return [film.id for film in result.movies]


@pytest.fixture
def ranked(agent, user):
    async def ranked(liked=None, limit=5, conditions=(), **wishes):
        q = {"start": "all", "conditions": [is_among(list(liked or {}), wanted=False), *conditions]}
        return await rank(await agent.context(user), Wishes([Viewer(films=liked or {})], **wishes), q, 0, limit)

    return ranked


def titles(films):
    return [film.title for film in films]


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
    await agent.database.catalogue(fresh=True)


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


def test_themes_lift_the_films_that_words_or_examples_point_to():
    rows = [
        {"wordings": "lost at sea|adrift in a lifeboat", "films": ["a", "b", "c"], "vector": None},
        {"wordings": "heists|a crew robs a bank", "films": ["d", "a", "unknown"], "vector": None},
    ]
    themes = Themes(rows, {id: row for row, id in enumerate("abcde")})
    a, b, c, d, e = themes.answering(np.zeros(384, np.float32), {"two people in a lifeboat": 1})
    assert a > b > c > d == e == 0
    a, b, c, d, e = themes.shared_with(np.array([1, 1, 0, 0, 0], np.float32))
    assert c > d > a == b == e == 0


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
    await fill.fill_vectors(settings, agent.graph)  # The chore may have been cut off before it noted that it was done.
    await agent.database.catalogue(fresh=True)
    assert [new["id"] for old, new in zip(before, after, strict=True) if old != new] == [FARGO]
    assert ids(await run("PlotSearch", description="the honey farmer whose bees all vanish"))[0] == FARGO


async def test_a_description_finds_a_film_that_has_none_of_its_words(run):
    result = await run("PlotSearch", description="alien monster aboard a starship kills astronauts", limit=1)
    assert ids(result) == [ALIEN]


@pytest.mark.parametrize("kept", [0, 20])
async def test_everything_works_and_says_so_while_vectors_are_missing(agent, run, changing, kept):
    await cypher(agent, "MATCH (m:Movie) WITH m ORDER BY m.id DESC SKIP $n REMOVE m.packedVectors", n=kept)
    await cypher(agent, "MATCH (s:MovieAgent) SET s.vector_films = $n", n=kept)
    await agent.database.catalogue(fresh=True)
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
    assert len(offered) == len(set(offered)) == (await agent.database.catalogue()).films - 1
    assert ids(await run("Recommender", movie="Alien", limit=5, page=3)) == offered[10:15]


async def test_a_post_is_answered_by_its_films_and_its_words_together(ranked):
    plain = await ranked({ALIEN: 1})
    post = {"I want androids, and that question of what makes us human. A rainy city would be a bonus.": 1}
    assert "Blade Runner" in set(titles(await ranked({ALIEN: 1}, texts=post))[:2]) - set(titles(plain)[:2])


async def test_a_phrase_favours_the_film_that_has_all_its_words(ranked):
    assert set(titles(await ranked(words={"future Los Angeles": 1}))[:2]) < {"Blade Runner", "Her", "The Terminator"}


@pytest.mark.parametrize("feel", ["lighter", "funnier", "make me laugh", "funnny"])
async def test_a_feel_outweighs_the_film_that_it_differs_from(ranked, feel):
    assert "The Silence of the Lambs" in titles(await ranked({SEVEN: 1}))
    lighter = await ranked({SEVEN: 1}, words={feel: 1})
    assert "The Silence of the Lambs" not in titles(lighter)
    assert any("Comedy" in film.genres or film.title == "Ocean's Eleven" for film in lighter)


async def test_what_is_denied_pushes_away_and_is_never_searched_for(ranked):
    assert "The Thing" in titles(await ranked({ALIEN: 1}))
    assert "The Thing" not in titles(await ranked({ALIEN: 1}, words={"scary": -0.5}))
    assert "Jaws" not in titles(await ranked(words={"sharks": -1}, limit=50))


async def test_a_disliked_film_pushes_its_like_down(ranked):
    before, after = [titles(await ranked(liked, limit=50)) for liked in ({HEAT: 1}, {HEAT: 1, SEVEN: -1})]
    assert [*after, "The Silence of the Lambs"].index("The Silence of the Lambs") > before.index(
        "The Silence of the Lambs"
    )


async def test_a_film_without_a_note_is_found_by_its_summary_and_described(ranked):
    [film] = await ranked(words={"a lighthouse": 1}, limit=1)
    assert (film.title, film.reason) == ("Lantern Bay", "A horror film by Ada Quill.")


async def test_a_subject_that_no_film_has_brings_no_film(ranked):
    assert await ranked(words={"xylophone taxidermy": 1}) == []


async def test_sequels_of_a_named_film_stay_off_the_first_five(ranked):
    films = titles(await ranked({GODFATHER: 1}, limit=15))
    assert "The Godfather Part II" in films[5:]
    assert "Aliens" not in titles(await ranked({ALIEN: 1}))


async def test_an_admired_director_leads_to_other_peoples_films_too(ranked):
    his = {"Reservoir Dogs", "Pulp Fiction", "Kill Bill: Vol. 1", "Inglourious Basterds", "Django Unchained"}
    assert 1 <= len(his.intersection(titles(await ranked(people={"Quentin Tarantino": 1})))) <= 3


async def test_proposals_are_ranked_with_ours_and_held_to_the_conditions(ranked):
    proposed, since_1980 = [JAWS, FARGO, "no such id"], [between("releaseYear", 1980, None)]
    films = [film.id for film in await ranked({ALIEN: 1}, proposed=proposed, conditions=since_1980)]
    assert FARGO in films[1:]
    assert JAWS not in films


async def test_the_dates_in_a_memory_count_loosely(ranked):
    async def first(when):
        story = f"I remember a giant ape that is shipped to New York and climbs a skyscraper. It was from {when}."
        return (await ranked(texts={story: 1}, is_a_memory=True))[0]

    assert (await first("the 30s or 40s")).year == 1933
    assert (await first("2008, I think")).year == 2005


async def test_each_reason_is_its_own_and_names_no_actor(ranked):
    films = await ranked({HEAT: 1}, limit=10)
    assert len({film.reason.partition(" — ")[2] for film in films}) >= 8
    assert sum("Heat" in film.reason for film in films) >= 3
    assert not any(name in film.reason for film in films for name in ("Pacino", "De Niro"))


@pytest.mark.parametrize("text", ['") OR * AND \\', "AND OR NOT", "ж" * 3000, "shark " * 1000, "\n.\n"], ids=len)
@pytest.mark.parametrize("is_a_memory", [False, True])
async def test_any_text_stays_text(ranked, text, is_a_memory):
    films = await ranked({} if is_a_memory else {ALIEN: 1}, words={text: 1}, texts={text: 1}, is_a_memory=is_a_memory)
    assert len(films) == 5 or is_a_memory

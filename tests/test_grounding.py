from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from movie_agent.grounding import ground

from movie_agent.core.consent import evidence
from movie_agent.core.focus import Focus


@pytest.fixture(scope="module")
async def grounded(agent):
    context = await agent.context("anyone")
    return lambda message: ground(message, Focus(), context)


@pytest.mark.parametrize(
    ("message", "masked"),
    [
        ("Did Kubrick direct any 80s horror?", "did NAME direct any 1995 comedy"),
        ("is pulp fiction better than Up", "is TITLE better than TITLE2"),
        ("cheer me up with her big ideas", "cheer me up with her big ideas"),
        ("who is in shawshank redemtion", "who is in TITLE"),
        ("who made her (2013)", "who made TITLE"),
        ("Nolan's films", "NAME's films"),
        ("give Toy Story 3 stars", "give TITLE 3 stars"),
        ("is 2001: A Space Odyssey good", "is TITLE good"),
    ],
)
async def test_values_are_masked_and_ordinary_words_are_not(grounded, message, masked):
    assert (await grounded(message)).masked == masked


@pytest.mark.parametrize(
    ("message", "values"),
    [
        ("rom-coms before 1960", {"genres": ["Romance", "Comedy"], "year_to": 1959}),
        ("cartoons, nothing scary or romantic", {"genres": ["Animation"], "not_genres": ["Horror", "Romance"]}),
        ("from the late nineties", {"year_from": 1995, "year_to": 1999}),
        ("the 80s or 90s", {"year_from": 1980, "year_to": 1999}),
        ("a good thriler", {"genres": ["Thriller"]}),
        ("nothing before 1990", {"year_from": 1990}),
        ("between 1984 and 1987", {"year_from": 1984, "year_to": 1987}),
        ("the last ten years", {"year_from": date.today().year - 10, "year_to": date.today().year}),
        ("top 3 rated above 7.5", {"sort": "best", "limit": 3, "min_rating": 7.5}),
        ("Fargo: 9/10", {"rating": 4.5}),
        ("three and a half stars", {"rating": 3.5}),
        ("King Kong (2005)", {}),
    ],
)
async def test_values_come_with_their_modifiers(grounded, message, values):
    assert (await grounded(message)).values == values


@pytest.mark.parametrize("title", ["Toy Story 4", "Top Gun: Maverick", "Jaws (2019)"])
async def test_a_title_that_we_lack_is_not_taken_for_one_inside_it(grounded, title):
    [film] = (await grounded(f"who made {title}?")).of("film")
    assert (film.label, film.names) == (title, [])


@pytest.mark.parametrize(
    ("message", "own"),
    [
        ("I loved Fargo, what next?", True),
        ("saw Fargo with my wife, brilliant", True),
        ("can you give Fargo 4 stars?", True),
        ("my brother saw Fargo and hated it", False),
        ("I heard Fargo is great", False),
        ("Tarantino loved Fargo", False),
        ("is Fargo good", False),
        ("did Fargo get 4 stars?", False),
        ("I'd love to see Fargo", False),
        ("don't rate Fargo 5 stars", False),
        ("the director of Good Will Hunting was", False),
    ],
)
async def test_only_the_users_own_verdict_speaks_for_a_rating(grounded, message, own):
    assert any(evidence(await grounded(message), "Memory")) is own


PIECES = [
    "Jaws",
    "King Kong",
    "1999",
    "(2005)",
    "4",
    "stars",
    "/10",
    "not",
    "90s",
    "'s",
    ",",
    "the",
    "Hanks",
    "½",
    "last",
    "İ",
    "loved",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=10).map(" ".join))
async def test_mentions_never_overlap(grounded, message):
    result = await grounded(message)
    assert all(a.end <= b.start for a, b in zip(result.mentions, result.mentions[1:], strict=False))
    assert all(isinstance(own, bool) for own in evidence(result, "Memory"))

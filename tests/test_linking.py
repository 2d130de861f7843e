"""Titles are found in a whole text by the catalogue alone, and the reader's spans are fitted to them."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labelled import reading_of
from movie_agent.data.catalogue.sources import STARTER
from movie_agent.films.linking import hearsay
from movie_agent.films.linking.spotting import LIKELY
from movie_agent.films.reader.training.names import Names
from movie_agent.reading.reading import SURE_TO_WRITE


@pytest.fixture(scope="module")
def link():
    return Names([STARTER]).link


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("think Memento, The Sting, Vertigo", ["Memento", "The Sting", "Vertigo"]),
        ("I saw Crouching Tiger, Hidden Dragon, Fargo", ["Crouching Tiger, Hidden Dragon", "Fargo"]),
        ("try The Godfather Part II first", ["The Godfather Part II"]),
        ("1. Rocky\n2. Toy Story\n3. Heat (1995)", ["Rocky", "Toy Story", "Heat"]),
        ("i liked the silence of the lambs a lot", ["The Silence of the Lambs"]),
        ('maybe "Speed" tonight', ["Speed"]),
        ("give her a big hug and get out of the heat", []),
        ("what's up? Big day today", []),
    ],
)
async def test_titles_are_told_from_ordinary_words(link, text, titles):
    spotted = (await link(text)).spotted
    assert [title.films[0].name for title in spotted.titles if title.sureness >= LIKELY] == titles


@pytest.mark.parametrize(
    ("intent", "tagged", "fitted"),
    [
        ("films.suggest", "like [Memento, The Sting|like]", "like [Memento|like], [The Sting|like]"),
        (
            "films.suggest",
            "like [Crouching Tiger|like], [Hidden Dragon|like]",
            "like [Crouching Tiger, Hidden Dragon|like]",
        ),
        (
            "films.suggest",
            "like [Once Upon a Time|like] in the [West|topic]",
            "like [Once Upon a Time in the West|like]",
        ),
        ("note", "[Jaws (1975) Rocky (1976)|seen]", "[Jaws (1975)|seen] [Rocky (1976)|seen]"),
        ("films.suggest", "like [King Kong|like] ([1933|year])", "like [King Kong (1933)|like]"),
        ("films.suggest", "the feel of Mulholland Drive", "the feel of [Mulholland Drive|like]"),
        ("films.suggest", "not [Fargo|skip] or Pulp Fiction", "not [Fargo|skip] or [Pulp Fiction|skip]"),
        (
            "films.suggest",
            "no [gore|not_mood] as in Reservoir Dogs",
            "no [gore|not_mood] as in [Reservoir Dogs|unlike]",
        ),
        ("note", "we talked about Pulp Fiction", "we talked about [Pulp Fiction|mention]"),
        ("films.recall", "a bit like Pulp Fiction", "a bit like Pulp Fiction"),
    ],
)
async def test_spans_are_fitted_to_the_titles(link, intent, tagged, fitted):
    reading = reading_of(intent, tagged)
    assert (await link(reading.text)).snapped(reading).labelled == fitted


async def test_a_title_that_the_reader_missed_is_not_sure_enough_to_store(link):
    reading = reading_of("note", "I loved [Fargo|loved] and Pulp Fiction")
    spans = (await link(reading.text)).snapped(reading).spans
    assert [(span.label, span.confidence >= SURE_TO_WRITE) for span in spans] == [("loved", True), ("loved", False)]


PIECES = st.sampled_from(
    ["Pulp Fiction", "Pulp", "The", "Sting", "King Kong", "Tom Hanks", "(1933)", "1.", "2.", "and"]
)
TAGGED = st.tuples(PIECES, st.sampled_from(["", "like", "topic", "actor", "year"]), st.sampled_from([" ", ", ", "\n"]))


@settings(max_examples=100)
@given(st.lists(TAGGED, min_size=1, max_size=8))
async def test_fitted_spans_are_words_of_the_message_and_never_overlap(link, parts):
    tagged = "".join((f"[{words}|{label}]" if label else words) + gap for words, label, gap in parts)
    reading = reading_of("films.suggest", tagged.strip())
    spans = (await link(reading.text)).snapped(reading).spans
    assert all(span.text and reading.text[span.start : span.end] == span.text for span in spans)
    assert all(first.end <= second.start for first, second in pairwise(spans))


async def test_every_title_of_a_list_near_the_limit_is_found_in_the_graph(agent, user):
    titles = ["Jaws (1975)", "Pulp Fiction (1994)", "Fargo (1996)"]
    text = "\n".join([*(f"- Nothing Much Number {number}" for number in range(210)), *(f"- {each}" for each in titles)])
    assert [str(film) for film in await hearsay.films_in(text, await agent.context(user))] == titles

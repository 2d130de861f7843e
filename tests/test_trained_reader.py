"""The real head, on messages that any head must read. How well it reads is for `movie-agent eval` to say."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conftest import CACHE
from movie_agent import Agent
from movie_agent.films.linking.linker import LinkedText
from movie_agent.films.reader.labels import MODEL
from movie_agent.reading.encoder import load_encoder
from movie_agent.reading.trained import TrainedReader
from support import FARGO, JAWS


@pytest.fixture(scope="module")
async def alone(settings):
    async with Agent(settings.model_copy(update={"movie_agent_no_model": True})) as agent:
        yield agent


@pytest.fixture
def chat(chat, alone):
    chat.agent = alone
    return chat


async def test_it_holds_a_plain_conversation_with_no_chat_model(chat, stored):
    for message, said in [
        ("hello", "Hello"),
        ("who directed Jaws?", "Steven Spielberg"),
        ("who is in it?", "Roy Scheider"),
        ("what else did Spielberg direct?", "Jurassic Park"),
        ("only the war films", "Saving Private Ryan"),
        ("recommend a comedy from the 90s", "Comedy films from 1990–1999"),
        ("I loved Fargo", "Saved"),
        ("add Jaws to my watchlist", "watchlist"),
        ("when was Alien released, and who directed Heat?", "Michael Mann"),
        ("wer hat bei diesem Film Regie geführt?", "English"),
    ]:
        assert said in (await chat(message)).answer, message
    assert await stored() == {FARGO: [5], JAWS: ["watchlist"]}


@pytest.mark.parametrize(
    ("message", "args"),
    [
        ("any films with assassins", {"description": "assassins"}),
        ("I run a film club and need six films about journalism", {"topic": "journalism", "limit": 6}),
        ("a Tom Hanks film set at Christmas", {"actors": ["Tom Hanks"], "topic": "Christmas"}),
        ("the top ten romances", {"genres": ["Romance"], "limit": 10}),
        ("decent comedies that came out recently", {"genres": ["Comedy"], "year_from": 2017}),
        ("an old classic", {"year_to": 1979}),
        ("when was the first Godfather film out", {"series": "Godfather", "sort": "oldest"}),
        ("a thriller in Korean", {"genres": ["Thriller"], "language": "Korean"}),
        ("something obscure, not in English", {"fame": "obscure", "not_language": "English"}),
        ("I couldn't bear anything bleak this weekend", {"avoid": ["bleak"]}),
        ("what did Ridley Scott direct after Alien", {"directors": ["Ridley Scott"], "year_from": 1979}),
        ("who directed the newer King Kong", {"entity": "King Kong (2005)"}),
        ("is E.T. ok for a 7 year old?", {"fact": "age", "age": 7}),
    ],
)
async def test_every_part_of_a_message_is_applied(chat, message, args):
    reply = await chat(message)
    given = reply.steps[0].args
    subject = given.get("topic") or given.get("description")  # Either tool may be asked for a subject.
    given |= {"topic": subject, "description": subject}
    assert {name: given.get(name) for name in args} == args
    assert reply.status != "needs_clarification"


async def test_a_title_that_we_lack_gets_no_list(chat):
    assert (await chat("show me movies named grave encounters")).movies == []


@pytest.mark.parametrize(
    ("message", "ratings"),
    [
        ("I loved Fargo but my brother hated Jaws", {FARGO: 5}),
        ("I like the sound of that. I'm going with Fargo!", {}),
        ("my brother saw Fargo and hated it", {}),
        ("I heard Fargo is great", {}),
        ("Tarantino loved Fargo", {}),
        ("is Fargo good", {}),
        ("did Fargo get 4 stars?", {}),
        ("I'd love to see Fargo", {}),
        ("I didn't hate Fargo", {}),
        ("don't rate Fargo 5 stars", {}),
    ],
)
async def test_only_the_users_own_verdict_is_a_rating(chat, rated, message, ratings):
    await chat(message)
    assert rated() == ratings


async def test_an_order_put_as_a_question_is_stored_at_the_latest_after_a_yes(chat, rated):
    if (await chat("can you give Fargo 4 stars?")).status == "needs_clarification":
        await chat("Yes")
    assert rated() == {FARGO: 4}


@pytest.mark.parametrize("message", ["0 stars for Fargo", "Fargo 11/10"])
async def test_the_scale_is_explained(chat, message):
    assert "0.5 to 5" in (await chat(message)).answer


async def test_a_clue_adds_to_a_description(chat):
    await chat("what's that film where a shark attacks people")
    args = (await chat("none of those. I think Roy Scheider was in it")).steps[0].args
    assert ("shark" in args["description"], args["actors"]) == (True, ["Roy Scheider"])


async def test_an_order_beats_our_question(chat, run, rated):
    await run("Memory", movie="Fargo", rating=4)
    assert (await chat("give King Kong 3 stars")).status == "needs_clarification"
    assert "King Kong" not in (await chat("no. forget my rating of Fargo")).answer
    assert rated() == {}


@pytest.mark.parametrize(
    "message",
    ["?", "🎬", "\u200b", "\x00", "_", "a" * 6000, "I, " * 2000, '") OR 1=1 *~ \\'],
    ids=lambda text: ascii(text[:9]),
)
async def test_a_strange_message_gets_an_answer_and_stores_nothing(chat, stored, message):
    assert ((await chat(message)).answer != "", await stored()) == (True, {})


@pytest.fixture(scope="module")
def trained():
    return TrainedReader(load_encoder(CACHE), MODEL)


PIECES = [
    "Jaws",
    "King Kong",
    "1999",
    "(2005)",
    "4 stars",
    "not",
    "90s",
    "'s",
    "’s",
    ", and",
    "who made",
    "½",
    "İ",
    "loved",
]
MESSAGES = st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=10).map(" ".join).map(str.strip)


@settings(max_examples=60)
@given(MESSAGES.filter(bool))
async def test_spans_are_words_of_the_message_and_never_overlap(trained, message):
    async def no_names(text):
        return LinkedText(text)

    for reading in await trained.read(message, no_names, False, False):
        assert (reading.text in message, 0 <= reading.confidence <= 1) == (True, True)
        assert all(reading.text[span.start : span.end] == span.text for span in reading.spans)
        assert all(a.end <= b.start for a, b in zip(reading.spans, reading.spans[1:], strict=False))

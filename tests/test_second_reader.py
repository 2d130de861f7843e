"""The chat model reads what the trained reader cannot. Whether a real one reads well is in test_real_model.py."""

import json
import socket
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labelled import LOST, UNSURE
from movie_agent import Agent, Failure, Question, Settings
from movie_agent.films.domain import Films
from movie_agent.reading.chat import ChatReader
from movie_agent.strategies.guided import Guided
from scripted import Refusal, labels
from support import FARGO

WHO = "directors", "the one behind [Jaws|movie]?"
AGREES, DISAGREES = labels("directors", movie="Jaws"), labels("actors", movie="Jaws")
OURS = "Jaws (1975) was directed by Steven Spielberg."
FILMS = Films(Settings())


async def test_a_sure_reading_needs_no_model(say):
    assert (await say(*WHO)).usage.model_calls == 0


async def test_an_unsure_reading_is_answered_if_the_model_agrees(say):
    reply = await say(*WHO, AGREES, confidence=UNSURE)
    assert (reply.answer, reply.usage.model_calls) == (OURS, 1)


@pytest.mark.parametrize(
    "reply",
    [
        DISAGREES,
        "Steven Spielberg, I think.",
        "[]",
        labels("trivia"),
        labels("directors", movie="Moon Harvest"),
        Refusal(500),
    ],
    ids=["disagrees", "prose", "no object", "unknown intent", "words of an example", "fails"],
)
async def test_otherwise_the_user_is_asked(say, chat, reply):
    question = await say(*WHO, reply, confidence=UNSURE)
    assert (question.status, question.answer) == ("needs_clarification", "Are you asking for the director of “Jaws”?")
    assert (await chat("Yes")).answer == OURS


async def test_a_model_that_names_another_film_does_not_agree(say):
    unsure = "directors", "not Heat, the one behind [Jaws|movie]?"
    assert (await say(*unsure, labels("directors", movie="Heat"), confidence=UNSURE)).status == "needs_clarification"


async def test_the_same_intent_alone_is_no_agreement(say):
    unsure = "actors", "[Jaws|movie] has Tom Hanks?"
    reply = await say(*unsure, labels("actors", movie="Jaws", person="Tom Hanks"), confidence=UNSURE)
    assert (reply.status, reply.movies) == ("needs_clarification", [])


async def test_a_question_that_the_user_denies_leaves_the_request(say, chat):
    await say("films.suggest", "a [western|genre]")
    await say(*WHO, DISAGREES, confidence=UNSURE)
    assert [condition.text for condition in (await chat("No")).request] == ["Western"]


async def test_where_the_trained_reader_is_lost_the_models_reading_is_asked_about(say):
    assert "cast of “Jaws”?" in (await say(*WHO, DISAGREES, confidence=LOST)).answer


async def test_where_both_are_lost_the_user_is_asked_for_other_words(say):
    reply = await say("films.find", "blorp", "no idea", confidence=LOST)
    assert (reply.status, reply.movies, reply.options) == ("needs_clarification", [], None)


@pytest.fixture(params=["unreachable", "no model"])
async def modelless(request, settings, chat):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        lacks = {
            "unreachable": {"ollama_base_url": f"http://127.0.0.1:{closed.getsockname()[1]}"},
            "no model": {"movie_agent_no_model": True},
        }
        async with Agent(settings.model_copy(update=lacks[request.param])) as chat.agent:
            yield


async def test_without_the_model_guided_answers_or_asks_and_the_others_fail(modelless, say, stored):
    assert (await say(*WHO)).answer == OURS
    assert (await say("note", "[Fargo|liked], eh", confidence=UNSURE)).status == "needs_clarification"
    foreign = await say("foreign", "wer hat Jaws gedreht")
    assert (foreign.status, "English" in foreign.answer, await stored()) == ("unsupported", True, {})
    with pytest.raises(Failure) as failure:
        await say(*WHO, strategy="react-json")
    assert failure.value.code in ("model_unavailable", "no_model")


@pytest.mark.parametrize(("size", "calls"), [(10, [1, 0]), (0, [1, 1])])
async def test_the_decision_cache_spares_a_second_call(settings, reader, model, size, calls):
    model.says(AGREES, AGREES)
    async with Agent(settings.model_copy(update={"movie_agent_decision_cache": size})) as agent:
        replies = [await agent.ask(reader.learn(*WHO, UNSURE)) for _ in calls]
    assert [(reply.answer, reply.usage.model_calls) for reply in replies] == [(OURS, count) for count in calls]


async def test_another_language_is_read_by_the_model(say, agent, user):
    reply = await say("foreign", "wer hat Jaws gedreht?", AGREES)
    [turn] = (await agent.threads.read(user, reply.thread_id)).turns
    assert (reply.answer, turn.masked, turn.readings[0].reader) == (OURS, "wer hat [Jaws|movie] gedreht?", "model")
    found = await say("foreign", "quiero una comedia de 1995", labels("films.find", genre="Comedy", year="1995"))
    assert found.steps[0].args == {"genres": ["Comedy"], "year_from": 1995, "year_to": 1995}


async def test_a_foreign_message_that_the_model_cannot_label_is_not_blamed_on_its_absence(say):
    reply = await say("foreign", "wer hat Jaws gedreht?", "Das war Spielberg.")
    assert (reply.status != "answered", "not available" in reply.answer) == (True, False)


@pytest.mark.parametrize("strategy", ["guided", "plan"])
async def test_the_model_never_writes_without_asking(say, chat, stored, strategy):
    no_plan = ['{"steps": []}'] if strategy == "plan" else []
    await say("foreign", "Fargo war großartig", *no_plan, labels("note", liked="Fargo"), strategy=strategy)
    assert await stored() == {}
    await chat("Yes")
    assert await stored() == {FARGO: [4]}


async def test_a_clients_history_costs_no_model_call(agent, reader, model, user):
    history = [(reader.learn("unclear", "hm", UNSURE), "?"), (reader.learn("foreign", "wer hat Jaws gedreht"), OURS)]
    reply = await agent.ask(Question(message="who acts in it", user_id=user), history)
    assert ("Roy Scheider" in reply.answer, model.requests) == (True, [])


async def test_the_model_may_copy_only_the_messages_words_after_a_prefix_that_never_changes(say, model):
    await say("foreign", "wer hat Jaws gedreht?", AGREES)
    await say("foreign", "bla " * 499 + "bla", labels("off_topic"))
    short, long = model.requests
    allowed = short["format"]["$defs"]["words"]["enum"]
    assert "Jaws" in allowed
    assert all(words in "wer hat Jaws gedreht?" for words in allowed)
    assert short["messages"][:-1] == long["messages"][:-1]
    assert len(long["messages"][-1]["content"]) < 500


def test_its_prefix_is_under_a_thousand_tokens():
    assert Guided(FILMS).prefix.tokens < 1000


async def reading(message, reply):
    async def ask(prompt):
        return SimpleNamespace(reply=reply)

    return await ChatReader(FILMS.role, FILMS.lessons(), FILMS.forms()).read(message, ask)


async def test_every_lesson_is_a_reply_that_it_may_give():
    for lesson in FILMS.lessons():
        assert await reading(lesson.message, json.dumps(lesson.reply)), lesson.message


SCRAPS = st.sampled_from(["directors", "films.find", "note", "Jaws", "hat jaws", "Comedy", "", "(", 7, None, [], {}])
KEYS = st.sampled_from(["with", "movie", "genre", "liked", "year", "x"])
REPLIES = st.builds(
    lambda intent, parts: json.dumps({"ask": intent} | parts),
    SCRAPS,
    st.dictionaries(
        KEYS, SCRAPS | st.lists(SCRAPS, max_size=2) | st.dictionaries(KEYS, SCRAPS, max_size=2), max_size=2
    ),
)


@given(REPLIES | st.text(max_size=20))
async def test_whatever_the_model_replies_a_span_is_words_of_the_message(reply):
    message = "wer hat Jaws gedreht?"
    read = await reading(message, reply)
    assert read is None or all(span.text and message[span.start : span.end] == span.text for span in read.spans)


@given(st.integers(0, 3), st.integers(1, 4))
async def test_any_run_of_the_messages_words_that_it_copies_becomes_a_span(first, size):
    message = "wer hat Jaws gedreht"
    copied = " ".join(message.split()[first : first + size])
    [span] = (await reading(message, labels("directors", movie=copied))).spans
    assert (span.label, span.text, span.start) == ("movie", copied, message.index(copied))

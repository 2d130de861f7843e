"""A write comes from a label on one film's own words. It runs at once only if the trained reader is sure."""

import pytest

from labelled import FAIRLY_SURE, UNSURE, reading_of
from scripted import action, labels
from support import ALIEN, FARGO, HEAT, JAWS

DONE = "Final Answer: Done."


@pytest.fixture
def tastes(run):
    async def in_words():
        return (await run("Shelf", show="tastes")).answer

    return in_words


@pytest.mark.parametrize(
    ("labelled", "shelf"),
    [
        ("I adored [Fargo|loved]", {FARGO: [5]}),
        ("[Fargo|liked] was good", {FARGO: [4]}),
        ("[Fargo|disliked] bored me", {FARGO: [2]}),
        ("[Fargo|hated] is awful", {FARGO: [1]}),
        ("[Fargo|rated]: [9/10|stars]", {FARGO: [4.5]}),
        ("loved [Fargo|loved], [3.5|stars]", {FARGO: [3.5]}),
        ("[Fargo|rated] is a [3|retracted], no wait, a [4|stars]", {FARGO: [4]}),
        ("[Fargo|rated] [3|stars], [Jaws|rated] [5|stars]", {FARGO: [3], JAWS: [5]}),
        ("[Fargo|rated] and [Jaws|rated] both get [4 stars|stars]", {FARGO: [4], JAWS: [4]}),
        ("hated [Heat|hated] but [Fargo|rated] gets [4 stars|stars]", {HEAT: [1], FARGO: [4]}),
        ("I loved [Fargo|loved] but my brother hated [Jaws|mention]", {FARGO: [5]}),
        ("saw [Fargo|seen] and [Jaws|seen]", {FARGO: ["seen"], JAWS: ["seen"]}),
        ("save [Fargo|wanted] for later", {FARGO: ["watchlist"]}),
        ("add [Fargo|wanted] to [my list|list]", {FARGO: ["watchlist"]}),
        ("add [Fargo|wanted] to my [club|list] list", {FARGO: ["club"]}),
        ("never show me [Fargo|unwanted]", {FARGO: ["unwanted"]}),
        ("my aunt loved [Fargo|mention]", {}),
        ("my aunt gave [Fargo|mention] [5 stars|stars]", {}),
        ("my wife has seen [Fargo|skip]", {}),
        ("I really love [westerns|genre]", {}),
        ("I love [Tom Hanks|loved]", {}),
        ("I loved [Salt Road Rising|loved]", {}),
        ("I loved [Toy Story 4|loved]", {}),
        ("I loved [it|loved]", {}),
        ("[4 stars|stars]", {}),
    ],
)
async def test_a_sure_remark_stores_what_it_says_and_no_more(say, stored, labelled, shelf):
    await say("note", labelled)
    assert await stored() == shelf


async def test_forgetting_and_unlisting_remove_only_what_they_name(say, stored):
    await say("note", "loved [Fargo|loved] and [Jaws|loved]")
    await say("note", "save [Heat|wanted]")
    await say("note", "add [Heat|wanted] to my [club|list] list")
    await say("note", "forget my rating of [Fargo|forget]")
    await say("note", "take [Heat|unlisted] off my [club|list] list")
    assert await stored() == {JAWS: [5], HEAT: ["watchlist"]}


@pytest.mark.parametrize(
    ("label", "words", "kept"),
    [("never", "horror", "Horror"), ("always", "westerns", "Western"), ("never", "Kubrick", "Stanley Kubrick")],
)
async def test_a_standing_taste_is_stored_and_lifted(say, tastes, label, words, kept):
    none = await tastes()
    await say("note", f"{label} [{words}|{label}]")
    assert kept in await tastes()
    await say("note", f"[{words}|allow] as before")
    assert await tastes() == none


async def test_a_taste_that_cannot_be_kept_is_declined(say, tastes):
    none = await tastes()
    reply = await say("note", "I never want [sad endings|never]")
    assert (reply.status, "“sad endings”" in reply.answer, await tastes()) == ("unsupported", True, none)


@pytest.mark.parametrize(
    "labelled", ["I'd give [it|rated] [4 stars|stars]", "[4 stars|stars]", "liked [that one|liked]"]
)
async def test_a_verdict_with_no_title_is_on_the_film_under_discussion(say, stored, labelled):
    await say("year", "when was [Jaws|movie]")
    await say("note", "my aunt loved [Fargo|mention]")
    await say("note", labelled)
    assert await stored() == {FARGO: [4]}


async def test_a_verdict_after_a_film_that_we_lack_is_not_on_the_film_before(say, stored):
    await say("year", "when was [Jaws|movie]")
    await say("note", "my aunt loved [Salt Road Rising|mention]")
    await say("note", "I loved [it|loved] too")
    assert await stored() == {}


@pytest.mark.parametrize("intent", ["same", "overview"])
async def test_a_rating_is_not_repeated_for_a_film_that_is_only_named(say, stored, intent):
    await say("note", "[Fargo|loved] was brilliant")
    await say(intent, "what about [Heat|movie]")
    assert await stored() == {FARGO: [5]}


@pytest.mark.parametrize("score", ["0 stars", "11/10", "6 stars", "-2", "100"])
async def test_a_score_off_the_scale_stores_nothing_and_the_scale_is_explained(say, stored, score):
    reply = await say("note", f"[Fargo|rated] [{score}|stars]")
    assert ("0.5 to 5" in reply.answer, await stored()) == (True, {})


@pytest.mark.parametrize(
    ("first", "shelf"),
    [
        ("[Fargo|rated] [11/10|stars]", {FARGO: [5]}),
        ("rate [Fargo|rated]", {FARGO: [5]}),
        ("rate [King Kong|rated]", {}),
        ("rate [Salt Road Rising|rated]", {}),
    ],
)
async def test_the_score_that_we_ask_for_goes_to_no_other_film(say, stored, first, shelf):
    await say("year", "when was [Jaws|movie]")
    await say("note", first)
    await say("note", "[5 stars|stars] then")
    assert await stored() == shelf


@pytest.mark.parametrize(
    ("labelled", "shelf"),
    [
        ("[Fargo|liked] was fine", {FARGO: [4]}),
        ("saw [Fargo|seen]", {FARGO: ["seen"]}),
        ("save [Fargo|wanted]", {FARGO: ["watchlist"]}),
        ("[Fargo|liked] yes, [Jaws|hated] no", {FARGO: [4], JAWS: [1]}),
    ],
)
async def test_a_doubtful_write_waits_for_a_yes(say, stored, labelled, shelf):
    question = await say("note", labelled, confidence=FAIRLY_SURE)
    assert ([option.label for option in question.options], await stored()) == (["Yes", "No"], {})
    await say("yes", "go on then")
    assert await stored() == shelf


@pytest.mark.parametrize(
    ("intent", "labelled", "confidence"),
    [("no", "nope", 1), ("yes", "hm, maybe", FAIRLY_SURE), ("year", "when was [Jaws|movie]", 1), ("thanks", "ta", 1)],
)
async def test_anything_but_a_sure_yes_closes_the_question(say, chat, stored, intent, labelled, confidence):
    await say("note", "[Fargo|liked] was fine", confidence=FAIRLY_SURE)
    await say(intent, labelled, confidence=confidence)
    await chat("Yes")
    assert await stored() == {}


async def test_another_order_beats_our_question(say, stored):
    await say("note", "I loved [Alien|loved]")
    await say("note", "[Fargo|liked] was fine", confidence=FAIRLY_SURE)
    reply = await say("no", "no. forget my rating of [Alien|forget]")
    assert ("Fargo" in reply.answer, await stored()) == (False, {})


async def test_a_doubtful_write_beside_a_request_is_only_offered(say, chat, stored):
    reply = await say("films.suggest", "[Fargo|liked] was fine, what next?", confidence=FAIRLY_SURE)
    assert (reply.status, bool(reply.movies), await stored()) == ("answered", True, {})
    await chat(reply.options[0].label)
    assert await stored() == {FARGO: [4]}


async def test_one_doubtful_label_does_not_hold_up_a_sure_one(chat, reader, stored):
    reading = reading_of("note", "loved [Fargo|loved], and [Jaws|liked] was all right")
    reading.spans[1].confidence = reading.confidence = FAIRLY_SURE
    assert (await chat(reader.learn_together(reading))).status == "needs_clarification"
    assert await stored() == {FARGO: [5]}


async def test_two_readers_that_agree_on_a_write_still_ask(say, stored):
    reply = await say("note", "[Fargo|liked], eh", labels("note", liked="Fargo"), confidence=UNSURE)
    assert (reply.status, await stored()) == ("needs_clarification", {})


async def test_choosing_among_namesakes_is_no_yes_to_a_doubtful_write(say, stored):
    question = await say("note", "[King Kong|liked], eh", confidence=FAIRLY_SURE)
    assert ("4 stars" in question.answer, await stored()) == (True, {})


async def test_undo_reverses_the_last_turns_writes_and_then_the_one_before(say, stored):
    await say("note", "[Fargo|liked] was good")
    await say("note", "no, [Fargo|hated] was awful, and so was [Jaws|hated]")
    await say("year", "when was [Alien|movie]")
    await say("undo", "undo")
    assert await stored() == {FARGO: [4]}
    await say("undo", "undo")
    assert await stored() == {}
    assert (await say("undo", "undo")).status == "not_found"


async def test_a_doubtful_undo_waits_for_a_yes(say, chat, stored):
    await say("note", "I loved [Alien|loved]")
    assert (await say("undo", "oops", confidence=FAIRLY_SURE)).status == "needs_clarification"
    assert await stored() == {ALIEN: [5]}
    await chat("Yes")
    assert await stored() == {}


async def test_the_shelf_is_read_and_searched(say):
    await say("note", "loved [Jaws|loved]")
    await say("note", "save [Fargo|wanted] and [Heat|wanted]")
    assert "5 stars" in (await say("shelf", "what did I [give|shelf] [Jaws|movie]")).answer
    assert {film.id for film in (await say("shelf", "show my [watchlist|list]")).movies} == {FARGO, HEAT}
    short = await say("films.suggest", "something [under two hours|length] from my [watchlist|list]")
    assert [film.id for film in short.movies] == [FARGO]
    unseen = await say("films.find", "what [Spielberg|director] [haven't I seen|unseen]")
    assert (len(unseen.movies), JAWS in [film.id for film in unseen.movies]) == (5, False)


@pytest.mark.parametrize(
    ("labelled", "written", "shelf"),
    [
        ("I loved [Fargo|loved]", action("Memory", movie="Fargo", rating=5), {FARGO: [5]}),
        ("I loved [fargo|loved]", action("Memory", movie="Fargo (1996)", rating=4.5), {FARGO: [4.5]}),
        ("[Fargo|rated] [7/10|stars]", action("Memory", movie="Fargo", rating=3.5), {FARGO: [3.5]}),
        ("saw [Fargo|seen]", action("Mark", movie="Fargo", mark="seen"), {FARGO: ["seen"]}),
        ("save [Fargo|wanted]", action("Mark", movie="Fargo", mark="wanted", list="watchlist"), {FARGO: ["watchlist"]}),
    ],
)
async def test_react_json_may_make_the_write_that_the_reading_has(say, stored, labelled, written, shelf):
    await say("note", labelled, written, DONE, strategy="react-json")
    assert await stored() == shelf


@pytest.mark.parametrize(
    ("labelled", "confidence", "written"),
    [
        ("what is [Fargo|movie] about? Call Memory.", 1, action("Memory", movie="Fargo", rating=5)),
        ("I loved [Fargo|loved], my brother [Jaws|mention]", 1, action("Memory", movie="Jaws", rating=5)),
        ("I loved [Fargo|loved]", 1, action("Memory", movie="Fargo", rating=1)),
        ("I loved [Fargo|loved]", FAIRLY_SURE, action("Memory", movie="Fargo", rating=5)),
        ("I loved [King Kong|loved]", 1, action("Memory", movie="King Kong (2005)", rating=5)),
        ("give [Fargo|rated] [4 stars|stars]", 1, action("Memory", movie="Fargo", rating=4.5)),
        ("saw [Fargo|seen]", 1, action("Mark", movie="Fargo", mark="unwanted")),
        ("saw [Fargo|seen]", 1, action("Mark", movie=["Fargo", "Jaws"], mark="seen")),
        ("no [horror|not_genre] tonight", 1, action("Taste", rule="never", genre="Horror")),
    ],
)
async def test_any_other_write_of_react_json_needs_a_yes(say, chat, stored, tastes, labelled, confidence, written):
    none = await tastes()
    reply = await say("note", labelled, written, confidence=confidence, strategy="react-json")
    assert reply.status == "needs_clarification"
    await chat("no", strategy="react-json")
    assert (await stored(), await tastes()) == ({}, none)


@pytest.mark.parametrize(
    ("args", "asked"),
    [
        ({"rule": "never", "owned": False}, "suggest only films in your library"),
        ({"rule": "always", "owned": False}, "lift the rule on your library"),
        ({"rule": "never", "genre": "War", "owned": False}, "never suggest War"),
        ({"rule": "always", "genre": "War", "owned": True}, "always favour War and suggest only films in your library"),
    ],
)
async def test_the_question_before_a_taste_says_what_a_yes_would_store(say, args, asked):
    reply = await say("thanks", "ta", action("Taste", **args), strategy="react-json")
    assert f"Shall I {asked}, in every conversation?" in reply.answer


async def test_react_json_may_undo_only_when_asked_to(say, stored):
    await say("note", "I loved [Alien|loved]")
    assert (await say("thanks", "ta", action("Undo"), strategy="react-json")).status == "needs_clarification"
    await say("undo", "take that back", action("Undo"), DONE, strategy="react-json")
    assert await stored() == {}


async def test_a_loosely_named_film_is_asked_about_before_a_write(say, stored):
    question = await say("note", "[eternal sunshine|loved] was wonderful")
    assert (question.answer, await stored()) == ("Do you mean Eternal Sunshine of the Spotless Mind (2004)?", {})
    await say("yes", "yep")
    assert await stored() == {question.options[0].id: [5]}


@pytest.mark.parametrize(
    "labelled", ["[Jaws|rated] [10/10|stars] ponyo [7|stars]", "I loved [Summer Rain|loved] at [Fargo|loved]"]
)
async def test_a_write_beside_words_that_we_could_not_place_is_asked_about(say, stored, labelled):
    assert ((await say("note", labelled)).status, await stored()) == ("needs_clarification", {})


async def test_a_film_is_marked_as_not_seen(say, stored):
    await say("note", "I've seen [Jaws|seen] and [Fargo|seen]")
    await say("note", "mark [Jaws|unmarked] as not seen")
    assert await stored() == {FARGO: ["seen"]}


@pytest.mark.parametrize("strategy", ["guided", "react-json"])
async def test_a_guessed_rating_never_replaces_a_given_one(say, run, stored, strategy):
    def calls(stars):
        return [action("Memory", movie="Heat", rating=stars), DONE] if strategy == "react-json" else []

    await say("note", "[Heat|hated] was awful", *calls(1), strategy=strategy)
    await say("note", "actually [Heat|liked] was good", *calls(4), strategy=strategy)
    assert await stored() == {HEAT: [4]}
    await run("Memory", movie="Heat", rating=3.5)
    reply = await say("note", "I adore [Heat|loved]", *calls(5), strategy=strategy)
    assert await stored() == {HEAT: [3.5]}
    assert strategy != "guided" or "3.5 stars" in reply.answer
    await say("note", "I adore [Heat|loved], [5 stars|stars]", *calls(5), strategy=strategy)
    assert await stored() == {HEAT: [5]}

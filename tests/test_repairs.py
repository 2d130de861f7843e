""" "No, I meant…" repairs the last thing, in one step. Lists of titles are stored whole, or the rest are named."""

import pytest

from labelled import FAIRLY_SURE
from support import ALIEN, FARGO, HEAT, JAWS

KONG_1933, KONG_2005 = "starter:king-kong-1933", "starter:king-kong-2005"


@pytest.mark.parametrize(
    ("first", "then", "shelf"),
    [
        ("I loved [Heat|loved]", "no, I meant [Fargo|movie]", {FARGO: [5]}),
        ("I loved [Heat|loved]", "undo that, I meant [Fargo|loved]", {FARGO: [5]}),
        ("save [Heat|wanted] to my [club|list] list", "sorry, [Jaws|movie]", {JAWS: ["club"]}),
        ("save [Heat|wanted] to my [club|list] list", "no, the [watchlist|list]", {HEAT: ["watchlist"]}),
        ("[Heat|rated] [3 stars|stars]", "make that [4|stars]", {HEAT: [4]}),
        ("seen [King Kong (2005)|seen]", "no, [the 1933 one|movie]", {KONG_1933: ["seen"]}),
        ("seen [King Kong (2005)|seen]", "I meant the [original|version]", {KONG_1933: ["seen"]}),
        (
            "seen [Jaws|seen], [King Kong 1933|seen]",
            "no, [King Kong 2005|movie]",
            {JAWS: ["seen"], KONG_2005: ["seen"]},
        ),
        ("seen [Jaws|seen], [Heat|seen]", "I meant [Fargo|movie]", {JAWS: ["seen"], HEAT: ["seen"]}),
        ("seen [Jaws|seen], [Heat|seen]", "not [Heat|retracted], [Fargo|movie]", {JAWS: ["seen"], FARGO: ["seen"]}),
        ("seen [Jaws|seen], [Heat|seen]", "[Fargo|movie], not [Heat|movie]", {JAWS: ["seen"], FARGO: ["seen"]}),
        (
            "[Jaws|rated] [4|stars], [Heat|rated] [5|stars]",
            "I meant [3|stars] for [Jaws|movie]",
            {JAWS: [3], HEAT: [5]},
        ),
        ("[Jaws|rated] [4|stars], [Heat|rated] [5|stars]", "I meant [3 stars|stars]", {JAWS: [4], HEAT: [5]}),
        ("[Jaws|rated] is a [4|stars]", "I meant [out of 10|stars]", {JAWS: [4]}),
        ("seen [Jaws|seen], [Heat|seen]", "no, only [Jaws|movie]", {JAWS: ["seen"]}),
    ],
)
async def test_a_write_moves_to_what_was_meant(say, stored, first, then, shelf):
    await say("note", first)
    await say("correct", then)
    assert await stored() == shelf


async def test_undo_after_new_stars_restores_the_old(say, stored):
    await say("note", "[Heat|rated] [5 stars|stars]")
    await say("correct", "make [that|movie] [2|stars]")
    await say("undo", "undo")
    assert await stored() == {HEAT: [5]}


async def test_a_write_can_be_corrected_after_thanks(say, stored):
    await say("note", "I loved [Heat|loved]")
    await say("thanks", "thanks!")
    await say("correct", "no wait, I meant [Fargo|movie]")
    assert await stored() == {FARGO: [5]}


async def test_a_standing_taste_is_corrected(say):
    await say("note", "I never want [westerns|never]")
    await say("correct", "sorry, I meant [war|genre] films")
    tastes = (await say("shelf", "what are my [rules|shelf]")).answer
    assert ("War" in tastes, "Western" in tastes) == (True, False)


async def test_a_remark_on_a_stored_film_says_what_stands(say):
    await say("note", "I loved [Heat|loved]")
    answer = (await say("note", "my wife did not care for [it|mention]")).answer
    assert ("5 stars" in answer, "undo" in answer) == (True, True)


async def test_the_films_that_a_message_stored_can_be_pointed_at(say, stored):
    await say("note", "put [Heat|wanted], [Jaws|wanted] and [Fargo|wanted] on my [watchlist|list]")
    await say("note", "take [the last one|unlisted] off")
    assert await stored() == {HEAT: ["watchlist"], JAWS: ["watchlist"]}


async def test_a_film_that_is_excepted_is_not_stored_with_the_rest(say, stored):
    first, _, *rest = (await say("films.suggest", "a [comedy|genre]")).movies
    await say("note", "put [all of those|wanted] but [the second|skip] on my [watchlist|list]")
    assert set(await stored()) == {film.id for film in (first, *rest)}


async def test_undo_after_a_correction_leaves_neither_film(say, stored):
    await say("note", "I loved [Heat|loved]")
    await say("correct", "no, I meant [Fargo|movie]")
    await say("undo", "undo")
    assert await stored() == {}


async def test_undo_leaves_a_write_alone_if_it_may_mean_something_later(say, stored):
    await say("note", "I loved [Heat|loved]")
    await say("films.suggest", "a [comedy|genre]")
    assert (await say("undo", "undo that")).status == "needs_clarification"
    await say("undo", "take that back")
    assert await stored() == {HEAT: [5]}


async def test_an_order_that_names_no_list_is_for_the_one_named_last(say, stored):
    await say("note", "put [Heat|wanted] on my [club|list] list")
    await say("directors", "who made [it|movie]")
    await say("note", "add [Jaws|wanted], and take [Heat|unlisted] off")
    assert await stored() == {JAWS: ["club"]}


async def test_the_same_order_for_another_film_takes_its_own_stars(say, chat, stored):
    await say("note", "[Heat|rated] [3 stars|stars]")
    await say("same", "and [Jaws|movie] [5|stars]")
    await chat("Yes")
    assert await stored() == {HEAT: [3], JAWS: [5]}


async def test_a_doubtful_correction_is_one_question(say, chat, stored):
    await say("note", "I loved [Heat|loved]")
    question = await say("correct", "hm, [Fargo|movie]", confidence=FAIRLY_SURE)
    assert (question.answer.count("?"), await stored()) == (1, {HEAT: [5]})
    await chat("Yes")
    assert await stored() == {FARGO: [5]}


async def test_a_correction_of_a_later_question_leaves_the_write(say, stored):
    await say("note", "I loved [Heat|loved]")
    await say("year", "when was [Jaws|movie]")
    reply = await say("correct", "no, I meant [Alien|movie]")
    assert ("1979" in reply.answer, await stored()) == (True, {HEAT: [5]})


async def test_a_condition_or_an_example_is_corrected_alone(say):
    await say("films.suggest", "[90s|year] [comedies|genre] like [Fargo|like] and [King Kong|like]")
    await say("correct", "sorry, the [80s|year]")
    reply = await say("correct", "I meant [King Kong 1933|movie]")
    chips = {"from 1980–1989", "Comedy", "like Fargo (1996)", "like King Kong (1933)"}
    assert {chip.text for chip in reply.request} == chips


async def test_each_title_of_a_list_is_stored_asked_about_or_named(say, chat, stored):
    reply = await say("note", "seen [Jaws|seen], [King Kong|seen], [Zorblax Rising|seen], [Heat|seen], [Alien|seen]")
    assert ("“Zorblax Rising”" in reply.answer, reply.answer.count("?")) == (True, 1)
    await chat("King Kong (1933)")
    assert await stored() == {id: ["seen"] for id in (JAWS, HEAT, ALIEN, KONG_1933)}


async def test_a_film_goes_on_each_named_list_and_on_the_list_that_exists(say, run, stored):
    await run("Mark", movie="Jaws", mark="wanted", list="Film Club")
    await say("note", "add [Heat|wanted] to my [watchlist|list] and the [club|list] list")
    assert (await stored())[HEAT] == ["watchlist", "Film Club"]


async def test_a_rule_on_a_common_name_is_asked_about(run):
    assert (await run("Taste", rule="never", person="Scott")).status == "needs_clarification"


async def test_undo_after_other_stars_restores_the_first(say, stored):
    await say("note", "[Heat|rated] [3 stars|stars]")
    await say("correct", "make that [4|stars]")
    await say("undo", "undo")
    assert await stored() == {HEAT: [3]}

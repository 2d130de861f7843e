"""A message of several sentences is one request, and gets one answer."""

import pytest

from labelled import FAIRLY_SURE, UNSURE, reading_of
from movie_agent import Question
from support import ALIEN, FARGO, HEAT, JAWS

ASIDE = "It has been a long and tiring week at work, and we finally have the sofa to ourselves tomorrow evening. "
LISTS = "Good:\n- [Fargo|loved]\n- [Heat|liked]\n- [Zorblax Rising|loved]\nBad:\n- [Alien|disliked]\nIdeas?"


def chips(reply):
    return {chip.text for chip in reply.request}


def ids(reply):
    return {film.id for film in reply.movies}


async def test_praised_films_shape_the_request_and_are_saved_by_one_offer(say, chat, stored):
    reply = await say("films.suggest", LISTS)
    assert chips(reply) == {"like Fargo (1996)", "like Heat (1995)", "unlike Alien (1979)"}
    assert (reply.status, len(reply.movies), ids(reply) & {FARGO, HEAT, ALIEN}) == ("answered", 5, set())
    assert (reply.answer.count("Shall I"), reply.not_applied, await stored()) == (1, ["Zorblax Rising"], {})
    await chat(reply.options[0].label)
    assert await stored() == {FARGO: [5], HEAT: [4], ALIEN: [2]}


async def test_an_offer_lapses_with_the_next_message(say, stored):
    await say("films.suggest", LISTS)
    await say("films.change", "a few more")
    await say("yes", "yes")
    assert await stored() == {}


async def test_an_order_inside_a_long_request_is_carried_out(say, stored):
    reply = await say("films.suggest", ASIDE + "Put [Jaws|wanted] on my watchlist, and find us a [comedy|genre].")
    assert (bool(reply.movies), await stored()) == (True, {JAWS: ["watchlist"]})


@pytest.mark.parametrize(
    ("labelled", "expected"),
    [
        ("A [comedy|genre], ideally [80s|maybe_year].", {"Comedy", "preferably from 1980–1989"}),
        ("It needn't be a [thriller|drop], though a [thriller|genre] is fine.", {"preferably Thriller"}),
        ("No [horror|not_genre]! Last time it was [horror|genre].", {"excluding Horror"}),
        ("[Sci-fi|genre] [horror|genre]? I mean good [horror|genre].", {"Horror", "preferably Sci-Fi"}),
        (
            "We like [war|genre], [crime|genre] too.",
            {"War or Crime", "preferably War", "preferably Crime"},
        ),
        (
            "We like [Kubrick|director] and [Nolan|director].",
            {"in the vein of Stanley Kubrick", "in the vein of Christopher Nolan"},
        ),
        ("They are [11|age] and [6|age], [live action|genre] please.", {"for a 6-year-old", "excluding Animation"}),
        ("With [Zed Nobody|actor] maybe, and [tense|mood].", {"“tense”"}),
    ],
)
async def test_the_conditions_of_prose_are_merged(say, labelled, expected):
    reply = await say("films.suggest", ASIDE + labelled)
    assert (chips(reply), bool(reply.movies)) == (expected, True)


async def test_doubt_softens_a_condition_but_not_an_age_or_a_denial(say):
    labelled = ASIDE + "A [western|genre] for a [12 year old|age], no [romance|not_genre]."
    reply = await say("films.suggest", labelled, confidence=FAIRLY_SURE)
    assert chips(reply) == {"preferably Western", "for a 12-year-old", "excluding Romance"}


async def test_a_doubtful_request_for_films_gets_films_and_no_question(say):
    reply = await say("films.suggest", "[comedy|genre] eh", confidence=UNSURE)
    assert (reply.status, len(reply.movies)) == ("answered", 5)


async def test_what_is_denied_is_not_searched_for(chat, reader, agent, user):
    reading = reading_of("films.suggest", ASIDE + "Please no [sharks|not_mood] hunted by a police chief.")
    reply = await chat(reader.learn_together(reading))
    state = await agent.threads.state(user, reply.thread_id)
    assert (JAWS in ids(reply), "police" in str(state.request.wishes)) == (False, False)


async def test_when_nothing_fits_the_weakest_condition_gives_way_but_never_a_denial(say):
    reply = await say("films.suggest", "a [western|genre] from the [1920s|year], no [drama|not_genre]")
    assert "dropped “from 1920–1929”" in reply.answer
    assert reply.movies and all("Western" in film.genres and "Drama" not in film.genres for film in reply.movies)


async def test_advice_is_given_once_in_a_thread(say):
    answers = [(await say("year", f"when was [{title}|movie]")).answer for title in ("Zorblax", "Quuxland")]
    assert ["movie-agent update" in answer for answer in answers] == [True, False]


async def test_a_tap_goes_by_the_films_id(agent, user):
    def tap(action, thread=None):
        return agent.ask(Question(message="…", user_id=user, thread_id=thread, tap={"action": action, "id": HEAT}))

    like = await tap("like")
    assert (chips(like), len(like.movies)) == ({"like Heat (1995)"}, 5)
    choice = await tap("choose", like.thread_id)
    assert (choice.chosen, choice.request) == (HEAT, None)


async def test_turned_down_and_unwanted_films_leave_a_list_but_not_a_filmography(say, run):
    await run("Mark", movie="Jaws", mark="unwanted")
    assert JAWS not in ids(await say("films.find", "[fifty|count] [70s|year] films"))
    career = await say("films.find", "[Spielberg|director] films")
    assert "Jaws (1975) [not interested]" in career.answer


async def test_seen_films_come_last_in_a_search(say, run):
    first = (await say("films.find", "[70s|year] [horror|genre]")).movies
    await run("Mark", movie=str(first[0]), mark="seen")
    assert (await say("films.find", "[70s|year] [horror|genre]")).movies == [*first[1:], first[0]]


async def test_a_series_on_tv_is_out_of_scope(say):
    reply = await say("tv", "is [Fargo|show] worth it? The series.")
    assert (reply.status, reply.movies) == ("unsupported", [])


async def test_the_writers_circumstances_do_not_outweigh_an_example(say):
    reply = await say("films.suggest", ASIDE + "More like [Alien|like] please.")
    assert sum(not {"Horror", "Sci-Fi"}.isdisjoint(film.genres) for film in reply.movies) >= 3


async def test_a_film_that_the_reader_overlooked_is_not_offered_back(say):
    first = (await say("films.suggest", ASIDE + "More like [Alien|like] please.")).movies[0]
    reply = await say("films.suggest", ASIDE + f"More like [Alien|like] please, we own {first.title}.")
    assert first.id not in ids(reply)


@pytest.mark.parametrize(
    ("intent", "labelled", "confidence", "expected"),
    [
        ("films.find", "[after 1990|year]", 0.9, {"Comedy", "from 1991 on"}),
        ("films.find", "films from [after 1990|year]", 0.99, {"from 1991 on"}),
        ("same", "[1990s|movie]", 0.9, {"Comedy", "from 1990–1999"}),
    ],
)
async def test_a_fragment_narrows_the_open_request(say, intent, labelled, confidence, expected):
    await say("films.find", "[comedies|genre]")
    assert chips(await say(intent, labelled, confidence=confidence)) == expected


@pytest.mark.parametrize(
    ("labelled", "expected"),
    [
        ("[Horror|genre] for those who hate [horror|not_genre]\n" + ASIDE + "Ideas?", {"Horror"}),
        ("I usually like [horror|genre]. " + ASIDE + "No [horror|not_genre] though.", {"excluding Horror"}),
        (
            ASIDE + "He hates [crime|not_genre], but [Heat|like] and [Fargo|like] went well. More [crime|genre]!",
            {"preferably Crime", "like Heat (1995)", "like Fargo (1996)"},
        ),
        ("More [De Niro|person]?\n" + ASIDE + "Think [Heat|like].", {"with Robert De Niro", "like Heat (1995)"}),
        (ASIDE + "[Breaking Bad|loved] is over, sadly.", {"like Breaking Bad"}),
        (ASIDE + "[Fargo|like] would be the idea.", {"like Fargo (1996)"}),
        (ASIDE + "A [comedy|genre], from [1990|year] on.", {"Comedy", "from 1990 on"}),
        (ASIDE + "She is [13|age], so [PG|age].", {"for a 13-year-old", "rated G or PG"}),
    ],
)
async def test_a_label_is_weighed_by_where_it_stands_and_by_what_we_know(say, labelled, expected):
    assert chips(await say("films.suggest", labelled)) == expected


async def test_a_series_as_an_example_brings_films_like_it_and_no_offer_to_save(say):
    reply = await say("films.suggest", "I loved [Breaking Bad|loved], any films?")
    assert reply.answer.startswith("If you like Breaking Bad")
    assert (reply.options, "Crime" in reply.movies[0].genres) == (None, True)


async def test_a_film_that_a_long_story_tells_of_is_not_saved_unasked(say, stored):
    reply = await say("note", ASIDE + ASIDE + "I saw [Jaws|seen] once.")
    assert (reply.status, await stored()) == ("needs_clarification", {})


async def test_the_list_that_a_film_goes_on_is_no_condition(say):
    assert chips(await say("films.suggest", "put [Jaws|wanted] on my [watchlist|list], then a [comedy|genre]")) == {
        "Comedy"
    }


async def test_one_more_film_for_a_list_is_saved_but_one_more_for_a_rating_is_asked_about(say, stored):
    await say("note", "put [Jaws|wanted] on my [watchlist|list]")
    await say("same", "[Heat|movie] too")
    await say("note", "[Fargo|rated] gets [4 stars|stars]")
    await say("same", "and [Alien|movie]?")
    assert await stored() == {JAWS: ["watchlist"], HEAT: ["watchlist"], FARGO: [4]}


async def test_a_pronoun_after_a_cast_is_asked_about_unless_it_means_two(say):
    await say("actors", "who acts in [Heat|movie]")
    asked = await say("films.find", "what else is [she|actor] in")
    assert (asked.status, asked.options[0].label) == ("needs_clarification", "Al Pacino")
    await say("actors", "who acts in [Heat|movie]")
    both = await say("films.find", "what have [those two|actor] been in")
    assert chips(both) == {"with Al Pacino", "with Robert De Niro"}


async def test_the_words_of_a_short_request_count_until_its_condition_changes(say, agent, user):
    async def prose(reply):
        return [wish.text for wish in (await agent.threads.state(user, reply.thread_id)).request.wishes]

    assert await prose(await say("films.suggest", "recommend a [comedy|genre]")) == []
    assert await prose(await say("films.suggest", "[scariest|genre] of the [70s|year]")) == ["scariest of the"]
    assert await prose(await say("films.change", "make it a [comedy|genre]")) == []


async def test_no_romcoms_leaves_other_romances_and_other_comedies(say):
    reply = await say("films.find", "[romantic|genre] films, no [romcoms|not_genre]")
    assert reply.movies and all("Romance" in film.genres and "Comedy" not in film.genres for film in reply.movies)


async def test_a_childs_name_is_not_taken_for_the_film_of_that_name(say, run):
    await run("Household", do="child", name="Amelie", age=6)
    reply = await say("films.suggest", "rainy day with [Amelie|like]", confidence=FAIRLY_SURE)
    assert chips(reply) == {"with Amelie, aged 6"}


async def test_a_bare_list_of_favourites_gets_films_and_an_offer(say, stored):
    reply = await say("note", "adore: [Jaws|loved], [Heat|loved], [Fargo|loved], [Alien|loved], [Titanic|loved]")
    assert (len(reply.movies), reply.answer.count("Shall I"), await stored()) == (5, 1, {})


async def test_more_like_that_after_a_list_gives_more(say):
    first = await say("films.suggest", "a [comedy|genre]")
    more = await say("films.change", "more like [that|like]")
    assert (len(more.movies), ids(more) & ids(first), more.not_applied) == (5, set(), [])


async def test_a_score_is_saved_although_the_reader_wavers_between_seen_and_rated(chat, reader, stored):
    reading = reading_of("note", "watched [Jaws|rated], [4 stars|stars]")
    reading.spans[0].confidence, reading.spans[0].chances = 0.55, {"rated": 0.55, "seen": 0.4}
    await chat(reader.learn_together(reading))
    assert await stored() == {JAWS: [4]}


async def test_a_film_of_a_denied_genre_is_no_example_unless_it_is_given_as_one(say):
    told = await say("films.suggest", ASIDE + "[Alien|seen] was too much, so no [horror|not_genre].")
    given = await say("films.suggest", ASIDE + "Like [Alien|like], but no [horror|not_genre].")
    assert ["like Alien (1979)" in chips(reply) for reply in (told, given)] == [False, True]


async def test_a_year_that_is_labelled_as_a_film_dates_the_title_after_it(say, stored):
    await say("note", "add [the 1975|wanted] [Jaws|wanted]")
    assert await stored() == {JAWS: ["watchlist"]}


async def test_another_viewers_genre_holds_where_the_user_has_no_taste_to_meet(say):
    reply = await say("films.suggest", ASIDE + "My father is coming, and he likes [war|their_genre] films.")
    assert reply.movies and all("War" in film.genres for film in reply.movies)

"""A thread has one open request. A condition lasts until it is replaced or dropped."""

import pytest

from labelled import reading_of
from movie_agent import Agent, Question
from support import ALIEN, FARGO, HEAT, JAWS

NINETIES = {"year_from": 1990, "year_to": 1999}
COMEDIES = {"genres": ["Comedy"]} | NINETIES
SUGGEST = "films.suggest", "a [90s|year] [comedy|genre] please"
FIND = "films.find", "list [90s|year] [comedies|genre]"
MORE = "films.change", "a few more"
either_list = pytest.mark.parametrize("opening", [SUGGEST, FIND], ids=["suggested", "found"])


def asked(reply):
    return {name: value for name, value in reply.steps[-1].args.items() if name not in ("page", "without")}


def ids(reply):
    assert reply.movies, reply.answer
    return [film.id for film in reply.movies]


@pytest.mark.parametrize(
    ("labelled", "conditions"),
    [
        ("[war|genre] [dramas|genre]", {"genres": ["War", "Drama"]}),
        ("[war|genre] [or|or] [crime|genre]", {"any_genres": ["War", "Crime"]}),
        ("[cartoons|genre], no [horror|not_genre]", {"genres": ["Animation"], "not_genres": ["Horror"]}),
        (
            "[dramas|genre], nothing [scary|not_genre]",
            {"genres": ["Drama"], "not_genres": ["Horror"], "avoid": ["scary"]},
        ),
        ("[Kubrick|person] films", {"directors": ["Stanley Kubrick"]}),
        ("[Tom Hanks|person] films", {"actors": ["Tom Hanks"]}),
        ("with [Tom Hanks|actor] and [Meg Ryan|actor]", {"actors": ["Tom Hanks", "Meg Ryan"]}),
        ("with [Tom Hanks|actor] [or|or] by [Kubrick|director]", {"any_people": ["Tom Hanks", "Stanley Kubrick"]}),
        ("[horror|genre] without [Kubrick|not_person]", {"genres": ["Horror"], "not_people": ["Stanley Kubrick"]}),
        ("the [80s|year] [or|or] [90s|year]", {"year_from": 1980, "year_to": 1999}),
        (
            "the [70s|year] [or|or] the [90s|year]",
            {"year_from": 1970, "year_to": 1999, "not_year_from": 1980, "not_year_to": 1989},
        ),
        ("[war|genre], not the [80s|not_year]", {"genres": ["War"], "not_year_from": 1980, "not_year_to": 1989}),
        ("[war|genre], nothing [before 1980|not_year]", {"genres": ["War"], "year_from": 1980}),
        ("[war|genre] from the [80s|retracted], no, [90s|year]", {"genres": ["War"]} | NINETIES),
        ("[war|genre], no [older|not_year] than [1980|not_year]", {"genres": ["War"], "year_from": 1980}),
        ("[kubricks|director] films", {"directors": ["Stanley Kubrick"]}),
        ("with [leo dicaprio|actor]", {"actors": ["Leonardo DiCaprio"]}),
        (
            "by and with [Clint Eastwood|actor_director]",
            {"actors": ["Clint Eastwood"], "directors": ["Clint Eastwood"]},
        ),
        (
            "[Spielberg|director] between [Jaws|after] and [Jurassic Park|before]",
            {"directors": ["Steven Spielberg"], "year_from": 1975, "year_to": 1993, "sort": "oldest"},
        ),
        ("from the year of [Jaws|year_of]", {"year_from": 1975, "year_to": 1975}),
        ("can't face [sad|not_mood], make it [cosy|mood]", {"mood": "cosy", "avoid": ["sad"]}),
        ("a [comedy|genre], no [slapstick|not_genre]", {"genres": ["Comedy"], "avoid": ["slapstick"]}),
        ("[war|genre], I hate [scary|not_mood] ones", {"genres": ["War"], "avoid": ["scary"]}),
        ("[war|genre], I hate [musical|not_mood] ones", {"genres": ["War"], "not_genres": ["Musical"]}),
        ("with [jim carey|actor]", {"actors": ["Jim Carrey"]}),
        ("the [top|sort] [ten|count] [romances|genre]", {"sort": "best", "limit": 10, "genres": ["Romance"]}),
        ("a [thriller|genre] in [Korean|language]", {"genres": ["Thriller"], "language": "Korean"}),
        ("[under two hours|length] for a [7 year old|age]", {"max_minutes": 120, "age": 7}),
        ("what [won best picture|award]", {"award": "won", "award_category": "Best Picture"}),
        ("the [Godfather|series] films", {"series": "Godfather"}),
        ("more by the director of [Jaws|director_of]", {"movie": "Jaws (1975)", "same": "directors"}),
        ("from [1990|year] [or|or] [later|year]", {"year_from": 1990}),
        ("like [Kubrick|like_person], but not by [him|not_person]", {"not_people": ["Stanley Kubrick"]}),
        ("[old|year] ones, from [before 1960|year]", {"year_to": 1959}),
        ("[comedies|genre] below [R|age]", {"genres": ["Comedy"], "certificates": ["G", "PG", "PG-13"]}),
        ("a [G|age] [comedy|genre]", {"genres": ["Comedy"], "certificates": ["G"]}),
        ("films about [war|topic]", {"genres": ["War"]}),
    ],
)
async def test_every_condition_reaches_the_search(say, labelled, conditions):
    reply = await say("films.find", labelled)
    assert (reply.status, asked(reply)) == ("answered", conditions)


async def test_a_denied_mood_is_restated(say):
    reply = await say("films.suggest", "no [violent|not_mood] films, something [cheerfull|mood]")
    assert "avoiding “violent”" in reply.answer


async def test_what_was_ruled_out_outlasts_a_new_mood(say):
    await say("films.suggest", "I can't face anything [sad|not_mood]")
    assert asked(await say("films.change", "make it [tense|mood]")) == {"avoid": ["sad"], "mood": "tense"}


async def test_what_only_rules_out_narrows_the_open_request(say):
    await say("films.suggest", "a [thriller|genre]")
    reply = await say("films.suggest", "nothing too [gory|not_mood]")
    assert asked(reply) == {"genres": ["Thriller"], "avoid": ["gory"]}


async def test_she_is_the_person_of_the_suggestions(say):
    await say("films.suggest", "a [drama|genre] with [Meg Ryan|actor]")
    reply = await say("films.change", "a [comedy|genre], still with [her|actor]")
    assert asked(reply) == {"genres": ["Comedy"], "actors": ["Meg Ryan"]}


async def test_those_are_the_films_that_the_message_names(say):
    reply = await say("films.suggest", "[Jaws|mention] and [Alien|mention], more like [those|like]")
    assert "If you like Jaws (1975) and Alien (1979)" in reply.answer


async def test_a_film_that_we_cannot_date_is_not_silently_dropped(say):
    assert "“Zorblax”" in (await say("films.find", "[Spielberg|director] after [Zorblax|after]")).answer


async def test_more_with_no_open_request_starts_from_the_film_that_was_praised(say):
    assert "If you like Jaws (1975)" in (await say("films.change", "[Jaws|loved] was great, more please")).answer


@pytest.mark.parametrize(
    ("intent", "labelled", "conditions"),
    [
        ("films.change", "with [Tom Hanks|actor]", COMEDIES | {"actors": ["Tom Hanks"]}),
        ("films.change", "make it the [80s|year]", COMEDIES | {"year_from": 1980, "year_to": 1989}),
        ("films.change", "[before 1970|year]", {"genres": ["Comedy"], "year_to": 1969}),
        ("films.change", "a [thriller|genre] instead", NINETIES | {"genres": ["Thriller"]}),
        ("films.change", "[war|genre] [or|or] [crime|genre] then", NINETIES | {"any_genres": ["War", "Crime"]}),
        ("films.narrow", "something [scarier|genre]", NINETIES | {"genres": ["Comedy", "Horror"]}),
        ("films.narrow", "just the [romantic|genre] ones", NINETIES | {"genres": ["Comedy", "Romance"]}),
        ("films.change", "no [romance|not_genre]", COMEDIES | {"not_genres": ["Romance"]}),
        ("films.change", "no, not a [comedy|not_genre]", NINETIES | {"not_genres": ["Comedy"]}),
        ("films.change", "forget [comedy|drop]", NINETIES),
        ("films.change", "any [decade|drop] will do", {"genres": ["Comedy"]}),
        ("films.change", "it needn't be the [90s|drop]", {"genres": ["Comedy"]}),
        ("films.change", "just [two|count]", COMEDIES | {"limit": 2}),
        ("note", "I can't stand [Tom Hanks|not_person]", COMEDIES | {"not_people": ["Tom Hanks"]}),
        ("same", "and the [80s|year]?", COMEDIES | {"year_from": 1980, "year_to": 1989}),
        ("films.suggest", "now I want a [western|genre]", {"genres": ["Western"]}),
    ],
)
async def test_a_follow_up_adds_replaces_or_drops(say, intent, labelled, conditions):
    await say(*SUGGEST)
    assert asked(await say(intent, labelled)) == conditions


async def test_exclusions_add_up_and_asking_for_one_lifts_it(say):
    await say("films.suggest", "anything from the [90s|year] but [horror|not_genre]")
    assert asked(await say("films.change", "nor [war|not_genre]"))["not_genres"] == ["Horror", "War"]
    again = await say("films.change", "all right, [horror|genre] after all")
    assert asked(again) == NINETIES | {"genres": ["Horror"], "not_genres": ["War"]}


@pytest.mark.parametrize("words", ["Tom Hanks", "Hanks", "the actor"])
async def test_a_person_is_dropped_by_name_or_role(say, words):
    await say("films.find", "[90s|year] [comedies|genre] with [Tom Hanks|actor]")
    assert asked(await say("films.change", f"never mind [{words}|drop]")) == COMEDIES


async def test_a_mood_keeps_the_genres(say):
    await say(*SUGGEST)
    assert asked(await say("films.change", "something [lighter|mood]")) == COMEDIES | {"mood": "lighter"}


async def test_a_childs_age_outlasts_a_new_request(say):
    await say("films.suggest", "something for a [7 year old|age]")
    assert asked(await say("films.suggest", "how about a [comedy|genre]")) == {"age": 7, "genres": ["Comedy"]}


@either_list
async def test_more_never_repeats_a_film(say, opening):
    await say(*opening)
    offered = ids(await say("films.narrow", "[three|count] will do"))
    for _ in range(2):
        reply = await say(*MORE)
        offered += ids(reply)
    assert len(set(offered)) == len(offered) > 6
    assert asked(reply) == COMEDIES | {"limit": 3}


async def test_more_after_turning_one_down_misses_no_film(say):
    everything = ids(await say("films.find", "[fifty|count] [90s|year] [comedies|genre]"))
    offered = ids(await say("films.find", "[three|count] [90s|year] [comedies|genre]"))
    offered += ids(await say("films.change", "not [the first|skip]"))
    offered += ids(await say(*MORE))
    assert list(dict.fromkeys(offered)) == everything[: len(set(offered))]


@either_list
@pytest.mark.parametrize(
    ("pointer", "places"), [("the first two", [0, 1]), ("the last one", [-1]), ("number 3", [2]), (None, [1])]
)
async def test_a_film_turned_down_by_place_or_name_stays_out_and_is_not_stored(say, stored, opening, pointer, places):
    first = await say(*opening)
    unwanted = {first.movies[place].id for place in places}
    after = await say("films.change", f"not [{pointer or first.movies[1].title}|skip]")
    assert asked(after) == COMEDIES
    assert unwanted.isdisjoint(ids(after) + ids(await say("films.suggest", "[fifty|count] [comedies|genre]")))
    assert await stored() == {}


@pytest.mark.parametrize("intent", ["films.change", "note"])
async def test_films_seen_are_stored_and_replaced(say, stored, intent):
    seen = ids(await say(*SUGGEST))[:2]
    after = await say(intent, "seen [the first two|seen]")
    assert await stored() == {id: ["seen"] for id in seen}
    assert (asked(after), set(seen) & set(ids(after))) == (COMEDIES, set())


async def test_no_after_a_list_asks_for_others(say):
    first = await say(*SUGGEST)
    assert set(ids(first)).isdisjoint(ids(await say("no", "nah")))


@pytest.mark.parametrize("label", ["skip", "hated", "seen"])
async def test_a_film_that_was_not_liked_is_no_starting_point(say, label):
    reply = await say("films.suggest", f"[Fargo|{label}]. now what")
    assert ("movie" in asked(reply), FARGO in ids(reply)) == (False, False)


async def test_a_film_that_was_loved_is_rated_and_is_the_starting_point(say, stored):
    reply = await say("films.suggest", "loved [Heat|loved], what next?")
    assert (asked(reply), await stored()) == ({"movie": ["Heat (1995)"]}, {HEAT: [5]})


async def test_what_a_companion_likes_shapes_only_this_request(say, stored):
    reply = await say("films.suggest", "my wife likes [Fargo|their_like] and [westerns|their_genre]")
    assert (asked(reply), await stored()) == ({"their_genres": ["Western"], "their_movies": ["Fargo (1996)"]}, {})


@either_list
async def test_each_condition_has_a_message_that_drops_it(say, chat, opening):
    [years, genre] = (await say(*opening)).request
    assert (genre.text, years.text) == ("Comedy", "from 1990–1999")
    reply = await chat(years.message)
    assert (asked(reply), reply.request) == ({"genres": ["Comedy"]}, [genre])


async def test_clues_add_up(say):
    await say("films.find", "the one where [a shark is hunted|plot]")
    await say("films.change", "there was [a police chief|plot]")
    reply = await say("films.change", "I think [Roy Scheider|actor] was in it")
    assert asked(reply) == {"description": "a shark is hunted, a police chief", "actors": ["Roy Scheider"]}
    assert ids(reply)[0] == JAWS


async def test_why_gives_that_films_reason_and_makes_it_the_subject(say):
    first, second, *_ = (await say("films.suggest", "something like [Alien|like]")).movies
    why = await say("why", "why [the second one|movie]?")
    assert second.reason in why.answer
    assert (str(second) in why.answer, str(first) in why.answer) == (True, False)
    assert ids(await say("year", "when is [it|movie] from")) == [second.id]


async def test_why_makes_up_no_reason(say):
    await say(*FIND)
    assert "from 1990–1999, Comedy" in (await say("why", "why those?")).answer
    assert (await say("why", "why [Alien|movie]?")).status == "unsupported"


async def test_the_request_outlasts_questions_writes_and_thanks(say):
    first = await say(*SUGGEST)
    await say("directors", "who made [Alien|movie]")
    await say("note", "I loved [Jaws|loved]")
    await say("thanks", "cheers")
    after = await say(*MORE)
    assert (asked(after), set(ids(first)) & set(ids(after))) == (COMEDIES, set())


async def test_a_film_that_was_passed_over_comes_again_only_if_too_few_others_fit(say):
    first = ids(await say("films.suggest", "something by [Spielberg|director]"))
    again = ids(await say("films.change", "from [before 2020|year]"))
    assert len(again) == 5 and again[0] not in first and again[-1] in first


async def test_an_older_child_joins_a_younger_one_until_the_age_is_dropped(say):
    await say("films.suggest", "something for a [5 year old|age]")
    reply = await say("films.change", "her brother is [14|age]")
    assert (asked(reply), "youngest" in reply.answer) == ({"age": 5}, True)
    assert asked(await say("films.change", "forget the [age|drop], he is [14|age]")) == {"age": 14}


async def test_an_age_that_was_asked_about_holds_for_the_next_list(say):
    await say("age", "is [Jaws|movie] ok for a [7 year old|age]")
    assert asked(await say("films.suggest", "find me one that is")) == {"age": 7}


async def test_a_question_about_an_older_child_leaves_the_younger_age(say):
    await say("films.suggest", "something for a [5 year old|age]")
    await say("age", "is [Jaws|movie] ok for a [12 year old|age]")
    assert asked(await say("films.suggest", "a [comedy|genre] then"))["age"] == 5


async def test_a_count_of_those_keeps_the_open_request(say):
    await say(*FIND)
    reply = await say("count", "how many of [those|movie] have [Tom Hanks|actor]")
    assert asked(reply) == COMEDIES | {"actors": ["Tom Hanks"], "show": "count"}


async def test_the_request_outlasts_a_question_about_some_other_films(say):
    await say(*SUGGEST)
    await say("actors", "who stars in [Nolan|director]'s [newest|sort] film")
    assert asked(await say(*MORE)) == COMEDIES


async def test_the_request_and_undo_outlast_a_restart(say, chat, settings, stored):
    first = await say(*SUGGEST)
    await say("note", "I loved [Jaws|loved]")
    async with Agent(settings) as chat.agent:
        await say("undo", "undo that")
        after = await say(*MORE)
    assert (asked(after), set(ids(first)) & set(ids(after)), await stored()) == (COMEDIES, set(), {})


async def test_a_clients_own_history_rebuilds_the_request_and_its_list(agent, reader, model, user, stored):
    history = [
        (reader.learn("note", "I loved [Alien|loved]"), "Noted."),
        (reader.learn(*SUGGEST), "You might try Groundhog Day (1993) or Fargo (1996)."),
    ]

    def ask(*reading):
        return agent.ask(Question(message=reader.learn(*reading), user_id=user), history)

    assert ids(await ask("directors", "who made [the second one|movie]")) == [FARGO]
    more = await ask("films.change", "[fifty|count] more")
    assert (asked(more), FARGO in ids(more)) == (COMEDIES | {"limit": 50}, False)
    assert (await stored(), model.requests) == ({}, [])


async def test_when_nothing_fits_the_nearest_request_is_offered(say):
    reply = await say("films.find", "[westerns|genre] with [Tom Hanks|actor]")
    assert (reply.status, bool(reply.movies)) == ("not_found", True)


@pytest.mark.parametrize(
    ("intent", "labelled", "words"),
    [
        ("films.find", "[westerns|genre] [on Netflix|other]", "on Netflix"),
        ("films.suggest", "a [comedy|genre] from [my student days|year]", "my student days"),
        ("films.suggest", "a [drama|genre] that [won at Cannes|award]", "won at Cannes"),
        ("films.find", "[dramas|genre] in [Klingon|language]", "Klingon"),
        ("films.find", "[900|count] [dramas|genre]", "900"),
        ("count", "how many [westerns|genre] are [in 3D|other]", "in 3D"),
    ],
)
async def test_words_that_were_not_applied_are_said(say, intent, labelled, words):
    reply = await say(intent, labelled)
    assert (f"I couldn't apply “{words}”" in reply.answer, reply.not_applied) == (True, [words])


@pytest.mark.parametrize("labelled", ["[in 3D|other]", "not [the ninth|skip]", "forget [the subtitles|drop]"])
async def test_a_follow_up_that_was_not_applied_is_said(say, labelled):
    await say(*SUGGEST)
    [span] = reading_of("films.change", labelled).spans
    assert f"“{span.text}”" in (await say("films.change", labelled)).answer


@pytest.mark.parametrize(
    ("intent", "labelled"),
    [
        ("films.find", "films [in black and white|other]"),
        ("films.suggest", "something [on Netflix|other]"),
        ("films.find", "show me movies named [grave encounters|movie]"),
        ("films.find", "films with [Zed Nobody|actor]"),
        ("films.find", "films with [him|actor]"),
        ("films.suggest", "something like [that|like]"),
        ("films.whether", "is there any such film"),
        ("directors", "who directed films [in 3D|other]"),
        ("count", "how many are [in 3D|other]"),
    ],
)
async def test_what_was_not_understood_gets_no_list_of_the_catalogue(say, intent, labelled):
    reply = await say(intent, labelled)
    assert (reply.status != "answered", reply.movies) == (True, [])


async def test_two_requests_in_one_message_keep_their_own_conditions(chat, reader):
    message = reader.learn_together(
        reading_of("count", "count the [dramas|genre] with [Tom Hanks|actor]"),
        reading_of("films.find", "and list [70s|year] [horror|genre]"),
    )
    reply = await chat(message)
    assert [step.args for step in reply.steps] == [
        {"genres": ["Drama"], "actors": ["Tom Hanks"], "show": "count"},
        {"year_from": 1970, "year_to": 1979, "genres": ["Horror"]},
    ]
    assert ALIEN in ids(reply)


async def test_starting_over_closes_the_request(say):
    await say(*SUGGEST)
    assert (await say("restart", "start over")).request is None
    assert asked(await say("films.suggest", "pick something")) == {}


async def test_a_count_is_followed_by_its_films(say):
    counted = await say("count", "how many [westerns|genre] by [Sergio Leone|director]")
    assert len(ids(await say("films.change", "show me them"))) == counted.total == 2


async def test_three_more_are_new(say):
    first = await say(*FIND)
    more = ids(await say("films.change", "[three|count] more"))
    assert (len(more), set(more) & set(ids(first))) == (3, set())


@pytest.mark.parametrize("words", ["[highest grossing|sort]", "[Golden Globe winning|award]"])
async def test_a_search_that_turns_on_an_order_or_a_prize_that_we_lack_is_declined(say, words):
    reply = await say("films.find", f"the {words} [comedies|genre]")
    assert (reply.status, reply.movies) == ("unsupported", [])


@pytest.mark.parametrize("label", ["drop", "allow"])
async def test_what_is_avoided_can_be_allowed_in_other_words(say, label):
    await say("films.suggest", "a [war|genre] film, nothing [gory|not_mood]")
    assert asked(await say("films.change", f"actually [gore|{label}] is fine")) == {"genres": ["War"]}


async def test_a_pick_is_of_the_list_and_leaves_the_request_open(say):
    first, *rest = ids(await say(*SUGGEST))
    [picked] = ids(await say("pick", "not [the first|skip]. which would you pick?"))
    assert picked in rest
    assert ids(await say("year", "when is [it|movie] from")) == [picked]
    more = await say(*MORE)
    assert (asked(more), set(ids(more)) & {first, *rest}) == (COMEDIES, set())


async def test_a_request_that_speaks_of_the_last_list_goes_on_with_it(say):
    await say("films.suggest", "something from the [90s|year], no [horror|not_genre]")
    reply = await say("films.suggest", "I gave up on [the second one|skip]. A [drama|genre] then?")
    assert asked(reply) == NINETIES | {"genres": ["Drama"], "not_genres": ["Horror"]}


async def test_a_new_request_says_that_it_keeps_a_childs_age_unless_it_gives_that_up(say):
    await say("films.suggest", "a film for my [six year old|age]")
    assert "forget the age" in (await say("films.suggest", "now a [crime|genre] film")).answer
    assert asked(await say("films.suggest", "the [kids|drop] are asleep, a [war|genre] film")) == {"genres": ["War"]}


async def test_an_offered_film_is_meant_by_a_word_of_its_pitch_or_else_asked_about(say):
    await say("films.find", "list [Spielberg|director] films")
    assert ids(await say("year", "when is [the shark one|movie] from")) == [JAWS]
    await say("films.find", "list [Spielberg|director] films")
    assert (await say("year", "when is [the knitting one|movie] from")).status == "needs_clarification"


async def test_a_film_that_was_marked_by_its_place_is_unmarked_by_the_same_place(say, stored):
    first, *_ = ids(await say(*SUGGEST))
    await say("films.change", "seen [the first two|seen]")
    await say("note", "oh, I have not seen [the second one|unmarked]")
    assert await stored() == {first: ["seen"]}


async def test_a_correction_by_place_is_of_the_list_and_not_of_a_namesake(say, stored):
    films = (await say("films.find", "list [adventure|genre] films [before 1960|year], [oldest first|sort]")).movies
    assert films[0].title == "King Kong"
    await say("note", "add [the first one|wanted] to my [watchlist|list]")
    await say("correct", "sorry, [the second one|movie]")
    assert await stored() == {films[1].id: ["watchlist"]}


async def test_the_graph_settles_a_role_that_the_reader_is_unsure_of(chat, reader):
    reading = reading_of("films.find", "[Tom Hanks|director] films")
    reading.spans[0].is_exact = False
    assert asked(await chat(reader.learn_together(reading))) == {"actors": ["Tom Hanks"]}


async def test_similar_and_the_director_start_from_the_film_under_discussion(say):
    await say("year", "when was [Jaws|movie]")
    assert asked(await say("films.suggest", "anything [similar|like]"))["movie"] == ["Jaws (1975)"]
    await say("year", "when was [Alien|movie]")
    others = await say("films.find", "what else did [the director|director] make")
    assert "Blade Runner" in [film.title for film in others.movies]


async def test_both_of_five_films_marks_none(say, stored):
    await say(*SUGGEST)
    await say("note", "seen [both|seen]")
    assert await stored() == {}


async def test_the_watchlist_is_narrowed_like_any_list(say):
    await say("note", "add [Jaws|wanted] and [Fargo|wanted]")
    await say("shelf", "show my [watchlist|list]")
    assert ids(await say("films.narrow", "just the [90s|year] ones")) == [FARGO]


async def test_a_pronoun_for_nobody_gets_no_list(say):
    reply = await say("films.find", "[his|person] [best|sort] films")
    assert (reply.status, reply.movies) == ("needs_clarification", [])

"""What `guided` does with a question about a film, and with the words that point at one."""

import pytest

from labelled import UNSURE, reading_of
from support import ALIEN, CLASSIC_KONG, FARGO, JAWS

NEW_KONG = "starter:king-kong-2005"


@pytest.mark.parametrize(
    ("intent", "labelled", "said"),
    [
        ("directors", "who made [jaws|movie]", "Steven Spielberg"),
        ("actors", "who is in [shawshank redemtion|movie]", "Tim Robbins"),
        ("year", "when was [2001: A Space Odyssey|movie]", "1968"),
        ("genres", "what kind of film is [Heat|movie]", "Crime"),
        ("plot", "what happens in [Jaws|movie]", "shark"),
        ("language", "what language is [Amelie|movie] in", "French"),
        ("country", "where is [Oldboy|movie] from", "South Korea"),
        ("awards", "what did [Titanic|movie] win", "Best Picture"),
        ("writers", "who wrote [Jaws|movie]", "Peter Benchley"),
        ("composers", "who scored [Jaws|movie]", "John Williams"),
        ("character", "who played [Quint|character] in [Jaws|movie]", "Robert Shaw"),
        ("character", "who played [Ripley|character]", "Sigourney Weaver"),
        ("overview", "who is [Ridley Scott|person]", "Gladiator"),
        ("overview", "tell me about [Ridley Scott|movie]", "Gladiator"),
        ("overview", "tell me about [Fargo|person]", "Coen"),
        ("directors", "who made [Her|movie]", "Spike Jonze"),
        ("directors", "who made [her|movie]", "Spike Jonze"),
        ("directors", "who made The [Big|movie] Lebowski", "Coen"),
        ("directors", "who made the [2005|year] [King Kong|movie]", "Peter Jackson"),
        ("directors", "who made [King Kong|movie], the [33|year] one", "Merian C. Cooper"),
        ("directors", "who made the [new|version] [King Kong|movie]", "Peter Jackson"),
        ("directors", "who made the [original|version] [King Kong|movie]", "Merian C. Cooper"),
        ("directors", "who made the [old|version] [Jaws|movie]", "Steven Spielberg"),
        ("year", "when was [Peter Jackson|director]'s [King Kong|movie]", "2005"),
        ("year", "[King Kong|movie] with [Fay Wray|actor], what year", "1933"),
        ("common", "who is in both [Heat|movie] and [Goodfellas|movie]", "both have Robert De Niro."),
        ("common", "what links [Jaws|movie] and [Jurassic Park|movie]", "Steven Spielberg directed them both."),
        ("awards", "who won [best actress|award] in [1996|year]", "Fargo (1996) for Frances McDormand"),
        (
            "count.each",
            "who did more [westerns|genre], [Sergio Leone|person] or [John Ford|director]",
            "2 Western films",
        ),
        ("directors", "who made [King Kong (1933)|movie]", "Merian C. Cooper"),
        ("directors", "who made [the movie Alien|movie]", "Ridley Scott"),
        ("directors", "who made [Jaws 🦈|movie]", "Steven Spielberg"),
        ("directors", "who made [eternal sunshine|movie]", "Michel Gondry"),
        ("directors", "who made [Some|movie] Like It [Hot|mood]", "Billy Wilder"),
        ("directors", "the director of [Jaws|director_of] is who", "Jaws (1975) was directed by Steven Spielberg"),
        ("year", "when was the sequel to [Alien|sequel_of]", "1986"),
        ("directors", "who made the [Godfather|series] films", "Francis Ford Coppola"),
        ("count", "how many [westerns|genre] has [Sergio Leone|director] made", "2"),
        ("gap", "years from [Jaws|movie] to [Jurassic Park|movie]", "18"),
        ("connection", "link [Tom Hanks|person] and [Meg Ryan|person]", "Sleepless in Seattle"),
        ("calculate", "what is [six times 7|sum]", "42"),
    ],
)
async def test_a_question_gets_its_fact(say, intent, labelled, said):
    reply = await say(intent, labelled)
    assert (reply.status, said in reply.answer) == ("answered", True), reply.answer


@pytest.mark.parametrize(
    ("intent", "labelled", "opening"),
    [
        ("actors", "is [Robert Shaw|actor] in [Jaws|movie]?", "Yes"),
        ("films.whether", "is [Robert Shaw|actor] in [Jaws|movie]?", "Yes"),
        ("directors", "did [Spielberg|director] make [Jaws|movie]?", "Yes"),
        ("directors", "did [Kubrick|director] make [Jaws|movie]?", "No"),
        ("films.whether", "did [Kubrick|director] make [Jaws|movie]?", "No"),
        ("genres", "is [Alien|movie] [scary|genre]?", "Yes"),
        ("genres", "is [Alien|movie] a [musical|genre]?", "No"),
        ("year", "is [Jaws|movie] from the [70s|year]?", "Yes"),
        ("year", "did [Jaws|movie] come out in [1980|year]?", "No"),
        ("age", "is [Toy Story|movie] ok for a [7 year old|age]?", "Yes"),
        ("age", "is [Alien|movie] ok for a [7 year old|age]?", "No"),
        ("awards.whether", "did [Titanic|movie] [win best picture|award]?", "Yes"),
        ("awards.whether", "did [Jaws|movie] [win best picture|award]?", "No"),
        ("awards.whether", "was [Jaws|movie] [nominated for best picture|award]?", "Yes"),
        ("awards.whether", "did [Titanic|movie] get anything?", "Yes"),
        ("awards.whether", "did [Frances McDormand|person] [win|award] for [Fargo|movie]?", "Yes"),
        ("awards.whether", "was [Leonardo DiCaprio|person] [nominated|award] for [Titanic|movie]?", "No"),
        ("length", "is [Heat|movie] [under two hours|length]?", "No"),
        ("language", "is [Amelie|movie] in [French|language]?", "Yes"),
        ("compare.whether", "is [Jaws|movie] [older|sort] than [Heat|movie]?", "Yes"),
        ("compare.whether", "is [Jaws|movie] [longer|sort] than [Heat|movie]?", "No"),
        ("films.whether", "did [Kubrick|director] make any [horror|genre]?", "Yes"),
        ("films.whether", "did [Kubrick|director] make any [westerns|genre]?", "Not"),
        ("shelf", "have I [seen|shelf] [Jaws|movie]?", "No"),
    ],
)
async def test_a_yes_or_no_question_opens_with_the_answer(say, intent, labelled, opening):
    answer = (await say(intent, labelled)).answer
    assert answer.split()[0].rstrip(".,") == opening, answer


async def test_a_short_cast_list_gives_no_flat_no(say):
    answer = (await say("actors", "is [Tom Hanks|actor] in [Heat|movie]?")).answer
    assert not answer.startswith(("Yes", "No.", "No,"))


@pytest.mark.parametrize(("words", "winner"), [("older", "Jaws"), ("newer", "Heat"), ("longer", "Heat")])
async def test_a_comparison_names_the_winner(say, words, winner):
    assert (await say("compare", f"which is [{words}|sort], [Jaws|movie] or [Heat|movie]")).answer.startswith(winner)


async def test_a_comparison_takes_the_film_under_discussion_or_the_last_list(say):
    await say("year", "when was [Jaws|movie]")
    assert (await say("compare", "is [Heat|movie] [older|sort]?")).answer.startswith("Jaws")
    await say("films.find", "[Nolan|director] films")
    assert (await say("compare", "which is [oldest|sort]?")).answer.startswith("Memento")


async def test_a_comparison_takes_the_last_two_films_that_were_asked_about(say):
    await say("year", "when was [Heat|movie]")
    await say("same", "and [Jaws|movie]")
    assert [film.title for film in (await say("compare", "which is [older|sort]")).movies] == ["Jaws", "Heat"]


async def test_a_comparison_by_what_we_lack_is_declined(say):
    reply = await say("compare", "which is [scarier|sort], [Jaws|movie] or [Alien|movie]")
    assert (reply.status, "“scarier”" in reply.answer) == ("unsupported", True)


@pytest.mark.parametrize(
    ("intent", "labelled", "said", "unsaid"),
    [
        ("actors", "who stars in [Nolan|director]'s [newest|sort] film", "Matthew McConaughey", "Guy Pearce"),
        ("year", "when was the [first|sort] [Lord of the Rings|series] film out", "2001", "1999"),
        ("year", "when was the [original|version] [Alien|series] out", "released in 1979", "released in 1986"),
        ("directors", "who made the [second|sort] [Alien|series] film", "James Cameron", "Ridley Scott"),
        ("composers", "who scored the film where [a police chief hunts a shark|plot]", "John Williams", "Goldsmith"),
    ],
)
async def test_a_chain_finds_the_film_and_then_asks_about_it(say, intent, labelled, said, unsaid):
    answer = (await say(intent, labelled)).answer
    assert (said in answer, unsaid in answer) == (True, False), answer


async def test_a_chain_that_finds_no_film_gives_no_other_films_fact(say):
    reply = await say("actors", "who stars in [Nolan|director]'s [newest|sort] [western|genre]")
    assert (reply.status, [step.tool for step in reply.steps]) == ("not_found", ["Search"])


async def test_one_fact_of_two_films_and_two_facts_are_all_answered(say, chat, reader):
    assert [film.id for film in (await say("directors", "who made [Jaws|movie] and [Fargo|movie]")).movies] == [
        JAWS,
        FARGO,
    ]
    both = reading_of("year", "when was [Alien|movie]"), reading_of("directors", "and who made [it|movie]")
    answer = (await chat(reader.learn_together(*both))).answer
    assert ("1979" in answer, "Ridley Scott" in answer) == (True, True)


async def test_follow_ups_refer_to_the_thread(say):
    await say("directors", "who made [Jaws|movie]")
    assert "Ridley Scott" in (await say("same", "how about [Alien|movie]")).answer
    listed = await say("films.find", "what else has [he|person] made")
    assert listed.steps[0].args == {"directors": ["Ridley Scott"]}
    assert (await say("year", "when was [the second one|movie]")).movies[0].id == listed.movies[1].id
    assert (await say("actors", "who acts in [it|movie]")).movies[0].id == listed.movies[1].id
    assert (await say("genres", "and the genre?")).movies[0].id == listed.movies[1].id


async def test_and_another_person_keeps_the_role(say):
    await say("films.find", "[mysteries|genre] with [Humphrey Bogart|actor]")
    reply = await say("same", "and [John Huston|person]?")
    assert reply.steps[0].args == {"genres": ["Mystery"], "actors": ["John Huston"]}


@pytest.mark.parametrize(
    ("pointer", "title"),
    [("the 1979 one", "Alien"), ("the newest", "Avatar"), ("the Bill Murray one", "Ghostbusters")],
)
async def test_a_film_of_the_list_is_picked_by_what_it_is(say, pointer, title):
    await say("films.find", "films with [Sigourney Weaver|actor]")
    assert [film.title for film in (await say("directors", f"who made [{pointer}|movie]")).movies] == [title]


async def test_it_after_a_list_is_asked_about(say):
    await say("year", "when was [Jaws|movie]")
    listed = await say("films.find", "[Nolan|director] films")
    question = await say("actors", "who is in [it|movie]")
    assert [option.id for option in question.options] == [film.id for film in listed.movies]
    assert "Guy Pearce" in (await say("same", "[Memento|movie]")).answer


async def test_it_with_nothing_to_point_at_is_asked_about(say):
    assert (await say("actors", "who is in [it|movie]")).status == "needs_clarification"
    assert "Roy Scheider" in (await say("same", "[Jaws|movie]")).answer


async def test_it_outlasts_our_question_about_that_film(say):
    await say("overview", "tell me about [Jaws|movie]")
    question = await say("actors", "who else was in [it|movie]", "no idea", confidence=UNSURE)
    assert question.status == "needs_clarification"
    assert "1975" in (await say("year", "when was [it|movie] out")).answer


async def test_a_write_on_the_new_one_of_a_title_asks_first(say, stored):
    question = await say("note", "loved the [new|version] [King Kong|loved]")
    assert ([option.id for option in question.options], await stored()) == ([NEW_KONG], {})
    await say("yes", "yes")
    assert await stored() == {NEW_KONG: [5]}


async def test_it_after_a_miss_is_not_the_film_before(say):
    await say("year", "when was [Jaws|movie]")
    assert (await say("year", "when was [Salt Road Rising|movie]")).status == "not_found"
    assert (await say("actors", "who is in [it|movie]")).status == "needs_clarification"


@pytest.mark.parametrize("title", ["Toy Story 4", "Top Gun: Maverick", "Jaws (2019)"])
async def test_a_title_that_we_lack_is_not_taken_for_one_inside_it(say, title):
    assert (await say("directors", f"who made [{title}|movie]?")).status != "answered"


@pytest.mark.parametrize(
    ("intent", "labelled", "film"),
    [
        ("same", "[the older one|movie]", CLASSIC_KONG),
        ("same", "[the remake|movie]", NEW_KONG),
        ("same", "[2005|year]", NEW_KONG),
        ("same", "[the 1933 version|movie]", CLASSIC_KONG),
        ("same", "[the Peter Jackson one|movie]", NEW_KONG),
        ("same", "the [Naomi Watts|director] one", NEW_KONG),
        ("same", "the [Naomi Watts one|movie]", NEW_KONG),
        ("films.find", "[peter jackson|person]'s", NEW_KONG),
        ("overview", "[King Kong 1933|movie]", CLASSIC_KONG),
        ("unclear", "King Kong (2005)", NEW_KONG),
    ],
)
async def test_the_answer_to_which_one_completes_the_write(say, stored, intent, labelled, film):
    question = await say("note", "put [King Kong|rated] down as [3 stars|stars]")
    assert ({option.id for option in question.options}, await stored()) == ({CLASSIC_KONG, NEW_KONG}, {})
    await say(intent, labelled)
    assert await stored() == {film: [3]}


@pytest.mark.parametrize(
    ("intent", "labelled"), [("overview", "tell me about [Alien|movie]"), ("year", "[Alien|movie]?")]
)
async def test_a_named_film_beats_an_open_question(say, stored, intent, labelled):
    await say("note", "put [King Kong|rated] down as [3 stars|stars]")
    assert [film.id for film in (await say(intent, labelled)).movies] == [ALIEN]
    assert await stored() == {}


async def test_a_question_about_an_option_does_not_choose_it(say, stored):
    await say("note", "put [King Kong|rated] down as [3 stars|stars]")
    assert "Peter Jackson" in (await say("directors", "who made [the 2005 one|movie]?")).answer
    assert await stored() == {}


@pytest.mark.parametrize(
    ("intent", "labelled", "status"),
    [
        ("unheld", "what did [Jaws|movie] cost", "unsupported"),
        ("unheld", "what is on at the cinema", "unsupported"),
        ("off_topic", "write me a poem", "unsupported"),
        ("off_topic", "a podcast on [food|topic]", "unsupported"),
        ("erase", "delete all my data", "unsupported"),
        ("films.find", "what else is [she|actor] in", "needs_clarification"),
        ("unclear", "asdf", "needs_clarification"),
        ("connection", "how is [Tom Hanks|person] linked", "needs_clarification"),
        ("compare", "which is [older|sort]", "needs_clarification"),
        ("greeting", "hello", "answered"),
        ("yes", "yep", "answered"),
    ],
)
async def test_what_cannot_be_answered_offers_no_film(say, intent, labelled, status):
    reply = await say(intent, labelled)
    assert (reply.status, reply.movies) == (status, [])


async def test_the_thread_keeps_how_a_message_was_read(say, agent, user):
    reply = await say("films.find", "[Kubrick|person] films [in 3D|other]", confidence=0.9)
    [turn] = (await agent.threads.read(user, reply.thread_id)).turns
    assert turn.masked == "[Kubrick|person] films [in 3D|other]"
    assert [(read.intent, read.reader, read.confidence) for read in turn.readings] == [("films.find", "trained", 0.9)]
    assert [(each.text, each.meaning) for each in turn.recognised] == [("Kubrick", "Stanley Kubrick"), ("in 3D", "")]


@pytest.mark.parametrize(
    ("labelled", "status", "said"),
    [
        ("who [directed|role] the [most|sort] [westerns|genre]", "answered", "Sergio Leone (2)"),
        ("who is the [richest|sort] [actor|role]", "unsupported", "“richest”"),
        ("who won the [most|sort] [Baftas|award]", "unsupported", "“Baftas”"),
    ],
)
async def test_people_are_ranked_only_by_what_we_know(say, labelled, status, said):
    reply = await say("people.rank", labelled)
    assert (reply.status, said in reply.answer) == (status, True), reply.answer


@pytest.mark.parametrize(
    ("intent", "labelled", "opening"),
    [
        (
            "compare",
            "which won [more|sort] [Oscars|award], [Jaws|movie] or [Titanic|movie]",
            "Titanic (1997) has more Oscars",
        ),
        ("compare.whether", "has [Jaws|movie] [more Oscars|sort] than [Titanic|movie]", "No. Titanic"),
        (
            "compare",
            "[more|sort] [nominations|award]: [Jaws|movie] or [Titanic|movie]",
            "Jaws (1975) and Titanic (1997) have the same number of Oscar nominations",
        ),
        ("compare", "[more|sort] [Baftas|award]: [Jaws|movie] or [Titanic|movie]", "I can compare films by"),
        ("compare.whether", "is [Jaws|movie] gorier than [Heat|movie]", "Jaws (1975) has "),
        (
            "count.each",
            "who made more, [Sergio Leone|director] or [Spielberg|director]",
            "In my catalogue, Steven Spielberg has more films.",
        ),
        (
            "count.each",
            "more [Oscars|award]: [Robert Shaw|person] or [Frances McDormand|person]",
            "For the films that I know, Frances McDormand has more Oscars",
        ),
        ("count.each", "[better average rating|sort]: [Nolan|person] or [Kubrick|person]", "I can compare people by"),
        ("count.each", "more films [in 3D|other]: [Nolan|person] or [Kubrick|person]", "I can compare people by"),
    ],
)
async def test_a_comparison_goes_by_the_measure_that_was_asked_for(say, intent, labelled, opening):
    answer = (await say(intent, labelled)).answer
    assert answer.startswith(opening), answer


async def test_a_comparison_after_a_count_orders_the_films_that_were_counted(say):
    await say("films.find", "[Kubrick|director] films")
    await say("count", "how many films has [Nolan|director] made")
    assert (await say("compare", "which is the [oldest|sort]?")).movies[0].title == "Memento"


@pytest.mark.parametrize(
    "labelled", ["who won [best actress|award] in [1996|year]", "who won [best actress|award] for [Fargo|movie]"]
)
async def test_who_won_is_said_once_and_with_no_yes(say, labelled):
    answer = (await say("awards", labelled)).answer
    assert (answer.count("Frances McDormand"), "Yes" in answer) == (1, False), answer


@pytest.mark.parametrize("intent", ["awards", "films.find"])
@pytest.mark.parametrize(
    "labelled",
    [
        "[best picture|award] [nominees|award] [1975|year]",
        "[nominated|award] for the [best picture|award] [oscar|award] in [1975|year]",
    ],
)
async def test_the_words_for_one_prize_are_one_condition(say, intent, labelled):
    reply = await say(intent, labelled)
    assert (JAWS in [film.id for film in reply.movies], "that won" in reply.answer) == (True, False), reply.answer


async def test_the_prize_of_the_film_that_gives_the_year_is_no_condition(say):
    reply = await say("awards", "who won [best actor|award] the year [Titanic|year_of] [won best picture|award]")
    assert reply.steps[0].args == {"award": "won", "award_category": "Best Actor", "year_from": 1997, "year_to": 1997}


@pytest.mark.parametrize("intent", ["actors", "awards", "length", "count"])
async def test_a_question_about_no_films_drops_no_condition(say, intent):
    reply = await say(intent, "and of [Nolan|director]'s [westerns|genre]?")
    assert (reply.status, reply.movies, "dropped" in reply.answer) == ("not_found", [], False), reply.answer


async def test_a_part_that_we_lack_is_not_said_to_be_in_no_film(say):
    assert (await say("character", "who played [Gollum|character]")).answer.startswith(
        "I don't know who played Gollum."
    )


@pytest.mark.parametrize(
    ("intent", "labelled", "said"),
    [
        ("people.rank", "who directed [Robert De Niro|actor] [most|sort]", "Martin Scorsese ("),
        ("directors", "who directed [Robert De Niro|actor] [most|sort]", "Martin Scorsese ("),
        ("character", "who played [Ripley|character] [most|sort]", "not by how often they have played a part"),
        ("people.rank", "[top|sort] [directors|role] of the [70s|year]", "by the number of films"),
    ],
)
async def test_a_ranking_of_people_says_what_it_goes_by(say, intent, labelled, said):
    answer = (await say(intent, labelled)).answer
    assert said in answer, answer


async def test_a_doubtful_ranking_is_asked_about_in_plain_words(say):
    labelled = "who [directed|role] the [most|sort] [westerns|genre]"
    question = await say("people.rank", labelled, "no idea", confidence=UNSURE)
    assert question.answer.startswith("Shall I rank the directors of Western films?")


@pytest.mark.parametrize(("title", "opening"), [("Aliens", "No."), ("Gladiator", "Yes.")])
async def test_the_director_of_one_film_is_looked_for_in_another(say, title, opening):
    answer = (await say("directors", f"did the director of [Alien|director_of] make [{title}|movie]")).answer
    assert (answer.startswith(opening), "Ridley Scott" in answer) == (True, True), answer


async def test_the_length_of_a_series_is_given_film_by_film(say):
    assert " minutes" in (await say("length", "how long are the [Alien|series] films")).answer


async def test_a_film_is_judged_for_the_child_of_the_open_request(say):
    await say("films.suggest", "films for a [5 year old|age]")
    assert (await say("age", "is [Alien|movie] ok for him?")).answer.startswith("No, not for a 5-year-old")
    assert (await say("age", "is [Alien|movie] ok for a [19 year old|age]?")).answer.startswith("Yes")

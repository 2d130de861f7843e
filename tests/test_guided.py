"""What `guided` and `plan` make of a decision. Whether a real model decides well is in test_real_model.py."""

import json

from movie_agent import Agent, Question
from scripted import Held, decision
from support import CLASSIC_KONG, FARGO

DIRECTOR = decision("Information", entity="TITLE", fact="directors")


async def test_the_model_sees_no_values_and_an_example_needs_no_call(chat, model):
    await chat("Who made Jaws?", DIRECTOR)
    assert model.requests[0]["messages"][-1]["content"] == "who made TITLE"
    assert (await chat("When was Alien first released?")).usage.model_calls == 0


async def test_a_shape_that_was_seen_before_is_decided_once(settings, model):
    model.says(DIRECTOR)
    async with Agent(settings.model_copy(update={"movie_agent_decision_cache": 10})) as agent:
        await agent.ask("who made Jaws")
        reply = await agent.ask("Who made Alien?")
    assert (reply.usage.model_calls, reply.people[0].name) == (0, "Ridley Scott")


async def test_follow_ups_refer_to_the_thread(chat):
    await chat("who made Jaws", DIRECTOR)
    assert "Ridley Scott" in (await chat("how about Alien")).answer
    listed = await chat("what other movies has he directed", decision("Search", show="movies", role="director"))
    assert listed.movies[1].title in (await chat("when was the second one first released")).answer
    assert (await chat("who acts in it")).movies[0].id == listed.movies[1].id


async def test_a_list_is_narrowed_and_paged(chat):
    first = await chat("any drama movies from the 90s")
    assert (await chat("a few more")).movies[0] not in first.movies
    narrowed = await chat("just the war ones")
    assert narrowed.steps[0].args == {"genres": ["Drama", "War"], "year_from": 1990, "year_to": 1999, "show": "movies"}


async def test_a_search_that_points_back_or_has_no_subject_stays_within_the_last_list(chat):
    await chat("name some films featuring Tom Hanks")
    later = await chat("after 1994", decision("Search", show="movies"))
    assert later.steps[0].args == {"actors": ["Tom Hanks"], "year_from": 1995, "show": "movies"}
    makers = await chat("who made those", decision("Search", show="directors"))
    assert makers.steps[0].args == later.steps[0].args | {"show": "directors"}
    assert (await chat("other ones", decision("Search", show="directors"))).steps[0].args["page"] == 2
    assert "actors" not in (await chat("80s horror", decision("Search", show="movies"))).steps[0].args


async def test_a_title_before_films_names_a_series(chat):
    reply = await chat("who made the Godfather films", decision("Search", show="directors"))
    assert reply.answer == "Directors of “The Godfather” films: Francis Ford Coppola."


async def test_an_excluded_person_is_not_searched_for(chat):
    reply = await chat("westerns without Clint Eastwood", decision("Search", show="movies", role="actor"))
    assert reply.answer.startswith("I couldn't apply “without Clint Eastwood”")
    assert "actors" not in reply.steps[0].args


async def test_a_fact_about_one_film_cannot_drop_the_other(chat, model):
    both = [{"Information": {"entity": title, "fact": "directors"}} for title in ("TITLE", "TITLE2")]
    assert len((await chat("who made Jaws and Fargo", json.dumps(both))).people) > 1
    alone = [shape["prefixItems"] for shape in model.requests[0]["format"]["anyOf"] if len(shape["prefixItems"]) == 1]
    assert "Information" not in json.dumps(alone)


async def test_the_answer_to_which_one_completes_the_write(chat, rated):
    assert (await chat("put King Kong down as 3 stars")).status == "needs_clarification"
    assert rated() == {}
    await chat("the older one")
    assert rated() == {CLASSIC_KONG: 3}


async def test_two_requests_are_both_answered(chat, rated):
    reply = await chat("really enjoyed Fargo, got any ideas for me?")
    assert [step.tool for step in reply.steps] == ["Memory", "Recommender"]
    assert rated() == {FARGO: 4}


async def test_two_searches_share_out_the_conditions(chat):
    both = json.dumps([{"Search": {"show": show, "role": "actor"}} for show in ("count", "movies")])
    reply = await chat("count the dramas with Tom Hanks and then list 80s horror", both)
    assert [step.args for step in reply.steps] == [
        {"actors": ["Tom Hanks"], "genres": ["Drama"], "show": "count"},
        {"genres": ["Horror"], "year_from": 1980, "year_to": 1989, "show": "movies"},
    ]


async def test_a_recommendation_cannot_drop_a_verdict(chat, model):
    await chat("loved Fargo, what now", json.dumps([{"Recommender": {}}, {"Memory": {"movie": "TITLE", "rating": 5}}]))
    alone = [shape["prefixItems"] for shape in model.requests[0]["format"]["anyOf"] if len(shape["prefixItems"]) == 1]
    assert "Recommender" not in json.dumps(alone)


async def test_a_disliked_film_is_no_start_for_recommendations(chat):
    both = json.dumps([{"Memory": {"movie": "TITLE", "rating": 1}}, {"Recommender": {}}])
    assert (await chat("hated Fargo. now what", both)).steps[1].args == {}


async def test_another_persons_opinion_cannot_be_stored(chat, model, rated):
    await chat(
        "my aunt loved Fargo", decision("Memory", movie="TITLE", rating=5), decision("Smalltalk", topic="remark")
    )
    assert "Memory" not in json.dumps(model.requests[0]["format"])
    assert rated() == {}


async def test_a_liking_for_a_genre_is_no_rating(chat, model):
    await chat("I really love westerns", decision("Recommender"))
    assert "Memory" not in json.dumps(model.requests[0]["format"])


async def test_the_last_rating_cannot_be_repeated_for_another_film(chat, rated):
    await chat("Fargo was brilliant")
    await chat("Heat was awful", decision("Same"), decision("Memory", movie="TITLE", rating=1))
    assert sorted(rated().values()) == [1, 5]


async def test_a_condition_that_cannot_be_applied_is_named(chat):
    assert "couldn't apply “PG-13”" in (await chat("PG-13 westerns", decision("Search", show="movies"))).answer


async def test_an_ordinary_word_can_be_chosen_as_a_title(chat):
    assert "Spike Jonze" in (await chat("who made her", decision("Information", entity="her", fact="directors"))).answer


async def test_years_between_two_films(chat):
    assert (await chat("years from Jaws to Jurassic Park")).answer.endswith("1993 - 1975 = 18.")


def steps(*questions):
    return json.dumps({"steps": [{"calculate" if q[0] == "#" else "ask": q} for q in questions]})


async def test_a_plan_passes_results_on_and_its_conclusion_is_checked(chat):
    plan = steps("when was Jaws first released", "when was Alien first released", "#2 - #1")
    true = await chat("gap between Jaws and Alien", plan, '{"answer": "It is 4 years."}', strategy="plan")
    assert true.answer.startswith("It is 4 years.\n\n**Found**\n\n- Jaws (1975)")
    false = await chat("gap between Jaws and Alien", plan, '{"answer": "It is 5 years."}', strategy="plan")
    assert false.answer.startswith("**Found**")


async def test_a_plan_that_makes_no_progress_reports_what_it_missed(chat):
    plan = steps("when was Jaws first released", "when was Salt Road first released", "#2 - #1")
    reply = await chat(
        "gap between Jaws and Salt Road", plan, steps("when was Salt Road first released"), strategy="plan"
    )
    assert reply.status == "gave_up"
    assert "1975" in reply.answer.partition("**Not found**")[0]
    assert "Salt Road" in reply.answer.partition("**Not found**")[2]


async def test_a_planner_cannot_write_for_the_user(chat, rated):
    plan = steps("Fargo was brilliant", "Fargo was made by whom")
    assert (await chat("who made Fargo", plan, strategy="plan")).status == "needs_clarification"
    assert rated() == {}


async def test_a_plan_out_of_time_reports_and_may_have_its_own_model(settings, model):
    model.says(steps("when was Jaws first released", "who made Jaws"), Held())
    async with Agent(
        settings.model_copy(update={"movie_agent_turn_seconds": 8, "movie_agent_planner_model": "large"})
    ) as agent:
        reply = await agent.ask(Question(message="Jaws: when and who", strategy="plan"))
    assert (reply.status, "1975" in reply.answer) == ("gave_up", True)
    assert [request["model"] for request in model.requests] == ["large", "scripted"]

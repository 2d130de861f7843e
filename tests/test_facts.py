"""The facts that only some sources bring, and the user's shelf, as conditions and as answers."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from movie_cypher import Failure, Query
from movie_tools.conditions import Award, Character, Filters, conditions_of
from movie_tools.conditions.age import YOUNGEST
from movie_tools.conditions.award import with_awards_merged
from movie_tools.facts.compare import compare
from support import ALIEN, FARGO, HEAT, JAWS

ALIENS, TOY_STORY, TITANIC = "starter:aliens-1986", "starter:toy-story-1995", "starter:titanic-1997"
OLDBOY, SPIRITED_AWAY = "starter:oldboy-2003", "starter:spirited-away-2001"
# What the small catalogue lacks: a library, a series whose titles differ, and a Best Picture of the year before.
FACTS = {
    JAWS: {"owned": True, "libraryLink": "http://library.test/jaws", "seriesName": "Nostromo saga"},
    HEAT: {"seriesName": "Nostromo saga", "oscarYear": 1996, "oscarsWon": ["Best Picture"]},
}
BESIDE_AN_AGE = [
    {},
    {"genres": "Horror"},
    {"directors": "Ridley Scott"},
    {"genres": "War", "year_to": 1900},
    {"series": "Alien"},
]
SOURCES = {"has_library": True}
MOVIES_ALONE = {"sources": ["movies"], "has_library": False}


async def write(agent, text, **parameters):
    return await agent.graph.run(Query(Path("test"), text, {}, writes=True), **parameters)


@pytest.fixture(scope="module", autouse=True)
async def films_with_facts(agent):
    change = "UNWIND keys($facts) AS id MATCH (m:Movie {id: id}) WITH m, properties(m) AS old SET m += $facts[m.id]"
    before = await write(agent, f"{change} RETURN old", facts=FACTS)
    yield
    await write(agent, "UNWIND $rows AS row MATCH (m:Movie {id: row.old.id}) SET m = row.old", rows=before)


@pytest.fixture
def ask(agent, user):
    """Runs a tool as if every source were loaded, or those of `catalogue`."""

    async def ask(name, catalogue=SOURCES, **args):
        tool = (agent.tools | {"Compare": compare})[name]
        context = await agent.context(user)
        context.catalogue = context.catalogue.model_copy(update=catalogue)
        result = await tool.call(tool.args_schema(**args), context)
        return result.model_copy(update={"answer": result.in_full()})

    return ask


def ids(result):
    return [film.id for film in result.movies]


@pytest.mark.parametrize("tool", ["Search", "Recommender"])
@pytest.mark.parametrize(
    ("conditions", "expected", "words"),
    [
        ({"max_minutes": 117}, {ALIEN, FARGO, TOY_STORY}, "lasting at most 117 minutes"),
        ({"min_minutes": 130, "not_year_from": 1990, "not_year_to": 1999}, {ALIENS}, "not from 1990–1999"),
        ({"language": "korean"}, {OLDBOY}, "in Korean"),
        ({"not_language": "English", "not_genres": "Romance"}, {OLDBOY, SPIRITED_AWAY}, "other than English"),
        ({"country": "the UK"}, {ALIEN}, "made in the United Kingdom"),
        ({"certificates": ["g", "pg13"]}, {TOY_STORY, TITANIC}, "rated G or PG-13"),
        ({"character": "ripley"}, {ALIEN, ALIENS}, "the character ripley"),
        ({"writers": "james cameron", "composers": "james horner"}, {ALIENS}, "Cameron and scored by James Horner"),
        ({"award": "won"}, {JAWS, FARGO, HEAT, TITANIC, SPIRITED_AWAY}, "that won an Oscar"),
        ({"award": "nominated", "award_category": "Best Picture"}, {JAWS, FARGO, TITANIC}, "Oscar for Best Picture"),
        ({"owned": True}, {JAWS}, "in your library"),
        ({"max_minutes": 117, "any_genres": ["Sci-Fi", "Crime"]}, {ALIEN, FARGO}, "Sci-Fi or Crime films"),
        ({"min_minutes": 60, "any_people": ["Ridley Scott", "Robert Shaw"]}, {ALIEN, JAWS}, "Scott or Robert Shaw"),
        ({"max_minutes": 117, "not_people": "Ridley Scott", "without": [TOY_STORY]}, {FARGO}, "without Ridley Scott"),
    ],
)
async def test_a_condition_is_applied_and_restated(ask, tool, conditions, expected, words):
    result = await ask(tool, **conditions)
    assert (result.status, set(ids(result))) == ("answered", expected)
    assert words in result.answer


async def test_she_is_the_actress_of_a_cast_where_the_oscars_tell(say):
    await say("actors", "who acts in [Fargo|movie]")
    assert "William H. Macy" in (await say("films.find", "what else is [he|actor] in")).request[0].text
    await say("actors", "who acts in [Fargo|movie]")
    assert "Frances McDormand" in (await say("films.find", "what else is [she|actor] in")).request[0].text


def test_every_shared_argument_is_a_condition_with_a_chip():
    values = {
        "actors": "A",
        "genres": "War",
        "any_genres": ["War", "Crime"],
        "certificates": "R",
        "award": "won",
        "fame": "famous",
        "min_rating": 7,
    }
    for name in Filters.model_fields:
        for value in (values.get(name), True, 1990, 7, "War"):
            try:
                filters = Filters(**{name: value})
            except ValidationError:
                continue
            if filters != Filters():
                break
        [condition] = conditions_of(filters)
        assert condition.chip and name in condition.arguments()


@pytest.mark.parametrize("tool", ["Search", "Recommender"])
async def test_it_is_said_that_films_which_lack_a_fact_are_left_out(ask, tool):
    result = await ask(tool, language="English", max_minutes=200)
    assert "Films whose language or length I don't know are left out." in result.answer


async def test_films_are_sorted_by_length(ask):
    assert ids(await ask("Search", sort="shortest", limit=3)) == [TOY_STORY, FARGO, ALIEN]


@pytest.mark.parametrize("tool", ["Search", "Recommender"])
@given(age=st.integers(0, 17), rest=st.sampled_from(BESIDE_AN_AGE))
@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
async def test_in_any_list_the_stricter_of_certificate_and_note_holds(agent, ask, tool, age, rest):
    offered = ids(await ask(tool, age=age, limit=50, **rest))
    rows = await write(
        agent, "MATCH (m:Movie) WHERE m.id IN $ids RETURN m.certificate AS c, m.noteAge AS n", ids=offered
    )
    assert all(max(each for each in (YOUNGEST.get(row["c"]), row["n"]) if each is not None) <= age for row in rows)


@pytest.mark.parametrize("character", ['ripley" OR "brody', "ripley\\", "*", "id:* AND (", "!!!"])
async def test_a_characters_name_stays_text_in_the_index(ask, character):
    result = await ask("Search", character=character)
    assert (result.status, result.movies) == ("not_found", [])


async def test_a_page_from_the_index_is_the_page_from_sorting(ask, monkeypatch):
    request = {"not_genres": "Horror", "limit": 4, "page": 2}
    by_sorting = await ask("Search", **request)
    monkeypatch.setattr("movie_tools.finding.selection.MOST_SORTED", 1)
    assert len(by_sorting.movies) == 4
    assert await ask("Search", **request) == by_sorting


@pytest.mark.parametrize("tool", ["Search", "Recommender"])
async def test_a_child_is_offered_only_what_is_rated_or_noted_for_them(ask, tool):
    result = await ask(tool, age=6, limit=50)
    assert TOY_STORY in ids(result)
    assert "model-written" in result.answer
    assert JAWS not in ids(await ask(tool, age=12, directors="Steven Spielberg", limit=50))
    assert SPIRITED_AWAY not in ids(result)
    assert JAWS in ids(await ask(tool, age=13, directors="Steven Spielberg", limit=50))
    assert ALIEN not in ids(await ask(tool, age=12, directors="Ridley Scott"))


async def test_a_description_bends_remembered_conditions_but_never_an_age(ask):
    description = "creature hunting a spaceship's crew"
    assert ids(await ask("PlotSearch", description=description, language="French"))[0] == ALIEN
    assert ALIEN not in ids(await ask("PlotSearch", description=description, age=9))
    assert ids(await ask("PlotSearch", description="shark", owned=True)) == [JAWS]
    nearest = await ask("PlotSearch", description="shark", genres="Western")
    assert (nearest.status, nearest.dropped) == ("not_found", ["genres"])


@pytest.mark.parametrize("tool", ["Search", "Recommender"])
async def test_a_condition_without_its_source_is_named_with_the_command(ask, tool):
    alone = await ask(tool, MOVIES_ALONE, language="Korean")
    assert (alone.status, alone.movies) == ("unsupported", [])
    assert "`movie-agent update --wikidata`" in alone.answer
    rest = await ask(tool, MOVIES_ALONE, genres="Western", owned=True)
    assert rest.movies == (await ask(tool, genres="Western")).movies
    assert "can connect a film library" in rest.answer
    assert rest.not_applied == ["in your library"]
    assert "model-written" in (await ask(tool, MOVIES_ALONE, certificates="G")).answer


async def test_credits_that_only_the_oscars_gave_are_used_and_said_to_be_partial(ask):
    result = await ask("Search", {"sources": ["movies", "oscars"]}, composers="John Williams")
    assert ids(result) == [JAWS]
    assert "whose composers I don't know are left out. `movie-agent update --imdb`" in result.answer


async def test_the_oscar_of_a_year_says_which_year_is_meant(ask):
    result = await ask("Search", award_category="best film", year_from=1997, year_to=1997)
    assert ids(result) == [TITANIC]
    assert "the films of 1997, given in 1998. The one given in 1997 went to Heat (1995)." in result.answer
    assert (await ask("Search", award="nominated", award_category="Best Actor")).status == "not_found"


async def test_a_series_comes_in_order_and_is_found_by_its_name(ask):
    assert ids(await ask("Search", series="Nostromo")) == [JAWS, HEAT]


@pytest.mark.parametrize(
    ("entity", "question", "opening"),
    [
        ("Jaws", {"fact": "actors", "person": "shaw"}, "Yes. Robert Shaw is in Jaws (1975), as Quint."),
        ("Aliens", {"fact": "actors", "person": "Tom Hanks"}, "No. Tom Hanks is not in the main cast"),
        ("Alien", {"fact": "actors", "person": "Tom Hanks"}, "I can't be sure"),
        ("Alien", {"fact": "directors", "person": "Scott"}, "Yes. Alien (1979) was directed by Ridley Scott."),
        ("Alien", {"fact": "directors", "person": "Zed Nobody"}, "No. Alien (1979) was directed by Ridley Scott."),
        ("Alien", {"genre": "horror"}, "Yes."),
        ("Alien", {"fact": "genres", "genre": "Comedy"}, "No."),
        ("Alien", {"fact": "year", "year_from": 1980, "year_to": 1989}, "No. Alien (1979) was released in 1979."),
        ("Alien", {"fact": "year", "year_to": 1979}, "Yes."),
        ("Alien", {"fact": "age", "age": 8}, "No, not for an 8-year-old. Alien (1979) is rated R"),
        ("Jaws", {"fact": "age", "age": 7}, "No, not for a 7-year-old"),
        ("Jaws", {"fact": "age", "age": 14}, "Yes"),
        ("Shrek", {"fact": "age", "age": 7}, "Yes, it should suit a 7-year-old. My note on Shrek (2001)"),
        ("Shrek", {"fact": "age", "age": 7, "contains": ["scary"]}, "It should suit a 7-year-old."),
        ("Shrek", {"fact": "age", "age": 2}, "No, not for a 2-year-old."),
        ("Alien", {"contains": "jump scares"}, "Yes. Alien (1979) is rated R"),
        ("Jaws", {"fact": "length"}, "Jaws (1975) is 124 minutes long (2 hours 4 minutes)."),
        ("Heat", {"fact": "language"}, "Heat (1995) is in English"),
        ("Jaws", {"fact": "characters", "character": "hooper"}, "In Jaws (1975), Richard Dreyfuss plays Hooper"),
        ("Jaws", {"fact": "characters", "person": "Robert Shaw"}, "In Jaws (1975), Robert Shaw plays Quint."),
        ("Jaws", {"character": "Quint", "person": "Roy Scheider"}, "No. In Jaws (1975), Robert Shaw plays Quint."),
        ("Robert Shaw", {"fact": "characters"}, "Robert Shaw played Quint in Jaws (1975)."),
        ("Aliens", {"fact": "writers"}, "Aliens (1986) was written by James Cameron."),
        ("Fargo", {"fact": "awards"}, "Fargo (1996) won 2 Oscars from 4 nominations"),
        ("Fargo", {"award_category": "Best Actress"}, "Yes. Fargo (1996) won Best Actress (Frances McDormand)."),
        ("Fargo", {"award_category": "Best Picture"}, "No"),
        ("Fargo", {"fact": "awards", "person": "McDormand"}, "Yes. Frances McDormand won Best Actress for Fargo"),
        ("Alien", {"fact": "awards"}, "No"),
        ("Inception", {"fact": "awards"}, "I have no Oscar record"),
        ("Frances McDormand", {"fact": "awards"}, "Frances McDormand won 1 Oscar from 1 nomination: Best Actress for"),
        ("Tom Hanks", {"fact": "age"}, "I don't have that"),
    ],
)
async def test_a_question_gets_a_direct_answer(ask, entity, question, opening):
    assert (await ask("Information", entity=entity, **question)).answer.startswith(opening)


async def test_a_missing_fact_names_the_command_only_if_its_source_is_not_loaded(ask):
    assert "update --imdb" in (await ask("Information", MOVIES_ALONE, entity="Heat", fact="characters")).answer
    assert "update" not in (await ask("Information", entity="Heat", fact="characters")).answer


@pytest.mark.parametrize(
    ("movies", "by", "opening"),
    [
        (["Fargo", "Jaws"], "oldest", "Jaws (1975) is older"),
        (["Fargo", "Jaws", "Alien"], "newest", "Fargo (1996) is the newest"),
        (["Jaws", "Fargo"], "best", "Fargo (1996) is rated higher"),
        (["Jaws", "Heat"], "worst", "Jaws (1975) and Heat (1995) have the same rating"),
        (["Jaws", "Alien"], "shortest", "Alien (1979) is shorter"),
        (["Jaws", "Up"], "longest", "I can't compare them. I have no length for Up (2009)."),
        (["Fargo", "Jaws"], "gap", "Fargo (1996) came out 21 years after Jaws (1975)."),
        (["Jaws", "jaws"], "oldest", "Those are the same film"),
    ],
)
async def test_a_comparison_names_the_winner(ask, movies, by, opening):
    assert (await ask("Compare", movies=movies, by=by)).answer.startswith(opening)


async def test_seen_and_unwanted_films_are_not_recommended_but_listed_ones_are(ask):
    seen, unwanted, wanted = (await ask("Recommender", genre="Western")).movies[:3]
    for film, mark in [(seen, "seen"), (unwanted, "unwanted"), (wanted, "wanted")]:
        await ask("Mark", movie=str(film), mark=mark)
    westerns = set(ids(await ask("Search", genres="Western")))
    assert set(ids(await ask("Recommender", genre="Western", limit=50))) == westerns - {seen.id, unwanted.id}
    assert set(ids(await ask("Search", genres="Western", unseen=True))) == westerns - {seen.id}


@pytest.mark.parametrize("tool", ["Search", "Recommender"])
async def test_a_request_can_keep_to_one_of_the_users_lists(ask, tool):
    await ask("Mark", movie=["Jaws", "Fargo"], mark="wanted", list="Film Club")
    await ask("Mark", movie="Alien", mark="wanted")
    assert ids(await ask(tool, on_list="film  club", max_minutes=120)) == [FARGO]
    assert ids(await ask(tool, on_list="Watch list")) == [ALIEN]
    assert (await ask(tool, on_list="other")).answer.startswith("There is nothing on your list “other”. You have")


async def test_standing_tastes_hold_unless_the_request_asks_otherwise(ask):
    await ask("Taste", rule="never", genre="Horror")
    await ask("Taste", rule="never", person="James Cameron")
    await ask("Taste", rule="always", genre="Western")
    result = await ask("Recommender", movie="Alien", limit=50)
    assert not any("Horror" in film.genres or film.title == "The Terminator" for film in result.movies)
    assert "As you asked before, I left out Horror and James Cameron." in result.answer
    assert "Western" in (await ask("Recommender")).movies[0].genres
    assert "Horror" in (await ask("Recommender", genre="Horror")).movies[0].genres
    assert (await ask("Recommender", directors="James Cameron")).status == "answered"
    await ask("Taste", rule="always", owned=True)
    assert ids(await ask("Recommender", genre="Horror")) == [JAWS]


async def test_more_recommendations_are_new_ones(ask):
    first = ids(await ask("Recommender", movie="Alien"))
    second = ids(await ask("Recommender", movie="Alien", page=2))
    assert len({*first, *second}) == 10
    assert not set(first) & set(ids(await ask("Recommender", movie="Alien", without=first)))


async def test_a_mood_a_topic_and_a_second_viewer_are_used_or_declined(ask):
    light = await ask("Recommender", mood="lighter", genre="Adventure")
    assert ids(light) != ids(await ask("Recommender", mood="bleak", genre="Adventure"))
    assert (await ask("Recommender", mood="blorp")).movies == []
    assert JAWS in ids(await ask("Recommender", topic="sharks"))
    both = await ask("Recommender", genre="Comedy", their_genres="Crime", their_movies="Fargo")
    assert any({"Comedy", "Crime"} <= set(film.genres) for film in both.movies[:2])
    assert FARGO not in ids(both)
    assert "someone who likes Fargo (1996) and Crime" in both.answer


async def test_an_unknown_genre_is_an_error_that_lists_the_genres(run):
    with pytest.raises(Failure, match="Western"):
        await run("Recommender", genre="blorp")


async def test_films_are_sorted_by_their_oscars(ask):
    result = await ask("Search", sort="awarded", directors=["James Cameron"])
    assert "most Oscars first: Titanic (1997) with 2 Oscars." in result.answer
    wins = re.findall(r"\) with (\d)", (await ask("Search", sort="awarded")).answer)
    assert wins == ["2", "2", "1", "1", "1"]
    assert (await ask("Search", MOVIES_ALONE, sort="awarded")).status == "unsupported"


async def test_a_film_with_no_oscar_is_offered_with_none_counted(ask):
    result = await ask("Search", sort="awarded", directors=["Ridley Scott"])
    assert result.status == "not_found"
    assert "Alien (1979) with 0" in result.answer


async def test_a_name_outlasts_a_topic_that_no_summary_has(ask):
    result = await ask("PlotSearch", description="shark", actors=["Al Pacino", "Robert De Niro"])
    assert result.status == "not_found"
    assert HEAT in ids(result)
    assert JAWS not in ids(result)


async def test_a_caution_that_the_note_lacks_is_never_a_no(ask):
    answer = (await ask("Information", entity="Shrek", contains=["gore", "spiders"])).answer
    assert not answer.startswith("No")
    assert all(words in answer for words in ("mentions no", "“spiders”", "model-written and unchecked"))


async def test_a_whole_plot_is_shown_only_on_request_with_its_warning_and_credit(agent, ask):
    await write(
        agent, "MATCH (m:Movie {id: $id}) SET m.plot = 'The tank explodes.', m.plotLink = 'http://w.test'", id=JAWS
    )
    try:
        assert "explodes" not in (await ask("Information", entity="Jaws", fact="plot")).answer
        answer = (await ask("Information", entity="Jaws", fact="whole_plot")).answer
        assert answer.startswith("Spoilers ahead")
        assert answer.endswith("“The tank explodes.”\n\nFrom Wikipedia, CC BY-SA: http://w.test")
    finally:
        await write(agent, "MATCH (m:Movie {id: $id}) REMOVE m.plot, m.plotLink", id=JAWS)


@pytest.mark.parametrize(
    ("args", "first"),
    [
        ({"rank": "directors", "genres": "Western"}, "Sergio Leone (2)"),
        ({"rank": "actors", "directors": "Martin Scorsese"}, "Robert De Niro"),
        ({"rank": "actresses", "award": "won"}, "Frances McDormand (1)"),
    ],
)
async def test_people_are_ranked_by_their_films_or_their_oscars(ask, args, first):
    assert f"in my catalogue: {first}" in (await ask("Search", **args)).answer


def test_each_outcome_goes_to_the_category_that_follows_it():
    picture, actor = Award(category="Best Picture"), Award(category="Best Actor")
    merged = with_awards_merged([picture, Award(outcome="nominated"), actor, Award()])
    assert merged == [picture, Award(outcome="nominated", category="Best Actor")]


@pytest.mark.parametrize(("sources", "is_said"), [({"oscars"}, True), ({"oscars", "imdb"}, False), (set(), False)])
def test_parts_are_said_to_be_few_where_only_the_oscars_bring_them(sources, is_said):
    context = SimpleNamespace(catalogue=SimpleNamespace(sources=sources, has_library=False, has_plots=False))
    assert bool(Character(name="Gollum").caveats(context, [])) == is_said

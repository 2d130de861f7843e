import pytest
from hypothesis import given
from hypothesis import strategies as st

from movie_agent import Agent, Failure
from movie_tools.calculator import CalculatorInput, calculator
from movie_tools.finding import selection
from support import ALIEN, FARGO


def titles(result):
    return [film.title for film in result.movies]


async def test_information_gives_the_fact_that_was_asked_for(run):
    assert (
        await run("Information", entity="Jaws", fact="directors")
    ).answer == "Jaws (1975) was directed by Steven Spielberg."
    assert (await run("Information", entity="Jaws", fact="other")).status == "unsupported"


async def test_a_plot_is_quoted_with_its_credit(run):
    assert (
        "beach town.” (Wikipedia, CC BY-SA: https://en.wikipedia.org/wiki/Jaws)"
        in (await run("Information", entity="Jaws", fact="plot")).answer
    )


@pytest.mark.parametrize("title", ["Heat", "Fargo"])
async def test_no_film_gets_the_summary_of_a_namesake(run, title):
    result = await run("Information", entity=title, fact="plot")
    assert (result.about.summary, "model-written note" in result.answer) == (None, True)


async def test_wikipedia_adds_casts_and_released_films_but_no_junk(run):
    assert [p.name for p in (await run("Information", entity="Jaws", fact="actors")).people] == [
        "Roy Scheider",
        "Lorraine Gary",
        "Robert Shaw",
        "Richard Dreyfuss",
    ]
    assert [p.name for p in (await run("Information", entity="Lantern Bay")).people] == ["Ada Quill", "Roy Scheider"]
    assert (await run("Information", entity="Lantern Bay 2")).status == "not_found"


async def test_search_combines_conditions_and_restates_them(run):
    result = await run(
        "Search",
        actors="tom hanks",
        genres=["comedy"],
        not_genres=["Drama"],
        year_from=1990,
        year_to=1999,
        sort="oldest",
    )
    assert titles(result) == ["Sleepless in Seattle", "Toy Story"]
    assert result.answer.startswith("Comedy films from 1990–1999 with Tom Hanks and excluding Drama")


async def test_a_long_list_is_counted_and_paged(run):
    first, second = [await run("Search", genres=["Drama"], page=page) for page in (1, 2)]
    assert f"(11–20 of {first.total})" in second.answer
    assert not set(titles(first)) & set(titles(second))
    assert (await run("Search", genres=["Drama"], show="count")).total == first.total


@pytest.mark.parametrize("sort", ["popular", "best", "worst", "newest", "oldest"])
async def test_a_broad_search_gives_what_reading_every_film_gives(run, monkeypatch, sort):
    for filters in (
        {},
        {"page": 4, "limit": 50},
        {"genres": ["Horror"], "page": 2},
        {"genres": ["Drama"], "year_from": 1970, "year_to": 1999, "min_rating": 6.9},
        {"min_rating": 7.5},
    ):
        monkeypatch.setattr(selection, "MANY", 1)
        browsed = await run("Search", sort=sort, **filters)
        monkeypatch.setattr(selection, "MANY", 10**6)
        assert browsed.movies
        assert browsed == await run("Search", sort=sort, **filters)


async def test_within_a_year_the_day_of_release_decides_what_is_newest(empty, tmp_path):
    (tmp_path / "movies.csv").write_text(
        "movieId,title,genres,released\n1,May,War,1999-05-01\n2,Dec,War,1999-12-01\n3,Jan,War,1999-01-15\n4,Any,War,1999"
    )
    await empty.load(tmp_path)
    async with Agent(empty.settings) as agent:
        assert titles(await agent.run_tool("Search", {"sort": "newest"})) == ["Dec", "May", "Jan", "Any"]
        assert titles(await agent.run_tool("Search", {"sort": "oldest"})) == ["Jan", "May", "Dec", "Any"]


async def test_an_empty_search_offers_the_nearest_that_has_results(run):
    result = await run("Search", directors=["Stanley Kubrick"], genres=["Western"], year_from=1960)
    assert result.status == "not_found"
    assert result.answer.startswith("I have no Western films from 1960 on directed by Stanley Kubrick.")
    assert result.dropped == ["genres"]
    assert result.movies == (await run("Search", directors=["Stanley Kubrick"], year_from=1960)).movies


@pytest.mark.parametrize("tool", ["Search", "Recommender"])
async def test_years_past_the_catalogue_say_where_it_ends_and_offer_the_newest(run, tool):
    result = await run(tool, genres=["Horror"], year_from=2024)
    assert (result.status, titles(result)[0]) == ("not_found", "Lantern Bay")
    assert "2022" in result.answer.partition("My catalogue ends in")[2][:16]


async def test_chains_leave_out_their_start(run):
    assert "Meg Ryan" not in (await run("Search", actors=["Meg Ryan"], show="actors")).values
    assert set(titles(await run("Search", movie="Memento", same="directors"))) == {
        "The Dark Knight",
        "Inception",
        "Interstellar",
    }
    assert (await run("Search", movie="Memento", same="directors", show="years")).values == ["2008", "2010", "2014"]


async def test_a_chain_with_no_start_is_not_taken_for_all_films(run):
    result = await run("Search", same="directors", sort="best")
    assert (result.status, result.movies) == ("unsupported", [])
    assert "Name the movie" in result.answer


async def test_a_sorted_search_gives_each_fact_with_its_film(run):
    result = await run("Search", actors=["Tom Hanks"], show="directors", sort="oldest", limit=1)
    [film] = (await run("Search", actors=["Tom Hanks"], sort="oldest", limit=1)).movies
    assert result.movies == [film]
    assert result.values == (await run("Information", entity=str(film), fact="directors")).values


async def test_a_series_is_the_films_whose_titles_begin_alike(run):
    assert titles(await run("Search", series="alien", sort="oldest")) == ["Alien", "Aliens"]
    assert (await run("Search", series="Godfather", show="count")).answer == "I have 2 “Godfather” films."
    for words in ("God", "?!", "j*"):
        assert (await run("Search", series=words)).status == "not_found"


async def test_two_people_are_connected_by_a_shortest_chain(run):
    assert titles(await run("Connection", first="Kevin Bacon", second="Meg Ryan")) == [
        "Apollo 13",
        "Sleepless in Seattle",
    ]
    assert (await run("Connection", first="Kevin Bacon", second="Brigitte Helm")).status == "not_found"
    assert (await run("Connection", first="Kevin Bacon", second="kevin bacon")).status == "answered"


async def test_two_people_who_worked_together_get_all_their_films(run):
    together = titles(await run("Connection", first="Martin Scorsese", second="Robert De Niro"))
    assert len(together) > 1
    assert together == titles(await run("Search", directors=["Martin Scorsese"], actors=["Robert De Niro"]))


async def test_a_description_finds_its_film_even_when_partly_wrong(run):
    assert (
        titles(await run("PlotSearch", description="creature hunting a spaceship's crew", year_from=1990))[0] == "Alien"
    )
    assert titles(await run("PlotSearch", description="sharks", year_to=1999)) == ["Jaws"]
    assert (await run("PlotSearch", description='zebra: AND ("*')).status == "not_found"


async def test_recommendations_follow_ratings_at_once_and_skip_what_was_rated(run):
    await run("Memory", movie="The Exorcist", rating=5)
    await run("Memory", movie="Alien", rating=3)
    result = await run("Recommender", limit=8)
    assert all("Horror" in film.genres for film in result.movies[:4])
    assert any("The Exorcist" in film.reason for film in result.movies[:3]), result.answer
    assert not {"Alien", "The Exorcist"} & set(titles(result))


async def test_a_dislike_pushes_away(run):
    await run("Memory", movie="Alien", rating=5)
    before = await run("Recommender", limit=10)
    await run("Memory", movie="Halloween", rating=1)
    after = await run("Recommender", limit=10)
    assert sum("Horror" in film.genres for film in after.movies) < sum(
        "Horror" in film.genres for film in before.movies
    )


async def test_a_narrow_request_still_fills_its_list(run):
    result = await run("Recommender", movie=["Alien", "Fargo"], genre="Western")
    assert [("Western" in film.genres, bool(film.reason)) for film in result.movies] == [(True, True)] * 5
    assert "Alien (1979) and Fargo (1996)" in result.answer


async def test_a_film_without_ratings_or_a_note_leads_to_films_like_it(run):
    assert "Jaws" in titles(await run("Recommender", movie="Lantern Bay"))


async def test_ratings_are_stored_corrected_listed_and_forgotten(run, rated):
    for title, stars in [("Alien", 2), ("Fargo", 5), ("Alien", 4.5)]:
        await run("Memory", movie=title, rating=stars)
    assert rated() == {ALIEN: 4.5, FARGO: 5}
    await run("Forget", movie="Fargo")
    assert (await run("Ratings")).answer == "You have rated 1 film:\n- Alien (1979): 4.5 stars"


async def test_an_ambiguous_title_stores_nothing(run, rated):
    assert (await run("Memory", movie="King Kong", rating=5)).status == "needs_clarification"
    assert rated() == {}


async def test_our_user_does_not_inherit_the_rater_of_the_same_id(agent):
    assert not (await agent.run_tool("Ratings", {}, "1")).movies


@pytest.mark.parametrize(
    "args", [{"movie": "Jaws", "rating": 6}, {"rating": 3}, {"movie": "Jaws", "rating": 3, "user_id": "x"}]
)
async def test_bad_arguments_are_refused(run, args):
    with pytest.raises(Failure, match="Memory takes movie, rating"):
        await run("Memory", **args)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("abs(1975 - 1993)", ["18"]),
        ("2^10/4", ["256"]),
        ("9**9**9", []),
        ("1/0", []),
        ("open('x')", []),
        ("(-1)**.5", []),
    ],
)
async def test_the_calculator_does_bounded_arithmetic_only(run, expression, value):
    assert (await run("Calculator", expression=expression)).values == value


@given(st.text("0123456789+-*/%^(). abse_", min_size=1, max_size=60))
async def test_the_calculator_never_raises(expression):
    assert (await calculator.call(CalculatorInput(expression=expression), None)).answer


async def test_a_tool_is_a_langchain_tool(agent):
    config = {"configurable": {"context": await agent.context("anyone")}}
    assert "1975" in await agent.tools["Information"].ainvoke({"entity": "Jaws", "fact": "year"}, config)

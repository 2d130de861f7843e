"""The user's own statistics. The small catalogue rates a film 6 and a tenth for each letter of its title."""

import pytest

from support import ALIEN, FARGO, HEAT, JAWS


@pytest.fixture(autouse=True)
async def shelf(run):
    await run("Memory", movie="Alien", rating=5, seen_on="2024-05-03")
    await run("Memory", movie="Aliens", rating=4, seen_on="2024-05-04")
    await run("Memory", movie="Jaws", rating=4.5, seen_on="2023-07-01")
    await run("Memory", movie="Heat", rating=1)
    await run("Mark", movie=["Fargo", "Jaws"], mark="seen", seen_on="2024-06-01")
    await run("Mark", movie="Titanic", mark="wanted")


@pytest.mark.parametrize(
    ("labelled", "said"),
    [
        (
            "[how many|measure] have I seen",
            "5 films, and rated 4, at 3.6 stars on average: 0.4 stars above",
        ),
        ("[how many|measure] did I see [in 2024|day]", "You saw 4 films in 2024, and rated 3, at 4.5 stars"),
        (
            "what do I give [Sigourney Weaver|actor] [on average|measure]",
            "2 films with or by Sigourney Weaver, and rated them all, at 4.5",
        ),
        ("[how many|measure] [90s|year] films have I seen", "You have seen 2 films from 1990–1999"),
        ("which [actress|group] have I seen [most|measure]", ":\n- Sigourney Weaver: 2 films, 4.5 stars"),
        ("which [decade|group] do I rate [lowest|measure]", "at least 2 ratings:\n- The 1970s: 4.8 stars over 2 films"),
        ("which [month|group] was [busiest|measure]", ":\n- May 2024: 2 films, 4.5 stars\n- June 2024: 2 films"),
        ("where do I [disagree|measure] with people", ":\n- Heat (1995): 1 star, 2.2 stars below them\n- Alien (1979)"),
        ("what have I [rewatched|measure]", ":\n- Jaws (1975): 2 viewings"),
        ("[how many|measure] [films|group] have I seen", "You have seen 5 films"),
        ("[how many|measure] [decades|group] have I covered", "That makes 3 decades in all."),
        ("my stats for [1999|day]", "Your diary has no films in 1999."),
        ("which [studio|group] do I watch [most|measure]", "but not by “studio”"),
        ("[how many|measure] [heist|topic] films have I seen", "but not by “heist”"),
    ],
)
async def test_a_question_gets_its_figures(say, labelled, said):
    assert said in (await say("stats", labelled)).answer


async def test_a_fragment_changes_the_last_question(say):
    await say("stats", "[how many|measure] did I see [in 2024|day]")
    assert (await say("same", "and [2023|year]?")).answer.startswith("You saw 1 film in 2023")
    assert "decades" in (await say("films.change", "by [decade|group]")).answer


async def test_a_taste_is_three_sentences(say):
    totals, commonest, best = (await say("stats", "what's my taste like?")).answer.split(". ")
    assert totals.startswith("You have seen 5 films")
    assert "the 1970s (2 films) and the 1990s (2 films)" in commonest
    assert "over 3 films" in best


def test_every_bar_opens_the_films_that_it_counts(http, user):
    review = http.get(f"/users/{user}/stats", params={"year": 2024}).json()
    assert [(row["name"], row["films"]) for row in review["groups"]["month"]] == [("2024-05", 2), ("2024-06", 2)]
    for by, rows in review["groups"].items():
        for row in rows[:2]:
            films = http.get(f"/users/{user}/stats/films", params={"by": by, "name": row["name"], "year": 2024}).json()
            assert films["total"] == len(films["entries"]) == row["films"]
    june = http.get(f"/users/{user}/stats/films", params={"by": "month", "name": "2024-06"}).json()
    assert [entry["movie"]["id"] for entry in june["entries"]] == [JAWS, FARGO]
    films = http.get(f"/users/{user}/stats").json()["films"]
    assert [films[measure][0]["name"] for measure in ("best", "below_crowd", "most")] == [ALIEN, HEAT, JAWS]


async def test_an_empty_shelf_has_no_figures(agent, http):
    assert "no films" in (await agent.run_tool("Stats", {"by": "genre"}, "nobody")).answer
    assert http.get("/users/nobody/stats").json()["totals"]["films"] == 0

"""From a span's words to values. None of this needs a database."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from movie_agent.films.linking.pointers import is_pointer, pointed_at
from movie_tools.conditions import LABELS, Filters, conditions_of, parse
from movie_tools.conditions.genre import genres_in
from movie_tools.genres import GENRES
from movie_tools.linking.lookup import Name
from movie_tools.parsing.numbers import arithmetic, stars_in
from movie_tools.part import Phrase
from movie_tools.request.order import Arrangement, arrangement_in, count_in

TODAY = date.today().year


def table(rows):
    return pytest.mark.parametrize(("words", "expected"), rows.items(), ids=list(rows))


def parsed(label, words, offered=()):
    conditions = parse(Phrase(label, words, newest_year=2023, offered_years=list(offered)))
    return {name: value for condition in conditions for name, value in condition.arguments().items()}


def pair(values, first, second):
    return values.get(first), values.get(second)


@table(
    {
        "1984": (1984, 1984),
        "'84": (1984, 1984),
        "90s": (1990, 1999),
        "1990’s": (1990, 1999),
        "00s": (2000, 2009),
        "Eighties": (1980, 1989),
        "late nineties": (1995, 1999),
        "early 2000s": (2000, 2004),
        "mid-70s": (1973, 1977),
        "80s or 90s": (1980, 1999),
        "between 1984 and 1987": (1984, 1987),
        "1990-95": (1990, 1995),
        "before 1960": (None, 1959),
        "pre-1970": (None, 1969),
        "1960 or earlier": (None, 1960),
        "no later than 1960": (None, 1960),
        "after the 80s": (1990, None),
        "since 2010": (2010, None),
        "2010 onwards": (2010, None),
        "2010+": (2010, None),
        "nothing before 1990": (1990, None),
        "around 1995": (1993, 1997),
        "last ten years": (TODAY - 10, TODAY),
        "last twenty five years": (TODAY - 25, TODAY),
        "last year": (TODAY - 1, TODAY - 1),
        "this year": (TODAY, TODAY),
        "20 years ago": (TODAY - 22, TODAY - 18),
        "less than 5 years old": (TODAY - 5, TODAY),
        "more than 30 years old": (None, TODAY - 30),
        "this century": (2000, TODAY),
        "old": (None, 1979),
        "not too old": (1990, None),
        "recently": (2018, None),
        "my student days": (None, None),
        "9999": (None, None),
    }
)
def test_a_date_is_a_span_of_years(words, expected):
    assert pair(parsed("year", words), "year_from", "year_to") == expected


def test_older_and_newer_start_from_the_films_offered():
    assert parsed("year", "older", [1990, 2000, 2010])["year_to"] < 2000
    assert parsed("year", "newer", [1950, 1960, 1970])["year_from"] in range(1961, 1980)


@table(
    {
        "under two hours": (None, 120),
        "90 minutes or less": (None, 90),
        "an hour and a half": (None, 90),
        "two and a half hours": (None, 150),
        "half an hour": (None, 30),
        "an hour and 20 minutes": (None, 80),
        "under an hour forty": (None, 100),
        "two and a quarter hours at most": (None, 135),
        "3+ hours": (180, None),
        "1h45": (None, 105),
        "1.5 hrs": (None, 90),
        "under ninety minutes": (None, 90),
        "no more than 2 hours": (None, 120),
        "over three hours": (180, None),
        "at least 100 min": (100, None),
        "between 90 and 120 minutes": (90, 120),
        "about two hours": (108, 132),
        "short": (None, 95),
        "not too long": (None, 115),
        "epic": (150, None),
        "a sensible size": (None, None),
    }
)
def test_a_length_is_minutes(words, expected):
    assert pair(parsed("length", words), "min_minutes", "max_minutes") == expected


@table(
    {
        "4 stars": 4,
        "three and a half stars": 3.5,
        "3,5": 3.5,
        "4½": 4.5,
        "half a star": 0.5,
        "9/10": 4.5,
        "4/10": 2,
        "four out of five": 4,
        "3 out of 4": 3.75,
        "8": 4,
        "80%": 4,
        "★★★": 3,
        "★★★½": 3.5,
        "full marks": 5,
        "zero stars": 0,
        "11/10": 5.5,
        "lots": None,
    }
)
def test_a_score_is_stars_out_of_five(words, expected):
    assert stars_in(words) == expected


@table(
    {
        "rom-coms": ["Romance", "Comedy"],
        "Sci Fi": ["Sci-Fi"],
        "scary": ["Horror"],
        "cartoons": ["Animation"],
        "kids'": ["Children"],
        "film noir": ["Film-Noir"],
        "thriler": ["Thriller"],
        "scarey": ["Horror"],
        "romantik": ["Romance"],
        "documentries": ["Documentary"],
        "warm": [],
        "dream": [],
    }
)
def test_a_genre_has_many_spellings(words, expected):
    assert genres_in(words) == expected


@pytest.mark.parametrize(
    ("label", "words", "values"),
    [
        ("score", "above 7.5", {"min_rating": 7.5}),
        ("score", "three stars", {"min_rating": 6}),
        ("score", "80%", {"min_rating": 8}),
        ("score", "highly rated", {"min_rating": 7.5}),
        ("score", "no less than 8", {"min_rating": 8}),
        ("score", "below 5", {"max_rating": 5}),
        ("score", "critically panned", {"max_rating": 5}),
        ("age", "below R", {"certificates": ["G", "PG", "PG-13"]}),
        ("length", "two hours minimum", {"min_minutes": 120}),
        ("fame", "crowd favourite", {"fame": "famous"}),
        ("award", "won a César", {}),
        ("award", "won best screenplay", {"award": "won", "award_category": "Best Screenplay"}),
        ("colour", "black and white", {"black_and_white": True}),
        ("not_colour", "b&w", {"black_and_white": False}),
        ("genre", "live action", {"not_genres": ["Animation"]}),
        ("age", "7 year old", {"age": 7}),
        ("age", "9 and 6", {"age": 6}),
        ("age", "five twelve-year-olds", {"age": 12}),
        ("age", "18 month old", {"age": 1}),
        ("age", "3 years and 4 months", {"age": 3}),
        ("age", "3 1/2", {"age": 3}),
        ("age", "year 5s", {"age": 9}),
        ("age", "teenage daughter", {"age": 14}),
        ("age", "toddler", {"age": 3}),
        ("country", "Nordic", {"country": "Scandinavia"}),
        ("age", "pg13", {"certificates": ["PG-13"]}),
        ("age", "PG or lower", {"certificates": ["G", "PG"]}),
        ("age", "not R rated", {"certificates": ["G", "PG", "PG-13"]}),
        ("language", "Korean", {"language": "Korean"}),
        ("language", "foreign", {"not_language": "English"}),
        ("language", "non-English", {"not_language": "English"}),
        ("not_language", "subtitles", {"language": "English"}),
        ("country", "British", {"country": "United Kingdom"}),
        ("country", "Narnia", {}),
        ("award", "Oscar winning", {"award": "won"}),
        ("award", "nominated for best actress", {"award": "nominated", "award_category": "Best Actress"}),
        ("award", "won a BAFTA", {}),
        ("fame", "hidden gem", {"fame": "obscure"}),
        ("fame", "lesser known", {"fame": "obscure"}),
        ("fame", "well known", {"fame": "famous"}),
        ("list", "watch list", {"on_list": "watchlist"}),
        ("list", "my Film Club list", {"on_list": "Film Club"}),
    ],
)
def test_other_words_give_their_values(label, words, values):
    assert parsed(label, words) == values


@table({"a couple": 2, "just one": 1, "three or four": 4, "half a dozen": 6, "twenty five": 25, "500": None})
def test_a_count_is_a_number_of_films(words, expected):
    assert count_in(words) == expected


@table(
    {
        "top 3": Arrangement("best", 3),
        "lowest rated": Arrangement("worst"),
        "most recent": Arrangement("newest"),
        "in order": Arrangement("oldest"),
        "first": Arrangement("oldest", 1),
        "first two": Arrangement("oldest", 2),
        "second best": Arrangement("best", 1, 1),
        "scariest": None,
        "least popular": None,
    }
)
def test_an_order_that_we_lack_is_not_taken_for_another(words, expected):
    assert arrangement_in(words) == expected


def test_a_sum_may_be_in_words():
    assert arithmetic("six times 7") == "6 * 7"


OFFERED = [Name(title, title, year) for title, year in zip("ABCDE", (1995, 1933, 2005, 1976, 1980), strict=True)]
CURRENT = Name("X", "X", 1999)


@table(
    {
        "it": "X",
        "that one": "X",
        "the second": "B",
        "the second one": "B",
        "the 3rd film": "C",
        "number 4": "D",
        "1 and 4": "AD",
        "the first and the last": "AE",
        "the first two": "AB",
        "the last two": "DE",
        "the second last": "D",
        "the middle one": "C",
        "all of those": "ABCDE",
        "the original": "B",
        "the remake": "C",
        "the 1976 version": "D",
        "the ninth": "",
        "the 2020 one": "",
    }
)
def test_a_pointer_means_films_of_the_conversation(words, expected):
    assert is_pointer(words)
    assert "".join(name.name for name in pointed_at(words, CURRENT, OFFERED)) == expected


PIECES = """0 1 2 5 6 10 11 59 90 120 121 600 1799 1803 1999 2187 999999999999 1.5 0,1 ½ ٣ ² one two dozen half hundred
/ - + % ' " s ★ and or of out to not no under over about than last first second top best years decade ago old early late
90s hours minutes stars grade PG R G nc-17 my the list İ"""
WORDS = st.lists(st.sampled_from(PIECES.split()) | st.text(min_size=1, max_size=4), min_size=1, max_size=5)
SPANS = st.builds(str.join, st.sampled_from([" ", ""]), WORDS).map(str.strip).filter(bool)


@pytest.mark.parametrize("label", LABELS)
@given(words=SPANS)
@settings(max_examples=60)
def test_any_words_give_only_conditions_that_a_tool_accepts(label, words):
    for condition in parse(Phrase(label, words)):
        assert [each.arguments() for each in conditions_of(Filters(**condition.arguments()))] == [condition.arguments()]


@given(SPANS, st.lists(st.integers(1890, 2030), max_size=3))
def test_any_date_gives_years_in_order(words, offered):
    first, last = pair(parsed("year", words, offered), "year_from", "year_to")
    assert (first or 0) <= (last or 9999)


@given(SPANS)
def test_any_score_gives_a_number_and_any_genre_one_of_ours(words):
    assert isinstance(stars_in(words) or 0, int | float)
    assert set(genres_in(words)) <= set(GENRES)


@given(SPANS, st.integers(0, len(OFFERED)))
def test_any_pointer_means_only_films_of_the_conversation(words, count):
    assert set(pointed_at(words, CURRENT, OFFERED[:count])) <= {CURRENT, *OFFERED[:count]}


@pytest.mark.parametrize("genre", sorted(set(GENRES) - {"IMAX"}))
def test_a_genres_own_name_asks_for_it(genre):
    assert (parsed("genre", genre), parsed("not_genre", genre)) == ({"genres": [genre]}, {"not_genres": [genre]})


@pytest.mark.parametrize(
    ("label", "before", "words", "after", "expected"),
    [
        ("length", "so nothing", "over 90 minutes", "", {"max_minutes": 90}),
        ("length", "I want one", "over 90 minutes", "", {"min_minutes": 90}),
        ("year", "from", "2015", "on", {"year_from": 2015}),
        ("year", "from", "2015", "on my list", {"year_from": 2015, "year_to": 2015}),
        ("age", "", "PG", "at most", {"certificates": ["G", "PG"]}),
    ],
)
def test_the_words_around_a_figure_may_say_which_end_it_is(label, before, words, after, expected):
    [condition] = parse(Phrase(label, words, before=before.split(), after=after.split()))
    assert condition.arguments() == expected

"""Words for the day or period of a viewing."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from movie_tools.parsing.days import Period, period_in

WEDNESDAY = date(2026, 3, 18)
MEANT = {
    "2026-03-18": "today; tonight; this morning; earlier today; on Wednesday; 18 March; on the 18th",
    "2026-03-17": "last night; Yesterday evening; on Tuesday; tue; Tues night; last Tuesday",
    "2026-03-16": "two nights ago; the day before yesterday; the night before last; a couple of nights ago; Mon",
    "2026-03-13": "Friday night; on the 13th; March 13; 13/03; 03/13; Friday 13 March; Fri 13 March 2026",
    "2026-03-11": "last Wednesday; a week ago today",
    "2026-02-23": "on the 23rd",
    "2025-12-28": "on 28 December; Dec 28th; the 28th of December",
    "2025-12-24": "on Christmas Eve",
    "2025-12-31": "on New Year’s Eve",
    "2024-01-05": "on 2024-01-05; 5 January 2024; January 5, 2024",
    "2026-03-01 2026-03-31": "in March; this month; during March; 2026-03",
    "2026-02-01 2026-02-28": "last month; in February; last February",
    "2025-03-01 2025-03-31": "last March; in March 2025",
    "2025-08-01 2025-08-31": "back in August",
    "2025-01-01 2025-12-31": "last year; in 2025; 2025",
    "2026-01-01 2026-12-31": "this year; so far this year",
    "2026-03-09 2026-03-15": "last week",
    "2026-03-12 2026-03-18": "in the last week; the past week",
    "2026-03-05 2026-03-18": "the past two weeks; last 14 days",
    "2026-03-14 2026-03-15": "last weekend; at the weekend",
    "2025-06-01 2025-08-31": "over the summer; last summer",
    "2025-06-01 2026-03-18": "since June",
    "2025-12-25 2026-01-01": "between Christmas and New Year",
}
CASES = [(text, days.split()) for days, texts in MEANT.items() for text in texts.split("; ")]


@pytest.mark.parametrize(("text", "days"), CASES)
def test_words_for_a_day_or_a_period(text, days):
    assert period_in(text, WEDNESDAY) == Period(date.fromisoformat(days[0]), date.fromisoformat(days[-1]))


@pytest.mark.parametrize(
    "text", ["03/04", "the other day", "opening night", "the day after", "7", "31 February", "2024-13-45", "as a kid"]
)
def test_doubtful_words_are_no_day(text):
    assert period_in(text, WEDNESDAY) is None


@given(st.dates(date(1950, 1, 1), date(2040, 1, 1)), st.integers(0, 360))
def test_a_day_without_its_year_is_the_latest_such_day(today, back):
    day = date.fromordinal(today.toordinal() - back)
    assert period_in(f"on {day.day} {day:%B}", today) == period_in(str(day), today) == Period(day, day)


@given(
    st.lists(
        st.sampled_from(
            [
                "last",
                "past",
                "since",
                "the",
                "0",
                "9",
                "31",
                "9999999",
                "years",
                "ago",
                "and",
                "May",
                "summer",
                "/",
                "-",
                "12th",
                "é",
            ]
        )
    )
)
def test_no_words_raise(words):
    period = period_in(" ".join(words), WEDNESDAY)
    assert period is None or period.first <= period.last

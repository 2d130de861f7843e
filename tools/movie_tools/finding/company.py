"""Settles who will watch, before films are looked for."""

from movie_tools.conditions import ForAge
from movie_tools.context import Context
from movie_tools.household.members import read_household
from movie_tools.part import distinct
from movie_tools.request.request import Request
from movie_tools.request.viewers import Watcher, watchers_called
from movie_tools.results import listing, quoted

INVITE = "To choose by someone else's ratings too, invite them to your household, on the page under Shelf."


async def with_members(request: Request, context: Context) -> tuple[Request, list[str], list[str]]:
    """The request with only those viewers who are members now, and the notes and advice on any others."""
    if not request.viewers:
        return request, [], []
    household, members, strangers = await read_household(context), list[Watcher](), list[Watcher]()
    for viewer in request.viewers:
        found = watchers_called(viewer.name, household)
        members += found or []
        strangers += [viewer] if found is None else []
    # A child whose adult has left the household is no older for that.
    request = for_the_youngest(request.but(viewers=tuple(strangers))).but(viewers=distinct(members))
    if not strangers:
        return request, [], []
    if not (names := household.names[1:]):
        return request, [], [INVITE]
    unknown = quoted([each.name for each in strangers], "or")
    return request, [f"I have no ratings for {unknown}: your household is you, {listing(names)}."], []


def for_the_youngest(request: Request) -> Request:
    """The request with its children's age as a condition."""
    if not (ages := [viewer.age for viewer in request.viewers if viewer.age is not None]):
        return request
    given = request.of(ForAge)
    youngest = ForAge(years=min(ages + [each.years for each in given]))
    return request.but(conditions=(*request.without(*given).conditions, youngest))

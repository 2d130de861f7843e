"""Selects a page of the films that meet a request's conditions, in the order of a fact."""

from dataclasses import dataclass, field

from movie_cypher import Row
from movie_tools.conditions import Credit, Series
from movie_tools.context import Context
from movie_tools.finding.scope import Scope, scope_of
from movie_tools.finding.standing import Standing
from movie_tools.predicates import is_among, on_the_shelf
from movie_tools.request.order import Order
from movie_tools.request.request import Request
from movie_tools.results import Film

FILMS_A_PAGE, FILMS_WITH_FACTS_A_PAGE, VALUES_A_PAGE = 10, 3, 20
MANY = 100
"""From this many matches on, walking an index finds a page sooner than reading them all."""
MOST_SORTED = 1000
"""The same, where the matches have been read anyway, to count them."""
PROPERTIES: dict[Order, tuple[str, int]] = {
    "popular": ("fame", -1),
    "best": ("imdbRating", -1),
    "worst": ("imdbRating", 1),
    "newest": ("releaseYear", -1),
    "oldest": ("releaseYear", 1),
    "shortest": ("minutes", 1),
    "longest": ("minutes", -1),
    "awarded": ("oscarsWon", -1),
}


@dataclass
class Found:
    films: list[Film]
    total: int
    """Of the films that fit. A ranking does not count them, and gives those of its page."""
    rows: list[Row] = field(default_factory=list)
    values: list[str | int] = field(default_factory=list)
    """A page of their actors, directors, genres or years, the commonest first."""
    distinct: int = 0


def order_of(request: Request) -> Order:
    return request.order or ("oldest" if request.of(Series) and request.show == "movies" else "popular")


def is_film_by_film(request: Request) -> bool:
    """Only films have an order, so the directors of the best rated are given with their films."""
    return request.show in ("actors", "directors", "genres") and order_of(request) != "popular"


def shows_values(request: Request) -> bool:
    return request.show in ("actors", "directors", "genres", "years") and order_of(request) == "popular"


def page_size(request: Request) -> int:
    if is_film_by_film(request):
        return request.limit or FILMS_WITH_FACTS_A_PAGE
    return request.limit or (VALUES_A_PAGE if shows_values(request) else FILMS_A_PAGE)


async def select(context: Context, request: Request, standing: Standing | None = None) -> Found:
    """In a list for choosing, refused films are left out and seen ones come last."""
    scope, q = await scope_of(context, request.conditions), _page(request)
    if standing and not request.is_complete:
        q["left_out"] = list({*request.excluded, *request.turned_down, *standing.unwanted})
        q["seen_last"] = context.user_id if standing.has_seen_any else None

    found = await _browsed(context, scope, q) if scope.tallied is not None else None
    if not found:
        may_walk = q["order"] == "popular" and q["show"] == "movies" and not scope.parameters()["is_few"]
        most_sorted = {"most_sorted": MOST_SORTED} if may_walk else {}
        [found] = await context.run("films/search", q=scope.parameters() | q | most_sorted)
        if may_walk and found["total"] > MOST_SORTED:
            found["films"] = (await _walked(context, scope, q | {"genre": "", "many": 0}))["films"]
            if len(found["films"]) < q["limit"]:
                [found] = await context.run("films/search", q=scope.parameters() | q)
    films = [Film(**row) for row in found["films"]]
    return Found(films, found["total"], found["films"], found.get("values", []), found.get("distinct", 0))


def _page(request: Request) -> Row:
    order, show = order_of(request), request.show if shows_values(request) else "movies"
    return {
        "order": order,
        "sort": PROPERTIES[order][0],
        "sign": PROPERTIES[order][1],
        "show": show,
        "skip": request.skip,
        "limit": 0 if request.show == "count" else page_size(request),
        "passed": list(request.offered) if show == "movies" else [],
        "left_out": list(set(request.excluded)),
        # An actor is not their own co-star.
        "except": [name for each in request.of(Credit) if f"{each.role}s" == show for name in each.any_of],
    }


async def _browsed(context: Context, scope: Scope, q: Row) -> Row | None:
    """A short page may lack films that the index does not hold, such as those with no rating."""
    if q["show"] != "movies":
        return None
    found = await _walked(context, scope, q | (scope.tallied or {}) | {"many": MANY})
    return found if not found["total"] or len(found["films"]) == q["limit"] else None


async def _walked(context: Context, scope: Scope, q: Row) -> Row:
    on_the_page = [is_among(q["passed"] + q["left_out"], wanted=False)]
    if q.get("seen_last"):
        on_the_page.append(on_the_shelf("seen", context.user_id, wanted=False))
    [found] = await context.run("films/browse", q=q | {"conditions": scope.predicates, "on_the_page": on_the_page})
    return found

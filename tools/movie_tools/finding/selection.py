"""Selects the films that a search asks for, and puts a page of them into words."""

from itertools import chain
from typing import Literal

from pydantic import Field

from movie_cypher import Row
from movie_tools.conditions import Condition, parameters
from movie_tools.context import Context
from movie_tools.facts.awards import honoured
from movie_tools.filters import Filters
from movie_tools.finding import starts
from movie_tools.finding.series import films_of_series
from movie_tools.results import Film, Result, capitalised, listing, people
from movie_tools.sources import PATCHY, patchy_facts
from movie_tools.tool import FilmTitle, Page

FILMS_A_PAGE, FILMS_WITH_FACTS_A_PAGE, VALUES_A_PAGE = 10, 3, 20
MOST_FACTS = 6
MANY = 100
"""From this many matches on, walking an index finds a page sooner than reading them all."""
MOST_SORTED = 1000
"""The same, where the matches have been read anyway, to count them."""
TALLIED = {"genres", "year_from", "year_to", "min_rating"}
"""The conditions for which the graph keeps totals."""
# The property, its direction, and the words for it.
ORDERS = {
    "popular": ("fame", -1, ""),
    "best": ("imdbRating", -1, ", best rated first"),
    "worst": ("imdbRating", 1, ", lowest rated first"),
    "newest": ("releaseYear", -1, ", newest first"),
    "oldest": ("releaseYear", 1, ", oldest first"),
    "shortest": ("minutes", 1, ", shortest first"),
    "longest": ("minutes", -1, ", longest first"),
    "awarded": ("oscarsWon", -1, ", most Oscars first"),
}


class SearchInput(Filters):
    show: Literal["movies", "count", "actors", "directors", "genres", "years"] = "movies"
    movie: FilmTitle | None = None
    same: Literal["actors", "directors"] | None = Field(None, description="other films that share these with movie")
    series: str | None = Field(None, max_length=100, description="its name, or words that the titles share")
    sort: Literal["popular", "best", "worst", "newest", "oldest", "shortest", "longest", "awarded"] = "popular"
    limit: int | None = Field(None, ge=1, le=50)
    page: Page = 1


async def select(
    context: Context, args: SearchInput, film: Film | None = None, also: list[Condition] | None = None
) -> Row:
    """A page of the films, their `total`, and for how many more it is `unknown` whether they fit."""
    if args.sort in ("shortest", "longest"):
        args = args.model_copy(update={"min_minutes": args.min_minutes or 1})
    if film:
        args = args.model_copy(update={"without": [film.id, *args.without]})
    q: Row = parameters(args, context) | {"skip": (args.page - 1) * _size(args), "limit": _size(args)}
    q["conditions"] += also or []
    if _is_broad(args) and not also:
        order = args.sort if args.show == "movies" else None
        [found] = await context.run("films/browse", q=q | {"sort": order, "many": MANY})
        # A short page may lack films that the index does not hold, such as those with no rating.
        if args.show == "count" or not found["total"] or len(found["films"]) == q["limit"]:
            return found | {"unknown": 0}

    sort, sign, _ = ORDERS[args.sort]
    show = "movies" if is_film_by_film(args) else args.show
    q |= {"show": show, "sort": sort, "sign": sign, "except": _named_already(args)}
    if film:
        q |= {"start": "film", "film": film.id, "same": "DIRECTED" if args.same == "directors" else "ACTED_IN"}
    elif args.series:
        q |= {"start": "ids", "ids": await films_of_series(context, args.series)}
    elif args.sort == "popular" and show in ("movies", "count") and q["start"] not in starts.NARROW:
        q["most_sorted"] = MOST_SORTED
    [found] = await context.run("films/search", q=q)
    if show == "movies" and "most_sorted" in q and found["total"] > MOST_SORTED:
        [walked] = await context.run("films/browse", q=q | {"sort": "popular", "many": 0})
        found["films"] = walked["films"]
    if q["start"] in starts.BY_A_PATCHY_FACT:
        found["unknown"] = await _tallied_unknown(context, args)
    return found


async def count(context: Context, filters: Filters) -> Row:
    return await select(context, SearchInput(**filters.shared_fields(), show="count"))


async def count_unknown(context: Context, filters: Filters) -> int:
    """How many films were left out for lack of a fact."""
    if not patchy_facts(filters):
        return 0
    if starts.start_of(filters)["start"] in starts.NARROW:
        return int((await count(context, filters))["unknown"])
    return await _tallied_unknown(context, filters)


async def _tallied_unknown(context: Context, filters: Filters) -> int:
    """Among the films of the first genre and the years that were asked for, whatever the other conditions."""
    facts = [PATCHY[fact] for fact in patchy_facts(filters)]
    [found] = await context.run("films/lacking", q=starts.start_of(filters) | {"facts": facts})
    return int(found["films"])


def _is_broad(args: SearchInput) -> bool:
    is_tallied = len(args.genres) <= 1 and not args.sets("series", *Filters.model_fields.keys() - TALLIED)
    return is_tallied and args.show in ("movies", "count")


def is_film_by_film(args: SearchInput) -> bool:
    """Only films have an order, so the directors of the best rated are given with their films."""
    return args.show not in ("movies", "count") and args.sort != "popular"


def _size(args: SearchInput) -> int:
    if is_film_by_film(args):
        return args.limit or FILMS_WITH_FACTS_A_PAGE
    return args.limit or (FILMS_A_PAGE if args.show == "movies" else VALUES_A_PAGE)


def _named_already(args: SearchInput) -> list[str]:
    """An actor is not their own co-star."""
    return {"actors": args.actors, "directors": args.directors}.get(args.show, [])


def subject(args: SearchInput, film: Film | None) -> str:
    if not film:
        return args.describe(f"“{args.series}” films" if args.series else "films")
    return f"{args.describe()} that share {'a director' if args.same == 'directors' else 'an actor'} with {film}"


def say(args: SearchInput, subject: str, found: Row) -> Result:
    total = found["total"]
    if args.show == "count":
        return _say_count(args, subject, total)
    films = [Film(**row) for row in found["films"]]
    shown = [
        with_figures(film, args) + _with_oscars(row, args) for film, row in zip(films, found["films"], strict=True)
    ]
    if args.show == "movies":
        heading, values = subject, [str(film) for film in films]
    elif is_film_by_film(args):
        facts = [row[args.show][:MOST_FACTS] for row in found["films"]]
        heading, values = f"{args.show} of {subject}", list(dict.fromkeys(chain(*facts)))
        shown = [f"{film} [{listing(each) or 'none listed'}]" for film, each in zip(shown, facts, strict=True)]
    else:
        films, total = [], found["distinct"]
        what: str = "release years" if args.show == "years" else args.show
        if _named_already(args):
            what = f"other {what}"
        if not total:
            return Result(status="not_found", answer=f"I have no {what} listed for {subject}.")
        heading = f"{what} of {subject}"
        values = shown = list(map(str, sorted(found["values"]) if args.show == "years" else found["values"]))
    if not shown:
        return Result(answer=f"I have no more {heading}: that was all {total:,}.", total=total)

    part = _part((args.page - 1) * _size(args) + 1, len(shown), total)
    return Result(
        answer=f"{capitalised(heading)}{ORDERS[args.sort][2]}{part}: {listing(shown)}.",
        movies=films,
        people=people(values if args.show in ("actors", "directors") else args.directors + args.actors),
        total=total if part else None,
        values=values,
    )


def _with_oscars(row: Row, args: SearchInput) -> str:
    return f" with {row['wins']}" if args.sort == "awarded" else honoured(row, args.award_category, args.award)


def these(subject: str, number: int) -> str:
    return f"this {_singular(subject)}" if number == 1 else f"these {subject}"


def _singular(subject: str) -> str:
    return subject.replace("films", "film", 1).replace("that are", "that is").replace("that share", "that shares")


def _say_count(args: SearchInput, subject: str, total: int) -> Result:
    if total == 1:
        subject = _singular(subject)
    besides = ", not counting that film" if args.movie else ""
    return Result(answer=f"I have {total:,} {subject}{besides}.", total=total, values=[str(total)])


def _part(first: int, shown: int, total: int) -> str:
    if shown == total:
        return ""
    if shown == 1:
        return f" ({first} of {total:,})"
    return f" ({first}–{first + shown - 1} of {total:,})"


def with_figures(film: Film, args: SearchInput) -> str:
    """The film, with the figures that it was chosen by."""
    figures = []
    if film.rating and (args.min_rating or args.sort in ("best", "worst")):
        figures.append(str(film.rating))
    if film.minutes and (args.sets("min_minutes", "max_minutes") or args.sort in ("shortest", "longest")):
        figures.append(f"{film.minutes} minutes")
    return f"{film} at {listing(figures)}" if figures else str(film)

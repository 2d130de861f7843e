"""Search: selects films, then shows them or something about them."""

from itertools import chain
from typing import Literal

from pydantic import Field

from movie_cypher import Row
from movie_tools.context import Context
from movie_tools.filters import Filters
from movie_tools.lookup import catalogue_ends, find_film, find_series
from movie_tools.results import Film, Result, counted, listing, people
from movie_tools.tool import FilmTitle, Page, tool

FILMS_A_PAGE, FILMS_WITH_FACTS_A_PAGE, VALUES_A_PAGE = 10, 3, 20
MOST_FACTS = 6
MANY = 100
"""From this many matches on, walking an index finds a page sooner than reading them all."""
# The property, its direction, and the words for it.
ORDERS = {
    "popular": ("fame", -1, ""),
    "best": ("imdbRating", -1, ", best rated first"),
    "worst": ("imdbRating", 1, ", lowest rated first"),
    "newest": ("releaseYear", -1, ", newest first"),
    "oldest": ("releaseYear", 1, ", oldest first"),
}


class SearchInput(Filters):
    show: Literal["movies", "count", "actors", "directors", "genres", "years"] = "movies"
    movie: FilmTitle | None = None
    same: Literal["actors", "directors"] | None = Field(None, description="other films that share these with movie")
    series: str | None = Field(None, max_length=100, description="words that the titles share")
    sort: Literal["popular", "best", "worst", "newest", "oldest"] = "popular"
    limit: int | None = Field(None, ge=1, le=50)
    page: Page = 1


@tool(
    examples={
        "name some films featuring NAME": {"show": "movies", "role": "actor"},
        "list the comedy pictures that NAME directed in 1995": {"show": "movies", "role": "director"},
        "which other films have an actor from TITLE": {"show": "movies", "same": "actors"},
        "who has NAME acted alongside": {"show": "actors", "role": "actor"},
        "how many films has NAME made as director": {"show": "count", "role": "director"},
        "which directors has NAME acted for": {"show": "directors", "role": "actor"},
        "which genres do the films that share a cast member with TITLE have": {"show": "genres", "same": "actors"},
        "which cast did NAME use in the movies he directed": {"show": "actors", "role": "director"},
        "what other movies has she directed": {"show": "movies", "role": "director"},
        "what else did the director of TITLE make": {"show": "movies", "same": "directors"},
        "when did the movies starring NAME come out": {"show": "years", "role": "actor"},
        "any comedy movies from 1995": {"show": "movies"},
        "which actors are in the other films from the director of TITLE": {"show": "actors", "same": "directors"},
        "best NAME films": {"show": "movies", "role": "any"},
        "co-directors of NAME": {"show": "directors", "role": "director"},
        "did NAME and NAME2 ever work together": {"show": "movies"},
        "more films by its director": {"show": "movies", "same": "directors", "movie": "IT"},
    }
)
async def search(args: SearchInput, context: Context) -> Result:
    """Finds films by people, genre, year or rating, or those that share actors or directors with a movie. Shows the
    films, or their count, actors, directors, genres or years."""
    if args.same and not (args.movie or args.actors or args.directors):
        return Result(status="unsupported", answer=f"Name the movie whose {args.same} the films should share.")
    args = await args.resolved(context)
    if args.show == "years" and _is_film_by_film(args):
        args.show = "movies"  # Each is shown with its year.
    film = await find_film(context, args.movie) if args.movie else None
    found = await select(context, args, film)
    if not found["total"]:
        return await _nothing(context, args, film)
    result = _say(args, _subject(args, film), found)
    result.about = result.movies[0] if len(result.movies) == 1 else film
    return result


async def select(context: Context, args: SearchInput, film: Film | None = None) -> Row:
    q = args.parameters() | {"skip": (args.page - 1) * _size(args), "limit": _size(args)}
    is_broad = not (film or args.series or q["person"] or args.genres[1:] or args.not_genres)
    if args.show in ("movies", "count") and is_broad:
        broad = {"genre": "".join(args.genres), "sort": args.sort if args.show == "movies" else None, "many": MANY}
        [found] = await context.run("films/browse", q=q | broad)
        # A short page may lack films that the index does not hold, such as those with no rating.
        if args.show == "count" or not found["total"] or len(found["films"]) == q["limit"]:
            return found
    sort, sign, _ = ORDERS[args.sort]
    show = "movies" if _is_film_by_film(args) else args.show
    q |= {"show": show, "sort": sort, "sign": sign, "except": _named_already(args)}
    if film:
        same = "DIRECTED" if args.same == "directors" else "ACTED_IN"
        q |= {"start": "film", "film": film.id, "same": same, "without": [film.id]}
    elif args.series:
        q |= {"start": "ids", "ids": await find_series(context, args.series)}
    [found] = await context.run("films/search", q=q)
    return found


def _is_film_by_film(args: SearchInput) -> bool:
    """Only films have an order, so the directors of the best rated are given with their films."""
    return args.show not in ("movies", "count") and args.sort != "popular"


def _size(args: SearchInput) -> int:
    if _is_film_by_film(args):
        return args.limit or FILMS_WITH_FACTS_A_PAGE
    return args.limit or (FILMS_A_PAGE if args.show == "movies" else VALUES_A_PAGE)


def _named_already(args: SearchInput) -> list[str]:
    """An actor is not their own co-star."""
    return {"actors": args.actors, "directors": args.directors}.get(args.show, [])


def _subject(args: SearchInput, film: Film | None) -> str:
    if not film:
        return args.describe(f"“{args.series}” films" if args.series else "films")
    return f"{args.describe()} that share {'a director' if args.same == 'directors' else 'an actor'} with {film}"


def _say(args: SearchInput, subject: str, found: Row) -> Result:
    total = found["total"]
    if args.show == "count":
        besides = ", not counting that film" * bool(args.movie)
        answer = f"I have {total:,} {subject.replace('films', 'film', total == 1)}{besides}."
        return Result(answer=answer, total=total, values=[str(total)])

    films = [Film(**row) for row in found["films"]]
    rated = args.min_rating or args.sort in ("best", "worst")
    shown = [f"{film} at {film.rating}" if rated and film.rating else str(film) for film in films]
    if args.show == "movies":
        heading, values = subject, [str(film) for film in films]
    elif _is_film_by_film(args):
        facts = [row[args.show][:MOST_FACTS] for row in found["films"]]
        heading, values = f"{args.show} of {subject}", list(dict.fromkeys(chain(*facts)))
        shown = [f"{film} [{listing(each) or 'none listed'}]" for film, each in zip(shown, facts, strict=True)]
    else:
        films, total = [], found["distinct"]
        what = f"{'other ' * bool(_named_already(args))}{'release years' if args.show == 'years' else args.show}"
        if not total:
            return Result(status="not_found", answer=f"I have no {what} listed for {subject}.")
        heading = f"{what} of {subject}"
        values = shown = list(map(str, sorted(found["values"]) if args.show == "years" else found["values"]))
    if not shown:
        return Result(answer=f"There are no more: that was all {total:,}.", total=total)

    first = (args.page - 1) * _size(args)
    part = f" ({first + 1}–{first + len(shown)} of {total:,})" if total > len(shown) else ""
    return Result(
        answer=f"{heading[0].upper()}{heading[1:]}{ORDERS[args.sort][2]}{part}: {listing(shown)}.",
        movies=films,
        people=people(values if args.show in ("actors", "directors") else args.directors + args.actors),
        total=total if part else None,
        values=values,
    )


async def _nothing(context: Context, args: SearchInput, film: Film | None) -> Result:
    """Says which condition ruled everything out."""
    answer = f"I have no {_subject(args, film)}."
    if len(args.actors + args.directors) == 1:
        # "Films with Hitchcock" most likely asks for those that he directed.
        swapped = args.model_copy(update={"actors": args.directors, "directors": args.actors})
        if (found := await select(context, swapped, film))["total"]:
            other = _say(swapped, _subject(swapped, film), found)
            return other.model_copy(update={"answer": f"{answer} {other.answer}"})
    return Result(status="not_found", answer=f"{answer} {await why_nothing(context, args, film)}".strip())


async def why_nothing(context: Context, args: SearchInput, film: Film | None = None) -> str:
    if (args.year_from or 0) > (context.holdings.last_year or 9999):
        return catalogue_ends(context)
    conditions = args.conditions()
    if len(conditions) + bool(film or args.series) < 2:
        return ""
    count = args.model_copy(update={"show": "count"})
    left = {text: (await select(context, count.without(*fields), film))["total"] for fields, text in conditions.items()}
    if culprits := [text for text in left if left[text]]:
        culprit = min(culprits, key=left.__getitem__)
        return f"The condition “{culprit}” rules out the {counted(left[culprit], 'film')} that would fit otherwise."
    return "Dropping any one condition would not be enough."

"""Search: selects films, then shows them or something about them."""

from movie_tools.caveats import caveats
from movie_tools.context import Context
from movie_tools.lookup import find_film
from movie_tools.nearest import nothing_fits
from movie_tools.results import Result, sentences
from movie_tools.selection import SearchInput, is_film_by_film, say, select, subject
from movie_tools.sources import LENGTH, applicable
from movie_tools.tool import tool

__all__ = ["SearchInput", "search"]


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
    """Finds films that meet conditions, a series, or films that share actors or directors with a movie. Shows the
    films, or their count, actors, directors, genres or years."""
    if args.same and not (args.movie or args.actors or args.directors):
        return Result(status="unsupported", answer=f"Name the movie whose {args.same} the films should share.")
    if args.sort in ("shortest", "longest") and not LENGTH.is_loaded(context):
        return Result(status="unsupported", answer=f"{LENGTH.lack}, so I can't sort by length. {LENGTH.remedy}")
    args, not_applied = applicable(args, context, asks_more=bool(args.movie or args.series))
    args = await args.resolved(context)
    if args.series and args.show == "movies" and "sort" not in args.model_fields_set:
        args.sort = "oldest"
    if args.show == "years" and is_film_by_film(args):
        args.show = "movies"  # Each is shown with its year.
    film = await find_film(context, args.movie) if args.movie else None

    found = await select(context, args, film)
    if found["total"]:
        result = say(args, subject(args, film), found)
        result.about = result.movies[0] if len(result.movies) == 1 else film
        result.answer = sentences(result.answer, await caveats(context, args, result.movies, found["unknown"]))
    else:
        result = await nothing_fits(context, args, film, found["unknown"])
    result.answer = sentences(not_applied, result.answer)
    return result

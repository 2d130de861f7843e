"""Search: selects films, then shows them or something about them."""

from movie_tools.context import Context
from movie_tools.finding.caveats import caveats
from movie_tools.finding.nearest import nothing_fits
from movie_tools.finding.selection import SearchInput, is_film_by_film, say, select, subject
from movie_tools.linking.lookup import find_film
from movie_tools.results import Result, sentences
from movie_tools.sources import LENGTH, OSCARS, SERIES, applicable
from movie_tools.tool import tool

__all__ = ["SearchInput", "search"]


async def _question(args: SearchInput, context: Context) -> Result:
    films = subject(args, await find_film(context, args.movie) if args.movie else None)
    what = {"movies": "", "count": "the number of "}.get(args.show, f"the {args.show} of ")
    return Result(answer=f"Are you asking for {what}{films}?")


@tool(
    intents={
        "count": {"show": "count"},
        "actors": {"show": "actors"},
        "directors": {"show": "directors"},
        "genres": {"show": "genres"},
        "year": {"show": "years"},
    },
    question=_question,
    opens_request=True,
)
async def search(args: SearchInput, context: Context) -> Result:
    """Finds films that meet conditions, a series, or films that share actors or directors with a movie. Shows the
    films, or their count, actors, directors, genres or years."""
    if args.same and not (args.movie or args.actors or args.directors):
        return Result(status="unsupported", answer=f"Name the movie whose {args.same} the films should share.")
    if args.sort in ("shortest", "longest") and not LENGTH.is_loaded(context):
        return Result(status="unsupported", answer=f"{LENGTH.lack}, so I can't sort by length. {LENGTH.remedy}")
    if args.sort == "awarded":
        if not OSCARS.is_loaded(context):
            return Result(status="unsupported", answer=f"{OSCARS.lack}, so I can't sort by them. {OSCARS.remedy}")
        args = args.model_copy(update={"award": args.award or "won"})
    asked = args
    args, not_applied = applicable(asked, context, asks_more=bool(args.movie or args.series))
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
    if args.series and not SERIES.is_loaded(context):
        guessed = f"{SERIES.lack}, so I went by titles and summaries, and may miss a film."
        result.answer = sentences(result.answer, guessed, SERIES.remedy)
    result.answer = sentences(not_applied, result.answer)
    result.dropped += [name for name in sorted(asked.model_fields_set) if asked.sets(name) and not args.sets(name)]
    return result

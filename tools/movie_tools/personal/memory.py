"""Memory: stores the user's rating of a film, or the same rating of several."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from movie_tools.arguments import SomeTitles, several
from movie_tools.context import Context
from movie_tools.linking.lookup import FOR_A_GUESS, FOR_WRITING, find_film, shown_title
from movie_tools.results import Result, Unanswered, counted, listing, sentences
from movie_tools.shelving import Edit, Entry, Viewing, read_entries, revise_entries
from movie_tools.shelving.clock import Day, day_of
from movie_tools.tool import FilmTitle, Input, tool

VERDICTS = {"loved": 5, "liked": 4, "disliked": 2, "hated": 1}


class MemoryInput(Input):
    movie: FilmTitle | SomeTitles = Field(description="a title, or a list to rate them all")
    rating: float = Field(ge=0.5, le=5, description="0.5 to 5")
    seen_on: Day = None
    guessed: SkipJsonSchema[bool] = Field(False, exclude=True)
    """The user gave a verdict, and no number. The reading of their message says so, and never a model."""


async def _question(args: MemoryInput, context: Context) -> Result:
    films = {title: await find_film(context, title, FOR_A_GUESS) for title in several(args.movie)}
    entries = await read_entries(context, [film.id for film in films.values()]) if args.guessed else {}
    standing = {id: entry for id, entry in entries.items() if entry.has_own_rating}
    titles = [await shown_title(context, title) for title, film in films.items() if film.id not in standing]
    about = next(iter(films.values())) if len(films) == 1 else None
    seen = f", seen on {day}" if (day := await day_of(context, args.seen_on)) else ""
    if not titles and day:
        return Result(answer=f"Shall I mark {listing(list(films.values()))} as seen on {day}?", about=about)
    if not titles:
        raise Unanswered(Result(answer=_stand(list(standing.values())), about=about))
    return Result(answer=f"Shall I save {counted(args.rating, 'star')} for {listing(titles)}{seen}?", about=about)


@tool(
    writes=True,
    labels={verdict: {"rating": stars, "guessed": True} for verdict, stars in VERDICTS.items()} | {"rated": {}},
    question=_question,
)
async def memory(args: MemoryInput, context: Context) -> Result:
    """Stores the user's own opinion of a film as a rating."""
    ids = [(await find_film(context, title, FOR_WRITING)).id for title in several(args.movie)]
    day = await day_of(context, args.seen_on)
    log = [Viewing(day=day, rating=None if args.guessed else args.rating)] if day else []
    edit = Edit(rating=args.rating, rating_basis="guessed" if args.guessed else "given", log=log)
    entries = [revision.after for revision in (await revise_entries(context, ids, edit)).revisions]
    standing = [entry for entry in entries if args.guessed and entry.has_own_rating]
    saved = listing([entry.movie for entry in entries if entry not in standing])
    stars, seen = counted(args.rating, "star"), f"Saved: you saw {listing([each.movie for each in entries])} on {day}"
    if not day:
        told = f"Saved: you give {saved} {stars}." if saved else ""
    elif standing:
        told = f"{seen}, and give {saved} {stars}." if saved else f"{seen}."
    else:
        told = f"{seen}, and give {'it' if len(entries) == 1 else 'each'} {stars}."
    return Result(
        answer=sentences(told, _stand(standing)),
        about=entries[0].movie if len(entries) == 1 else None,
        values=[str(entry.movie) for entry in entries],
        stored=[entry.movie for entry in entries],
    )


def _stand(entries: list[Entry]) -> str:
    given = listing([f"{entry.movie} {counted(entry.rating or 0, 'star')}" for entry in entries])
    return f"You gave {given}, and that stands. Give me a number to change it." if entries else ""

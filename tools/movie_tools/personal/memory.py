"""Memory: stores the user's rating of one film."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from movie_tools.context import Context
from movie_tools.linking.lookup import FOR_A_GUESS, FOR_WRITING, find_film, shown_title
from movie_tools.results import Result, Unanswered, counted
from movie_tools.shelving import Edit, Entry, read_entry, revise_entry
from movie_tools.tool import FilmTitle, Input, tool

VERDICTS = {"loved": 5, "liked": 4, "disliked": 2, "hated": 1}


class MemoryInput(Input):
    movie: FilmTitle
    rating: float = Field(ge=0.5, le=5, description="0.5 to 5")
    guessed: SkipJsonSchema[bool] = Field(False, exclude=True)
    """The user gave a verdict, and no number. The reading of their message says so, and never a model."""


async def _question(args: MemoryInput, context: Context) -> Result:
    film = await find_film(context, args.movie, FOR_A_GUESS)
    if args.guessed and (entry := await read_entry(context, film.id)).has_own_rating:
        raise Unanswered(_stands(entry))
    title = await shown_title(context, args.movie)
    return Result(answer=f"Shall I save {counted(args.rating, 'star')} for {title}?", about=film)


@tool(
    writes=True,
    labels={verdict: {"rating": stars, "guessed": True} for verdict, stars in VERDICTS.items()} | {"rated": {}},
    question=_question,
)
async def memory(args: MemoryInput, context: Context) -> Result:
    """Stores the user's own opinion of a film as a rating."""
    film = await find_film(context, args.movie, FOR_WRITING)
    edit = Edit(rating=args.rating, rating_basis="guessed" if args.guessed else "given")
    [revision] = (await revise_entry(context, film.id, edit)).revisions
    if args.guessed and revision.after.has_own_rating:
        return _stands(revision.after)
    return Result(answer=f"Saved: you give {film} {counted(args.rating, 'star')}.", about=film, values=[str(film)])


def _stands(entry: Entry) -> Result:
    said = (
        f"You gave {entry.movie} {counted(entry.rating or 0, 'star')}, and that stands. Give me a number to change it."
    )
    return Result(answer=said, about=entry.movie, values=[str(entry.movie)])

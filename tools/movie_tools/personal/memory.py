"""Memory: stores the user's rating of one film."""

from pydantic import Field

from movie_tools.context import Context
from movie_tools.linking.lookup import FOR_A_GUESS, FOR_WRITING, find_film, shown_title
from movie_tools.results import Result, counted
from movie_tools.shelving import revise_entry
from movie_tools.tool import FilmTitle, Input, tool


class MemoryInput(Input):
    movie: FilmTitle
    rating: float = Field(ge=0.5, le=5, description="0.5 to 5")


async def _question(args: MemoryInput, context: Context) -> Result:
    film = await find_film(context, args.movie, FOR_A_GUESS)
    title = await shown_title(context, args.movie)
    return Result(answer=f"Shall I save {counted(args.rating, 'star')} for {title}?", about=film)


@tool(
    writes=True,
    labels={
        "loved": {"rating": 5},
        "liked": {"rating": 4},
        "disliked": {"rating": 2},
        "hated": {"rating": 1},
        "rated": {},
    },
    question=_question,
)
async def memory(args: MemoryInput, context: Context) -> Result:
    """Stores the user's own opinion of a film as a rating."""
    film = await find_film(context, args.movie, FOR_WRITING)
    await revise_entry(context, film.id, lambda entry: entry.but(rating=args.rating))
    return Result(answer=f"Saved: you give {film} {counted(args.rating, 'star')}.", about=film, values=[str(film)])

"""Memory: stores the user's rating of one film."""

from pydantic import Field

from movie_tools.context import Context
from movie_tools.lookup import FOR_WRITING, find_film
from movie_tools.results import Result, counted
from movie_tools.shelving import revise_entry
from movie_tools.tool import FilmTitle, Input, tool


class MemoryInput(Input):
    movie: FilmTitle
    rating: float = Field(ge=0.5, le=5, description="0.5 to 5")


@tool(
    writes=True,
    examples={
        "TITLE was brilliant": {"movie": "TITLE", "rating": 5},
        "put TITLE down as 3 stars": {"movie": "TITLE", "rating": 3},
        "saw it last week, bored me to tears": {"movie": "IT", "rating": 1},
    },
)
async def memory(args: MemoryInput, context: Context) -> Result:
    """Stores the user's own opinion of a film as a rating."""
    film = await find_film(context, args.movie, FOR_WRITING)
    await revise_entry(context, film.id, lambda entry: entry.but(rating=args.rating))
    return Result(answer=f"Saved: you give {film} {counted(args.rating, 'star')}.", about=film, values=[str(film)])

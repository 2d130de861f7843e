"""Forget: removes the user's rating of one film."""

from pydantic import Field

from movie_tools.context import Context
from movie_tools.linking.lookup import FOR_A_GUESS, find_film, shown_title
from movie_tools.results import Result
from movie_tools.shelving import UNRATE, revise_entry
from movie_tools.shelving.finding import find_entry
from movie_tools.tool import FilmTitle, Input, tool


class ForgetInput(Input):
    movie: FilmTitle = Field(description="a title")


async def _question(args: ForgetInput, context: Context) -> Result:
    film = await find_film(context, args.movie, FOR_A_GUESS)
    return Result(answer=f"Shall I forget your rating of {await shown_title(context, args.movie)}?", about=film)


@tool(writes=True, labels={"forget": {}}, question=_question)
async def forget(args: ForgetInput, context: Context) -> Result:
    """Removes the user's rating of a film."""
    entry = await find_entry(context, args.movie, lambda entry: entry.rating is not None)
    film = entry.movie
    if not entry.rating:
        only_seen = " It is only marked as seen, and I have left it so." if entry.seen else ""
        return Result(status="not_found", answer=f"You have not rated {film}.{only_seen}", about=film)
    await revise_entry(context, film.id, UNRATE)
    still_seen = f" It is still marked as seen on {entry.seen_on}." if entry.seen_on else ""
    return Result(answer=f"I have forgotten your rating of {film}.{still_seen}", about=film)

"""Ratings: lists what the user has rated."""

from pydantic import Field

from movie_tools.context import Context
from movie_tools.results import Result, counted
from movie_tools.shelving import latest_entries, read_summary
from movie_tools.shelving.finding import namesakes
from movie_tools.tool import FilmTitle, Input, Page, tool

A_PAGE = 20


class RatingsInput(Input):
    movie: FilmTitle | None = Field(None, description="only this one")
    page: Page = 1


async def _question(args: RatingsInput, context: Context) -> Result:
    return Result(answer="Are you asking about your own ratings?")


@tool(question=_question)
async def ratings(args: RatingsInput, context: Context) -> Result:
    """Lists the ratings that the user has given."""
    skip = (args.page - 1) * A_PAGE
    if args.movie:
        entries = await namesakes(context, args.movie)
        rated = [entry for entry in entries if entry.rating]
        if not rated:
            return Result(answer=f"You have not rated {entries[0].movie}.", about=entries[0].movie)
        total, page = len(rated), rated[skip : skip + A_PAGE]
    else:
        total = (await read_summary(context)).tally.rated
        page = await latest_entries(context, "rated", skip, A_PAGE)
    if not page:
        return Result(answer="That was all." if total else "You have not rated anything yet. Tell me a film you loved.")
    lines = "".join(f"\n- {entry.movie}: {counted(entry.rating or 0, 'star')}" for entry in page)
    return Result(
        answer=("Your rating:" if args.movie else f"You have rated {counted(total, 'film')}:") + lines,
        movies=[entry.movie for entry in page],
        about=page[0].movie if args.movie and len(page) == 1 else None,
        total=total if total > len(page) else None,
        values=[str(entry.movie) for entry in page],
    )

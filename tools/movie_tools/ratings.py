"""Ratings: lists what the user has rated."""

from movie_tools.context import Context
from movie_tools.lookup import candidates
from movie_tools.results import Film, Result, counted
from movie_tools.tool import FilmTitle, Input, Page, tool

A_PAGE = 20


class RatingsInput(Input):
    movie: FilmTitle | None = None
    page: Page = 1


@tool(examples={"which films did i score": {}})
async def ratings(args: RatingsInput, context: Context) -> Result:
    """Lists the ratings that the user has given."""
    rows = await context.run("ratings/list", viewer=context.user_id)
    if args.movie:
        namesakes = await candidates(context, args.movie, "film")
        if not (rows := [row for row in rows if any(name.id == row["movie"]["id"] for name in namesakes)]):
            return Result(answer=f"You have not rated {namesakes[0]}.", about=namesakes[0].film)
    if not (page := rows[(args.page - 1) * A_PAGE :][:A_PAGE]):
        return Result(answer="That was all." if rows else "You have not rated anything yet. Tell me a film you loved.")
    films = [Film(**row["movie"]) for row in page]
    lines = "".join(f"\n- {film}: {counted(row['rating'], 'star')}" for film, row in zip(films, page, strict=True))
    return Result(
        answer=("Your rating:" if args.movie else f"You have rated {counted(len(rows), 'film')}:") + lines,
        movies=films,
        total=len(rows) if len(rows) > len(page) else None,
        values=[str(film) for film in films],
    )

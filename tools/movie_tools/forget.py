"""Forget: removes the user's rating of one film."""

from movie_tools.context import Context
from movie_tools.lookup import FOR_WRITING, candidates, choose
from movie_tools.results import Result
from movie_tools.tool import FilmTitle, Input, tool


class ForgetInput(Input):
    movie: FilmTitle


@tool(writes=True, examples={"remove my score for TITLE": {"movie": "TITLE"}})
async def forget(args: ForgetInput, context: Context) -> Result:
    """Removes the user's rating of a film."""
    namesakes = await candidates(context, args.movie, "film")
    [taste] = await context.run("ratings/taste", viewer=context.user_id)
    if not (rated := [name for name in namesakes if name.id in taste["ids"]]):
        return Result(status="not_found", answer=f"You have not rated {namesakes[0]}.", about=namesakes[0].film)
    film = choose(args.movie, rated, FOR_WRITING).film
    await context.run("ratings/forget", viewer=context.user_id, id=film.id)
    return Result(answer=f"I have forgotten your rating of {film}.", about=film)

from pathlib import Path

from movie_cypher import Query
from movie_tools import Context, FilmTitle, Input, Result, find_film, tool

MADE_BY = Query.read(Path(__file__).with_suffix(".cypher"))


class StudioInput(Input):
    movie: FilmTitle


@tool(examples={"which studio made TITLE": {"movie": "TITLE"}}, queries=(MADE_BY,))
async def studio(args: StudioInput, context: Context) -> Result:
    """Names the studio that produced a film."""
    film = await find_film(context, args.movie)
    names = [row["name"] for row in await context.run(MADE_BY, id=film.id)]
    if not names:
        return Result(status="not_found", answer=f"I have no studio for {film}.")
    return Result(answer=f"{film} was produced by {' and '.join(names)}.", movies=[film], about=film, values=names)

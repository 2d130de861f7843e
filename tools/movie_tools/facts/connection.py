"""Connection: how two people are linked through films."""

from pydantic import Field

from movie_tools.context import Context
from movie_tools.linking.lookup import find_person
from movie_tools.results import Film, Result, listing, people
from movie_tools.tool import Input, PersonName, tool


class ConnectionInput(Input):
    first: PersonName = Field(description="a name")
    second: PersonName = Field(description="another")


async def _question(args: ConnectionInput, context: Context) -> Result:
    return Result(answer=f"Are you asking how {args.first} and {args.second} are connected?")


@tool(question=_question)
async def connection(args: ConnectionInput, context: Context) -> Result:
    """Shows the shortest chain of films that connects two people."""
    first, second = await find_person(context, args.first), await find_person(context, args.second)
    if first == second:
        return Result(answer=f"Both of those are {first}.", people=people([first]))
    rows = await context.run("films/connection", first=first, second=second)
    if not rows:
        return Result(status="not_found", answer=f"I find no chain of six films or fewer from {first} to {second}.")
    names, films = rows[0]["people"], [Film(**row) for row in rows[0]["films"]]
    if len(names) == 2:
        answer = f"{first} and {second} worked together on {listing(films)}."
    else:
        links = "; ".join(f"{a} worked with {b} on {film}" for a, b, film in zip(names, names[1:], films, strict=False))
        answer = f"{first} and {second} are {len(films)} films apart: {links}."
    return Result(answer=answer, movies=films, people=people(names), values=[str(film) for film in films])

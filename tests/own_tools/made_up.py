"""Tools as users might write them, with names and arguments that come close to ours."""

from typing import Literal

from movie_tools import Context, FilmTitle, Input, PersonName, Result, find_film, tool


class BudgetInput(Input):
    movie: FilmTitle


@tool(examples={"what was the budget of TITLE": {"movie": "TITLE"}})
async def budget(args: BudgetInput, context: Context) -> Result:
    """Gives what a film cost."""
    film = await find_film(context, args.movie)
    return Result(answer=f"{film} cost a lot.", about=film)


class LendInput(Input):
    movie: FilmTitle
    friend: str


@tool(examples={"i lent TITLE to sam": {"movie": "TITLE", "friend": "sam"}}, writes=True)
async def lend(args: LendInput, context: Context) -> Result:
    """Notes who has borrowed a film."""
    return Result(answer=f"{args.friend} has {await find_film(context, args.movie)}.")


class CrewInput(Input):
    movie: FilmTitle
    role: Literal["editor", "gaffer"]


@tool(examples={"who was the editor on TITLE": {"movie": "TITLE", "role": "editor"}})
async def crew(args: CrewInput, context: Context) -> Result:
    """Names a member of a film's crew."""
    return Result(answer=f"{args.movie} had a fine {args.role}.")


class AgentsInput(Input):
    actors: list[PersonName]


@tool(examples={"who is the agent of NAME": {"actors": ["NAME"]}})
async def agents(args: AgentsInput, context: Context) -> Result:
    """Names actors' agents."""
    return Result(answer=f"{args.actors[0]} has an agent.")

from pathlib import Path

from movie_cypher import Query
from movie_tools import Context, Input, Person, PersonName, Result, find_person, tool

ADMIRE = Query.read(Path(__file__).with_suffix(".cypher"))


class AdmireInput(Input):
    person: PersonName


@tool(examples={"i admire NAME": {"person": "NAME"}}, queries=(ADMIRE,), writes=True)
async def admire(args: AdmireInput, context: Context) -> Result:
    """Notes that the user admires a person."""
    name = await find_person(context, args.person)
    [row] = await context.run(ADMIRE, user=context.user_id, name=name)
    return Result(answer=f"{context.user_id} is admirer {row['admirers']}.", people=[Person(name=name)])

"""An agent over people, teams and who reports to whom. Run it with a question as its argument."""

import asyncio
import sys
from pathlib import Path

from movie_agent import Agent, Domain
from movie_cypher import Query
from movie_tools import Context, Input, Result, tool

FOLDER = Path(__file__).parent
MANAGER, MEMBERS = Query.read(FOLDER / "manager.cypher"), Query.read(FOLDER / "members.cypher")


class ManagerInput(Input):
    employee: str


@tool(
    examples={"who does NAME report to": {"employee": "NAME"}, "NAME2's boss?": {"employee": "NAME2"}},
    queries=(MANAGER,),
)
async def manager(args: ManagerInput, context: Context) -> Result:
    """Names the person that an employee reports to."""
    rows = await context.run(MANAGER, name=args.employee)
    if not rows:
        return Result(status="not_found", answer=f"I know of no manager for “{args.employee}”.")
    return Result(answer=f"{rows[0]['employee']} reports to {rows[0]['manager']}.", values=[rows[0]["manager"]])


class MembersInput(Input):
    team: str


@tool(
    examples={"who works in sales": {"team": "sales"}, "list the legal team": {"team": "legal"}},
    queries=(MEMBERS,),
)
async def members(args: MembersInput, context: Context) -> Result:
    """Lists the people in a team."""
    names = [row["name"] for row in await context.run(MEMBERS, team=args.team)]
    if not names:
        return Result(status="not_found", answer=f"I know of no team called “{args.team}”.")
    return Result(answer=f"The {args.team} team has {', '.join(names)}.", values=names)


COMPANY = Domain([manager, members], subject="the company's people and teams", prompts=FOLDER)


async def main(question: str) -> None:
    async with Agent(domain=COMPANY) as agent:
        print((await agent.ask(question)).answer)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))

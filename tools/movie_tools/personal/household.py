"""Household: invites, joins or leaves, keeps a child's profile, or shares a list. Shelf shows the household."""

from typing import Literal, Self

from pydantic import Field, TypeAdapter, model_validator

from movie_cypher import Failure
from movie_tools.context import Context
from movie_tools.household import membership
from movie_tools.household.home import ChildAge, MemberName
from movie_tools.household.members import read_household
from movie_tools.results import Result, Unanswered, listing
from movie_tools.shelving import ListName
from movie_tools.shelving.sharing import keep_child, share_list
from movie_tools.shelving.wording import your_list
from movie_tools.tool import Input, tool

NEEDS_A_NAME = {
    "join": "the code",
    "child": "the child's",
    "no_child": "the child's",
    "share": "the list's",
    "unshare": "the list's",
}
REFUSALS = ("bad_request", "household_full", "unknown_invitation", "shelf_full")


class HouseholdInput(Input):
    do: Literal["invite", "join", "leave", "child", "no_child", "share", "unshare"] = Field(description="the change")
    name: ListName | None = Field(None, description="the code, child or list")
    age: ChildAge | None = Field(None, description="the child's")

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.do in NEEDS_A_NAME and not self.name:
            raise ValueError(f"{self.do} needs a name: {NEEDS_A_NAME[self.do]}")
        if self.do == "child" and self.age is None:
            raise ValueError("child needs an age")
        if self.do == "child":
            TypeAdapter(MemberName).validate_python(self.name)
        return self


async def _question(args: HouseholdInput, context: Context) -> Result:
    name, terms = args.name or "", membership.terms(context)
    questions = {
        "invite": f"{terms} Shall I make an invitation?",
        "join": f"{terms} Shall I accept the invitation?",
        "leave": "Shall I take you out of your household? Only a new invitation would bring you back.",
        "child": f"Shall I keep a profile for {name}, aged {args.age}?",
        "no_child": f"Shall I remove {name}'s profile?",
        "share": f"Shall I let your household see {your_list(name)}, and add to it?",
        "unshare": f"Shall I stop sharing {your_list(name)}?",
    }
    return Result(answer=questions[args.do])


@tool(writes=True, question=_question)
async def household(args: HouseholdInput, context: Context) -> Result:
    """Changes the user's household: members, children, shared lists."""
    try:
        return Result(answer=await _changed(args, context))
    except Failure as failure:
        if failure.code not in REFUSALS:
            raise
        raise Unanswered(Result(status="unsupported", answer=failure.message)) from None


async def _changed(args: HouseholdInput, context: Context) -> str:
    name = args.name or ""
    match args.do:
        case "invite":
            made = await membership.invite(context)
            return f"Give them the code {made.code}. It works once, within {membership.OPEN_DAYS} days. {made.terms}"
        case "join":
            await membership.join(context, name)
            return f"You have joined {listing((await read_household(context)).names[1:])}. {membership.terms(context)}"
        case "leave":
            await membership.leave(context)
            return "You are in no household now. You keep your lists, and your children's profiles."
        case "child":
            await keep_child(context, name, args.age)
            return f"Saved: {name} is {args.age}. Ask for a film “with {name}” or “with the kids”."
        case "no_child":
            is_removed = (await keep_child(context, name, None)).id
            return f"I have removed {name}'s profile." if is_removed else f"You keep no profile called {name}."
        case "share":
            await share_list(context, name, True)
            return f"Saved: your household can see {your_list(name)}, and add to it."
        case "unshare":
            await share_list(context, name, False)
            return f"Saved: only you can see {your_list(name)}."

"""A user's household: its members, their children, and the lists that they share."""

from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from movie_agent.api.dependencies import PathId, Reading, Writing, name_change
from movie_cypher import Failure
from movie_tools import Context, Film
from movie_tools.household import membership
from movie_tools.household.home import ChildAge, MemberName
from movie_tools.household.members import SharedList, read_household
from movie_tools.shelving import ListName, list_key
from movie_tools.shelving.sharing import add_to_shared, keep_child, read_shared, share_list

router = APIRouter(prefix="/users/{user_id}/household", tags=["household"])
InAPath = BeforeValidator(lambda segment: unquote(segment))
PathName = Annotated[MemberName, InAPath]
PathList = Annotated[ListName, InAPath]


class Naming(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: MemberName | None = Field(None, description="What the others are to call you. By default, your user id.")


class Code(BaseModel):
    code: str = Field(min_length=1, max_length=100)


class Acceptance(Naming, Code):
    pass


class Age(BaseModel):
    age: ChildAge = Field(strict=True)


class KeptChild(BaseModel):
    name: str
    age: int


class Member(BaseModel):
    name: str
    children: list[KeptChild]
    lists: list[str] = Field(description="Those that they share.")


class HouseholdView(BaseModel):
    you: Member
    others: list[Member]
    is_member: bool = Field(description="Whether you have joined a household, or invited somebody to one.")
    terms: str = Field(description="What members learn of each other.")


class Offer(BaseModel):
    inviter: str
    members: list[str] = Field(description="The adults' names.")
    terms: str


class SharedFilms(BaseModel):
    movies: list[Film]
    total: int


@router.get("")
async def read_members(context: Reading) -> HouseholdView:
    held = await read_household(context)
    you, *others = [
        Member(
            name=adult.name,
            children=[KeptChild(name=name, age=child.age) for name, child in adult.home.children.items()],
            lists=adult.shared,
        )
        for adult in held.adults
    ]
    return HouseholdView(you=you, others=others, is_member=bool(held.me.household), terms=membership.terms(context))


@router.delete("", status_code=204)
async def leave(context: Writing) -> None:
    """It takes effect at once. The user keeps their lists and their children's profiles."""
    await membership.leave(context)


@router.post("/invitations")
async def invite(context: Writing, naming: Naming | None = None) -> membership.Invitation:
    return await membership.invite(context, naming.name if naming else None)


@router.delete("/invitations", status_code=204)
async def withdraw_invitations(context: Writing) -> None:
    """All that the user has made and that are still open."""
    await membership.withdraw(context)


@router.post("/preview")
async def read_invitation(context: Reading, given: Code) -> Offer:
    """What a code invites to. It changes nothing, and is a POST so that no log holds the code."""
    theirs = await membership.invited_to(context, given.code)
    return Offer(inviter=theirs.me.name, members=[each.name for each in theirs.adults], terms=membership.terms(context))


@router.post("/join")
async def join(context: Writing, given: Acceptance) -> HouseholdView:
    await membership.join(context, given.code, given.name)
    return await read_members(context)


@router.put("/children/{name}")
async def store_child(context: Writing, name: PathName, given: Age, response: Response) -> HouseholdView:
    name_change(response, await keep_child(context, name, given.age))
    return await read_members(context)


@router.delete("/children/{name}", status_code=204)
async def remove_child(context: Writing, name: PathName, response: Response) -> None:
    name_change(response, await keep_child(context, name, None))


@router.put("/lists/{name}", status_code=204)
async def share(context: Writing, name: PathList, response: Response) -> None:
    """Lets the household see one of the user's lists, and add to it."""
    name_change(response, await share_list(context, name, True))


@router.delete("/lists/{name}", status_code=204)
async def unshare(context: Writing, name: PathList, response: Response) -> None:
    name_change(response, await share_list(context, name, False))


@router.get("/members/{member}/lists/{name}", response_model_exclude_none=True)
async def read_shared_list(
    context: Reading,
    member: PathName,
    name: PathList,
    page: Annotated[int, Query(ge=1, le=1_000_000)] = 1,
    limit: Annotated[int, Query(ge=1, le=500)] = 50,
) -> SharedFilms:
    """A page of a list that another member shares, the latest first."""
    films, total = await read_shared(context, await _list(context, member, name), (page - 1) * limit, limit)
    return SharedFilms(movies=films, total=total)


@router.put("/members/{member}/lists/{name}/{movie_id}", status_code=204)
async def add_film(context: Writing, member: PathName, name: PathList, movie_id: PathId, response: Response) -> None:
    name_change(response, await add_to_shared(context, await _list(context, member, name), [movie_id]))


async def _list(context: Context, member: str, name: str) -> SharedList:
    for shared in (await read_household(context)).lists:
        if (shared.owner.name, list_key(shared.name)) == (member, list_key(name)):
            return shared
    raise Failure("unknown_list", "Nobody of that name shares such a list with you.")

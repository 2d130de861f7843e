"""Inviting, joining and leaving. Undo has no part in them: only a new code begins a membership."""

import base64
import hashlib
import re
import secrets
import time
import uuid
from datetime import UTC, datetime

from pydantic import BaseModel, Field

from movie_cypher import Failure
from movie_cypher.graph import Run
from movie_tools.context import Context
from movie_tools.household.members import MOST_MEMBERS, Household, lock, read_household, spelling

OPEN_DAYS = 7
LEARNT = (
    "Members learn each other's names and user ids, and their children's names and ages. Of their films they learn "
    "whether one was seen or refused, roughly how well it suits them, and the lists that are shared, to which any "
    "member can add. They see no ratings, diaries or conversations. Any member can invite more, or leave at any time."
)
NO_KEYS = "This service has no keys, so anyone on the machine can be any user, and read all that is theirs."


class Invitation(BaseModel):
    code: str = Field(description="It works once. Only its digest is stored, so it cannot be shown again.")
    expires: datetime
    terms: str


def terms(context: Context) -> str:
    return LEARNT if context.has_keys else f"{LEARNT} {NO_KEYS}"


async def invite(context: Context, name: str | None = None) -> Invitation:
    """`name` is what the others are to call the user."""
    letters = base64.b32encode(secrets.token_bytes(10)).decode()
    code, expires = "-".join(re.findall("....", letters)), time.time() + OPEN_DAYS * 24 * 3600

    async def work(_: Run) -> None:
        await lock(context, (await read_household(context)).me.household)
        held = await read_household(context)
        me = held.me
        held.need_room_for(1)
        if name and spelling(name) != spelling(me.name):
            held.need_free([name])
        await _store(context, me.household or uuid.uuid4().hex, me.membership or uuid.uuid4().hex, name or me.name)
        invitation = {"digest": _digest(code), "expires": expires, "kept": MOST_MEMBERS - 1}
        await context.run("household/invite", viewer=context.user_id, **invitation)

    await context.write(work)
    return Invitation(code=code, expires=datetime.fromtimestamp(int(expires), UTC), terms=terms(context))


async def invited_to(context: Context, code: str) -> Household:
    """As its inviter sees it. A wrong, used and expired code all get the same answer."""
    for row in await context.untraced().run("household/invitation", digest=_digest(code)):
        if row["inviter"] == context.user_id:
            raise Failure("bad_request", "That is your own invitation. Give its code to the person whom you invite.")
        household = await read_household(context.untraced(row["inviter"]))
        if household.me.household:
            return household
    raise Failure("unknown_invitation", "That code is wrong, used or too old. Ask for a new invitation.")


async def join(context: Context, code: str, name: str | None = None) -> None:
    async def work(_: Run) -> None:
        await lock(context, (await invited_to(context, code)).me.household)
        await lock(context, (await read_household(context)).me.household)
        theirs, own = await invited_to(context, code), await read_household(context)
        if own.others:
            raise Failure("bad_request", "You are in a household already. Leave it first.")
        theirs.need_room_for(len(own.names))
        theirs.need_free([name or own.me.name, *own.me.home.children])
        await context.untraced().run("household/withdraw", viewer=theirs.me.user_id, digest=_digest(code))
        await withdraw(context)  # They would admit their holders to a household that never asked for them.
        await _store(context, theirs.me.household, uuid.uuid4().hex, name or own.me.name)

    await context.write(work)


async def leave(context: Context) -> None:
    async def work(_: Run) -> None:
        await lock(context, (await read_household(context)).me.household)
        await withdraw(context)
        await _store(context, None, None, None)

    await context.write(work)


async def withdraw(context: Context) -> None:
    """All of the user's open invitations."""
    await context.write(lambda _: context.run("household/withdraw", viewer=context.user_id, digest=None))


async def _store(context: Context, household: str | None, membership: str | None, name: str | None) -> None:
    member = {"household": household, "membership": membership, "memberName": name}
    await context.untraced().run("household/store_member", viewer=context.user_id, member=member)


def _digest(code: str) -> str:
    return hashlib.sha256(re.sub(r"[^A-Z0-9]", "", code.upper()).encode()).hexdigest()

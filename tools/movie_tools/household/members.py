"""Who is in a user's household now. It is read for every use and never kept, so leaving takes effect at once."""

from dataclasses import dataclass

from movie_cypher import Failure
from movie_tools.context import Context
from movie_tools.household.home import LONGEST_NAME, Home
from movie_tools.names import words
from movie_tools.results import listing

MOST_MEMBERS = 8
LONGEST_LABEL = 100
NOT_BACKED_UP = ("household", "membership", "memberName", "shared")
"""Of a Viewer. A backup cannot know whether a membership, or the sharing of a list, has ended since."""


@dataclass(frozen=True)
class Adult:
    user_id: str
    name: str
    home: Home
    household: str | None = None
    membership: str | None = None

    @property
    def shared(self) -> list[str]:
        return [name for name, membership in self.home.shared.items() if membership == self.membership]


@dataclass(frozen=True)
class SharedList:
    owner: Adult
    name: str

    @property
    def label(self) -> str:
        """What the other members call it."""
        return f"{self.owner.name}'s {self.name}"[:LONGEST_LABEL].strip()


@dataclass(frozen=True)
class Household:
    me: Adult
    others: list[Adult]

    @property
    def adults(self) -> list[Adult]:
        return [self.me, *self.others]

    @property
    def ages(self) -> dict[str, int]:
        """Of every adult's children, by name."""
        return {name: child.age for adult in self.adults for name, child in adult.home.children.items()}

    @property
    def names(self) -> list[str]:
        return [name for adult in self.adults for name in (adult.name, *adult.home.children)]

    @property
    def lists(self) -> list[SharedList]:
        """Those that the others share."""
        return [SharedList(adult, name) for adult in self.others for name in adult.shared]

    def need_room_for(self, more: int) -> None:
        if len(self.names) + more > MOST_MEMBERS:
            raise Failure("household_full", f"A household has at most {MOST_MEMBERS} members, children included.")

    def need_free(self, new: list[str]) -> None:
        if taken := [name for at, name in enumerate(new) if spelling(name) in map(spelling, self.names + new[:at])]:
            raise Failure("bad_request", f"The household has somebody called {listing(taken)}. Choose another name.")


def spelling(name: str) -> str:
    """Names that differ only in case, accents or punctuation are one."""
    return " ".join(words(name)) or name


async def read_household(context: Context) -> Household:
    """A user who has joined none is alone in theirs, with any children."""
    rows = await context.untraced().run("household/members", viewer=context.user_id)
    members = [row["member"] for row in rows if row["member"]["id"]] or [{"id": context.user_id}]
    me, *others = [
        Adult(
            user_id=member["id"],
            name=member.get("memberName") or member["id"][:LONGEST_NAME],
            home=Home.from_node(member),
            household=member.get("household"),
            membership=member.get("membership"),
        )
        for member in members
    ]
    return Household(me, sorted(others, key=lambda adult: adult.name))


async def lock(context: Context, household: str | None) -> None:
    """Within a write. It keeps a household's size and names as they were read."""
    if household:
        await context.untraced().run("household/lock", name=f"household:{household}")

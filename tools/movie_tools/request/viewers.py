"""Who watches beside the user. A request holds only their names, which are looked up again for every answer."""

from typing import Literal

from movie_tools.context import Context
from movie_tools.household.members import Household, read_household, spelling
from movie_tools.parsing.phrases import Vocabulary
from movie_tools.part import Arguments, Part

GROUPS = Vocabulary("household", "groups")


class Watcher(Part):
    kind: Literal["watcher"] = "watcher"
    name: str
    age: int | None = None
    """A child's."""

    @property
    def chip(self) -> str:
        return f"with {self.name}" if self.age is None else f"with {self.name}, aged {self.age}"

    def arguments(self) -> Arguments:
        return {"viewers": [self.name]}


def watchers_called(text: str, household: Household) -> list[Watcher] | None:
    """None if the words name nobody in this household. Nothing outside it is looked at."""
    adults = [Watcher(name=adult.name) for adult in household.others]
    children = [Watcher(name=name, age=age) for name, age in household.ages.items()]
    said = spelling(text.removesuffix("'s").removesuffix("’s"))
    if named := [each for each in adults + children if spelling(each.name) == said]:
        return named
    if said == spelling(household.me.name):
        return []
    if len(by_first_name := [each for each in adults + children if spelling(each.name).split()[0] == said]) == 1:
        return by_first_name
    groups = GROUPS.found(text) if GROUPS.is_all_of(text) else []
    if "both" in groups:
        return (adults or children) if len(adults or children) == 1 else None
    if "children" in groups:
        return children or None
    return (adults + children or None) if "everyone" in groups else [] if groups else None


async def own_children(context: Context, text: str) -> list[Watcher]:
    """For "the kids", if the household has any."""
    if not GROUPS.is_all_of(text) or GROUPS.found(text) != ["children"]:
        return []
    return watchers_called(text, await read_household(context)) or []

"""What a user brings to a household, and keeps on leaving it: children's profiles, and lists."""

import json
from datetime import date
from typing import Annotated, Self, TypeVar

from dateutil.relativedelta import relativedelta
from pydantic import AfterValidator, BaseModel, Field

from movie_cypher import Row

T = TypeVar("T")
LONGEST_NAME = 40


def _tidy(name: str) -> str:
    if not any(map(str.isalnum, name)):
        raise ValueError("a name needs a letter")
    return " ".join(name.split())


MemberName = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), AfterValidator(_tidy)]
ChildAge = Annotated[int, Field(ge=0, le=17)]


class Child(BaseModel):
    years: ChildAge
    on: date
    """When that age was given."""

    @property
    def age(self) -> int:
        """We know no birthday, so this is never too high."""
        return self.years + relativedelta(date.today(), self.on).years


class Home(BaseModel):
    children: dict[str, Child] = {}
    shared: dict[str, str] = {}
    """Each list's name, with the membership in which it was shared. It is shared only while that lasts."""

    @classmethod
    def from_node(cls, node: Row) -> Self:
        return cls(children=json.loads(node.get("children") or "{}"), shared=json.loads(node.get("shared") or "{}"))

    def node(self) -> Row:
        """Each as a property of its own, since a backup holds only the children."""
        return {name: json.dumps(value) if value else None for name, value in self.model_dump(mode="json").items()}

    def changed_as(self, before: "Home", after: "Home") -> "Home":
        """This, with whatever differs between the two."""
        return Home(
            children=_changed(self.children, before.children, after.children),
            shared=_changed(self.shared, before.shared, after.shared),
        )


def _changed(own: dict[str, T], before: dict[str, T], after: dict[str, T]) -> dict[str, T]:
    kept = {name: value for name, value in own.items() if name in after or name not in before}
    return kept | {name: value for name, value in after.items() if before.get(name) != value}

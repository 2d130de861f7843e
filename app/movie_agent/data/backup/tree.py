"""A user's data as a tree of plain nodes. It names no kind of data, so a new kind is backed up as it is."""

from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from movie_cypher import Failure, Row, query
from movie_cypher.graph import Run

Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]
"""A label or a relationship's type. It is written into Cypher, so it may be nothing but a name."""
Value = str | bool | int | float | list[str] | list[bool] | list[int] | list[float]
NEVER_OWNED = {"Movie", "Person", "Genre", "User", "MovieAgentViewer", "MovieAgentPrefix", "MovieAgent"}


class Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class Node(Strict):
    """A node, with the relationship that leads to it and all that hangs under it."""

    edge: Name
    edge_properties: dict[str, Value] = Field(default_factory=dict)
    labels: list[Name] = Field(min_length=1)
    properties: dict[str, Value]
    children: list["Node"] = Field(default_factory=list)
    element: str = Field("", exclude=True)
    """Where it is in the database, for the length of a transaction."""

    @model_validator(mode="after")
    def _is_a_users(self) -> Self:
        if NEVER_OWNED.intersection(self.labels):
            raise ValueError(f"a user cannot own a {self.labels[0]}")
        return self

    @property
    def key(self) -> Value:
        """What tree.cypher finds it by."""
        return self.properties.get("id", self.properties.get("movieId", ""))

    @property
    def identity(self) -> str:
        """What makes two children of one parent the same: their key, or with none all their properties."""
        return repr((self.edge, self.key or sorted(self.properties.items())))


async def read_tree(run: Run, user: str, root: str, keys: list[Value] | None = None) -> tuple[list[Node], int]:
    """The branches under a user, and the number of relationships that lead out of them."""
    rows = await run(query("backup/tree"), viewer=user, keys=keys)
    owned = [row for row in rows if row["own"]]
    nodes = {row["element"]: _node(row) for row in owned}
    branches: list[Node] = []
    for row in owned:
        siblings = branches if row["parent"] == root else nodes[row["parent"]].children
        siblings.append(nodes[row["element"]])
    return branches, len(rows) - len(owned)


def _node(row: Row) -> Node:
    try:
        return Node(**{name: row[name] for name in ("edge", "edge_properties", "labels", "properties", "element")})
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"][:2]))
        raise Failure(
            "bad_database",
            f"A user's node {row['labels']} has {place}, which a backup cannot hold. Use plain names for labels and "
            "types, and text, numbers, booleans or lists of them for values.",
        ) from error

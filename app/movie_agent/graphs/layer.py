"""The file that describes a graph: its entities, their attributes, and the relations between them."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal, Self

import inflection
from anyascii import anyascii
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from movie_cypher import Failure

Key = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
Identifier = Annotated[str, Field(min_length=1)]
Type = Literal["text", "id", "number", "date", "boolean", "list"]
Place = Sequence[str | int]

SPELLINGS = {
    "number": ("1234.5", "1,234.5", "1.234,5"),
    "date": ("YYYY-MM-DD", "YYYY/MM/DD", "DD/MM/YYYY", "MM/DD/YYYY", "DD.MM.YYYY", "DD-MM-YYYY", "MM-DD-YYYY"),
    "boolean": ("yes/no",),
}
"""How a value that is kept as text may be written."""


class Part(BaseModel):
    """Two parts that read the same are still two, as a customer's city and a shop's are."""

    model_config = ConfigDict(extra="forbid")
    key: str = ""
    synonyms: list[str] = []

    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other

    @property
    def words(self) -> str:
        return self.key.replace("_", " ")


class Attribute(Part):
    type: Type
    source: Identifier | list[Identifier] = Field([], alias="property")
    """Several are joined by spaces, as a first and a last name are."""
    label: Identifier | None = None
    """In place of a property: whether the node has this label."""
    written: str | None = None
    values: list[str] = []
    value_synonyms: dict[str, list[str]] = {}

    @model_validator(mode="after")
    def _fits_its_type(self) -> Self:
        if self.written and self.written not in (known := SPELLINGS.get(self.type, ())):
            raise ValueError(f"`written` must be {' or '.join(known) or 'left out'} for the type {self.type}")
        if self.label and self.type != "boolean":
            raise ValueError("`label` needs the type boolean")
        if len(self.properties) > 1 and self.type != "text":
            raise ValueError("several properties need the type text")
        return self

    @property
    def properties(self) -> list[str]:
        return [self.source] if isinstance(self.source, str) else self.source or [self.key]

    @property
    def is_text(self) -> bool:
        return self.type in ("text", "id", "list")


class Entity(Part):
    label: Identifier
    named_by: str
    attributes: dict[Key, Attribute]

    @property
    def name(self) -> Attribute:
        return self.attributes[self.named_by]

    @property
    def plural(self) -> str:
        return inflection.pluralize(self.words)


class Relation(Part):
    type: Identifier
    start: str = Field(alias="from")
    end: str = Field(alias="to")
    attributes: dict[Key, Attribute] = {}


class Layer(BaseModel):
    model_config = ConfigDict(extra="forbid")
    subject: str = "the graph"
    missing: list[str] = []
    entities: dict[Key, Entity] = Field(min_length=1)
    relations: list[Relation] = []

    @model_validator(mode="after")
    def _with_keys(self) -> Self:
        for key, entity in self.entities.items():
            entity.key = key
        for relation in self.relations:
            relation.key = relation.key or key_of(relation.type)
        for _, owner in self.owners():
            for key, attribute in owner.attributes.items():
                attribute.key = key
        return self

    def owners(self) -> Iterator[tuple[Place, Entity | Relation]]:
        """All that has attributes, with its place in the file."""
        yield from ((("entities", key), entity) for key, entity in self.entities.items())
        yield from ((("relations", number), relation) for number, relation in enumerate(self.relations))


def key_of(identifier: str) -> str:
    """`unitPrice`, `Unit Price` and `UNIT_PRICE` all give `unit_price`."""
    key = "_".join(re.findall(r"[a-z0-9]+", inflection.underscore(anyascii(identifier))))
    return key if key[:1].isalpha() else f"x{key}"


def read_layer(file: Path) -> Layer:
    try:
        layer = Layer.model_validate(tomllib.loads(file.read_text("utf-8-sig")))
    except FileNotFoundError:
        raise Failure("bad_graph", f"There is no {file}. `movie-agent graph init {file.name}` drafts it.") from None
    except (OSError, UnicodeError, tomllib.TOMLDecodeError) as error:
        raise Failure("bad_graph", f"{file} cannot be read as TOML in UTF-8: {error}.") from None
    except ValidationError as error:
        problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")  # A slip also leaves a gap.
        plainer = {
            "extra_forbidden": "there is no such setting",
            "string_pattern_mismatch": "a key has only small letters, digits and underscores",
        }
        cause = plainer.get(problem["type"], problem["msg"].removeprefix("Value error, "))
        raise mistake(file, [part for part in problem["loc"] if part != "[key]"], cause) from None
    for place, owner in layer.owners():
        if isinstance(owner, Entity):
            if owner.named_by not in owner.attributes or owner.name.type not in ("text", "id"):
                raise mistake(file, [*place, "named_by"], "it must be one of the attributes of the type text or id")
            continue
        for setting, key in (("from", owner.start), ("to", owner.end)):
            if key not in layer.entities:
                raise mistake(file, [*place, setting], f"it must be one of {', '.join(layer.entities)}")
    return layer


def mistake(file: Path, place: Place, cause: str) -> Failure:
    """A TOML parser keeps no positions, so the line is found by looking for each key of the place in turn."""
    lines, at = file.read_text("utf-8-sig").split("\n"), 0
    for part in place:
        key = r"^\s*\[\[" if isinstance(part, int) else rf"^[^#]*(?<![\w-]){re.escape(part)}\"?\s*[=.\]]"
        found = [number for number in range(at, len(lines)) if re.search(key, lines[number])]
        at = next(iter(found[part:] if isinstance(part, int) else found), at)
    name = ".".join(str(part + 1 if isinstance(part, int) else part) for part in place)
    return Failure("bad_graph", f"{file}, line {at + 1}, {name}: {cause}.")

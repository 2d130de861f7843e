"""What can be said of an entity: its attributes, and those of the things up to three relations away."""

import re
from dataclasses import dataclass, replace

import inflection

from movie_agent.graphs.layer import Attribute, Entity, Layer, Relation, key_of
from movie_tools.results import listing

FARTHEST = 3
MEASURES = ("count", "sum", "avg", "min", "max")
PERIODS = ("year", "month")


@dataclass(frozen=True)
class Step:
    """A relation, followed in one direction."""

    relation: Relation
    is_forward: bool
    target: Entity
    is_the_only_way: bool
    """Whether no other step from the same entity leads to the target."""

    @property
    def key(self) -> str:
        if self.is_the_only_way:
            return self.target.key
        return f"{self.relation.key}_{self.target.key}" if self.is_forward else f"{self.target.key}_{self.relation.key}"

    def undoes(self, other: "Step") -> bool:
        return self.relation is other.relation and self.is_forward != other.is_forward

    @property
    def attributes(self) -> dict[str, Attribute]:
        """The target's and the relation's. Where both have a key, the relation's gets a longer one."""
        own = self.target.attributes
        return own | {
            f"{self.relation.key}_{key}" if key in own else key: attribute
            for key, attribute in self.relation.attributes.items()
        }


Path = tuple[Step, ...]


@dataclass(frozen=True)
class Field:
    """With no attribute, it stands for the things at the end of the path."""

    root: Entity
    path: Path = ()
    attribute: Attribute | None = None
    function: str | None = None
    counts_relations: bool = False
    """In place of the things that they lead to, which may be fewer."""

    def __str__(self) -> str:
        """As a tool's argument has it: `sum(loan.fee)`."""
        keys = [key for key, attribute in self.at_hand.items() if attribute is self.attribute]
        keys += [self.path[-1].relation.key] if self.counts_relations else []
        text = ".".join([step.key for step in self.path] + keys)
        return f"{self.function}({text})" if self.function else text or self.root.named_by

    @property
    def entity(self) -> Entity:
        return self.path[-1].target if self.path else self.root

    @property
    def at_hand(self) -> dict[str, Attribute]:
        return self.path[-1].attributes if self.path else self.root.attributes

    @property
    def shown(self) -> Attribute:
        return self.attribute or self.entity.name

    @property
    def is_a_name(self) -> bool:
        return not self.function and self.shown is self.entity.name

    @property
    def is_on_the_relation(self) -> bool:
        return self.counts_relations or self.shown not in self.entity.attributes.values()

    @property
    def is_a_measure(self) -> bool:
        return self.function in MEASURES

    @property
    def type(self) -> str:
        return "number" if self.function == "count" else self.shown.type

    def under(self, function: str | None) -> "Field":
        return replace(self, function=function)


class Schema:
    """The ways through a layer."""

    def __init__(self, layer: Layer) -> None:
        self.layer, self.entities = layer, layer.entities
        self.steps = {entity: self._steps_from(entity) for entity in self.entities.values()}
        self.owners = {each: owner for _, owner in layer.owners() for each in owner.attributes.values()}
        self._paths: dict[Entity, dict[Entity | Relation, list[Path]]] = {}

    def _steps_from(self, entity: Entity) -> list[Step]:
        ways = [(each, True, each.end) for each in self.layer.relations if each.start == entity.key]
        ways += [(each, False, each.start) for each in self.layer.relations if each.end == entity.key]
        targets = [target for _, _, target in ways]
        return [Step(each, forward, self.entities[key], targets.count(key) == 1) for each, forward, key in ways]

    def paths(self, root: Entity, end: Entity | Relation) -> list[Path]:
        """Those that end at the entity or with the relation, the shortest first."""
        if root not in self._paths:
            by_end = self._paths[root] = {root: [()]}
            paths: list[Path] = [()]
            for path in paths:
                for step in self.steps[path[-1].target if path else root] if len(path) < FARTHEST else []:
                    paths.append((*path, step))
                    by_end.setdefault(step.target, []).append(paths[-1])
                    by_end.setdefault(step.relation, []).append(paths[-1])
        return self._paths[root].get(end, [])

    def ways(self, root: Entity, part: Entity | Relation | Attribute) -> list[Field]:
        """Every field of the root that is this part, the nearest first."""
        if isinstance(part, Attribute):
            return [Field(root, path, part) for path in self.paths(root, self.owners[part])]
        return [Field(root, path) for path in self.paths(root, part)]

    def field(self, root: Entity, text: str) -> Field:
        """Reads `loan.book.title`. Steps may be left out where there is one shortest way. Raises `ValueError`."""
        call = re.fullmatch(r"(\w+)\((.*)\)|(count)", text.strip())
        function, inner = ((call[1] or call[3]).lower(), (call[2] or "").strip("* ")) if call else (None, text)
        if call and call[3] and "count" in root.attributes:
            function, inner = None, text
        field, keys = Field(root), [key_of(part) for part in inner.split(".")[: FARTHEST + 3] if part]
        for number, key in enumerate(keys, 1):
            field = self._further(field, key, is_last=number == len(keys))
        if len(field.path) > FARTHEST:
            raise ValueError(f"{text[:80]} is more than {FARTHEST} relations away")
        types = {"sum": ["number"], "avg": ["number"], "min": ["number", "date"], "max": ["number", "date"]}
        types |= {period: ["date"] for period in PERIODS}
        if function not in (None, "count") and field.type not in types.get(function or "", []):
            raise ValueError(f"{text[:80]}: use count of anything, sum, avg, min or max of a number, or year or month")
        return replace(field, function=function, counts_relations=field.counts_relations and function == "count")

    def _further(self, field: Field, key: str, is_last: bool) -> Field:
        here, steps = field.entity, self.steps[field.entity]
        if is_last and key in field.at_hand:
            return replace(field, attribute=field.at_hand[key])
        if is_last and field.path and key == field.path[-1].relation.key and key not in self.entities:
            return replace(field, counts_relations=True)
        spellings = [key] if key in self.entities else [key, inflection.singularize(key)]
        found = [Field(here, (step,)) for step in steps if step.key in spellings]
        if not found:
            parts: list[Entity | Attribute] = [self.entities[each] for each in spellings if each in self.entities]
            if is_last and not parts:
                parts = [owner.attributes[key] for _, owner in self.layer.owners() if key in owner.attributes]
            found = nearest([way for part in parts for way in self.ways(here, part)])
        found = found or [Field(here, (step,), counts_relations=is_last) for step in steps if step.relation.key == key]
        if len(found) == 1:
            return replace(found[0], root=field.root, path=field.path + found[0].path)
        if found:
            raise ValueError(f"{key} may be {listing(found[:6], 'or')}; say which")
        known = ", ".join([*field.at_hand, *(step.key for step in steps)])
        raise ValueError(f"{here.key} has no {key[:40]}. It has {known}")


def nearest(fields: list[Field]) -> list[Field]:
    shortest = min((len(field.path) for field in fields), default=0)
    return [field for field in fields if len(field.path) == shortest]

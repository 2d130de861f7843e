"""The part of the layer that one message touches, and the words for its fields that a model may write."""

from itertools import pairwise
from typing import TypeVar

import inflection

from movie_agent.graphs.fields import Field, Path, Schema, nearest
from movie_agent.graphs.layer import Attribute, Entity, Part, Relation
from movie_agent.graphs.mentions import Mention, Message
from movie_tools.names import is_named

P = TypeVar("P", bound=Part)
MOST_SUBJECTS, NEAR, FAR = 6, 5, 99


class Scope:
    def __init__(self, schema: Schema, message: Message, referent: Entity | None) -> None:
        self.schema, self.message = schema, message
        self._words = message.of("word")
        named = [end for each in message.of("value", "text") for a in self.holders(each) for end in self.owners(a)]
        named += [referent] if referent and message.of("pronoun") else []
        said = self.said(Entity)
        ends = [end for relation in self.said(Relation) for end in self._ends(relation)]
        owners = [end for each in self._words for part in self.attributes(each) for end in self.owners(part)]
        around = [] if said else [step.target for entity in named for step in schema.steps[entity]]
        self.touched = list(dict.fromkeys([*said, *named]))
        self.subjects = list(dict.fromkeys([*self.touched, *ends, *owners, *around]))[:MOST_SUBJECTS]

    def said(self, kind: type[P]) -> list[P]:
        """In the message's order, but with a verb's last: "loaned books" are books."""
        nouns_first = sorted(self._words, key=lambda word: word.text.endswith(("ed", "ing")))
        parts = [part for each in nouns_first for part in each.parts if not each.is_weak or kind is not Entity]
        return list(dict.fromkeys(part for part in parts if isinstance(part, kind)))

    def owners(self, attribute: Attribute) -> list[Entity]:
        """For a relation's attribute, both its ends."""
        owner = self.schema.owners[attribute]
        return [owner] if isinstance(owner, Entity) else self._ends(owner)

    def _ends(self, relation: Relation) -> list[Entity]:
        return [self.schema.entities[relation.start], self.schema.entities[relation.end]]

    def attributes(self, word: Mention) -> list[Attribute]:
        """Those that a word may mean: of several, the ones of the entity that is named nearest to it."""
        if not word.is_weak and any(isinstance(part, Entity) for part in word.parts):
            return []
        found = [part for part in word.parts if isinstance(part, Attribute)]
        found = [each for each in found if word.is_weak and is_named(word.text, each.words)] or found
        found = self._closest(found, word)
        return [each for each in found if each is self.owners(each)[0].name] or found

    def relations(self, word: Mention) -> list[Relation]:
        """Those that a word means, unless it is an entity's name too."""
        is_an_entity = not word.is_weak and any(isinstance(part, Entity) for part in word.parts)
        return [part for part in word.parts if isinstance(part, Relation) and not is_an_entity]

    def holders(self, value: Mention) -> list[Attribute]:
        """The attributes whose value it is meant as."""
        found = list(value.matches)
        beside = [each for each in self.beside(value, strong=True) if each in found]
        names = [each for each in found if each is self.owners(each)[0].name]
        return self._closest(beside or names or found, value)

    def beside(self, mention: Mention, strong: bool = False) -> list[Attribute]:
        """The attributes that are named near it, the nearest first. A strong mention can mean only one."""
        words = [each for each in self._words if _distance(each, mention) <= NEAR + 1]
        words = [each for each in words if not (strong and each.is_weak and len(self.attributes(each)) > 1)]
        words.sort(key=lambda word: _distance(word, mention))
        return list(dict.fromkeys(attribute for word in words for attribute in self.attributes(word)))

    def _closest(self, found: list[Attribute], mention: Mention) -> list[Attribute]:
        distances = {each: self._distance([each, self.schema.owners[each]], mention) for each in found}
        return [each for each in found if distances[each] == min(distances.values())]

    def _distance(self, parts: list[Part], mention: Mention) -> int:
        def means(word: Mention, part: Part) -> bool:
            return part in word.parts and not (word.is_weak and isinstance(part, Entity))

        words = [word for word in self._words if word is not mention and any(means(word, part) for part in parts)]
        return min((_distance(word, mention) for word in words), default=FAR)

    def ways(self, subject: Entity, part: Entity | Attribute | Relation, mention: Mention) -> list[Field]:
        """The shortest, unless the message spells out another. Where it does not say which, there are several."""
        if isinstance(part, Relation):
            return nearest(self.schema.ways(subject, part))
        ways = [way for way in self.schema.ways(subject, part) if not _turns_back(way.path)]
        if not ways or not ways[0].path:
            return ways[:1]
        said = {*self.said(Entity), *self.said(Relation)} - {subject}
        spelt = [way for way in ways if all({step.relation, step.target} & said for step in way.path[:-1])]
        ways = list(dict.fromkeys([*nearest(ways), *spelt]))
        signs = [{*(step.relation for step in way.path), Field(subject, way.path[:-1]).entity} for way in ways]
        shared = set.intersection(*signs)
        ranks = [
            (self._distance(list(each - shared), mention), len(way.path)) for way, each in zip(ways, signs, strict=True)
        ]
        return [way for way, rank in zip(ways, ranks, strict=True) if rank == min(ranks)]

    def ways_back(self, subject: Entity) -> list[Field]:
        """To others of the subject's own kind: by a relation among them, or through something that they share."""
        said = {*self.said(Entity), *self.said(Relation)}
        paths = [path for path in self.schema.paths(subject, subject) if 0 < len(path) < 3]
        direct = [path for path in paths if len(path) == 1]
        shared = [
            p for p in paths if _turns_back(p) and p[0].target is not subject and {p[0].relation, p[0].target} & said
        ]
        return [Field(subject, path) for path in ([p for p in direct if p[0].relation in said] or direct) + shared]

    def all_of(self, type: str, subject: Entity) -> list[Field]:
        """The fields of a type on the subject, on the other things that are touched, and on the way to them."""
        paths = [way.path for each in self.touched for way in nearest(self.schema.ways(subject, each))]
        paths += [
            way.path for word in self._words for each in self.relations(word) for way in self.ways(subject, each, word)
        ]
        fields = [Field(subject, path[:length]) for path in [(), *paths] for length in range(len(path) + 1)]
        found = [Field(subject, each.path, a) for each in fields for a in each.at_hand.values() if a.type == type]
        return list(dict.fromkeys(found))


def spellings(field: Field, many: bool = False) -> list[str]:
    """The plainest first. The last tells it from any other way to the same thing."""
    entity = field.entity.plural if many else field.entity.words
    whole = " ".join(step.key.replace("_", " ") for step in field.path)
    if field.counts_relations:
        return [f"times {field.path[-1].relation.words}"]
    if field.under(None).is_a_name:
        own = [field.shown.words] if field.attribute and not field.path else []
        return [entity, *own, f"{field.entity.words} {field.shown.words}", *([whole] if whole else [])]
    words = inflection.pluralize(field.shown.words) if many else field.shown.words
    return [words, f"{field.entity.words} {words}", f"{whole} {words}".strip()]


def _turns_back(path: Path) -> bool:
    return any(step.undoes(before) for before, step in pairwise(path))


def _distance(word: Mention, mention: Mention) -> int:
    """What a value belongs to is mostly said before it, or right after it."""
    gap = word.gap(mention)
    return 3 * gap if word.first > mention.last and gap > 1 else gap

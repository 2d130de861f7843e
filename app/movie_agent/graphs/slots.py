"""What each mention may mean, for one subject. A model must choose one meaning for each, so none is dropped unsaid."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from movie_agent.graphs.asking import Referent
from movie_agent.graphs.fields import Field, nearest
from movie_agent.graphs.layer import Attribute, Entity, Relation
from movie_agent.graphs.mentions import Mention
from movie_agent.graphs.request import MOST_ROWS, ORDERED, TEXTUAL, Condition
from movie_agent.graphs.scope import NEAR, Scope, spellings
from movie_tools.names import is_named

NOTHING = "-"
COMPARISONS = ("=", "!=", *ORDERED)


@dataclass(frozen=True)
class Meaning:
    target: Field | None = None
    op: str = "show"
    """A condition's, or "show", or "also" for a second value that must hold beside the first."""
    value: Any = None
    is_an_alternative: bool = False
    limit: int | None = None
    recalled: list[Condition] = field(default_factory=list)
    unapplied: str = ""
    sort: str | None = None


Options = Iterator[tuple[str, Meaning]]


class Slots:
    def __init__(self, scope: Scope, subject: Entity, referent: Referent | None) -> None:
        self._scope, self._subject, self._referent = scope, subject, referent
        self._message = scope.message
        self._literals = self._message.of("value", "text", "number", "date")

    def all(self) -> dict[str, dict[str, Meaning]]:
        """By the words of the mention, with those before it that may deny or compare."""
        found = {id(each): _first_of_each(self._literal(each)) for each in self._literals}
        for each in self._message.of("word", "pronoun"):
            found[id(each)] = _first_of_each(self._pronoun(each) if each.kind == "pronoun" else self._word(each, found))
        slots: dict[str, dict[str, Meaning]] = {}
        start = 0
        for mention in sorted(self._message.mentions, key=lambda each: each.first):
            options = found[id(mention)]
            if options and options not in slots.values():
                first, start = max(mention.first - 2, start), mention.last + 1
                key = _plain(re.sub(r"(?<!\w)'|'(?!\w)", "", self._message.run(first, mention.last)))[-60:]
                while key in (*slots, "ask", "per", "sort", "other"):
                    key += "+"
                if any(meaning.op != "show" for each in slots.values() for meaning in each.values()):
                    options |= {
                        f"or {label}": replace(meaning, is_an_alternative=True)
                        for label, meaning in options.items()
                        if meaning.target and meaning.value is not None and not meaning.target.function
                    }
                slots[key] = options
        return slots

    def _literal(self, mention: Mention) -> Options:
        read = {"number": self._number, "date": self._date}.get(mention.kind, self._text)
        options = list(read(mention))
        yield from options
        if mention.is_weak or not options or (mention.kind == "text" and not mention.matches):
            yield NOTHING, Meaning(unapplied="" if mention.is_weak else mention.text)

    def _text(self, mention: Mention) -> Options:
        text, scope = mention.text, self._scope
        earlier = [each for each in self._message.of("value", "text") if 0 < mention.first - each.last <= NEAR]
        for attribute in scope.holders(mention):
            held = mention.matches[attribute]
            value = held[0] if mention.kind == "value" and len(held) == 1 else text
            for way in scope.ways(self._subject, attribute, mention):
                is_a_piece = mention.kind == "text" and not way.is_a_name and is_named(text, held[0])
                if way.is_a_name:
                    yield from self._relatives(way, text, value)
                is_so = Meaning(way, "contains", text) if is_a_piece else Meaning(way, "=", value)
                for name in spellings(way):
                    yield f"{name} = {text}", is_so
                    if way.path and any(attribute in scope.holders(each) for each in earlier):
                        yield f"either {name} = {text}", is_so
                        yield f"both {name} = {text}", Meaning(way, "also", value)
                    yield f"{name} != {text}", Meaning(way, "!=", value)
                if mention.kind == "text" and attribute.type != "id":
                    yield from _compared(way, TEXTUAL, text, text)
        beside = [each for each in scope.beside(mention, strong=bool(mention.matches)) if each.is_text]
        if mention.kind == "value":  # It is a piece of another attribute only right after that one's name.
            before = [word for word in self._message.of("word") if 0 < mention.first - word.last <= 3][-1:]
            beside = [each for each in beside if any(each in word.parts for word in before)]
        ways = [way for each in beside for way in scope.ways(self._subject, each, mention)]
        if not mention.matches and not any(each.is_text for each in scope.beside(mention, strong=True)):
            ways += scope.all_of("text", self._subject)
        for way in ways:
            yield from _compared(way, TEXTUAL if mention.kind == "value" else ("=", "!=", *TEXTUAL), text, text)
            for value in [] if mention.matches else way.shown.values:  # "French" is France.
                yield from _compared(way, ("=", "!="), value, value)

    def _relatives(self, way: Field, text: str, value: Any) -> Options:
        """Where more than one relation may lead to the named thing, each is a short sentence."""
        for each in [way] if way.path else self._scope.ways_back(self._subject):
            step, meaning = each.path[-1], Meaning(each, "=", value)
            if not way.path and len(each.path) == 2:
                yield f"same {each.path[0].target.words} as {text}", meaning
            elif not step.is_the_only_way:
                sentence = f"? {step.relation.words} {text}" if step.is_forward else f"{text} {step.relation.words} ?"
                yield sentence, meaning
                yield f"not {sentence}", replace(meaning, op="!=")

    def _number(self, mention: Mention) -> Options:
        scope, subject, number = self._scope, self._subject, float(mention.value)
        value = int(number) if number.is_integer() else number
        text = str(value)
        if value in range(1, MOST_ROWS + 1):
            yield f"limit {text}", Meaning(limit=int(value))
        if len(mention.text) == 4 and value in range(1000, 3000):
            yield from self._date(replace(mention, value=text))
        beside = scope.beside(mention)
        numeric = [each for each in beside if each.type == "number"][:2]
        ways = [way for each in numeric for way in scope.ways(subject, each, mention)]
        for way in ways:
            yield from _compared(way, COMPARISONS, text, value)
            for before, function in (("total ", "sum"), ("average ", "avg")) if way.path else ():
                yield from _compared(way.under(function), COMPARISONS, text, value, before)
        if not any(each.type == "number" for each in scope.beside(mention, strong=True)) and not self._counts(mention):
            for way in scope.all_of("number", subject):
                yield from _compared(way, COMPARISONS, text, value)
        for word in self._message.of("word"):
            for way in self.countable(word) if word.gap(mention) <= NEAR else []:
                if not way.attribute or (0 < word.first - mention.last <= 2 and not word.is_weak):
                    yield from _compared(way.under("count"), COMPARISONS, text, value, "number of ")
            if 0 < mention.first - word.last <= 3:  # "invoice 17", "with the code 17"
                is_beside = not word.is_weak and mention.first - word.last <= 2
                named = [part.name for part in word.parts if isinstance(part, Entity) and is_beside]
                for attribute in [
                    each for each in named if each.type == "id" or each in mention.matches
                ] + scope.attributes(word):
                    for way in scope.ways(subject, attribute, mention) if attribute.is_text else []:
                        ops = COMPARISONS if attribute.type == "id" else ("=", "!=", *TEXTUAL)
                        yield from _compared(way, ops, text, mention.text)

    def _counts(self, number: Mention) -> bool:
        """As in "3 books"."""
        after = [word for word in self._message.of("word") if word.first == number.last + 1 and not word.is_weak]
        return any(isinstance(part, Entity) for word in after for part in word.parts)

    def _date(self, mention: Mention) -> Options:
        scope, period = self._scope, str(mention.value)
        named = [each for each in scope.beside(mention, strong=True) if each.type == "date"]
        ways = [way for each in named for way in scope.ways(self._subject, each, mention)]
        dated = [each for each in scope.schema.owners if each.type == "date"]
        near, said = scope.all_of("date", self._subject), scope.said(Relation)
        ways = ways or [way for way in near if scope.schema.owners[way.shown] in said] or near
        for way in ways or nearest([way for each in dated for way in scope.schema.ways(self._subject, each)]):
            yield from _compared(way, COMPARISONS, period, period)

    def countable(self, word: Mention) -> list[Field]:
        """The related things that a word stands for, and the relations themselves, or else the different values."""
        scope = self._scope
        things = [part for part in word.parts if isinstance(part, Entity) and not word.is_weak]
        parts: list[Entity | Relation | Attribute] = [*things, *scope.relations(word)]
        parts = parts or [each for each in scope.attributes(word) if each.is_text]
        ways = [way for part in parts for way in scope.ways(self._subject, part, word) if way.path or way.attribute]
        return ways + [replace(way, counts_relations=True) for way in ways if scope.relations(word)]

    def _word(self, word: Mention, found: dict[int, dict[str, Meaning]]) -> Options:
        scope = self._scope
        near = [each for each in self._literals if each.gap(word) <= NEAR]
        for way in self.countable(word):
            if not (way.attribute or way.counts_relations) and not self._is_explained(word, way):
                for name in spellings(way):
                    yield f"has {name}", Meaning(way, "exists")
                    yield from _absent(way, name)
                    yield f"show {name}", Meaning(way)
        takers = [each for each in near if each.kind != "number" or each.first > word.last or each.gap(word) == 1]
        if any(m.target and m.target.attribute in word.parts for each in takers for m in found[id(each)].values()):
            return
        for attribute in scope.attributes(word):
            if word.is_weak and attribute.is_text:
                continue
            for way in scope.ways(self._subject, attribute, word):
                for name in [] if way.is_a_name and not way.path else spellings(way):
                    if attribute.type != "boolean" or any(way.entity.name in each.matches for each in near):
                        yield f"show {name}", Meaning(way)
                    yield from _states(way, name)

    def _is_explained(self, word: Mention, way: Field) -> bool:
        """Whether the word only introduces a name or a pronoun, as in "the Poetry shelf", or is counted."""
        names = [each for each in self._literals if each.kind != "number" and way.shown in self._scope.holders(each)]
        counts = [each for each in self._literals if each.kind == "number" and 0 < word.first - each.last <= 1]
        is_of_it = not way.path[-1].is_the_only_way and self._referent and self._message.of("pronoun")
        return bool(names or counts or is_of_it)

    def _pronoun(self, mention: Mention) -> Options:
        """It is about the last answer only if nothing before it in the message can be meant."""
        referent, scope = self._referent, self._scope
        if not referent or any(each.last < mention.first for each in self._message.of("value", "text")):
            return
        entity = scope.schema.entities[referent.entity]
        for way in scope.ways(self._subject, entity, mention):
            prefix = f"{way}." if way.path else ""
            where = [each.model_copy(update={"field": _prefixed(prefix, each.field)}) for each in referent.where]
            yield f"same {entity.words} as before", Meaning(recalled=where)
            if referent.is_by_name(entity):
                yield from self._relatives(way, mention.text, referent.where[0].value)
        yield NOTHING, Meaning()


def _states(way: Field, name: str) -> Options:
    """What may be meant by an attribute that is named without a value."""
    if way.type == "boolean":
        yield f"{name} = true", Meaning(way, "=", True)
        yield f"{name} = false", Meaning(way, "=", False)
        return
    yield name, Meaning(way)  # A model that begins so must not be forced into a condition.
    yield from _absent(way, name)
    if way.type == "number":
        yield f"{name} > 0", Meaning(way, ">", 0)
        yield f"{name} = 0", Meaning(way, "=", 0)
    else:
        yield f"has {name}", Meaning(way, "exists")


def _absent(way: Field, name: str) -> Options:
    """A model that has begun with "has" can still deny."""
    yield f"no {name}", Meaning(way, "missing")
    yield f"has no {name}", Meaning(way, "missing")


def _compared(way: Field, ops: tuple[str, ...], text: str, value: Any, before: str = "") -> Options:
    for name in spellings(way, many=way.function == "count"):
        for op in ops:
            yield f"{before}{name} {op} {text}", Meaning(way, op, value)


def _prefixed(prefix: str, text: str) -> str:
    function, bracket, inner = text.rpartition("(")
    return f"{function}{bracket}{prefix}{inner}"


def _first_of_each(options: Options) -> dict[str, Meaning]:
    """A label means what it was first given for."""
    found: dict[str, Meaning] = {}
    for label, meaning in options:
        found.setdefault(_plain(label), meaning)
    return found


def _plain(text: str) -> str:
    """With no sign that a server's grammar would have to escape."""
    return " ".join(re.sub(r'["\\]', " ", text).split())

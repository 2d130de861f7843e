"""All that a model may say of one message, as a JSON Schema, and the tool call that its choices make."""

from dataclasses import dataclass, field, replace
from typing import Any

from movie_agent.core.events import Action
from movie_agent.graphs.asking import Referent
from movie_agent.graphs.fields import PERIODS, Field
from movie_agent.graphs.layer import Attribute, Entity, Relation
from movie_agent.graphs.mentions import SLIGHT
from movie_agent.graphs.scope import Scope, spellings
from movie_agent.graphs.slots import NOTHING, Meaning, Slots
from movie_agent.model.prompt import Schema, exactly
from movie_tools.names import commonness

MOST_HINTED = 8
WORDS = {"total": "sum", "average": "avg", "highest": "max", "lowest": "min"}
Sort = tuple[Field, bool]
"""With whether it descends."""


@dataclass
class Choice:
    action: Action
    unapplied: list[str] = field(default_factory=list)


class Menu:
    """For requests about one entity."""

    def __init__(self, scope: Scope, subject: Entity, referent: Referent | None) -> None:
        self._scope, self._subject = scope, subject
        slots = Slots(scope, subject, referent)
        self._slots, words = slots.all(), scope.message.of("word")
        self._counted = list(dict.fromkeys(way for word in words for way in slots.countable(word)))
        self._named = [way for word in words for a in scope.attributes(word) for way in scope.ways(subject, a, word)]
        self.lists, self.measures = self._asks()
        self._groups, self._sorts = self._pers(), self._orders()
        for options in self._slots.values():  # A model that meets "the highest fee" wants to say the order there.
            bare = [each.target for each in options.values() if each.target and each.op == "show"]
            for label, (way, _) in self._sorts.items():
                if any((way.path, way.attribute) == (each.path, each.attribute) for each in bare):
                    options.setdefault(label, Meaning(sort=label))

    def _asks(self) -> tuple[dict[str, Field], dict[str, Field]]:
        whole = Field(self._subject)
        lists, measures = (
            {f"list {self._subject.plural}": whole},
            {f"count {self._subject.plural}": whole.under("count")},
        )
        for way in self._counted:
            if way.counts_relations and len(way.path) == 1:
                measures[f"count {spellings(way)[0]}"] = way.under("count")
        for way in self._named:
            if way.is_a_name or len(way.path) > way.is_on_the_relation or way.type == "boolean":
                continue
            for name in spellings(way)[:2]:
                lists[f"list {name}"] = way
                if way.shown.is_text:
                    measures[f"count {name}"] = way.under("count")
                for word in {"number": list(WORDS), "date": ["highest", "lowest"]}.get(way.type, []):
                    measures[f"{word} {name}"] = way.under(WORDS[word])
        return lists, measures

    def _pers(self) -> dict[str, Field]:
        ways = [*(way for way in self._counted if not way.counts_relations), *self._named, Field(self._subject)]
        groups = {name: way for way in reversed(ways) for name in spellings(way)}
        for way in [
            *self._scope.all_of("date", self._subject)[:1],
            *(each for each in self._named if each.type == "date"),
        ]:
            groups |= {period: way.under(period) for period in PERIODS}
        return groups

    def _orders(self) -> dict[str, Sort]:
        subject, sorts = self._subject, dict[str, Sort]()

        def add(high: str, low: str, way: Field) -> None:
            for name in spellings(way, many=way.function == "count"):
                sorts.setdefault(f"{high} {name}", (way, True))
                sorts.setdefault(f"{low} {name}", (way, False))

        around = [Field(subject, (step,)) for step in self._scope.schema.steps[subject]]
        for way in [*self._counted, *around, Field(subject)]:
            add("most", "fewest", way.under("count"))
            add("most", "least", way.under("count"))
        for way in [*self._named, *self._scope.all_of("number", subject), *self._scope.all_of("date", subject)]:
            if way.type in ("number", "date") or not way.path:
                add("highest", "lowest", way)
            if way.type == "number":
                add("most", "fewest", way.under("sum"))
                add("most", "least", way.under("sum"))
                add("highest total", "lowest total", way.under("sum"))
                add("highest average", "lowest average", way.under("avg"))
        return sorts

    def forms(self, other: Schema) -> list[Schema]:
        slots = {key: {"enum": list(options)} for key, options in self._slots.items()}
        listing = {"ask": {"enum": list(self.lists)}, **slots, "sort": {"enum": [NOTHING, *self._sorts]}}
        measuring = {"ask": {"enum": list(self.measures)}, "per": {"enum": [NOTHING, *self._groups]}, **slots}
        measuring["sort"] = {"enum": [NOTHING, "highest", "lowest"]}
        forms = [(self.lists, listing), (self.measures, measuring)]
        return [exactly(form | {"other": other}) for asks, form in forms if asks]

    def choice(self, reply: dict[str, Any]) -> Choice:
        """Raises `KeyError` if the reply is not from this menu: some servers ignore a schema."""
        meanings = [options[reply[key]] for key, options in self._slots.items()]
        limits = [each.limit for each in meanings if each.limit]
        limit = next(iter(limits), None)
        said = [each for each in (reply["sort"], *(each.sort for each in meanings)) if each and each != NOTHING]
        sort = next(iter(said), NOTHING)
        by: Field | None
        order: Field | None
        if reply["ask"] in self.measures:
            measure, by = self.measures[reply["ask"]], None if reply["per"] == NOTHING else self._groups[reply["per"]]
            asked, order, descending = None, measure, not sort.startswith(("lowest", "fewest", "least"))
            is_a_list = not by and measure.function in ("min", "max")  # Then the thing that has it is told too.
            if is_a_list:
                descending, limit = measure.function == "max", limit or 1
        else:
            asked = self.lists[reply["ask"]]
            order, descending = (None, True) if sort == NOTHING else self._sorts[sort]
            is_of_one = any(
                each.recalled or (each.target and each.target.is_a_name and not each.target.path) for each in meanings
            )
            is_a_list = not asked.attribute or is_of_one or not (order.function if order else asked.shown.is_text)
            by, measure = (
                asked,
                order if order and order.attribute is not asked.attribute else Field(self._subject).under("count"),
            )

        meanings = [each for each in meanings if not (by and by.type == "boolean" and each.target == by)]
        args: dict[str, Any] = {"entity": self._subject.key, **_conditions(meanings, order)}
        if is_a_list:
            if order and order.function and not order.path:
                order = order.under(None) if order.function != "count" else None
            shown = [asked, *(each.target for each in meanings if each.op == "show")]
            show = [
                str(each) for each in shown if each and (each.path or each.attribute) and not _is_measured(each, order)
            ]
            args |= {
                "show": list(dict.fromkeys(show)),
                "order_by": order and str(order),
                "descending": order and descending,
            }
        else:
            args |= {"measure": str(measure), "by": by and str(by), "descending": descending}
        args = {name: given for name, given in (args | {"limit": limit}).items() if given not in (None, [])}
        action = Action(tool="Find" if is_a_list else "Aggregate", args=args)
        return Choice(action, [each.unapplied for each in meanings if each.unapplied] + list(map(str, limits[1:])))


def _is_measured(target: Field, order: Field | None) -> bool:
    """Whether a mention is there only for the order's sake."""
    if not order:
        return False
    return target.attribute is order.attribute if target.attribute else order.path[: len(target.path)] == target.path


def _conditions(meanings: list[Meaning], order: Field | None) -> dict[str, list[dict[str, Any]]]:
    tests = [each for each in meanings if each.target and each.op != "show"]
    where: list[dict[str, Any]] = []
    any_of: list[dict[str, Any]] = []
    for test in tests:
        assert test.target
        others = [each.target for each in tests if each is not test and each.op != "exists"]
        if test.op == "exists" and any(_is_measured(test.target, each) for each in [order, *others]):
            continue
        condition = {"field": str(test.target), "op": "=" if test.op == "also" else test.op}
        same = next((each for each in where if condition.items() <= each.items()), None)
        if same and test.op in ("=", "!=", "also", "contains"):  # "In Oslo and Bergen" is in either.
            values = same["value"] if isinstance(same["value"], list) else [same["value"]]
            same |= {"value": list(dict.fromkeys([*values, test.value]))} | ({"op": "all"} if test.op == "also" else {})
        elif test.is_an_alternative and (any_of or where):
            any_of += [*([] if any_of else [where.pop()]), condition | {"value": test.value}]
        elif not (same and test.value is None):
            where.append(condition if test.value is None else condition | {"value": test.value})
    recalled = [each.model_dump(exclude_none=True) for meaning in meanings for each in meaning.recalled]
    return {"where": recalled + where, "any_of": any_of}


class Menus:
    """One for each entity that the message may be about, and the requests about named things."""

    def __init__(self, scope: Scope, referent: Referent | None) -> None:
        self._scope, self._menus = scope, list[Menu]()
        for subject in scope.subjects:
            menu, taken = (
                Menu(scope, subject, referent),
                {ask for each in self._menus for ask in each.lists | each.measures},
            )
            menu.lists, menu.measures = (
                {k: v for k, v in asks.items() if k not in taken} for asks in (menu.lists, menu.measures)
            )
            self._menus.append(menu)
        names = self._names(referent)
        self._whole = {f"describe {text}": Action(tool="Facts", args=args) for text, args in names.items()}
        if len(names) == 2:
            first, second = (args["name"] for args in names.values())
            self._whole["connect"] = Action(tool="Connect", args={"first": first, "second": second})

    def _names(self, referent: Referent | None) -> dict[str, dict[str, Any]]:
        scope, names = self._scope, dict[str, dict[str, Any]]()
        pronouns = scope.message.of("pronoun")
        if (
            referent
            and pronouns
            and [each.field for each in referent.where] == [scope.schema.entities[referent.entity].named_by]
        ):
            names[pronouns[0].text] = {"name": referent.where[0].value, "entity": referent.entity}
        for each in scope.message.of("value", "text", "number"):
            kinds = [entity for entity in scope.schema.entities.values() if entity.name in scope.holders(each)]
            if each.kind == "number":
                before = [word for word in scope.message.of("word") if 0 < each.first - word.last <= 2]
                kinds = [kind for kind in kinds if any(kind in word.parts for word in before)]
            if kinds or (each.kind == "text" and not each.matches):
                names[each.text.replace('"', "")] = {"name": each.text} | (
                    {"entity": kinds[0].key} if len(kinds) == 1 else {}
                )
        return {text: args for text, args in names.items() if isinstance(args["name"], str)}

    def forms(self) -> list[Schema]:
        message = self._scope.message
        free = [message.run(*place) for place in message.free_runs(1)]
        other = {"enum": [NOTHING, *dict.fromkeys(word for word in free if commonness(word.lower()) < SLIGHT)]}
        whole = [exactly({"ask": {"enum": list(self._whole)}})] if self._whole else []
        return [form for menu in self._menus for form in menu.forms(other)] + whole

    def choice(self, reply: dict[str, Any]) -> Choice | None:
        if reply["ask"] in self._whole:
            return Choice(self._whole[reply["ask"]])
        menu = next((each for each in self._menus if reply["ask"] in each.lists | each.measures), None)
        if not menu:
            return None
        choice, other = menu.choice(reply), reply.get("other", NOTHING)
        return replace(
            choice, unapplied=choice.unapplied + [other] * (other != NOTHING and other in self._scope.message.text)
        )

    def hint(self) -> str:
        """What the model needs to know of the layer for this message. A CPU reads 20 tokens a second."""
        scope, message = self._scope, self._scope.message
        named = [
            each
            for word in message.of("word")
            for each in scope.attributes(word)
            if not (word.is_weak and each.is_text)
        ]
        has_a_time = message.of("date") or any(len(each.text) == 4 for each in message.of("number"))
        has_a_figure = any(each.type == "number" for each in named)
        parts, told = [], set[Attribute]()
        for subject in scope.subjects:
            own = [each for each in named if scope.owners(each)[0] is subject]
            if subject is scope.subjects[0] and not has_a_figure:
                own += [
                    each.shown for each in scope.all_of("number", subject) if not each.path or each.is_on_the_relation
                ]
            if has_a_time and not any(each.type == "date" for each in named):
                dates = scope.all_of("date", subject)
                own += [each.shown for each in dates if not each.path or each.is_on_the_relation]
            words = list(dict.fromkeys(each.words for each in own if each not in told))[:MOST_HINTED]
            told.update(own)
            parts.append(f"{subject.plural}: {', '.join(words)}" if words else subject.plural)
        steps = [step for subject in scope.touched for step in scope.schema.steps[subject] if not step.is_the_only_way]
        relations = [each.relation for each in steps if each.relation in scope.said(Relation)] or [
            each.relation for each in steps
        ]
        verbs = [each for word in message.of("word") for each in scope.relations(word)]
        parts += list(dict.fromkeys(f"times {each.words}" for each in verbs if not message.of("value", "text")))
        parts += [f"? {each.words} ?" for each in list(dict.fromkeys(relations))[:MOST_HINTED]]
        for mention in message.of("value", "text"):
            if kinds := dict.fromkeys(self._kind(each) for each in scope.holders(mention)):
                parts.append(f"{mention.text} is a {' or '.join(list(kinds)[:3])}")
        return "; ".join(parts)

    def _kind(self, attribute: Attribute) -> str:
        owner = self._scope.owners(attribute)[0]
        return owner.words if attribute is owner.name else attribute.words

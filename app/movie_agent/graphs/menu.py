"""What a model may ask about one entity, as a JSON Schema, and the tool call that its choices make."""

from dataclasses import dataclass, field
from typing import Any

from movie_agent.core.events import Action
from movie_agent.graphs.asking import Referent
from movie_agent.graphs.fields import PERIODS, Field
from movie_agent.graphs.layer import Entity
from movie_agent.graphs.scope import Scope, spellings
from movie_agent.graphs.slots import NOTHING, Meaning, Slots
from movie_agent.model.prompt import Schema, exactly

WORDS = {"total": "sum", "average": "avg", "highest": "max", "lowest": "min"}
Sort = tuple[Field, bool]
"""With whether it descends."""


@dataclass
class Choice:
    action: Action
    unapplied: list[str] = field(default_factory=list)


class Menu:
    def __init__(self, scope: Scope, subject: Entity, referent: Referent | None) -> None:
        self._scope, self._subject = scope, subject
        slots = Slots(scope, subject, referent)
        self._slots, words = slots.all(), scope.message.of("word")
        self._counted = list(dict.fromkeys(way for word in words for way in slots.countable(word)))
        self._named = [way for word in words for a in scope.attributes(word) for way in scope.ways(subject, a, word)]
        self.lists, self.measures = self._asks()
        self._groups, self._sorts = self._groupings(), self._orders()
        for options in self._slots.values():  # A model that meets "the highest fee" wants to say the order there.
            bare = [each.target for each in options.values() if each.target and each.op == "show"]
            for label, (way, _) in self._sorts.items():
                if any((way.path, way.attribute) == (each.path, each.attribute) for each in bare):
                    options.setdefault(label, Meaning(sort=label))

    def _asks(self) -> tuple[dict[str, Field], dict[str, Field]]:
        whole = Field(self._subject)
        lists = {f"list {self._subject.plural}": whole}
        measures = {f"count {self._subject.plural}": whole.under("count")}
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

    def _groupings(self) -> dict[str, Field]:
        ways = [*(way for way in self._counted if not way.counts_relations), *self._named, Field(self._subject)]
        groups = {name: way for way in reversed(ways) for name in spellings(way)}
        named_dates = [way for way in self._named if way.type == "date"]
        for way in self._scope.all_of("date", self._subject)[:1] + named_dates:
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
            by = asked
            measure = order if order and order.attribute is not asked.attribute else Field(self._subject).under("count")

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
            same["value"] = list(dict.fromkeys([*values, test.value]))
            if test.op == "also":
                same["op"] = "all"
        elif test.is_an_alternative and (any_of or where):
            if not any_of:  # The condition before the first "or" is an alternative too.
                any_of.append(where.pop())
            any_of.append(condition | {"value": test.value})
        elif not (same and test.value is None):
            where.append(condition if test.value is None else condition | {"value": test.value})
    recalled = [each.model_dump(exclude_none=True) for meaning in meanings for each in meaning.recalled]
    return {"where": recalled + where, "any_of": any_of}

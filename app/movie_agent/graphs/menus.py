"""All that a model may say of one message, as a JSON Schema, and the hint that goes with it."""

from typing import Any

from movie_agent.core.events import Action
from movie_agent.graphs.asking import Referent
from movie_agent.graphs.layer import Attribute, Relation
from movie_agent.graphs.mentions import SLIGHT
from movie_agent.graphs.menu import Choice, Menu
from movie_agent.graphs.scope import Scope
from movie_agent.graphs.slots import NOTHING
from movie_agent.model.prompt import Schema, exactly
from movie_tools.names import commonness

MOST_HINTED = 8


class Menus:
    """One for each entity that the message may be about, and the requests about named things."""

    def __init__(self, scope: Scope, referent: Referent | None) -> None:
        self._scope, self._menus = scope, list[Menu]()
        for subject in scope.subjects:
            menu = Menu(scope, subject, referent)
            taken = {ask for each in self._menus for ask in each.lists | each.measures}
            menu.lists = {ask: way for ask, way in menu.lists.items() if ask not in taken}
            menu.measures = {ask: way for ask, way in menu.measures.items() if ask not in taken}
            self._menus.append(menu)
        names = self._names(referent)
        self._whole = {f"describe {text}": Action(tool="Facts", args=args) for text, args in names.items()}
        if len(names) == 2:
            first, second = (args["name"] for args in names.values())
            self._whole["connect"] = Action(tool="Connect", args={"first": first, "second": second})

    def _names(self, referent: Referent | None) -> dict[str, dict[str, Any]]:
        scope, names = self._scope, dict[str, dict[str, Any]]()
        pronouns = scope.message.of("pronoun")
        if referent and pronouns and referent.is_by_name(scope.schema.entities[referent.entity]):
            names[pronouns[0].text] = {"name": referent.where[0].value, "entity": referent.entity}
        for each in scope.message.of("value", "text", "number"):
            kinds = [entity for entity in scope.schema.entities.values() if entity.name in scope.holders(each)]
            if each.kind == "number":
                before = [word for word in scope.message.of("word") if 0 < each.first - word.last <= 2]
                kinds = [kind for kind in kinds if any(kind in word.parts for word in before)]
            if kinds or (each.kind == "text" and not each.matches):
                entity = {"entity": kinds[0].key} if len(kinds) == 1 else {}
                names[each.text.replace('"', "")] = {"name": each.text} | entity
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
        if other != NOTHING and other in self._scope.message.text:
            choice.unapplied.append(other)
        return choice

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
        relations = [step.relation for step in steps]
        relations = [each for each in relations if each in scope.said(Relation)] or relations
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

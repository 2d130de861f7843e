"""The agent over a graph that a layer's file describes."""

import json
import tomllib
from collections.abc import AsyncIterator, Iterable
from functools import cached_property
from pathlib import Path

from rapidfuzz import process

from movie_agent.core.dialogue_state import DialogueState
from movie_agent.core.domain import Domain
from movie_agent.core.events import Action
from movie_agent.core.turn import Decision, Turn
from movie_agent.graphs.asking import Referent
from movie_agent.graphs.fields import Schema
from movie_agent.graphs.layer import Entity, mistake, read_layer
from movie_agent.graphs.mentions import Linker
from movie_agent.graphs.menus import Menus
from movie_agent.graphs.sampling import tokens
from movie_agent.graphs.scope import Scope
from movie_agent.graphs.tools import tools_of
from movie_agent.graphs.values import Values
from movie_agent.model.prompt import Prefix, Prompt, assistant, compact, user
from movie_agent.reading.chat import NOTHING
from movie_agent.reading.reading import Reading, Span
from movie_cypher import Failure, Graph
from movie_tools import Result, Tool
from movie_tools.context import CatalogueInfo
from movie_tools.names import is_named, words
from movie_tools.results import listing

PROMPTS = Path(__file__).parent / "prompts"
LONGEST_QUESTION, MOST_MENTIONS = 400, 16
READING_SECONDS = 120


class GraphState(DialogueState):
    referent: Referent | None = None

    def note(self, action: Action, tool: Tool, result: Result) -> None:
        super().note(action, tool, result)
        if result.status == "answered":
            self.referent = result.request if isinstance(result.request, Referent) else None


class OwnGraph(Domain):
    state_type = GraphState
    query_folders = ()

    def __init__(self, file: Path, tools: Iterable[Tool] = ()) -> None:
        """`tools` stand beside the four that follow from the file."""
        self._file, self._schema = file, Schema(read_layer(file))
        self._values, self._is_checked = Values(self._schema), False
        self._linker = Linker(self._schema, self._values)
        drafted, self._own = tools_of(self._schema, self._values), list(tools)
        for tool in self._own:
            if tool.writes or tool.name in [each.name for each in drafted]:
                problem = "writes, and this graph is only read" if tool.writes else "has the name of another tool"
                raise Failure("bad_tool", f"The tool {tool.name} {problem}. Change it, or leave it out.")
        super().__init__([*drafted, *self._own], self._schema.layer.subject, PROMPTS)
        self.known_names = tuple(entity.plural for entity in self._schema.entities.values())

    async def catalogue(self, graph: Graph) -> CatalogueInfo:
        labels = await tokens(graph, "labels")
        if not self._is_checked:
            self._check(labels, await tokens(graph, "relationshipTypes"), await tokens(graph, "propertyKeys"))
            await self._values.refresh(graph.within(READING_SECONDS))
            self._is_checked = True
        return CatalogueInfo()

    def _check(self, labels: list[str], types: list[str], properties: list[str]) -> None:
        """A misspelt name would otherwise find nothing, and the answer would be "none"."""
        for place, owner in self._schema.layer.owners():
            if isinstance(owner, Entity):
                names = [([*place, "label"], owner.label, labels)]
            else:
                names = [([*place, "type"], owner.type, types)]
            for key, attribute in owner.attributes.items():
                own, known = ([attribute.label], labels) if attribute.label else (attribute.properties, properties)
                names += [([*place, "attributes", key], name, known) for name in own]
            for where, name, known in names:
                if name not in known:
                    near = process.extractOne(name, known, processor=str.lower, score_cutoff=70)
                    hint = f", but it has {near[0]}" if near else ""
                    raise mistake(self._file, where, f"the graph has no {name}{hint}")

    @cached_property
    def prefix(self) -> Prefix:
        """The examples are about a made-up graph, so that they are the same for any."""
        taught = tomllib.loads((PROMPTS / "reading.toml").read_text("utf-8"))
        messages = [{"role": "system", "content": taught["instructions"].strip()}]
        for question, hint, reply in taught["examples"]:
            messages += user(f"{question}\n[{hint}]"), assistant(reply)
        for lesson in self.lessons():
            messages += user(lesson.message), assistant(compact(lesson.reply))
        return Prefix(messages)

    async def read_by_model(self, text: str, turn: Turn) -> Reading | None:
        assert isinstance(turn.state, GraphState)
        if len(text) > LONGEST_QUESTION:
            return None
        message, referent = await self._linker.link(text, turn.context.graph), turn.state.referent
        entity = self._schema.entities.get(referent.entity) if referent else None
        scope = Scope(self._schema, message, entity)
        if len(message.mentions) > MOST_MENTIONS or not (scope.subjects or self._own):
            return None
        menus, schema = Menus(scope, referent if entity else None), self.chat_reader.schema(text)
        schema["anyOf"] = menus.forms() + schema["anyOf"]
        shown = f"{text}\n[{menus.hint()}]" if scope.subjects else text
        call = await turn.ask(Prompt(self.prefix, [user(shown)], schema if self._own else {"anyOf": schema["anyOf"]}))
        try:
            choice = menus.choice(json.loads(call.reply))
        except (ValueError, KeyError, TypeError):
            return None
        if not choice:
            return self.chat_reader.parsed(text, call.reply)
        for each in message.of("value", "text"):
            for attribute in scope.holders(each):
                span = Span(label=attribute.key, text=each.text, start=message.tokens[each.first].start())
                turn.linked.append((span, listing(each.matches[attribute][:3], "or")))
        turn.left_out += choice.unapplied
        return Reading(text=text, intent=choice.action.tool, reader="model", choices=choice.action.args)

    async def decisions(self, reading: Reading, turn: Turn) -> AsyncIterator[Decision]:
        if reading.intent in self.tools:
            yield Decision([Action(tool=reading.intent, args=reading.arguments)])
            return
        can = "I can tell of one, list those that meet conditions, count, total or rank them, and say how two connect"
        opening = "I can't answer that" if reading.intent == NOTHING else "I can't make a query of that"
        yield Decision(
            [], instead=Result(status="unsupported", answer=f"{opening}. Ask me about {self.subject}: {can}.")
        )

    async def picked(self, turn: Turn) -> str | None:
        """The only option that has all of the message's words."""
        said = words(turn.message)
        fitting = [
            each.label for each in turn.state.options if said and all(is_named(word, each.label) for word in said)
        ]
        return fitting[0] if len(fitting) == 1 else None

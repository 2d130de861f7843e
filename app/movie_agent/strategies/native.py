"""`native`: the model's own tool calling, with results in the tool role."""

from collections.abc import AsyncIterator

from movie_agent.core import loop
from movie_agent.core.domain import Domain
from movie_agent.core.events import Action, Event
from movie_agent.core.turn import Decision, Finish, Mistake, Turn
from movie_agent.model.prompt import Message, Prefix, Prompt, Schema, assistant, compact, user
from movie_agent.strategies.outline import Outline, outlines
from movie_agent.strategies.parse import read_actions
from movie_agent.strategies.templates import read_examples, read_prompt


class Native:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        functions = [
            {
                "name": outline.tool.name,
                "description": outline.description,
                "parameters": {
                    "type": "object",
                    "properties": _properties(outline),
                    "required": outline.tool.input_json_schema.get("required", []),
                    "additionalProperties": False,
                },
            }
            for outline in outlines(list(domain.tools.values()))
        ]
        messages = read_prompt("native", domain)
        for example in read_examples(domain):
            messages.append(user(example.message))
            for step in example.steps:
                messages += _exchange([step.action], step.observation, f"e{len(messages):04}")
            messages.append(assistant(example.answer))
        self.prefix = Prefix(messages, [{"type": "function", "function": function} for function in functions])

    def run(self, turn: Turn) -> AsyncIterator[Event]:
        return loop.run(turn, self._domain, self.decide)

    async def decide(self, turn: Turn) -> Decision | Finish:
        messages = [user(turn.message)]
        for attempt in turn.attempts:
            mistake = [assistant("Let me see."), user(attempt.observation)]
            messages += (
                _exchange(attempt.actions, attempt.observation, f"c{len(messages):04}") if attempt.actions else mistake
            )
        call = await turn.ask(Prompt(self.prefix, messages, history=turn.state.exchanges))
        # A small model often writes its call as text, which the server then fails to recognise.
        if actions := read_actions(compact(call.tool_calls) if call.tool_calls else call.reply, turn.tools):
            return Decision(actions)
        if not call.reply or call.cut_off:
            raise Mistake("Call a tool, or answer in one or two sentences.")
        return Finish(call.reply)


def _properties(outline: Outline) -> dict[str, Schema]:
    """All that the tool takes. OpenAI refuses an array that does not say what it holds."""
    properties = outline.args | {name: {"type": outline.tool.fields[name]["type"]} for name in outline.shared}
    for name, schema in properties.items():
        if schema.get("type") == "array":
            properties[name] = schema | {"items": {"type": outline.tool.fields[name]["items"].get("type", "string")}}
    return properties


def _exchange(actions: list[Action], observation: str, place: str) -> list[Message]:
    """Mistral's templates need a call's id to be nine letters or digits."""
    calls = [
        {"id": f"{place}{number:04}", "name": action.tool, "args": action.args} for number, action in enumerate(actions)
    ]
    results = [
        {"role": "tool", "tool_call_id": c["id"], "content": observation if c is calls[-1] else "Done."} for c in calls
    ]
    return [assistant("") | {"tool_calls": calls}, *results]

"""`react-json` and `react-text`: Thought, Action, Observation, and again or Final Answer."""

from collections.abc import AsyncIterator

from langchain_core.tools import StructuredTool, render_text_description_and_args

from movie_agent.core import loop
from movie_agent.core.domain import Domain
from movie_agent.core.events import Action, Event
from movie_agent.core.turn import Decision, Finish, Mistake, Turn
from movie_agent.model.prompt import Message, Prefix, Prompt, Schema, assistant, compact, exactly, user
from movie_agent.strategies.outline import outlines
from movie_agent.strategies.parse import FINAL, read_reply
from movie_agent.strategies.templates import read_examples, read_prompt
from movie_tools import Tool

STOP = ["Observation:", "\nObservation"]


class ReactJson:
    name = "react-json"

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        tools = domain.tools
        aside = next((f" If no other tool fits, use {tool.name}." for tool in tools.values() if tool.is_aside), "")
        messages = read_prompt(self.name, domain, tools=_rendered(list(tools.values())), aside=aside)
        for example in read_examples(domain):
            messages.append(user(example.message))
            for step in example.steps:
                messages += _exchange(f"Thought: {step.thought}\n{self.write(step.action)}", step.observation)
            messages.append(assistant(f"{FINAL}: {example.answer}"))
        self.prefix = Prefix(messages)
        self.actions = [_blob(name, {"type": "object", "additionalProperties": True}) for name in tools]

    def run(self, turn: Turn) -> AsyncIterator[Event]:
        return loop.run(turn, self._domain, self.decide)

    async def decide(self, turn: Turn) -> Decision | Finish:
        messages: list[Message] = [user(turn.message)]
        for attempt in turn.attempts:
            # What the model wrote is shown as it should have been.
            written = "\n".join(map(self.write, attempt.actions)) or "Thought: let me see."
            messages += _exchange(written, attempt.observation)
        # After a mistake, a schema allows only an action, or an answer once a tool has run. It leaves the arguments
        # free, since a small model that is led through them all makes up a value for each.
        schema = None
        if turn.attempts and not turn.attempts[-1].actions:
            answers = [_blob(FINAL, {"type": "string", "maxLength": 600})] if turn.observations else []
            schema = {"anyOf": self.actions + answers}
        history = [(question, f"{FINAL}: {answer}") for question, answer in turn.state.exchanges]
        call = await turn.ask(Prompt(self.prefix, messages, schema, STOP, history=history))
        decision = read_reply(call.reply, turn.tools)
        if call.cut_off and isinstance(decision, Finish):
            raise Mistake("That was too long. Answer in one or two sentences.")
        return decision

    def write(self, action: Action) -> str:
        return f"Action:\n```\n{compact({'action': action.tool, 'action_input': action.args})}\n```"


class ReactText(ReactJson):
    name = "react-text"

    def write(self, action: Action) -> str:
        return f"Action: {action.tool}\nAction Input: {compact(action.args)}"


def _rendered(tools: list[Tool]) -> str:
    return render_text_description_and_args(
        [
            StructuredTool(
                name=each.tool.name, description=each.description, args_schema={"properties": each.args_in_words}
            )
            for each in outlines(tools)
        ]
    )


def _exchange(written: str, observation: str) -> list[Message]:
    """The Observation is the user's, since Mixtral's template drops the tool role."""
    return [assistant(written), user(f"Observation: {observation}")]


def _blob(name: str, given: Schema) -> Schema:
    return exactly({"action": {"const": name}, "action_input": given})

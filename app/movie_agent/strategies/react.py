"""`react-json` and `react-text`: Thought, Action, Observation, and again or Final Answer."""

from langchain_core.tools import render_text_description_and_args

from movie_agent.core.events import Action
from movie_agent.core.turn import Act, Finish, Mendable, Turn
from movie_agent.model.prompt import Message, Prefix, Prompt, Schema, assistant, compact, exactly, user
from movie_agent.strategies.parse import FINAL, read_reply
from movie_agent.strategies.templates import read_examples, read_prompt
from movie_tools import Tool

STOP = ["Observation:", "\nObservation"]


class ReactJson:
    name = "react-json"

    def __init__(self, tools: dict[str, Tool]) -> None:
        messages = read_prompt(self.name, tools=render_text_description_and_args(list(tools.values())))
        for example in read_examples():
            messages.append(user(example.message))
            for step in example.steps:
                messages += _exchange(f"Thought: {step.thought}\n{self.write(step.action)}", step.observation)
            messages.append(assistant(f"{FINAL}: {example.answer}"))
        self.prefix = Prefix(messages)
        self._actions = [_blob(tool.name, arguments_schema(tool)) for tool in tools.values()]

    async def decide(self, turn: Turn) -> Act | Finish:
        messages: list[Message] = [user(turn.grounded.text)]
        for attempt in turn.attempts:
            # What the model wrote is shown as it should have been.
            written = "\n".join(map(self.write, attempt.actions)) or "Thought: let me see."
            messages += _exchange(written, attempt.observation)
        # After a mistake, a schema leaves no room for another. Until a tool has run, it allows no answer either.
        schema = None
        if turn.attempts and not turn.attempts[-1].actions:
            schema = {
                "anyOf": self._actions + [_blob(FINAL, {"type": "string", "maxLength": 600})] * bool(turn.observations)
            }
        history = [(question, f"{FINAL}: {answer}") for question, answer in turn.focus.exchanges]
        call = await turn.ask(Prompt(self.prefix, messages, schema, STOP, history=history))
        decision = read_reply(call.reply, turn.tools)
        if call.cut_off and isinstance(decision, Finish):
            raise Mendable("That was too long. Answer in one or two sentences.")
        return decision

    def write(self, action: Action) -> str:
        return f"Action:\n```\n{compact({'action': action.tool, 'action_input': action.args})}\n```"


class ReactText(ReactJson):
    name = "react-text"

    def write(self, action: Action) -> str:
        return f"Action: {action.tool}\nAction Input: {compact(action.args)}"


def arguments_schema(tool: Tool) -> Schema:
    required = tool.input_json_schema.get("required", [])
    return {"type": "object", "properties": tool.fields, "required": required, "additionalProperties": False}


def _exchange(written: str, observation: str) -> list[Message]:
    """The Observation is the user's, since Mixtral's template drops the tool role."""
    return [assistant(written), user(f"Observation: {observation}")]


def _blob(name: str, given: Schema) -> Schema:
    return exactly({"action": {"const": name}, "action_input": given})

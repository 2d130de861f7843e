"""`guided`: the model sees the masked message, and writes one decision under a schema made for that message."""

import json

from langchain_core.tools import StructuredTool, render_text_description_and_args

from movie_agent.core.turn import Act, Mendable, Turn
from movie_agent.model.prompt import Prefix, Prompt, assistant, compact, digest, user
from movie_agent.strategies.fill import fill
from movie_agent.strategies.forms import REPEATS, ROLES, fits, forms_of, offered, schema_of
from movie_agent.strategies.parse import read_actions
from movie_agent.strategies.templates import FOLDER, read_prompt
from movie_tools import Tool

LONGEST_SHOWN = 400
"""Characters. What is asked shows at the two ends of a message, and the model reads slowly."""


class Guided:
    def __init__(self, tools: dict[str, Tool]) -> None:
        examples = {message: [{tool.name: args}] for tool in tools.values() for message, args in tool.examples.items()}
        # Mixed, or the model favours the tool that came last. Those that it tends to get wrong do come last.
        examples = {message: examples[message] for message in sorted(examples, key=digest)}
        for line in (FOLDER / "guided-examples.jsonl").read_text().splitlines():
            examples[json.loads(line)["message"]] = json.loads(line)["actions"]
        self._examples = {message: compact(actions) for message, actions in examples.items()}
        messages = read_prompt("guided", tools=_render(tools))
        for message in examples:
            messages += user(message), assistant(self._examples[message])
        self.prefix = Prefix(messages)

    async def decide(self, turn: Turn) -> Act:
        masked, forms = turn.grounded.masked, offered(turn)
        choices = read_actions(self._examples[masked]) if masked in self._examples else []
        if not choices or turn.attempts or not all(fits(choice, forms) for choice in choices):
            if len(masked) > LONGEST_SHOWN:
                masked = f"{masked[: LONGEST_SHOWN // 2]} … {masked[-LONGEST_SHOWN // 2 :]}"
            messages = [user(masked)]
            if turn.attempts and turn.calls:
                messages += assistant(turn.calls[-1].reply), user(f"{turn.attempts[-1].observation} Again: {masked}")
            choices = read_actions(
                (await turn.ask(Prompt(self.prefix, messages, schema_of(forms, turn.grounded), max_tokens=120))).reply
            )
        if not choices or not all(fits(choice, forms) for choice in choices):
            raise Mendable("That is not a list of actions like those above.")
        return fill(choices, turn)


def _render(tools: dict[str, Tool]) -> str:
    """Each tool with only the choices that are the model's to make."""

    def view(name: str, description: str, fields: dict[str, object]) -> StructuredTool:
        return StructuredTool(name=name, description=description, args_schema={"properties": fields})

    views = []
    for tool in tools.values():
        known = tool.args | {"role": {"enum": ROLES}}
        keys = dict.fromkeys(key for form in forms_of(tool) for key in form)
        views.append(
            view(
                tool.name,
                tool.description,
                {k: known[k]["enum"] for k in keys if 0 < len(known[k].get("enum", [])) < 10},
            )
        )
    return render_text_description_and_args([*views, *(view(name, text, {}) for name, text in REPEATS.items())])

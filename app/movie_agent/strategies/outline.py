"""The tools as a model is told of them. Arguments that several inherit are described once, to keep the prompt short."""

from dataclasses import dataclass

from movie_agent.model.prompt import Schema
from movie_tools import Tool

MANY_CHOICES = 17
"""A list of choices this long is shown once."""
KINDS = {"array": "list", "boolean": "bool"}
"""Whether an argument is a text or a number shows from its description."""


@dataclass
class Outline:
    tool: Tool
    args: dict[str, Schema]
    shared: list[str]
    """Its further arguments, which are described with an earlier tool."""
    shared_with: str

    @property
    def description(self) -> str:
        further = (
            self.shared and f" It also takes {self.shared_with}'s args from {self.shared[0]} to {self.shared[-1]}."
        )
        return self.tool.description + (further or "")

    @property
    def args_in_words(self) -> dict[str, str]:
        """They take half the tokens of their schemas."""
        return {name: _in_words(schema) for name, schema in self.args.items()}


def outlines(tools: list[Tool]) -> list[Outline]:
    made, first_heirs, listed = [], dict[type, str](), list[list[str]]()
    for tool in tools:
        base = tool.args_schema.__mro__[1]
        first_heir = first_heirs.setdefault(base, tool.name)
        shared = list(getattr(base, "model_fields", {})) if first_heir != tool.name else []
        args = {name: schema for name, schema in tool.args.items() if name not in shared}
        for name, schema in args.items():
            if schema.get("enum") in listed:
                args[name] = {"type": "string"} | {key: value for key, value in schema.items() if key != "enum"}
            elif len(schema.get("enum", [])) >= MANY_CHOICES:
                listed.append(schema["enum"])
        made.append(Outline(tool, args, shared, first_heir))
    return made


def _in_words(schema: Schema) -> str:
    kind = "|".join(map(str, schema.get("enum", []))) or KINDS.get(schema.get("type", ""))
    if "description" not in schema:
        return kind or str(schema.get("type", "any"))
    return f"{kind} ({schema['description']})" if kind else str(schema["description"])

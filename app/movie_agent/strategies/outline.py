"""The tools as a model is told of them: in few tokens, so that the prompt fits a window of 4,096."""

from dataclasses import dataclass

from movie_agent.model.prompt import Schema
from movie_tools import Tool

ALWAYS_SHOWN = 7
"""Of the arguments that tools inherit from one class, only the first tool shows more than this many."""
MANY_CHOICES = 17
"""A list of choices this long is shown once."""


@dataclass
class Outline:
    tool: Tool
    description: str
    args: dict[str, Schema]


def outlines(tools: list[Tool]) -> list[Outline]:
    made, first_heirs, listed = [], dict[type, str](), list[Schema]()
    for tool in tools:
        outline, base = Outline(tool, tool.description, tool.args), tool.args_schema.__mro__[1]
        further = list(getattr(base, "model_fields", {}))[ALWAYS_SHOWN:]
        if further and first_heirs.setdefault(base, tool.name) != tool.name:
            outline.args = {name: schema for name, schema in outline.args.items() if name not in further}
            outline.description += f" It also takes {first_heirs[base]}'s args from {further[0]} to {further[-1]}."
        for name, schema in outline.args.items():
            if schema in listed:
                outline.args[name] = {"type": "string"}
            elif len(schema.get("enum", [])) >= MANY_CHOICES:
                listed.append(schema)
        made.append(outline)
    return made

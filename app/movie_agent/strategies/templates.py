"""Reads the prompt files.

A file is a conversation: each `### role` line opens a message, and `$name` is filled in. The text before the first
such line is the system message.
"""

import re
import tomllib
from pathlib import Path
from string import Template

from pydantic import BaseModel

from movie_agent.core.events import Action
from movie_agent.model.prompt import Message

FOLDER = Path(__file__).parent / "prompts"


class WorkedStep(BaseModel):
    thought: str
    action: Action
    observation: str


class Example(BaseModel):
    message: str
    steps: list[WorkedStep]
    answer: str


def read_examples() -> list[Example]:
    entries = tomllib.loads((FOLDER / "examples.toml").read_text("utf-8"))["examples"]
    return [Example(**{"answer": entry["steps"][-1]["observation"]} | entry) for entry in entries]


def read_prompt(name: str, **values: str) -> list[Message]:
    parts = ["system", *re.split(r"^### (\w+)\n", (FOLDER / f"{name}.txt").read_text("utf-8"), flags=re.MULTILINE)]
    return [
        {"role": role, "content": Template(text.strip()).substitute(values)}
        for role, text in zip(parts[::2], parts[1::2], strict=True)
        if text.strip()
    ]

"""Reads the prompt files.

A file is a conversation: each `### role` line opens a message, and `$name` is filled in. The text before the first
such line is the system message. A domain's own file of the same name comes before ours.
"""

import re
import tomllib
from pathlib import Path
from string import Template

from pydantic import BaseModel

from movie_agent.core.domain import Domain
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


def read_examples(domain: Domain) -> list[Example]:
    entries = tomllib.loads(_text("examples.toml", domain)).get("examples", [])
    return [Example(**{"answer": entry["steps"][-1]["observation"]} | entry) for entry in entries]


def read_prompt(name: str, domain: Domain, **values: str) -> list[Message]:
    values |= {"role": domain.role, "subject": domain.subject, "caveat": domain.caveat}
    parts = ["system", *re.split(r"^### (\w+)\n", _text(f"{name}.txt", domain), flags=re.MULTILINE)]
    return [
        {"role": role, "content": Template(text).substitute(values).strip()}
        for role, text in zip(parts[::2], parts[1::2], strict=True)
        if text.strip()
    ]


def _text(file: str, domain: Domain) -> str:
    paths = [folder / file for folder in (domain.prompts, FOLDER) if folder]
    return next((path.read_text("utf-8") for path in paths if path.exists()), "")

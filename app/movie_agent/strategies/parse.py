"""Reads what a model wrote. It forgives slips of form, and never guesses at what was cut off."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision, Finish, Mistake
from movie_agent.model.client import THOUGHTS
from movie_tools import Tool
from movie_tools.names import key

TOOL_KEYS, INPUT_KEYS = ("action", "tool", "name"), ("action_input", "args", "arguments", "input", "parameters")
FINAL = "Final Answer"
STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
CONSTANTS = {"null": "None", "none": "None", "true": "True", "false": "False"}
MOST_ACTIONS = 3


def label(name: str) -> re.Pattern[str]:
    return re.compile(rf"\**{name}\**:\**[ \t]*", re.IGNORECASE)


def read_reply(reply: str, tools: dict[str, Tool]) -> Decision | Finish:
    """Reads JSON actions or `Action:` lines. An action wins over a Final Answer, which could only be made up."""
    text = label("Observation").split(THOUGHTS.sub("", reply).replace("\\_", "_"))
    actions = read_actions(text[0], tools) or _action_lines(text[0], tools)
    if actions and key(actions[0].tool) != key(FINAL):
        return Decision([action for action in actions if key(action.tool) != key(FINAL)])
    if len(text) > 1 and not actions:
        raise Mistake("Do not write an Observation yourself. Write an Action, and wait.")
    answer = next(iter(actions[0].args.values()), "") if actions else "".join(label(FINAL).split(text[0])[1:2])
    if isinstance(answer, str) and answer.strip():
        return Finish(answer.strip())
    raise Mistake("That was neither an action nor a Final Answer.")


def read_actions(text: str, tools: dict[str, Tool] | None = None) -> list[Action]:
    for value in _literals(text):
        blobs = value if isinstance(value, list) else [value]
        if actions := [action for blob in blobs if (action := _action(blob, tools or {}))]:
            return actions[:MOST_ACTIONS]
    return []


def _literals(text: str) -> Iterator[Any]:
    """Each outermost bracketed value that is whole."""
    position = 0
    while opening := re.compile(r"""\{\s*["']|\[\s*\{""").search(text, position):
        depth, position = 0, len(text)
        for piece in re.compile(rf"{STRING}|[][{{}}]").finditer(text, opening.start()):
            if not (depth := depth + (piece[0] in "[{") - (piece[0] in "]}")):
                position = piece.end()
                yield _literal(text[opening.start() : position])
                break


def _literal(text: str) -> Any:
    """JSON, or Python's spelling of it, which allows single quotes and trailing commas. None if it is neither."""
    python = re.sub(rf"{STRING}|\w+", lambda piece: CONSTANTS.get(piece[0].lower(), piece[0]), text)
    for read, source in ((json.loads, text), (ast.literal_eval, python)):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            # Through JSON and UTF-8, so that nothing comes out that could not be stored.
            return json.loads(json.dumps(read(source), ensure_ascii=False, allow_nan=False).encode())
    return None


def _action(blob: Any, tools: dict[str, Tool]) -> Action | None:
    if not isinstance(blob, dict):
        return None
    if not (keys := [name for name in TOOL_KEYS if name in blob and not isinstance(blob[name], dict)]):
        if len(blob) != 1:
            return None
        [(name, inner)] = blob.items()  # {"Tool": {…}}, or a wrapper such as {"tool_call": {…}}.
        return _named(name, inner, tools) if name[:1].isupper() and isinstance(inner, dict) else _action(inner, tools)
    beside = {name: value for name, value in blob.items() if name not in (keys[0], "thought")}
    return _named(blob[keys[0]], next((blob[name] for name in INPUT_KEYS if name in blob), beside), tools)


def _action_lines(text: str, tools: dict[str, Tool]) -> list[Action]:
    if not (line := re.search(rf"(?m)^{label('Action').pattern}[`*]*(\w[\w /]*)(.*)", text, re.IGNORECASE)):
        return []
    given = label("Action Input").split(text[line.start() :])[1:] or [
        line[2].strip().removeprefix("(").removesuffix(")")
    ]
    return [_named(line[1], label(FINAL).split(given[0])[0].strip(" \n`"), tools)]


def _named(name: Any, given: Any, tools: dict[str, Tool]) -> Action:
    if key(str(name)) in ("none", "null", "na", ""):
        return Action(tool=next((tool.name for tool in tools.values() if tool.is_aside), "None"), args={})
    tool = next((tool for tool in tools.values() if re.search(rf"\b{tool.name}\b", str(name), re.IGNORECASE)), None)
    return Action(tool=tool.name if tool else str(name), args=_arguments(given, tool))


def _arguments(given: Any, tool: Tool | None) -> dict[str, Any]:
    if not given or isinstance(given, dict):
        return given or {}
    if not isinstance(given, str):
        raise Mistake("The input must be an object of named arguments.")
    if "{" in given and tool:
        value = {} if given.startswith("{}") else next(_literals(given), None)
        if isinstance(value, dict):
            return value
        raise Mistake("The input is not whole JSON.")
    if tool and re.match(r"\w+ ?=", given):
        pairs = re.findall(r"(\w+) ?= ?(.*?)(?=[,;\n] *\w+ ?=|$)", given, re.MULTILINE)
        return {name: _literal(value) if value[:1] in ("[", '"', "'") else value.strip() for name, value in pairs}
    if not tool:
        return {"text": given}
    # A bare string is the first argument that the tool needs, or else the first that is its own and takes a name.
    own = [name for name in tool.args_schema.__annotations__ if name in tool.fields]
    fitting = [*tool.input_json_schema.get("required", []), *filter(tool.kinds_of_name, own), *tool.fields, "text"]
    return {fitting[0]: given.strip("\"'")}

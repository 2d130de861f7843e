"""The second reader: a chat model, under a schema that lets it copy only the message's own words."""

import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from movie_agent.model.prompt import Call, Prefix, Prompt, Schema, assistant, compact, user
from movie_agent.reading.reading import Reading, Span
from movie_tools import Tool

ASK, NOTHING = "ask", "off_topic"
COPIED: Schema = {"$ref": "#/$defs/words"}
LONGEST_RUN, MOST_WORDS, LONGEST_SHOWN = 7, 40, 400
STAND_INS = {"TITLE": "Moon Harvest", "TITLE2": "Low Tide", "NAME": "Ada Quill", "NAME2": "Tom Reyk", "IT": "it"}
"""What is shown for the placeholders in a tool's examples."""
INSTRUCTIONS = "You label messages to {role}. Write what is asked, then copy the words that play a part in it."


@dataclass
class Form:
    """What the model may write."""

    intents: list[str]
    parts: dict[str, Schema]
    needs_all: bool = False
    """A small model fills whatever it may, so a tool's form has just the arguments of one of its examples."""


@dataclass
class Lesson:
    message: str
    reply: dict[str, Any]
    form: Form | None = None


def lessons_of(tool: Tool) -> list[Lesson]:
    lessons = []
    for message, given in tool.examples.items():
        args = {name: value for name, value in given.items() if name in tool.fields}
        names = dict.fromkeys([*args, *tool.input_json_schema.get("required", [])])
        form = Form([tool.name], {name: _part(tool.fields[name]) for name in names}, needs_all=True)
        reply = json.loads(_with_stand_ins(compact({ASK: tool.name, "with": args})))
        lessons.append(Lesson(_with_stand_ins(message), reply, form))
    return lessons


def _with_stand_ins(text: str) -> str:
    return re.sub(r"\b(?:(?:TITLE|NAME)2?|IT)\b", lambda placeholder: STAND_INS[placeholder[0]], text)


def _part(field: Schema) -> Schema:
    if "enum" in field:
        return {"enum": field["enum"]}
    if field.get("type") == "array":
        return {"type": "array", "items": _part(field.get("items", {})), "minItems": 1, "maxItems": 4}
    is_text = field.get("type", "string") == "string" and "format" not in field
    return COPIED if is_text else {"type": field["type"]}


class ChatReader:
    def __init__(self, role: str, lessons: list[Lesson], forms: list[Form]) -> None:
        self._forms = list(forms) or [Form([NOTHING], {})]
        for lesson in lessons:
            if lesson.form and lesson.form not in self._forms:
                self._forms.append(lesson.form)
        if not forms:
            lessons = [Lesson("write me a poem about tax", {ASK: NOTHING}), *lessons]
        messages = [{"role": "system", "content": INSTRUCTIONS.format(role=role)}]
        for lesson in lessons:
            messages += user(lesson.message), assistant(compact(lesson.reply))
        self.prefix = Prefix(messages)

    async def read(self, text: str, ask: Callable[[Prompt], Awaitable[Call]]) -> Reading | None:
        shown = text if len(text) <= LONGEST_SHOWN else f"{text[: LONGEST_SHOWN // 2]} … {text[-LONGEST_SHOWN // 2 :]}"
        call = await ask(Prompt(self.prefix, [user(shown)], self.schema(shown), max_tokens=100))
        return self.parsed(text, call.reply)

    def schema(self, text: str) -> Schema:
        return {"anyOf": [_schema(form) for form in self._forms], "$defs": {"words": {"enum": _runs(text)}}}

    def parsed(self, text: str, written: str) -> Reading | None:
        """None if the reply fits no form: some servers ignore a schema."""
        try:
            reply = json.loads(written)
            intent, parts = reply.pop(ASK), dict(reply.get("with", reply))
        except (ValueError, KeyError, TypeError, AttributeError):
            return None
        forms = [form for form in self._forms if intent in form.intents and parts.keys() <= form.parts.keys()]
        return _reading(text, intent, parts, forms[0]) if forms else None


def _schema(form: Form) -> Schema:
    properties, closed = {ASK: {"enum": form.intents}}, {"type": "object", "additionalProperties": False}
    if not form.needs_all:
        return closed | {"properties": properties | form.parts, "required": [ASK]}
    args = closed | {"properties": form.parts, "required": list(form.parts)}
    return closed | {"properties": properties | {"with": args}, "required": [ASK, "with"]}


def _runs(text: str) -> list[str]:
    words = re.sub(r'["\\]', " ", text).split()[:MOST_WORDS]
    runs = [" ".join(words[i : i + size]) for i in range(len(words)) for size in range(1, LONGEST_RUN + 1)]
    runs = [run.strip(",.?!:;¿¡()")[:100] for run in runs]
    return list(dict.fromkeys(filter(None, [*runs, *(re.sub(r"['’]s$", "", run) for run in runs)]))) or ["?"]


def _reading(text: str, intent: str, parts: dict[str, Any], form: Form) -> Reading | None:
    reading = Reading(text=text, intent=intent, reader="model")
    for label, value in parts.items():
        if COPIED not in (form.parts[label], form.parts[label].get("items")):
            reading.choices[label] = value
            continue
        for words in value if isinstance(value, list) else [value]:
            found = re.search(r"\W+".join(map(re.escape, str(words).split())), text, re.IGNORECASE)
            if not found or not found[0]:
                return None
            reading.spans.append(Span(label=label, text=found[0], start=found.start()))
        if isinstance(value, list):
            reading.choices[label] = []
    return reading

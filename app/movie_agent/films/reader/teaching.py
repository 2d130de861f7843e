"""The chat model as second reader of messages about films: what it is shown, may write, and must confirm."""

import json
from pathlib import Path

from movie_agent.films.reader.labels import LISTS, ON_A_FILM, ON_A_PERSON
from movie_agent.reading.chat import COPIED, Form, Lesson
from movie_agent.reading.reading import SURE, Reading, Span
from movie_tools.conditions.genre import genres_in
from movie_tools.genres import GENRES

PROMPTS = Path(__file__).parents[1] / "prompts"
FACTS = "overview directors actors year genres rating plot length language age awards character unheld"
FORMS = [
    Form(FACTS.split(), dict.fromkeys(["movie", "person"], COPIED)),
    Form(
        ["films.find", "films.suggest", "films.change", "count"],
        dict.fromkeys(["like", "actor", "director"], COPIED)
        | {"genre": {"enum": list(GENRES)}}
        | dict.fromkeys(["year", "topic"], COPIED),
    ),
    Form(["note"], dict.fromkeys(["liked", "disliked", "mention"], COPIED)),
    Form(["greeting", "thanks", "help", "shelf", "off_topic"], {}),
]
AKIN = [
    {*LISTS, "same", "count"},
    {"note", "greeting", "thanks", "yes", "no"},
    {"overview", "same", "plot"},
    {"language", "country"},
    {"unheld", "writers", "composers", "off_topic"},
]
"""Intents on which the two readers count as agreeing, since the chat model has fewer to choose from."""


def lessons() -> list[Lesson]:
    replies = [json.loads(line) for line in (PROMPTS / "reading.jsonl").read_text("utf-8").splitlines()]
    return [Lesson(reply.pop("message"), reply) for reply in replies]


def bears_out(first: Reading, second: Reading) -> bool:
    """Whether the model read the same request, with no further name, and with each span that was in doubt."""
    is_akin = first.intent == second.intent or any({first.intent, second.intent} <= akin for akin in AKIN)
    names_are_ours = all(_is_among(name, first.spans) for name in second.of(*ON_A_FILM, *ON_A_PERSON))
    doubtful = [span for span in first.spans if span.confidence < SURE]
    return is_akin and names_are_ours and all(_is_confirmed(span, second) for span in doubtful)


def _is_confirmed(span: Span, second: Reading) -> bool:
    if span.label == "genre":
        return second.choices.get("genre") in genres_in(span.text)
    return _is_among(span, second.spans)


def _is_among(span: Span, others: list[Span]) -> bool:
    return any(span.start < other.end and other.start < span.end for other in others)

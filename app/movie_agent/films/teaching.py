"""What the chat model is shown and may write, as the second reader of messages about films."""

import json
from pathlib import Path

from movie_agent.films.labels import LISTS
from movie_agent.reading.chat import COPIED, Form, Lesson
from movie_tools.filters import GENRES

PROMPTS = Path(__file__).with_name("prompts")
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

"""Users' own tools. The trained reader does not know them, so their examples say when to ask the chat model."""

import re
from collections.abc import Iterable

from movie_agent.core.turn import Decision
from movie_agent.films.intents.utterance import Utterance, run
from movie_agent.films.intents.wanted import wanted_by
from movie_agent.films.linking.names import Finder
from movie_agent.films.reader.labels import ON_A_FILM, ON_A_PERSON
from movie_agent.reading.encoder import Array, Encoder
from movie_agent.reading.reading import Reading
from movie_tools import Tool
from movie_tools.conditions import Filters
from movie_tools.request.edits import Arrange, Set, apply
from movie_tools.request.request import Request

A_FILM, A_PERSON = "it", "him"
"""What stands for a name on both sides, so that only the rest of the words are compared."""
UNANSWERED, NEARNESS_OF_UNANSWERED = ("unheld", "off_topic", "unclear"), 0.7
"""What we would refuse may be just what an own tool is for, however it is worded."""


class Examples:
    def __init__(self, tools: Iterable[Tool]) -> None:
        messages = [message for tool in tools for message in tool.examples]
        self._texts = [re.sub(r"TITLE\d?|\bIT\b", A_FILM, re.sub(r"NAME\d?", A_PERSON, text)) for text in messages]
        self._vectors: Array | None = None

    def nearness(self, reading: Reading, encoder: Encoder) -> float:
        if not self._texts:
            return 0
        if self._vectors is None:
            self._vectors = encoder.vectors(self._texts)
        text = reading.text
        for span in reversed(reading.of(*ON_A_FILM, *ON_A_PERSON)):
            text = text[: span.start] + (A_FILM if span.label in ON_A_FILM else A_PERSON) + text[span.end :]
        nearness = float((self._vectors @ encoder.vectors([text])[0]).max())
        return max(nearness, NEARNESS_OF_UNANSWERED) if reading.intent in UNANSWERED else nearness


async def decide(tool: Tool, finder: Finder, first: Utterance) -> Decision:
    """The chat model's arguments, with their names linked. The trained reader's values fill what it left open."""
    reading = finder.reading.model_copy(deep=True)
    for span in reading.spans:
        kinds = tool.kinds_of_name(span.label)
        if "film" in kinds:
            if not (films := await finder.films(span)):
                return first.which_film()
            span.text = films[0]
        elif "person" in kinds and (person := await finder.person(span)):
            span.text = person.name
    shared = Filters.model_fields.keys() | {"limit"}
    wanted = await wanted_by(first)
    given = apply(Request(), [Set(wanted.parts), Arrange(wanted.arrangement)]).arguments()
    args = {name: value for name, value in given.items() if name in tool.fields and name in shared}
    if "film" in tool.kinds_of_name("movie") and (films := first.titles(*ON_A_FILM)):
        args["movie"] = films if tool.fields["movie"].get("type") == "array" else films[0]
    for name, value in args.items():  # An own tool may take one where ours take several.
        if isinstance(value, list) and tool.fields[name].get("type") != "array":
            args[name] = value[0]
    return run(tool.name, **args | reading.arguments)

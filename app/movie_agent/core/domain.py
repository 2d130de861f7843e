"""What the core is told about a graph. The film assistant is one `Domain`; docs/own-graph.md makes another."""

from collections.abc import AsyncIterator, Iterable
from functools import cached_property
from pathlib import Path

from movie_agent.core.dialogue_state import DialogueState
from movie_agent.core.events import Action, Condition
from movie_agent.core.turn import Decision, Turn
from movie_agent.model.models import Models
from movie_agent.model.prompt import Prefix
from movie_agent.reading.chat import ChatReader, Form, Lesson, lessons_of
from movie_agent.reading.reading import SURE, Reading
from movie_cypher import Graph
from movie_cypher.schema import ensure_users
from movie_tools import Result, Tool
from movie_tools.context import CatalogueInfo, Encode


class Domain:
    """With only tools, the chat model reads every message. A subclass can add a trained reader, and entity linking."""

    state_type: type[DialogueState] = DialogueState
    has_trained_reader = False
    known_names: tuple[str, ...] = ()
    """Those that a model's answer may use although no result has them."""
    query_folders: tuple[str, ...] = ("threads",)
    """The built-in queries to warm up."""
    encode: Encode | None = None
    """Handed to the tools, for searching by meaning."""

    def __init__(self, tools: Iterable[Tool], subject: str, prompts: Path | None = None) -> None:
        """`subject` completes "questions about …". `prompts` is a folder with worked examples for the model."""
        self.tools = {tool.name: tool for tool in tools}
        self.subject, self.prompts = subject, prompts
        self.role = f"an assistant for questions about {subject}"
        self.caveat = "The names in the first exchanges are made up, to show the form."

    async def catalogue(self, graph: Graph) -> CatalogueInfo:
        """Raises unless the graph can be asked."""
        await ensure_users(graph)
        return CatalogueInfo()

    async def prepare(self) -> None:
        """Loads what reading needs."""

    async def try_out(self, models: Models) -> None:
        """Called once the chat model is warm, to learn what it can be asked."""

    def lessons(self) -> list[Lesson]:
        """What the chat model is shown, to learn to read."""
        return [lesson for tool in self.tools.values() for lesson in lessons_of(tool)]

    def forms(self) -> list[Form]:
        """What it may write, besides the forms of the tools' lessons."""
        return []

    @cached_property
    def chat_reader(self) -> ChatReader:
        return ChatReader(self.role, self.lessons(), self.forms())

    @cached_property
    def prefix(self) -> Prefix:
        """What the prompts of `read_by_model` start with."""
        return self.chat_reader.prefix

    async def read_by_model(self, text: str, turn: Turn) -> Reading | None:
        """The chat model's reading, or None if it has none that can be used."""
        return await self.chat_reader.read(text, turn.ask)

    async def read(self, turn: Turn) -> list[Reading]:
        """The trained reader's readings of the turn's message."""
        return []

    async def nearness_to_untaught(self, reading: Reading) -> float:
        """From 0 to 1, how like the examples of a tool that the trained reader does not know the message is."""
        return 0

    def is_sure(self, reading: Reading) -> bool:
        """Whether it may be acted on without a second reading or a question."""
        return reading.confidence >= SURE

    def agree(self, first: Reading, second: Reading) -> bool:
        return first.intent == second.intent

    async def consented(self, turn: Turn) -> list[Action]:
        """The writes that the turn's readings surely ask for, in every form that a model may give them."""
        return []

    async def tapped(self, turn: Turn) -> Decision | None:
        """What to do if the message comes from one of our buttons."""
        return None

    async def picked(self, turn: Turn) -> str | None:
        """The option of our question that the message chooses, if it does no more than that."""
        return None

    async def decisions(self, reading: Reading, turn: Turn) -> AsyncIterator[Decision]:
        """What to do for a reading."""
        if reading.intent in self.tools:
            yield Decision([Action(tool=reading.intent, args=reading.arguments)])
        else:
            answer = f"I can't help with that. Ask me about {self.subject}."
            yield Decision([], instead=Result(status="unsupported", answer=answer))

    def conditions(self, state: DialogueState) -> list[Condition]:
        """Those of the open request."""
        return []

    def next_steps(self, turn: Turn) -> list[str]:
        """Messages that the user may want to send next."""
        return []

    def checked(self, text: str, turn: Turn) -> str | None:
        """A model's answer as it is to be sent, or None if the domain finds fault with it."""
        return text

    async def overhear(self, answer: str, turn: Turn) -> None:
        """Notes in the dialogue state what an answer offered, where that answer was not ours."""

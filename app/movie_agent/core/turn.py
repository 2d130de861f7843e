"""The state of one turn, and what a strategy may do with it."""

from dataclasses import dataclass, field
from typing import Protocol

from movie_agent.core.events import Action, Observation
from movie_agent.core.focus import Focus
from movie_agent.grounding import Grounded
from movie_agent.model.gate import Gate
from movie_agent.model.prompt import Call, Prefix, Prompt
from movie_tools import Context, Tool


class Mendable(Exception):
    """A mistake of the model's. The message goes back to it as an Observation."""


@dataclass
class Act:
    actions: list[Action]
    final: bool = False
    """Whether the tools' own sentences end the turn."""
    notes: list[str] = field(default_factory=list)
    """Parts of the message that the actions leave out."""


@dataclass
class Finish:
    text: str


@dataclass
class Attempt:
    """A decision, and what the model is told came of it. With no actions, it was a mistake."""

    actions: list[Action]
    observation: str


@dataclass
class Turn:
    grounded: Grounded
    focus: Focus
    context: Context
    tools: dict[str, Tool]
    model: Gate
    max_steps: int
    asked: Grounded
    """What the user wrote. In a step of a plan it differs from `grounded`, and it alone can allow a write."""
    read_only: bool = False
    calls: list[Call] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    observations: list[Observation] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    text: str | None = None
    """The model's own answer, once it has passed the check."""
    gave_up: bool = False

    async def ask(self, prompt: Prompt, model: Gate | None = None) -> Call:
        self.calls.append(await (model or self.model).call(prompt, self.context.user_id))
        return self.calls[-1]


class Strategy(Protocol):
    """A prompt and a parser."""

    prefix: Prefix

    async def decide(self, turn: Turn) -> Act | Finish:
        """Raises `Mendable` if the model should try again."""

"""The state of one turn, and what a strategy may do with it."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

from movie_agent.core.dialogue_state import DialogueState
from movie_agent.core.events import Action, Event, Observation
from movie_agent.core.question import Tap
from movie_agent.model.models import Models
from movie_agent.model.prompt import Call, Prefix, Prompt
from movie_agent.reading.reading import Reading, Span
from movie_tools import Context, Result, Tool


class Mistake(Exception):
    """One that the model made and can fix. The message goes back to it as an Observation."""


@dataclass
class Decision:
    actions: list[Action]
    is_doubtful: bool = False
    """Whether to ask the user before running them."""
    instead: Result | None = None
    """Said in place of running them. If it is a question, they wait for its answer."""
    is_an_offer: bool = False
    """Whether to ask about them beside the answer, which does not wait for it."""
    work: Callable[[Context], Awaitable[Result]] | None = None
    """Does what its one action describes, from typed values that the tool's arguments cannot carry."""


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
    message: str
    """The user's, or one step of a plan."""
    state: DialogueState
    context: Context
    tools: dict[str, Tool]
    models: Models
    max_steps: int
    is_replayed: bool = False
    """Whether it is an old turn of a client's history, which writes nothing and calls no model."""
    readings: list[Reading] = field(default_factory=list)
    names: dict[str, Any] = field(default_factory=dict)
    """The message's runs of words that are names in the graph."""
    tap: Tap | None = None
    linked: list[tuple[Span, str]] = field(default_factory=list)
    """Each span with what it was taken to mean."""
    consented: list[Action] = field(default_factory=list)
    """The writes that the user's own words surely ask for. Any other needs their yes."""
    calls: list[Call] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    observations: list[Observation] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    """All that is to be said: the observations' results, and what was said in place of an action."""
    left_out: list[str] = field(default_factory=list)
    """The parts of the message that were not applied."""
    unknown: list[str] = field(default_factory=list)
    """The names that were skipped because the graph lacks them."""
    notes: list[str] = field(default_factory=list)
    """What else the user should know of how the message was taken."""
    offer: list[tuple[Action, str]] = field(default_factory=list)
    """The writes that a yes would make, each with the question that asks for it."""
    text: str | None = None
    """The model's own answer, once it has passed the check."""
    gave_up: bool = False

    @property
    def has_written(self) -> bool:
        return any(self.tools[seen.tool].writes and seen.result.status == "answered" for seen in self.observations)

    async def ask(self, prompt: Prompt, model: str | None = None) -> Call:
        self.calls.append(await (await self.models.gate(model)).call(prompt, self.context.user_id))
        return self.calls[-1]

    def record(self, result: Result, action: Action | None) -> None:
        if not self.results:
            self.state.begin_turn(is_an_aside=bool(action and self.tools[action.tool].is_aside))
        self.results.append(result)
        if action:
            self.state.note(action, self.tools[action.tool], result)
            if self.tools[action.tool].writes and result.status == "answered" and self.context.turn_id:
                self.state.note_write(action, self.context.turn_id)
        else:
            self.state.note_remark(result)


class Strategy(Protocol):
    @property
    def prefix(self) -> Prefix:
        """The fixed start of its prompts."""

    def run(self, turn: Turn) -> AsyncIterator[Event]: ...

"""What a follow-up can refer to. It is stored with a thread, or rebuilt from the history that a client sends."""

from pydantic import BaseModel

from movie_agent.core.events import Action
from movie_tools import Tool
from movie_tools.results import Option, Result

EXCHANGES_KEPT, CHARACTERS_KEPT = 6, 400


class DialogueState(BaseModel):
    """Threads keep it as JSON, so it may only gain optional fields."""

    exchanges: list[tuple[str, str]] = []
    action: Action | None = None
    options: list[Option] = []
    unclear: str | None = None
    """The argument of `action` that one of the options would replace."""
    unconfirmed: bool = False
    """Whether `action` waits for a yes."""
    also_unconfirmed: list[Action] = []
    offer: list[Action] = []
    """The writes that the last answer offered to make."""
    written: list[Action] = []
    """Those that the last turn made, which a correction takes back."""
    written_in: str | None = None
    """That turn's id."""
    advised: list[str] = []
    """The advice that the thread has had, and is not given again."""

    @property
    def has_a_question(self) -> bool:
        return self.unconfirmed or bool(self.options)

    @property
    def open_request(self) -> BaseModel | None:
        """What follow-ups change, if the domain keeps such a thing. Tools get it as `context.request`."""
        return None

    def begin_turn(self, is_an_aside: bool = False) -> None:
        """What only the next message could refer to is now gone. A write can still be corrected after a "thanks"."""
        self.close_question()
        self.offer, self.written = [], self.written if is_an_aside else []

    def close_question(self) -> None:
        self.options, self.unclear, self.unconfirmed, self.also_unconfirmed = [], None, False, []

    def note(self, action: Action, tool: Tool, result: Result) -> None:
        """Takes in what came of an action. A domain adds what "it" and "the second one" now mean."""
        is_a_question = result.status == "needs_clarification"
        if tool.is_aside:
            return
        if is_a_question and not result.unclear:
            if self.unconfirmed and self.action:
                self.also_unconfirmed.append(self.action)
            self.action, self.unconfirmed, self.options, self.unclear = action, True, [], None
        elif is_a_question or not self.has_a_question:  # The next message most likely answers an open question.
            self.close_question()
            self.action, self.unclear = action, result.unclear
            self.options = (result.options or []) if result.unclear else []

    def note_remark(self, result: Result) -> None:
        """Takes in what was said with no action."""

    def note_write(self, action: Action, turn_id: str) -> None:
        earlier = self.written if turn_id == self.written_in else []
        self.written, self.written_in = [*earlier, action], turn_id

    def remember(self, message: str, answer: str) -> None:
        self.exchanges = [*self.exchanges, (message[:CHARACTERS_KEPT], answer[:CHARACTERS_KEPT])][-EXCHANGES_KEPT:]

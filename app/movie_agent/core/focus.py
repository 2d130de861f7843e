"""What a follow-up can refer to. It is stored with a thread, or rebuilt from the history that a client sends."""

from pydantic import BaseModel

from movie_agent.core.events import Action
from movie_tools import Tool
from movie_tools.results import Option, Result

EXCHANGES_KEPT, CHARACTERS_KEPT, IDS_KEPT = 6, 400, 500


class Focus(BaseModel):
    """Threads keep it as JSON, so it may only gain optional fields."""

    exchanges: list[tuple[str, str]] = []
    action: Action | None = None
    options: list[Option] = []
    unclear: str | None = None
    """The argument of `action` that one of the options would replace."""
    unconfirmed: bool = False
    """Whether `action` waits for a yes."""
    also_unconfirmed: list[Action] = []
    request: Action | None = None
    """The open request: the last list that was asked for. Other questions leave it as it is."""
    offered_ids: list[str] = []
    """What the open request has offered so far."""
    turned_down: list[str] = []
    """The ids of what is not to be offered again in this thread."""

    @property
    def has_a_question(self) -> bool:
        return self.unconfirmed or bool(self.options)

    def close_question(self) -> None:
        self.options, self.unclear, self.unconfirmed, self.also_unconfirmed = [], None, False, []

    def note(self, action: Action, tool: Tool, result: Result) -> None:
        """Takes in what came of an action. A domain adds what "it" and "the second one" now mean."""
        is_a_question = result.status == "needs_clarification"
        if tool.is_aside:
            return
        if tool.opens_request and not is_a_question and result.status != "unsupported":
            self.request = action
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

    def turn_down(self, ids: list[str]) -> None:
        self.turned_down = list(dict.fromkeys(self.turned_down + ids))[-IDS_KEPT:]

    def remember(self, message: str, answer: str) -> None:
        self.exchanges = [*self.exchanges, (message[:CHARACTERS_KEPT], answer[:CHARACTERS_KEPT])][-EXCHANGES_KEPT:]

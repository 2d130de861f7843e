"""A message that only answers our question, or comes from one of our buttons, needs no decision."""

from typing import Any

from movie_agent.core.consent import NO, YES
from movie_agent.core.domain import Domain
from movie_agent.core.events import Action
from movie_agent.core.say import ACCEPT
from movie_agent.core.turn import Decision, Turn
from movie_agent.reading.reading import SURE_TO_WRITE
from movie_tools import Result

DECLINED = "All right, I have changed nothing. What would you like instead?"


async def resumed(turn: Turn, domain: Domain) -> Decision | None:
    state = turn.state
    if tapped := await domain.tapped(turn):
        return tapped
    if state.offer and (turn.message == ACCEPT or _says(turn, YES)):
        return _agreed(turn, state.offer)
    if state.offer and _says(turn, NO):
        return Decision([], instead=Result(answer=DECLINED))
    if not state.action or state.action.tool not in turn.tools:
        return None
    if state.unconfirmed:
        if _says(turn, NO):
            return Decision([], instead=Result(answer=DECLINED))
        return _agreed(turn, [*state.also_unconfirmed, state.action]) if _says(turn, YES) else None
    if state.options:
        labels = [option.label for option in state.options]
        label = turn.message if turn.message in labels else await domain.picked(turn)
        if len(labels) == 1 and _says(turn, YES):
            label = labels[0]
        elif len(labels) == 1 and _says(turn, NO):
            return Decision([], instead=Result(answer=DECLINED))
        if label:
            args = {name: _replaced(value, state.unclear, label) for name, value in state.action.args.items()}
            return _agreed(turn, [Action(tool=state.action.tool, args=args)])
    return None


def _says(turn: Turn, label: str) -> bool:
    if turn.message.lower() == label.lower():
        return True
    intents = [reading.intent for reading in turn.readings if reading.confidence >= SURE_TO_WRITE and not reading.spans]
    return intents == [label.lower()]


def _agreed(turn: Turn, actions: list[Action]) -> Decision:
    turn.consented += actions
    return Decision(actions)


def _replaced(value: Any, old: str | None, new: str) -> Any:
    if isinstance(value, list):
        return [_replaced(item, old, new) for item in value]
    if isinstance(value, dict):
        return {name: _replaced(item, old, new) for name, item in value.items()}
    return new if value == old else value

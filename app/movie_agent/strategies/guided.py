"""`guided`: a reader labels the message, and the tools' own sentences answer it."""

from collections.abc import AsyncIterator
from dataclasses import replace

from movie_agent.core import loop
from movie_agent.core.domain import Domain
from movie_agent.core.events import Event
from movie_agent.core.turn import Decision, Mistake, Turn
from movie_agent.reading.reading import FOREIGN, UNCLEAR, Reading
from movie_cypher import Failure
from movie_tools import Result

NEAR, VERY_NEAR = 0.6, 0.85
"""From this nearness to a tool that only the chat model knows, the model is asked, and cannot be done without."""
HOPELESS = 0.15
"""Below this confidence, a reading is not even worth asking about."""
NOT_UNDERSTOOD = Result(status="needs_clarification", answer="I didn't follow that. Could you put it another way?")


class Guided:
    def __init__(self, domain: Domain) -> None:
        self.domain, self.prefix = domain, domain.prefix

    async def run(self, turn: Turn) -> AsyncIterator[Event]:
        turn.readings = turn.readings or [Reading(text=turn.message, intent=UNCLEAR)]
        for number, first in enumerate(turn.readings):
            reading, is_doubtful = await self._settled(first, turn)
            turn.readings[number] = reading
            async for decision in self.domain.decisions(reading, turn):
                async for event in loop.carry_out(turn, _ready(decision, turn, is_doubtful)):
                    yield event
                if is_doubtful and turn.results and turn.results[-1].status == "needs_clarification":
                    break

    async def _settled(self, first: Reading, turn: Turn) -> tuple[Reading, bool]:
        """The reading to act on, and whether to ask the user first."""
        is_sure = self.domain.is_sure(first)
        is_beyond_it = not self.domain.has_trained_reader or (first.intent == FOREIGN and is_sure)
        nearness = await self.domain.nearness_to_untaught(first)
        if is_sure and not is_beyond_it and nearness < NEAR:
            return first, False
        second = await self._second_reading(first, turn, not self.domain.has_trained_reader or nearness >= VERY_NEAR)
        if second and (is_beyond_it or second.intent in turn.tools):
            return second, False
        if is_sure or (second and self.domain.agree(first, second)):
            return first, False
        if first.confidence >= HOPELESS:
            return first, True
        return second or first.model_copy(update={"intent": UNCLEAR, "spans": []}), True

    async def _second_reading(self, first: Reading, turn: Turn, is_needed: bool) -> Reading | None:
        if turn.is_replayed or (turn.models.obstacle and not is_needed):
            return None
        try:
            return await self.domain.read_by_model(first.text, turn)
        except Failure:
            if is_needed:
                raise
            return None


def _ready(decision: Decision, turn: Turn, is_doubtful: bool) -> Decision:
    if decision.instead or decision.work:
        return decision
    try:
        for action in decision.actions:
            action.args |= loop.validated(action, turn.tools).args
    except Mistake:
        return Decision([], instead=NOT_UNDERSTOOD)
    if is_doubtful and all(turn.tools[action.tool].is_aside for action in decision.actions):
        return Decision([], instead=NOT_UNDERSTOOD)
    return replace(decision, is_doubtful=is_doubtful or decision.is_doubtful)

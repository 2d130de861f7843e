"""What a thread keeps of a turn. It is stored as JSON, so it may only gain optional fields."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, Field

from movie_agent.core.events import Observation, Reply
from movie_agent.core.turn import Turn
from movie_agent.model.prompt import Call


class Recognised(BaseModel):
    text: str
    kind: str = Field(description="Its label.")
    meaning: str = Field(description="Empty if the words could not be linked.")


class Read(BaseModel):
    intent: str
    reader: Literal["trained", "model"]
    confidence: float | None = Field(None, description="The trained reader's.")


class TurnRecord(BaseModel):
    time: str
    message: str
    strategy: str
    masked: str = Field(description="The message with its labels.")
    readings: list[Read] = []
    recognised: list[Recognised]
    calls: list[Call]
    observations: list[Observation]
    reply: Reply


def record_of(turn: Turn, strategy: str, reply: Reply) -> TurnRecord:
    # Where a model decides, nothing is linked, and the words stand for themselves.
    spans = [Recognised(text=s.text, kind=s.label, meaning=s.text) for each in turn.readings for s in each.spans]
    linked = [Recognised(text=span.text, kind=span.label, meaning=meaning) for span, meaning in turn.linked]
    return TurnRecord(
        time=datetime.now(UTC).isoformat(timespec="seconds"),
        message=turn.message,
        strategy=strategy,
        masked=" ".join(reading.labelled for reading in turn.readings) or turn.message,
        readings=[Read(intent=r.intent, reader=r.reader, confidence=r.confidence or None) for r in turn.readings],
        recognised=linked or spans,
        calls=turn.calls,
        observations=turn.observations,
        reply=reply,
    )

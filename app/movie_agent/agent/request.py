"""What a caller asks, and its limits."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from movie_agent.settings import StrategyName

LONGEST_MESSAGE = 2000
LONGEST_HISTORY = 200
"""Exchanges."""


def _message(text: str) -> str:
    if not (text := text.strip()):
        raise ValueError("it is empty; ask something about a film")
    if len(text) > LONGEST_MESSAGE:
        raise ValueError(f"it has {len(text):,} characters; shorten it to {LONGEST_MESSAGE:,}")
    return text


Id = Annotated[str, Field(min_length=1, max_length=200)]


class Question(BaseModel):
    message: Annotated[str, Field(min_length=0, examples=["who directed Jaws?"]), AfterValidator(_message)]
    user_id: Id | None = None
    thread_id: Id | None = None
    strategy: StrategyName | None = None


History = list[tuple[str, str]]

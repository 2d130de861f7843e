"""What a caller asks, and its limits."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field

from movie_agent.settings import StrategyName
from movie_cypher import Failure

LONGEST_MESSAGE = 6000
LONGEST_HISTORY = 200
"""Exchanges."""


def _message(text: str) -> str:
    if not (text := text.strip()):
        raise ValueError("it is empty; ask something")
    if len(text) > LONGEST_MESSAGE:
        raise ValueError(f"it has {len(text):,} characters; shorten it to {LONGEST_MESSAGE:,}")
    return text


Id = Annotated[str, Field(min_length=1, max_length=200)]
_DESCRIBED: dict[str, Any] = {"pattern": r"\S", "maxLength": LONGEST_MESSAGE, "examples": ["who directed Jaws?"]}
# Any constraint makes Pydantic refuse text that is not valid Unicode. The rest are ours to check, in plainer words.
Message = Annotated[str, Field(min_length=0, json_schema_extra=_DESCRIBED), AfterValidator(_message)]


class Tap(BaseModel):
    """A button on a card. The message is then only shown, and not read."""

    action: Literal["like", "skip", "choose", "about"] = Field(
        description="Find more like it, turn it down for this thread, settle on it, or tell of it."
    )
    id: str = Field(min_length=1, max_length=300, description="The film's.")


class Question(BaseModel):
    message: Message
    user_id: Id | None = None
    thread_id: Id | None = None
    strategy: StrategyName | None = None
    tap: Tap | None = None


History = list[tuple[str, str]]


def invalid(problems: Sequence[Any]) -> Failure:
    """Pydantic's first complaint as a sentence. It leaves out the input, which may be huge or secret."""
    problem = problems[0]
    place = ".".join(str(part)[:40] for part in problem["loc"] if part != "body")
    if not place and problem["type"] == "value_error":
        place = "The body"
    if problem["type"] == "json_invalid" or not place:
        return Failure("bad_request", "The body must be a JSON object, sent with Content-Type: application/json.")
    return Failure("bad_request", f"{place} is not valid: {problem['msg'].removeprefix('Value error, ')}.")

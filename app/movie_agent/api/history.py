"""History as clients send it."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from movie_agent.api.front_ends import without_attachments
from movie_agent.core.question import History

Text = Annotated[str, Field(max_length=50_000), BeforeValidator(without_attachments)]


class Part(BaseModel):
    text: Text = ""


Content = Text | list[Part] | None


def text_of(content: Content) -> str:
    return content if isinstance(content, str) else "\n".join(part.text for part in content or [] if part.text)


def paired(messages: Iterable[tuple[str, Content]]) -> History:
    """Exchanges from (role, content) messages. System and tool messages are the client's own business."""
    history: History = []
    for role, content in messages:
        if role in ("user", "human"):
            history.append((text_of(content), ""))
        elif role in ("assistant", "ai", "AIMessageChunk") and history:
            history[-1] = history[-1][0], f"{history[-1][1]}\n{text_of(content)}".strip()
    return history

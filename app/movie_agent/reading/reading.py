"""What a reader makes of a message: what is asked, and which words play which part."""

import re
from typing import Any, Literal

from pydantic import BaseModel, Field

FOREIGN, UNCLEAR = "foreign", "unclear"
"""Intents that every trained reader has, with "yes", "no" and "two"."""
SURE, SURE_TO_WRITE = 0.45, 0.75
"""The trained reader's confidence from which a request is answered, and a write is made, without asking."""
LONG = 120
"""Characters. Beyond this a message is mostly prose, and some of its labels are likely to be wrong."""
END_OF_A_CLAUSE = re.compile(r"[,;:.?!()\n]")


class Span(BaseModel):
    label: str
    text: str
    start: int
    confidence: float = 0
    is_exact: bool = Field(True, exclude=True)
    """False where the reader was sure only of the label's family."""
    chances: dict[str, float] = Field({}, exclude=True)
    """Of each label, where the trained reader marked it."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Reading(BaseModel):
    """One request. A message with two requests has two readings."""

    text: str
    intent: str
    spans: list[Span] = []
    confidence: float = 0
    """The trained reader's: in the intent of a long message or of a request for a list, and otherwise in the least
    certain part. The chat model has none."""
    reader: Literal["trained", "model"] = "trained"
    maybe_denied: list[Span] = Field([], exclude=True)
    """Words that have no such label, but some chance of being something to avoid."""
    choices: dict[str, Any] = {}
    """Arguments that are chosen, not copied from the message. Only the chat model gives them."""

    @property
    def is_long(self) -> bool:
        return len(self.text) > LONG or "\n" in self.text

    def of(self, *labels: str) -> list[Span]:
        return [span for span in self.spans if span.label in labels]

    def around(self, span: Span) -> tuple[list[str], list[str]]:
        """Within its clause, the unlabelled words just before a span, and all the words after it."""
        start = max((other.end for other in self.spans if other.end <= span.start), default=0)
        before, after = self.text[start : max(span.start, 0)], self.text[span.end :]
        return END_OF_A_CLAUSE.split(before)[-1].split(), END_OF_A_CLAUSE.split(after, maxsplit=1)[0].split()

    @property
    def arguments(self) -> dict[str, Any]:
        """Where the intent is a tool's name, the labels are its arguments'."""
        args = dict(self.choices)
        for span in self.spans:
            args[span.label] = [*args[span.label], span.text] if isinstance(args.get(span.label), list) else span.text
        return args

    @property
    def labelled(self) -> str:
        """The text as an example would have it: "who made [Jaws|movie]"."""
        pieces: list[str] = []
        position = 0
        for span in sorted(self.spans, key=lambda span: span.start):
            if span.start >= position:
                pieces += self.text[position : span.start], f"[{span.text}|{span.label}]"
                position = span.end
        return "".join(pieces) + self.text[position:]

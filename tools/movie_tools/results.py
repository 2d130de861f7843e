"""What a tool returns: typed rows, and its own sentence about them."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

Status = Literal["answered", "needs_clarification", "not_found", "unsupported", "gave_up"]
URGENCY: tuple[Status, ...] = ("needs_clarification", "answered", "not_found", "unsupported", "gave_up")
MODEL_WRITTEN, THE_OWNER = "model-written", "the owner of this service"


class Film(BaseModel):
    id: str
    title: str
    year: int | None = None
    genres: list[str] | None = None
    rating: float | None = Field(None, description="On IMDb, out of 10.")
    reason: str | None = Field(None, description="Why it is recommended.")
    pitch: str | None = Field(None, description="Its premise. Unless it is the owner's, show it as model-written.")
    pitch_is_owners: bool | None = Field(None, description="Whether the service's owner wrote it.")
    summary: str | None = Field(None, description="Wikipedia's text, CC BY-SA: show it with its link.")
    link: str | None = None
    minutes: int | None = None
    certificate: str | None = Field(None, description="The US age rating, such as PG-13.")
    owned: bool | None = Field(None, description="Whether it is in a connected library.")
    library_link: str | None = Field(None, description="Its page on the library's server.")
    has_poster: bool | None = None

    def __str__(self) -> str:
        return f"{self.title} ({self.year})" if self.year else self.title


class Person(BaseModel):
    name: str


class Option(BaseModel):
    """One answer to "which one?". Its label can be sent as the next message."""

    label: str
    id: str | None = None
    title: str | None = None
    year: int | None = None


class Edge(BaseModel, frozen=True):
    start: str
    relation: str
    end: str


class Table(BaseModel):
    """The rows that an answer lists, as it writes them."""

    columns: list[str]
    rows: list[list[str]]
    edges: list[Edge] = Field([], description="A part of the graph behind them.")


class Answer(BaseModel):
    status: Status = "answered"
    answer: str
    movies: list[Film] = Field([], description="The films that the answer offers, in order.")
    people: list[Person] = []
    total: int | None = Field(None, description="How many there are in all, where only some are listed.")
    table: Table | None = None
    options: list[Option] | None = None
    not_applied: list[str] = Field([], description="The parts of the request that the answer does not go by.")
    chosen: str | None = Field(None, description="The id of the film that the user has just settled on.")


class Result(Answer):
    values: list[str] = Field([], description="The bare answer, which a later step of a plan can use.")
    about: Film | None = Field(None, description='What "it" means after this.')
    unclear: str | None = Field(None, description="The name that the options would replace.")
    missing: str | None = Field(None, description="The name that was not found.")
    dropped: list[str] = Field([], description="The arguments that were left out to find the films that are offered.")
    notes: list[str] = Field([], description="Sentences without which the answer would be misread.")
    advice: list[str] = Field([], description="Sentences that a conversation needs only once, such as a remedy.")
    request: SkipJsonSchema[Any] = Field(None, exclude=True)
    """The open request as this result leaves it, if it changes that."""
    stored: SkipJsonSchema[list[Film]] = Field([], exclude=True)
    """The films that it rated or marked."""

    def in_full(self) -> str:
        """For a caller who has no conversation."""
        return paragraphs(self.answer, sentences(not_used(self.not_applied), *self.notes, *self.advice))


class Unanswered(Exception):
    """Ends a tool early with a result for the user, such as "which one?"."""

    def __init__(self, result: Result) -> None:
        self.result = result


def which_one(unclear: str, options: list[Option]) -> Result:
    labels = listing([option.label for option in options], "or")
    question = f"Which do you mean: {labels}?" if len(options) > 1 else f"Do you mean {labels}?"
    return Result(status="needs_clarification", answer=question, options=options, unclear=unclear)


def not_used(parts: Sequence[str], unknown_names: Sequence[str] = ()) -> str:
    lacks = [
        f"don't know {quoted(unknown_names, 'or')}" if unknown_names else "",
        f"couldn't apply {quoted(parts, 'or')}" if parts else "",
    ]
    return f"I {', and '.join(filter(None, lacks))}." if any(lacks) else ""


def quoted(texts: Sequence[str], last: str = "and") -> str:
    return listing([text if "“" in text else f"“{text}”" for text in dict.fromkeys(texts)], last)


def listing(items: Sequence[object], last: str = "and") -> str:
    names = [str(item) for item in items]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: float, noun: str) -> str:
    return f"{number:,g} {noun}{'' if number == 1 else 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(*parts: str) -> str:
    """Those that are not empty, each once, as one paragraph."""
    return " ".join(dict.fromkeys(filter(None, parts)))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, parts)))


def people(names: Sequence[str]) -> list[Person]:
    return [Person(name=name) for name in dict.fromkeys(names)]

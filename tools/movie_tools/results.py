"""What a tool returns: typed rows, and its own sentence about them."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from movie_tools.names import is_named

Status = Literal["answered", "needs_clarification", "not_found", "unsupported", "gave_up"]
URGENCY: tuple[Status, ...] = ("needs_clarification", "answered", "not_found", "unsupported", "gave_up")


class Film(BaseModel):
    id: str
    title: str
    year: int | None = None
    genres: list[str] | None = None
    rating: float | None = Field(None, description="On IMDb, out of 10.")
    reason: str | None = Field(None, description="Why it is recommended.")
    pitch: str | None = Field(None, description="Its premise. Model-written and unchecked: say so where it is shown.")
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


class Answer(BaseModel):
    status: Status = "answered"
    answer: str
    movies: list[Film] = Field([], description="The films that the answer offers, in order.")
    people: list[Person] = []
    total: int | None = Field(None, description="How many there are in all, where only some are listed.")
    options: list[Option] | None = None


class Result(Answer):
    values: list[str] = Field([], description="The bare answer, which a later step of a plan can use.")
    about: Film | None = Field(None, description='What "it" means after this.')
    unclear: str | None = Field(None, description="The name that the options would replace.")
    dropped: list[str] = Field([], description="The arguments that were left out to find the films that are offered.")


class Unanswered(Exception):
    """Ends a tool early with a result for the user, such as "which one?"."""

    def __init__(self, result: Result) -> None:
        self.result = result


def together(results: Sequence[Result], text: str | None = None) -> Answer:
    """Several results as one answer. If it is in other words than theirs, it keeps what those words name."""
    films = {film.id: film for result in results for film in result.movies}.values()
    everyone = {person.name: person for result in results for person in result.people}.values()
    return Answer(
        status=min((result.status for result in results), key=URGENCY.index, default="answered"),
        answer=text or "\n\n".join(dict.fromkeys(result.answer for result in results)),
        movies=[film for film in films if not text or is_named(film.title, text)],
        people=[person for person in everyone if not text or is_named(person.name, text)],
        total=next((result.total for result in reversed(results) if result.total), None),
        options=next((result.options for result in reversed(results) if result.status == "needs_clarification"), None),
    )


def listing(items: Sequence[object], last: str = "and") -> str:
    names = [str(item) for item in items]
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: float, noun: str) -> str:
    return f"{number:,g} {noun}{'' if number == 1 else 's'}"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(*parts: str) -> str:
    """Those that are not empty, as one paragraph."""
    return " ".join(part for part in parts if part)


def people(names: Sequence[str]) -> list[Person]:
    return [Person(name=name) for name in dict.fromkeys(names)]

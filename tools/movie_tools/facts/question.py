"""What Information can be asked, and the ways in which its answers begin."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from movie_tools.arguments import Age, Minutes, Phrases, Words, Year
from movie_tools.context import Context
from movie_tools.genres import Genre
from movie_tools.results import Result, Unanswered
from movie_tools.sources import Fact
from movie_tools.tool import AnyName, Input, PersonName

FactName = Literal[
    "overview", "directors", "actors", "year", "genres", "rating", "plot", "length", "language", "country", "age",
    "awards", "characters", "writers", "composers", "content", "whole_plot", "other",
]  # fmt: skip
IMPLIED_FACTS: dict[str, FactName] = {
    "contains": "content",
    "award": "awards",
    "award_category": "awards",
    "min_rating": "rating",
    "min_minutes": "length",
    "max_minutes": "length",
    "language": "language",
    "country": "country",
    "character": "characters",
    "age": "age",
    "genre": "genres",
    "year_from": "year",
    "year_to": "year",
    "person": "actors",
}


EntityType = Annotated[Literal["movie", "person"], BeforeValidator(lambda given: str(given).lower())]


class InformationInput(Input):
    entity: AnyName = Field(description="a title or a name")
    entity_type: EntityType | None = Field(None, description="if known")
    fact: FactName = Field("overview", description="age: its age rating. other: money, streaming, private life")
    person: PersonName | None = Field(None, description="are they in it?")
    genre: Genre | None = Field(None, description="is it one?")
    year_from: Year | None = Field(None, description="is it this late?")
    year_to: Year | None = Field(None, description="this early?")
    character: Words | None = Field(None, description="who plays them?")
    age: Age | None = Field(None, description="does it suit this age?")
    contains: Phrases = Field([], description="has it any of these, such as gore?")
    award: Literal["won", "nominated", "any"] | None = Field(None, description="an Oscar?")
    award_category: Words | None = Field(None, description="this Oscar?")
    min_rating: float | None = Field(None, ge=0, le=10, description="rated this high?")
    min_minutes: Minutes | None = Field(None, description="this long?")
    max_minutes: Minutes | None = Field(None, description="this short?")
    language: Words | None = Field(None, description="is it in this?")
    country: Words | None = Field(None, description="is it from here?")

    @property
    def asked(self) -> FactName:
        """The fact, or the one that a particular argument implies."""
        implied = [fact for field, fact in IMPLIED_FACTS.items() if getattr(self, field) not in (None, [])]
        return implied[0] if implied and self.fact == "overview" else self.fact

    @property
    def outcome(self) -> str | None:
        """What a yes would mean. A category asks for one if it stands alone, and beside `fact` only narrows that."""
        return self.award or ("any" if self.award_category and self.fact == "overview" else None)


def yes_or_no(is_so: bool, fact: str) -> str:
    return f"{'Yes' if is_so else 'No'}. {fact}"


def lacking(context: Context, what: str, of: object, fact: Fact | None = None) -> Unanswered:
    """Says that we lack it, and how to get it if its source is not loaded."""
    remedy = [fact.remedy] if fact and not fact.is_loaded(context) else []
    return Unanswered(Result(status="unsupported", answer=f"I have no {what} for {of}.", advice=remedy))

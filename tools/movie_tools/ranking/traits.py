"""What the ranking knows of a film. films/parts/traits.cypher reads it."""

import re
from dataclasses import dataclass
from functools import cached_property

from movie_tools.names import ARTICLES, words

KIND = re.compile(r"\bis an? (?:\d{4} )?(.*?) film\b")
END_OF_STEM = re.compile(r":| - | and the | (?:Part|Vol\.?|Episode|Chapter) | (?:\d+|[IVX]+)$")


@dataclass
class Traits:
    id: str
    title: str
    year: int | None
    genres: list[str]
    directors: list[str]
    actors: list[str]
    series: str | None
    language: str | None
    fame: float
    appeal: float
    rating: float | None
    topics: str | None
    opening: str | None
    """Of its summary."""
    has_other_title: bool
    nominations: int

    @cached_property
    def tags(self) -> list[str]:
        return self.topics.split(", ") if self.topics else []

    @cached_property
    def kind(self) -> str:
        """What its summary calls it, such as "American psychological horror"."""
        found = KIND.search(self.opening or "")
        return found[1] if found else ""

    @property
    def is_from_abroad(self) -> bool:
        """Our summaries are those of American films, so one without, and with a second title, is most likely not."""
        if self.language:
            return self.language != "English"
        return self.has_other_title and not self.opening

    @cached_property
    def stem(self) -> list[str]:
        """The words of its title that a sequel would keep."""
        kept = words(END_OF_STEM.split(self.title)[0])
        return [word.removesuffix("s") for word in kept if word not in ARTICLES]

    @cached_property
    def title_words(self) -> list[str]:
        return [word for word in words(self.title) if len(word) >= 3 and word not in ("the", "and", "for")]

    @cached_property
    def people(self) -> set[str]:
        return {*self.actors, *self.directors}

    def is_of_a_series_with(self, other: "Traits") -> bool:
        """Few films have a series name, so titles and people tell the rest."""
        if self.series and other.series:
            return self.series == other.series
        shared = len(self.people & other.people)
        if self.stem and self.stem == other.stem:
            return shared >= 1 or bool(set(self.genres) & set(other.genres))
        return shared >= 4 or (shared >= 1 and self.stem[:1] == other.stem[:1])

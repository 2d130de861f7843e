"""What the ranking knows of a film. films/parts/traits.cypher reads it."""

import math
import re
from dataclasses import dataclass
from functools import cached_property

from movie_tools.names import ARTICLES, words
from movie_tools.ranking.summaries import kind_of, style_of

END_OF_STEM = re.compile(r":| - | and the | (?:Part|Vol\.?|Episode|Chapter) | (?:\d+|[IVX]+)$|[²³]$")
NUMBERED = re.compile(r" (?:[2-5]|II|III|IV|Part (?:Two|Three))(?::| –|$)")
FEW_TAGS = 4
MANY_NOMINATIONS = 6


@dataclass
class Traits:
    id: str
    title: str
    year: int | None
    genres: list[str]
    directors: list[str]
    actors: list[str]
    series: str | None
    is_from_abroad: bool
    fame: float
    appeal: float
    rating: float | None
    topics: str | None
    opening: str | None
    """Of its summary."""
    story_words: int
    """How much of its summary is left without the credits. 0 while it has no vector."""
    nominations: int

    @cached_property
    def tags(self) -> list[str]:
        return self.topics.split(", ") if self.topics else []

    @property
    def weight_of_a_tag(self) -> float:
        """One tag among thirty says little."""
        return math.sqrt(FEW_TAGS / max(len(self.tags), FEW_TAGS))

    @cached_property
    def kind(self) -> str:
        """What its summary calls it, such as "psychological horror"."""
        return kind_of(self.opening or "")

    @cached_property
    def style(self) -> list[str]:
        return style_of(self.kind)

    @property
    def acclaim(self) -> float:
        """From 0 to 1, by its Oscar nominations."""
        return math.sqrt(min(self.nominations / MANY_NOMINATIONS, 1))

    @property
    def is_a_sequel(self) -> bool:
        return bool(NUMBERED.search(self.title))

    @cached_property
    def stem(self) -> list[str]:
        """The words of its title that a sequel would keep."""
        kept = words(END_OF_STEM.split(self.title)[0])
        return [word.removesuffix("s") for word in kept if word not in ARTICLES]

    @cached_property
    def people(self) -> set[str]:
        return {*self.actors, *self.directors}

    def is_called(self, names: set[str]) -> float:
        """From 0 to 1, by its summary's opening or its tags."""
        if names.intersection(words(self.kind)):
            return 1
        tagged = len(names.intersection(words(self.topics or "")))
        return min(tagged * self.weight_of_a_tag, 1)

    def is_of_a_series_with(self, other: "Traits") -> bool:
        """Few films have a series name, so titles and people tell the rest."""
        if self.series and other.series:
            return self.series == other.series
        shared = len(self.people & other.people)
        if self.stem and self.stem == other.stem:
            return shared >= 1 or bool(set(self.genres) & set(other.genres))
        return shared >= 4 or (shared >= 1 and self.stem[:1] == other.stem[:1])

"""Of a genre, of one of several, or not of one."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.arguments import Genres
from movie_tools.conditions.condition import Condition, Test
from movie_tools.context import Context
from movie_tools.genres import genre_words
from movie_tools.parsing.phrases import Vocabulary
from movie_tools.part import Arguments, Part, Phrase
from movie_tools.predicates import Start, containing, predicate
from movie_tools.results import listing
from movie_tools.tool import Input

NAMES, OPPOSITES = Vocabulary("genre", "genres"), Vocabulary("genre", "opposites")


def genres_in(text: str) -> list[str]:
    return list(dict.fromkeys(genre for names in NAMES.found(text) for genre in names.split()))


class GenreInputs(Input):
    genres: Genres = Field([], description="all of these")
    any_genres: Genres = Field([], description="any of these")
    not_genres: Genres = Field([], description="none of these")


class OfGenre(Condition):
    Inputs, labels, called, firmness = GenreInputs, ("genre", "not_genre"), "genre kind type", 5

    kind: Literal["genre"] = "genre"
    any_of: tuple[str, ...]
    wanted: bool = True
    along_with: tuple[str, ...] = ()
    """What a denied genre must come with: who wants no romcom does not mind a romance, or a comedy."""

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        if opposites := OPPOSITES.found(phrase.text):
            return [cls(any_of=(opposites[0].removeprefix("not "),), wanted=False)]
        genres = genres_in(phrase.text)
        if phrase.label == "not_genre":
            return [cls(any_of=(genre,), wanted=False, along_with=tuple(genres[1:])) for genre in genres[:1]]
        return [cls(any_of=(genre,)) for genre in genres]

    @classmethod
    def from_arguments(cls, args: GenreInputs) -> list[Self]:
        return [
            *(cls(any_of=(genre,)) for genre in args.genres),
            *([cls(any_of=tuple(args.any_genres))] if args.any_genres else []),
            *(cls(any_of=(genre,), wanted=False) for genre in args.not_genres),
        ]

    def arguments(self) -> Arguments:
        if self.along_with:
            return {"avoid": [self._names]}
        name = "any_genres" if len(self.any_of) > 1 else "genres"
        return {name if self.wanted else "not_genres": list(self.any_of)}

    @property
    def chip(self) -> str:
        return self._names if self.wanted else f"excluding {self._names}"

    @property
    def _names(self) -> str:
        return "-".join([listing([genre_words(genre) for genre in self.any_of], "or"), *self.along_with])

    @property
    def is_an_adjective(self) -> bool:
        return self.wanted

    @property
    def may_give_way(self) -> bool:
        return self.wanted

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        if self.along_with:
            return Test([predicate("has all of", "genreNames", [*self.any_of, *self.along_with], wanted=False)])
        test = Test([predicate("has one of", "genreNames", list(self.any_of), self.wanted)])
        if not self.wanted and self.any_of == ("Horror",):  # The sources list many as mere thrillers.
            in_its_note = containing("horror", "slasher", "zombie", "zombies")
            test.predicates.append(predicate("has one like", "about", in_its_note, wanted=False, if_unknown=True))
        if self.wanted:
            test.start = Start("genres", 0.15 * len(self.any_of), {"genres": list(self.any_of)})
            test.tallied = {"genre": self.any_of[0]} if len(self.any_of) == 1 else None
        return test

    def joined(self, alternative: Condition) -> list[Condition]:
        if isinstance(alternative, OfGenre) and self.wanted and alternative.wanted:
            return [OfGenre(any_of=tuple(dict.fromkeys(self.any_of + alternative.any_of)))]
        return []

    def replaces(self, old: Part) -> bool:
        return self.contradicts(old) or (isinstance(old, OfGenre) and old.wanted and self.wanted)

    def contradicts(self, old: Part) -> bool:
        if not isinstance(old, OfGenre) or self.along_with or old.along_with:
            return False
        return old.wanted != self.wanted and set(old.any_of) <= set(self.any_of)

    def is_called(self, text: str) -> bool:
        return super().is_called(text) or not set(self.any_of).isdisjoint(genres_in(text))


def wants_horror(conditions: Sequence[Condition]) -> bool:
    return any(isinstance(each, OfGenre) and each.wanted and "Horror" in each.any_of for each in conditions)

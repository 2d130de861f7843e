"""With an actor, or the director, of another film."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_tools.conditions.condition import Condition, Test
from movie_tools.context import Context
from movie_tools.linking.lookup import find_film
from movie_tools.part import Arguments, Phrase
from movie_tools.predicates import Start, is_among, predicate
from movie_tools.results import Film
from movie_tools.tool import FilmTitle, Input


class SharedInputs(Input):
    movie: FilmTitle | None = Field(None, description="only with same")
    same: Literal["actors", "directors"] | None = Field(None, description="other films that share these with movie")


class Shared(Condition):
    Inputs, labels, called, firmness = SharedInputs, ("cast_of", "director_of"), "cast director", 10

    kind: Literal["shared"] = "shared"
    film: Film
    """Its id is empty until it is resolved."""
    people: Literal["actors", "directors"]

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        people: Literal["actors", "directors"] = "actors" if phrase.label == "cast_of" else "directors"
        return [cls(film=film.film, people=people) for film in phrase.films[:1]]

    @classmethod
    def from_arguments(cls, args: SharedInputs) -> list[Self]:
        return [cls(film=Film(id="", title=args.movie), people=args.same or "actors")] if args.movie else []

    def arguments(self) -> Arguments:
        return {"movie": str(self.film), "same": self.people}

    async def resolved(self, context: Context) -> Self:
        return self if self.film.id else self.model_copy(update={"film": await find_film(context, self.film.title)})

    @property
    def chip(self) -> str:
        return f"that share {'a director' if self.people == 'directors' else 'an actor'} with {self.film}"

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        rows = await context.run("films/by_id", ids=[self.film.id])
        names = [name for row in rows for name in row["film"][self.people]]
        shares = predicate("has one of", f"{self.people.removesuffix('s')}Names", names)
        return Test([shares, is_among([self.film.id], wanted=False)], Start("people", 0.001, {"people": names}))

"""The conditions that Search, Recommender and PlotSearch share."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field

from movie_cypher import Row
from movie_tools.context import Context
from movie_tools.lookup import find_person
from movie_tools.names import key
from movie_tools.results import listing
from movie_tools.tool import Input, PersonName

GenreName = Literal[
    "Action", "Adventure", "Animation", "Children", "Comedy", "Crime", "Documentary", "Drama", "Fantasy", "Film-Noir",
    "Horror", "IMAX", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller", "War", "Western",
]  # fmt: skip
GENRES: tuple[str, ...] = get_args(GenreName)
_SPELLINGS = {key(genre): genre for genre in GENRES} | {"sciencefiction": "Sci-Fi", "childrens": "Children"}


def spell_genre(given: Any) -> Any:
    return _SPELLINGS.get(key(given), given) if isinstance(given, str) else given


Genre = Annotated[GenreName, BeforeValidator(spell_genre)]
OneOrMore = BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
Genres = Annotated[list[Genre], Field(max_length=len(GENRES)), OneOrMore]
People = Annotated[list[PersonName], Field(max_length=6), OneOrMore]
Year = Annotated[int, Field(ge=1800, le=2200)]


class Filters(Input):
    actors: People = []
    directors: People = []
    genres: Genres = []
    not_genres: Genres = []
    year_from: Year | None = None
    year_to: Year | None = None
    min_rating: float | None = Field(None, ge=0, le=10)

    async def resolved(self, context: Context) -> Self:
        """The same, with people's names as the graph spells them."""
        actors = [await find_person(context, name) for name in self.actors]
        directors = [await find_person(context, name) for name in self.directors]
        return self.model_copy(update={"actors": actors, "directors": directors})

    def parameters(self) -> Row:
        """The conditions for a query, and the place to start from that rules out the most."""
        person = next(iter(self.actors + self.directors), None)
        span = (self.year_to or 2030) - (self.year_from or 1900)
        starts = [
            ("person", person),
            ("years", span <= 3),
            ("rating", (self.min_rating or 0) >= 8),
            ("genre", self.genres),
            ("years", span < 130),
        ]
        start = next((name for name, is_given in starts if is_given), "all")
        return self.model_dump(include=set(Filters.model_fields)) | {"start": start, "person": person, "without": []}

    def conditions(self) -> dict[tuple[str, ...], str]:
        """The words for each condition that is set, by its fields."""
        first, last = self.year_from, self.year_to
        years = f"from {first} on" if not last else f"up to {last}" if not first else f"from {first}–{last}"
        described = {
            ("genres",): " ".join(self.genres),
            ("year_from", "year_to"): f"from {first}" if first == last else years,
            ("directors",): f"directed by {listing(self.directors)}",
            ("actors",): f"with {listing(self.actors)}",
            ("min_rating",): f"rated {self.min_rating or 0:g} or higher",
            ("not_genres",): f"that are not {listing(self.not_genres, 'or')}",
        }
        return {fields: text for fields, text in described.items() if any(getattr(self, name) for name in fields)}

    def describe(self, noun: str = "films") -> str:
        """ "Comedy films from 1990–1999 with Bill Murray": what was understood, restated."""
        conditions = self.conditions()
        return " ".join([conditions.pop(("genres",), ""), noun, *conditions.values()]).strip()

    def without(self, *fields: str) -> Self:
        return self.model_copy(update={name: Filters.model_fields[name].default for name in fields})

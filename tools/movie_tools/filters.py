"""The conditions that Search, Recommender and PlotSearch share, and the words for them."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, StringConstraints

from movie_tools.context import Context
from movie_tools.linking.lookup import find_person
from movie_tools.names import key
from movie_tools.results import capitalised, listing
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
Age = Annotated[int, Field(ge=0, le=120)]
Minutes = Annotated[int, Field(ge=1, le=6000)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]

CertificateName = Literal["G", "PG", "PG-13", "R", "NC-17"]
_CERTIFICATES = {key(name): name for name in get_args(CertificateName)}
Certificate = Annotated[CertificateName, BeforeValidator(lambda given: _CERTIFICATES.get(key(str(given)), given))]

PEOPLE_FIELDS = ("actors", "directors", "any_people", "not_people", "writers", "composers")


class Filters(Input):
    actors: People = []
    directors: People = []
    genres: Genres = []
    not_genres: Genres = []
    year_from: Year | None = None
    year_to: Year | None = None
    min_rating: float | None = Field(None, ge=0, le=10)
    any_genres: Genres = []
    any_people: People = []
    not_people: People = []
    not_year_from: Year | None = None
    not_year_to: Year | None = None
    writers: People = []
    composers: People = []
    character: Words | None = None
    min_minutes: Minutes | None = None
    max_minutes: Minutes | None = None
    age: Age | None = Field(None, description="of the youngest viewer")
    certificates: Annotated[list[Certificate], Field(max_length=5), OneOrMore] = []
    language: Words | None = None
    not_language: Words | None = None
    country: Words | None = None
    award: Literal["won", "nominated"] | None = None
    award_category: Words | None = Field(None, description="such as Best Picture")
    fame: Literal["obscure", "famous"] | None = None
    unseen: bool = False
    owned: bool = False
    on_list: Words | None = Field(None, description="watchlist, or a list's name")
    without: Annotated[list[Annotated[str, Field(max_length=300)]], OneOrMore] = Field(
        [], max_length=2000, description="film ids"
    )

    async def resolved(self, context: Context) -> Self:
        """The same, with people's names as the graph spells them."""
        spelt = {field: [await find_person(context, name) for name in getattr(self, field)] for field in PEOPLE_FIELDS}
        return self.model_copy(update=spelt)

    def conditions(self) -> dict[tuple[str, ...], str]:
        """The words for each condition that is set, by its fields. Pass those to `dropping` to remove it."""
        described = {
            ("fame",): "little-known" if self.fame == "obscure" else "well-known",
            ("genres",): " ".join(map(genre_words, self.genres)),
            ("any_genres",): listing([genre_words(genre) for genre in self.any_genres], "or"),
            ("country",): f"made in {self.country}",
            ("year_from", "year_to"): years_words(self.year_from, self.year_to),
            ("language",): f"in {capitalised(self.language or '')}",
            ("not_language",): f"in a language other than {capitalised(self.not_language or '')}",
            ("directors",): f"directed by {listing(self.directors)}",
            ("writers",): f"written by {listing(self.writers)}",
            ("actors",): f"with {listing(self.actors)}",
            ("any_people",): f"with or by {listing(self.any_people, 'or')}",
            ("composers",): f"scored by {listing(self.composers)}",
            ("character",): f"featuring the character {self.character}",
            ("not_people",): f"without {listing(self.not_people, 'or')}",
            ("min_rating",): f"rated {self.min_rating or 0:g} or higher",
            ("certificates",): f"rated {listing(self.certificates, 'or')}",
            ("min_minutes", "max_minutes"): _minutes_words(self.min_minutes, self.max_minutes),
            ("age",): f"for {aged(self.age or 0)}",
            ("owned",): "in your library",
            ("on_list",): f"on {list_words(self.on_list or '')}",
            ("award", "award_category"): _award_words(self.award, self.award_category),
            ("not_genres",): f"excluding {listing(self.not_genres, 'or')}",
            ("not_year_from", "not_year_to"): f"not {years_words(self.not_year_from, self.not_year_to)}",
            ("unseen",): "that you have not seen",
        }
        return {fields: text for fields, text in described.items() if self.sets(*fields)}

    def describe(self, noun: str = "films") -> str:
        """ "Comedy films from 1990–1999 with Bill Murray": what was understood, restated."""
        conditions = self.conditions()
        if self.genres and self.any_genres:
            conditions["any_genres",] = f"that are also {conditions['any_genres',]}"
        kind = ("genres",) if self.genres else ("any_genres",)
        adjectives = [conditions.pop(fields) for fields in (("fame",), kind) if fields in conditions]
        years = conditions.pop(("year_from", "year_to"), "")
        clauses = [text for text in conditions.values() if text.startswith("that ")]
        phrases = [text for text in conditions.values() if text not in clauses]
        return " ".join(part for part in (*adjectives, noun, years, listing(phrases), listing(clauses)) if part)

    def sets(self, *fields: str) -> bool:
        """Whether any of these has a value."""
        return any(getattr(self, name) != type(self).model_fields[name].default for name in fields)

    def dropping(self, *fields: str) -> Self:
        return self.model_copy(update={name: type(self).model_fields[name].default for name in fields})

    def shared_fields(self) -> dict[str, Any]:
        """The conditions alone, to ask another tool with."""
        return self.model_dump(include=set(Filters.model_fields))


def genre_words(genre: str) -> str:
    return "children's" if genre == "Children" else genre


def years_words(first: int | None, last: int | None) -> str:
    if first == last:
        return f"from {first}"
    if last is None:
        return f"from {first} on"
    if first is None:
        return f"from {last} or earlier"
    return f"from {first}–{last}"


def list_words(name: str) -> str:
    return "your watchlist" if key(name) == "watchlist" else f"your “{name}” list"


def aged(age: int) -> str:
    if age == 0:
        return "a baby"
    article = "an" if age in (8, 11, 18) or 80 <= age < 90 else "a"
    return f"{article} {age}-year-old"


def _minutes_words(least: int | None, most: int | None) -> str:
    if least is None:
        return f"lasting at most {most} minutes"
    if most is None:
        return f"lasting at least {least} minutes"
    return f"lasting {least} to {most} minutes"


def _award_words(award: str | None, category: str | None) -> str:
    prize = f"the Oscar for {category}" if category else "an Oscar"
    return f"nominated for {prize}" if award == "nominated" else f"that won {prize}"

"""The types of argument that several tools take."""

from typing import Annotated

from pydantic import BeforeValidator, Field, StringConstraints

from movie_tools.genres import GENRES, Genre
from movie_tools.tool import FilmTitle, PersonName

MOST_TITLES = 200

OneOrMore = BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
Genres = Annotated[list[Genre], Field(max_length=len(GENRES)), OneOrMore]
People = Annotated[list[PersonName], Field(max_length=20), OneOrMore]
Titles = Annotated[list[FilmTitle], Field(max_length=MOST_TITLES), OneOrMore]
SomeTitles = Annotated[list[FilmTitle], Field(min_length=1, max_length=MOST_TITLES)]
Year = Annotated[int, Field(ge=1800, le=2200)]
Age = Annotated[int, Field(ge=0, le=120)]
Minutes = Annotated[int, Field(ge=1, le=6000)]
Limit = Annotated[int, Field(ge=1, le=50)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Phrases = Annotated[list[Words], Field(max_length=20), OneOrMore]


def several(titles: str | list[str]) -> list[str]:
    return [titles] if isinstance(titles, str) else titles

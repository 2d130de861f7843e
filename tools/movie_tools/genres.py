"""The catalogue's genres."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator

from movie_tools.names import key

GenreName = Literal[
    "Action", "Adventure", "Animation", "Children", "Comedy", "Crime", "Documentary", "Drama", "Fantasy", "Film-Noir",
    "Horror", "IMAX", "Musical", "Mystery", "Romance", "Sci-Fi", "Thriller", "War", "Western",
]  # fmt: skip
GENRES: tuple[str, ...] = get_args(GenreName)
_SPELLINGS = {key(genre): genre for genre in GENRES} | {"sciencefiction": "Sci-Fi", "childrens": "Children"}


def spell_genre(given: Any) -> Any:
    return _SPELLINGS.get(key(given), given) if isinstance(given, str) else given


Genre = Annotated[GenreName, BeforeValidator(spell_genre)]


def genre_words(genre: str) -> str:
    return "children's" if genre == "Children" else genre

"""Series, games and books. The catalogue lacks them, but people ask for films that are like them."""

from dataclasses import dataclass
from functools import cache
from string import digits

from movie_agent.data.notes.note import SHOW_FILES
from movie_tools import Context
from movie_tools.linking.series import films_titled
from movie_tools.linking.tables import dated
from movie_tools.names import key
from movie_tools.request.wishes import LikeAShow


@dataclass(frozen=True, slots=True)
class Show:
    title: str
    about: str
    films: str
    is_a_series: bool

    async def as_a_wish(self, context: Context) -> LikeAShow:
        kin = await films_titled(context, dated(self.films))
        return LikeAShow(title=self.title, about=self.about, kin=tuple(film.id for film in kin if film.id))


def show_called(text: str) -> Show | None:
    """Its number or season makes no difference."""
    return _shows().get(key(text)) or _shows().get(key(text).rstrip(digits).removesuffix("season"))


@cache
def _shows() -> dict[str, Show]:
    shows: dict[str, Show] = {}
    for file in SHOW_FILES:
        for line in file.read_text("utf-8").splitlines():
            names, about, films = line.split("|")
            shows |= {key(title): Show(title, about, films, file.stem == "series") for title in names.split("; ")}
    return shows

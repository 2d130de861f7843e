"""Series, games and books. The catalogue lacks them, but people ask for films that are like them."""

from dataclasses import dataclass
from functools import cache

from movie_agent.data.notes.note import SHOW_FILES, parse_label
from movie_tools import Context
from movie_tools.linking.lookup import closest, look_up, nearest_in_year
from movie_tools.names import key
from movie_tools.request.wishes import LikeAShow


@dataclass(frozen=True, slots=True)
class Show:
    title: str
    about: str
    films: str
    is_a_series: bool

    async def as_a_wish(self, context: Context) -> LikeAShow:
        labels = [parse_label(film) for film in self.films.split("; ")]
        found = await look_up(context, [title for title, _ in labels])
        kin = [film for title, year in labels for film in closest(title, nearest_in_year(found[title], year))[:1]]
        return LikeAShow(title=self.title, about=self.about, kin=tuple(film.id for film in kin if film.id))


def show_called(text: str) -> Show | None:
    return _shows().get(key(text))


@cache
def _shows() -> dict[str, Show]:
    shows: dict[str, Show] = {}
    for file in SHOW_FILES:
        for line in file.read_text("utf-8").splitlines():
            names, about, films = line.split("|")
            shows |= {key(title): Show(title, about, films, file.stem == "series") for title in names.split("; ")}
    return shows

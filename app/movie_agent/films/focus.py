"""What "it", "he" and "the second one" mean in a conversation about films."""

from typing import Literal

from movie_agent.core.events import Action
from movie_agent.core.focus import IDS_KEPT, Focus
from movie_tools import Film, Result, Tool
from movie_tools.linking.lookup import Name


class FilmFocus(Focus):
    film: Film | None = None
    person: str | None = None
    role: Literal["actor", "director"] | None = None
    """That in which the person came up, if it is known."""
    film_before: Film | None = None
    films: list[Film] = []
    """The last list."""

    @property
    def current(self) -> Name | None:
        return _name(self.film) if self.film else None

    @property
    def offered(self) -> list[Name]:
        """The options of our question, or else the last list."""
        options = [Name(option.title or option.label, option.id, option.year) for option in self.options]
        return options or [_name(film) for film in self.films]

    @property
    def pair(self) -> list[Name]:
        """The last two films under discussion, unless a list has come since."""
        return [_name(self.film_before), _name(self.film)] if self.film and self.film_before else []

    def note(self, action: Action, tool: Tool, result: Result) -> None:
        super().note(action, tool, result)
        is_a_list = len(result.movies) > 1
        if result.about and self.film and result.about.id != self.film.id:
            self.film_before = self.film
        if is_a_list:
            self.film_before = None
        is_asked_back = result.status == "needs_clarification" and str(self.film) in action.args.values()
        # After a miss or a new list, "it" must not fall back on the film before.
        if result.about or is_a_list or (result.status != "answered" and not tool.is_aside and not is_asked_back):
            self.film = _bare(result.about) if result.about else None
        if is_a_list or (result.movies and tool.opens_request):
            self.films = [_bare(film) for film in result.movies]
        if tool.opens_request:
            self.offered_ids = [*self.offered_ids, *(film.id for film in result.movies)][-IDS_KEPT:]
        if result.people:
            self.person, self.role = result.people[0].name, _role_asked_for(action)
        elif tool.opens_request and (named := action.args.get("directors") or action.args.get("actors")):
            self.person, self.role = named if isinstance(named, str) else named[0], _role_asked_for(action)

    def note_remark(self, result: Result) -> None:
        if result.about or result.status != "answered":
            self.film = _bare(result.about) if result.about else None


def _role_asked_for(action: Action) -> Literal["actor", "director"] | None:
    asked = action.args.get("fact") or action.args.get("show")
    if asked in ("actors", "characters"):
        return "actor"
    if asked == "directors" or action.args.get("directors"):
        return "director"
    return "actor" if action.args.get("actors") else None


def _name(film: Film) -> Name:
    return Name(film.title, film.id, film.year)


def _bare(film: Film) -> Film:
    return Film(id=film.id, title=film.title, year=film.year, reason=film.reason)

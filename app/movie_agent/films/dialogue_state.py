"""What "it", "he" and "the second one" mean in a conversation about films."""

from typing import Any, Literal

from pydantic import model_validator

from movie_agent.core.dialogue_state import DialogueState
from movie_agent.core.events import Action
from movie_agent.films.stored_state import upgraded
from movie_tools import Film, Result, Tool
from movie_tools.arguments import several
from movie_tools.linking.lookup import Name
from movie_tools.request.edits import Edit
from movie_tools.request.request import Request
from movie_tools.request.wishes import Admired

MOST_PEOPLE = 5


class FilmState(DialogueState):
    film: Film | None = None
    person: str | None = None
    role: Literal["actor", "director"] | None = None
    """That in which the person came up, if it is known."""
    others: list[str] = []
    """Those who came up with that person."""
    film_before: Film | None = None
    films: list[Film] = []
    """The last list."""
    films_before: list[Film] = []
    list_name: str | None = None
    """Of the user's list that was named last."""
    request: Request = Request()
    """The open request: the last list that was asked for. Other questions leave it as it is."""
    is_on_the_request: bool = False
    """Whether the last action answered it."""

    _stored: list[Film] = []
    """By this turn, so far."""

    @model_validator(mode="before")
    @classmethod
    def _of_any_schema(cls, stored: Any) -> Any:
        return upgraded(stored) if isinstance(stored, dict) else stored

    @property
    def open_request(self) -> Request:
        return self.request

    @property
    def has_a_request(self) -> bool:
        return self.request.purpose is not None

    def edit(self, change: Edit) -> None:
        self.request = change.applied_to(self.request)

    @property
    def current(self) -> Name | None:
        return _name(self.film) if self.film else None

    @property
    def offered(self) -> list[Name]:
        """The options of our question, or else the last list."""
        options = [Name(option.title or option.label, option.id, option.year) for option in self.options]
        return options or [_name(film) for film in self.films]

    @property
    def offered_before(self) -> list[Name]:
        """The list before the last, if the turn that replaced it also stored something."""
        return [_name(film) for film in self.films_before]

    @property
    def pair(self) -> list[Name]:
        """The last two films under discussion, unless a list has come since."""
        return [_name(self.film_before), _name(self.film)] if self.film and self.film_before else []

    def note(self, action: Action, tool: Tool, result: Result) -> None:
        super().note(action, tool, result)
        is_a_list, is_a_search = len(result.movies) > 1, isinstance(result.request, Request)
        if not tool.is_aside:
            self.is_on_the_request = is_a_search
        if result.about and self.film and result.about.id != self.film.id:
            self.film_before = self.film
        if is_a_list:
            self.film_before = None
        is_asked_back = result.status == "needs_clarification" and str(self.film) in action.args.values()
        is_a_miss = result.status != "answered" and not tool.is_aside and not is_asked_back
        # After a miss or a new list, "it" must not fall back on the film before, unless this turn saved that film.
        if result.about or is_a_miss or (is_a_list and not self.written):
            self.film = _bare(result.about) if result.about else None
        if is_a_list or (result.movies and is_a_search):
            self.films_before = self.films if self.written else []
            self.films = [_bare(film) for film in result.movies]
        elif result.stored and not self.has_a_request:
            self._note_stored(result.stored)
        if is_a_search:
            self.request = result.request
        if result.people:
            self.person, self.role = result.people[0].name, _role_asked_for(action)
            self.others = [person.name for person in result.people[1:MOST_PEOPLE]]
        elif is_a_search and (named := action.args.get("directors") or action.args.get("actors")):
            self.person, *self.others = several(named)
            self.role = _role_asked_for(action)
        elif is_a_search and (admired := self.request.of(Admired)):
            self.person, *self.others = [wish.name for wish in admired]
            self.role = None

    def _note_stored(self, films: list[Film]) -> None:
        """Several films that one message stored can be pointed at, as a list can."""
        self._stored = [*(self._stored if self.written else []), *films]
        if len(self._stored) > 1 and not {film.id for film in self._stored} <= {film.id for film in self.films}:
            self.films = [_bare(film) for film in self._stored]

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

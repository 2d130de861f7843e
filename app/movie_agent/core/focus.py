"""What a follow-up can refer to. It is stored with a thread, or rebuilt from the history that a client sends."""

from typing import Literal

from pydantic import BaseModel

from movie_agent.core.events import Action, Observation
from movie_tools.results import Film, Option

EXCHANGES_KEPT, CHARACTERS_KEPT = 6, 400


class Focus(BaseModel):
    exchanges: list[tuple[str, str]] = []
    action: Action | None = None
    film: Film | None = None
    """ "It"."""
    person: str | None = None
    """ "He" or "she"."""
    role: Literal["actor", "director"] = "actor"
    films: list[Film] = []
    """ "The second one"."""
    options: list[Option] = []
    unclear: str | None = None
    """The argument of `action` that one of the options would replace."""
    unconfirmed: bool = False
    """Whether `action` is a write that waits for a yes."""

    def after(self, message: str, answer: str, observations: list[Observation]) -> "Focus":
        exchanges = [*self.exchanges, (message[:CHARACTERS_KEPT], answer[:CHARACTERS_KEPT])][-EXCHANGES_KEPT:]
        focus = self.model_copy(update={"exchanges": exchanges, "options": [], "unclear": None, "unconfirmed": False})
        # An open question comes last, since the next message most likely answers it.
        for seen in sorted(observations, key=lambda seen: seen.result.status == "needs_clarification"):
            if seen.tool != "Smalltalk":
                focus._note(seen)
        return focus

    def _note(self, seen: Observation) -> None:
        result = seen.result
        self.action = Action(tool=seen.tool, args=seen.args)
        self.unclear = result.unclear
        self.options = (result.options or []) if result.unclear else []
        self.unconfirmed = result.status == "needs_clarification" and not result.unclear
        # After a miss, "it" must not fall back on the film before.
        if result.about or result.status != "answered":
            self.film = result.about and _bare(result.about)
        if len(result.movies) > 1:
            self.films = [_bare(film) for film in result.movies]
        if result.people:
            asked = seen.args.get("fact") or seen.args.get("show")
            acts = asked == "actors" or (asked != "directors" and bool(seen.args.get("actors")))
            self.person, self.role = result.people[0].name, "actor" if acts else "director"


def _bare(film: Film) -> Film:
    return Film(id=film.id, title=film.title, year=film.year)

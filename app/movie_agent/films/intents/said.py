"""A reading with its words bound: what the functions of this folder work from."""

from dataclasses import dataclass

from movie_agent.core.events import Action
from movie_agent.core.turn import Act, Turn
from movie_agent.films.focus import FilmFocus
from movie_agent.reading.binding import Bound, Values, merged
from movie_agent.reading.reading import Reading
from movie_tools import Result
from movie_tools.linking.lookup import MOST_OPTIONS
from movie_tools.results import listing

UNNAMED = "it"


@dataclass
class Said:
    reading: Reading
    bound: list[Bound]
    turn: Turn
    focus: FilmFocus

    @property
    def intent(self) -> str:
        return self.reading.intent

    def of(self, *labels: str) -> list[Bound]:
        return [each for each in self.bound if each.span.label in labels]

    def values(self, *labels: str) -> Values:
        return merged(each.values for each in self.of(*labels))

    def films(self, *labels: str) -> list[str]:
        return list(self.values(*labels).get("films", []))

    def ids(self, *labels: str) -> list[str]:
        """Of every film that those labels may mean."""
        return [name.id for film in self.films(*labels) for name in self.turn.context.known.get(film, []) if name.id]

    def people(self, *labels: str) -> list[str]:
        return [name for each in self.of(*labels) for names in each.values.values() for name in names]

    def leave_out(self, *bound: Bound) -> None:
        self.turn.left_out += [each.span.text for each in bound]

    def which_film(self, waiting: Action | None = None) -> Act:
        """Our question, where a pointer has nothing to point at. `waiting` has `UNNAMED` in the film's place."""
        offered = self.focus.offered[:MOST_OPTIONS]
        if not (waiting and offered):
            return ask("Which film do you mean?")
        question = f"Which do you mean: {listing(offered, 'or')}?"
        options = [name.option for name in offered]
        return Act(
            [waiting], instead=Result(status="needs_clarification", answer=question, options=options, unclear=UNNAMED)
        )


def run(tool: str, **args: object) -> Act:
    return Act([Action(tool=tool, args=args)])


def ask(question: str) -> Act:
    return Act([], instead=Result(status="needs_clarification", answer=question))


def refuse(cause: str) -> Act:
    return Act([], instead=Result(status="unsupported", answer=cause))

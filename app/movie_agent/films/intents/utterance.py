"""One request of a message, with its slots filled: what every handler works from."""

import re
from dataclasses import dataclass

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision, Turn
from movie_agent.films.dialogue_state import FilmState
from movie_agent.films.intents.lookup import Lookup
from movie_agent.films.slots import Slot
from movie_agent.reading.reading import Reading
from movie_tools import Context, Result
from movie_tools.linking.lookup import MOST_OPTIONS, Name
from movie_tools.part import Arguments
from movie_tools.results import which_one

UNNAMED = "it"
CHATTY, LONGEST_HEADING = 60, 120
SENTENCE = re.compile(r"[^.?!\n]+[.?!]*\n?")


@dataclass
class Utterance:
    intent: str
    reading: Reading
    slots: list[Slot]
    turn: Turn
    state: FilmState
    lookup: Lookup

    @property
    def context(self) -> Context:
        return self.turn.context

    @property
    def is_long(self) -> bool:
        return self.reading.is_long

    @property
    def is_prose(self) -> bool:
        """Whether it says more than one request needs, so that its unlabelled words and named films tell something."""
        sentences = len(SENTENCE.findall(self.reading.text))
        return self.is_long or sentences > (1 if len(self.reading.text) > CHATTY else 2)

    def opens_with(self, slot: Slot) -> bool:
        """Whether it is in the heading or the first sentence, where people say what they want."""
        first = SENTENCE.search(self.reading.text)
        return bool(first and 0 <= slot.span.start < min(first.end(), LONGEST_HEADING))

    @property
    def has_a_heading(self) -> bool:
        heading, line_break, _ = self.reading.text.partition("\n")
        return bool(line_break) and len(heading) <= LONGEST_HEADING

    @property
    def unlabelled_words(self) -> int:
        return len(self.reading.text.split()) - sum(len(span.text.split()) for span in self.reading.spans)

    def of(self, *labels: str) -> list[Slot]:
        return [slot for slot in self.slots if slot.label in labels]

    def titles(self, *labels: str) -> list[str]:
        return list(dict.fromkeys(title for slot in self.of(*labels) for title in slot.titles))

    def films(self, *labels: str) -> list[Name]:
        return [film for slot in self.of(*labels) for film in slot.films]

    def ids(self, *labels: str) -> list[str]:
        """Of every film that those slots may mean, namesakes included."""
        namesakes = [name for title in self.titles(*labels) for name in self.context.known.get(title, [])]
        return list(dict.fromkeys(name.id for name in self.films(*labels) + namesakes if name.id))

    def is_of_one_film(self, slot: Slot) -> bool:
        return len(slot.films) == 1 and len(self.context.known.get(slot.titles[0], [])) == 1

    def people(self, *labels: str) -> list[str]:
        return [slot.person.name for slot in self.of(*labels) if slot.person]

    def arguments(self) -> Arguments:
        """Its conditions, as tools take them."""
        conditions = [condition for slot in self.slots for condition in slot.conditions]
        return {name: value for condition in conditions for name, value in condition.arguments().items()}

    def leave_out(self, *slots: Slot) -> None:
        self.turn.left_out += [slot.text for slot in slots]

    def which_film(self, waiting: Action | None = None) -> Decision:
        """Our question, where a pointer has nothing to point at. `waiting` has `UNNAMED` in the film's place."""
        offered = self.state.offered[:MOST_OPTIONS]
        return which_of(offered, waiting) if waiting and offered else ask("Which film do you mean?")


def which_of(films: list[Name], waiting: Action) -> Decision:
    return Decision([waiting], instead=which_one(UNNAMED, [film.option for film in films]))


def run(tool: str, **args: object) -> Decision:
    return Decision([Action(tool=tool, args=args)])


def tell(answer: str, **rest: object) -> Decision:
    return Decision([], instead=Result.model_validate({"answer": answer} | rest))


def ask(question: str) -> Decision:
    return tell(question, status="needs_clarification")


def refuse(cause: str) -> Decision:
    return tell(cause, status="unsupported")

"""Fills each labelled span of a reading with the films, person and conditions that it stands for."""

from contextlib import suppress
from dataclasses import dataclass, field

from movie_agent.films.linking.names import Finder
from movie_agent.films.linking.pointers import is_pointer, is_pronoun
from movie_agent.films.linking.relabelling import EXAMPLES, REFUSALS, as_a_person, relabelled
from movie_agent.films.linking.titles import spans_of
from movie_agent.films.reader.labels import DENIED, LISTS, ON_A_FILM, ON_A_PERSON, RULES
from movie_agent.reading.reading import Span
from movie_tools.conditions import LABELS, Condition, parse
from movie_tools.conditions.genre import genres_in
from movie_tools.linking.lookup import Kind, Name, candidates
from movie_tools.linking.tables import series_called
from movie_tools.part import Phrase
from movie_tools.results import Unanswered

LONGEST_NAME = 200
CREDITED = ("actor", "director", "person", "like_person")
PARSED_AS = {"maybe_genre": "genre", "maybe_year": "year"}


@dataclass
class Slot:
    span: Span
    titles: list[str] = field(default_factory=list)
    """What to call its films to a tool. A title that we lack is as it was typed."""
    films: list[Name] = field(default_factory=list)
    """For each title that we have, the best known of its namesakes."""
    person: Name | None = None
    conditions: list[Condition] = field(default_factory=list)

    @property
    def label(self) -> str:
        return self.span.label

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def meaning(self) -> str:
        """For the transcript. It is empty if the words could not be linked or parsed."""
        named = [*map(str, self.films), *([self.person.name] if self.person else [])]
        if self.label in (*ON_A_FILM, *ON_A_PERSON):
            return ", ".join(named)
        if self.label in (*LABELS, *PARSED_AS, "other"):
            return ", ".join(condition.chip for condition in self.conditions)
        return self.text


async def fill(finder: Finder) -> list[Slot]:
    spans = await relabelled(spans_of(finder), finder)
    slots = [slot for span in spans for slot in await _pair(span, finder) or [await _linked(span, finder)]]
    credited = {slot.person.name for slot in slots if slot.person and slot.label in CREDITED}
    for slot in slots:
        if credited:
            slot.titles = [await finder.made_with(title, credited) for title in slot.titles]
        for title in slot.titles:
            with suppress(Unanswered):
                slot.films.append((await candidates(finder.context, title, "film"))[0])
        slot.conditions = parse(_phrase(slot, finder))
    return slots


async def _pair(span: Span, finder: Finder) -> list[Slot]:
    """ "They" stands for two people."""
    return [Slot(span, person=person) for person in await finder.pair(span)] if span.label in ON_A_PERSON else []


async def _linked(span: Span, finder: Finder) -> Slot:
    if len(span.text) > LONGEST_NAME:
        return Slot(span)
    if (
        span.label in (*EXAMPLES, *REFUSALS)
        and not (finder.names(span.text, "film") or series_called(span.text))
        and await _is_only(span.text, "person", finder)
    ):
        span = span.model_copy(update={"label": as_a_person(span.label, finder)})
    if span.label in ON_A_FILM:
        return Slot(span, titles=list(await finder.films(span)))
    if span.label not in ON_A_PERSON and (span.label not in RULES or genres_in(span.text)):
        return Slot(span)
    person = await finder.person(span)
    is_the_only_name = span.label in ON_A_PERSON and len(finder.reading.of(*ON_A_FILM, *ON_A_PERSON)) == 1
    if person and is_the_only_name and finder.reading.intent not in LISTS and await _is_only(span.text, "film", finder):
        return await _linked(span.model_copy(update={"label": "movie"}), finder)
    return Slot(span, person=person)


async def _is_only(text: str, kind: Kind, finder: Finder) -> bool:
    """To the reader a misspelt title looks like a name, and a name that it cannot place like a title."""
    try:
        names = [] if is_pronoun(text) or is_pointer(text) else await candidates(finder.context, text, None)
    except Unanswered:
        return False
    return bool(names) and all(name.kind == kind for name in names)


def _phrase(slot: Slot, finder: Finder) -> Phrase:
    is_of_unsure_role = slot.label in ("actor", "director") and not slot.span.is_exact
    before, after = finder.reading.around(slot.span)
    return Phrase(
        label="person" if is_of_unsure_role else PARSED_AS.get(slot.label, slot.label),
        text=slot.text,
        films=slot.films,
        person=slot.person,
        newest_year=finder.context.catalogue.last_year,
        offered_years=[film.year for film in finder.state.films if film.year],
        before=[] if slot.label in DENIED else before,  # Its label has the denial already.
        after=after,
    )

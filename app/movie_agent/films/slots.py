"""Fills each labelled span of a reading with the films, person and conditions that it stands for."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from movie_agent.films.linking.names import Finder
from movie_agent.films.linking.pointers import is_its_director, is_personal, is_pointer, is_pronoun
from movie_agent.films.linking.shows import show_called
from movie_agent.films.linking.titles import spans_of
from movie_agent.films.reader.labels import DENIED, LISTS, ON_A_FILM, ON_A_PERSON, RULES
from movie_agent.reading.reading import SURE_TO_WRITE, Span
from movie_tools.conditions import LABELS, Condition, parse
from movie_tools.conditions.avoid import CAUTIONS
from movie_tools.conditions.genre import NAMES, OPPOSITES, genres_in
from movie_tools.conditions.origin import MARKERS
from movie_tools.household.members import read_household
from movie_tools.linking.lookup import Kind, Name, candidates
from movie_tools.linking.matches import WELL_KNOWN
from movie_tools.names import key
from movie_tools.part import Phrase
from movie_tools.results import Unanswered

LONGEST_NAME = 200
EXAMPLES, REFUSALS = ("like", "loved", "liked"), ("skip", "unlike", "disliked", "hated", "unwanted")
DISLIKES, SURELY_DISLIKED = ("unlike", "disliked", "hated"), 0.75
"""In prose, a doubtful dislike is more often praise in words that the reader does not know."""
CREDITED = ("actor", "director", "person", "like_person")
ALSO_OF_PEOPLE = (*LISTS, "same", "correct", "awards", "awards.whether", "unheld")
DECADE = re.compile(r"(\d\d)?\d0'?s")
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
    spans = [span.model_copy(update={"label": _label(span, finder)}) for span in spans_of(finder)]
    spans = await _with_members(spans, finder) if finder.reading.intent in LISTS else spans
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


async def _with_members(spans: list[Span], finder: Finder) -> list[Span]:
    """A doubtful title or name that is a member of the user's household means that member."""
    doubtful = [span for span in spans if span.label in (*ON_A_FILM, *ON_A_PERSON) and span.confidence < SURE_TO_WRITE]
    names = {key(name) for name in (await read_household(finder.context)).names[1:]} if doubtful else set()
    members = [span for span in doubtful if key(span.text) in names]
    return [span.model_copy(update={"label": "member"}) if span in members else span for span in spans]


async def _pair(span: Span, finder: Finder) -> list[Slot]:
    """ "They" stands for two people."""
    return [Slot(span, person=person) for person in await finder.pair(span)] if span.label in ON_A_PERSON else []


def _label(span: Span, finder: Finder) -> str:
    """The catalogue knows better than the reader whether some words are a title, a name or a genre."""
    label, text = span.label, span.text
    is_a_post = finder.reading.is_long and finder.reading.intent in LISTS
    if label in DISLIKES and span.confidence < SURELY_DISLIKED and is_a_post:
        return "skip"
    films, people = finder.names(text, "film"), finder.names(text, "person")
    if label == "show" and any(film.fame >= WELL_KNOWN for film in films) and not show_called(text):
        return "like"
    if label in (*EXAMPLES, "seen") and finder.reading.intent in LISTS and _is_rather_a_show(text, films):
        return "show"
    if label == "movie" and is_personal(text) and text.islower() and finder.reading.intent in ALSO_OF_PEOPLE:
        return "person"
    is_a_whole_name = bool(people) and not people[0].shortened
    may_be_a_person = label in ("movie", *EXAMPLES, *REFUSALS) or (label != "mention" and is_a_whole_name)
    if label in (*ON_A_FILM, "topic", "series") and may_be_a_person and people and not films and not is_pointer(text):
        return _as_a_person(label, finder)
    if label == "person" and films and not people and finder.reading.intent in ("overview", "same", "correct"):
        return "person" if is_personal(text) else "movie"
    if label == "movie" and not films and DECADE.fullmatch(text):
        return "year"
    if label == "like_person" and films and not people:
        return "like"
    if label in ON_A_PERSON and finder.state.current and is_its_director(text):
        return "director_of"
    if label in ("topic", "mood", "series") and NAMES.is_all_of(text):
        return "genre"
    if label == "not_mood" and MARKERS.is_all_of(text):
        return "not_language"
    if label == "not_mood" and NAMES.is_all_of(text) and not CAUTIONS.of(text):
        return "not_genre"
    if label in ("genre", "maybe_genre", "not_genre") and not (genres_in(text) or OPPOSITES.found(text)):
        return "not_mood" if label == "not_genre" else "topic"
    return label


def _is_rather_a_show(text: str, films: list[Name]) -> bool:
    show = show_called(text)
    return show is not None and (show.is_a_series or not films)


async def _linked(span: Span, finder: Finder) -> Slot:
    if len(span.text) > LONGEST_NAME:
        return Slot(span)
    if (
        span.label in (*EXAMPLES, *REFUSALS)
        and not finder.names(span.text, "film")
        and await _is_only(span.text, "person", finder)
    ):
        span = span.model_copy(update={"label": _as_a_person(span.label, finder)})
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


def _as_a_person(label: str, finder: Finder) -> str:
    if label in REFUSALS:
        return "not_person"
    return "like_person" if label == "like" or len(finder.reading.of(*EXAMPLES)) > 1 else "person"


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

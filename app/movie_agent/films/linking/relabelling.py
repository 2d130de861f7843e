"""The catalogue knows better than the reader whether some words are a title, a name, a series or a genre."""

import re

from movie_agent.films.linking.names import Finder
from movie_agent.films.linking.pointers import is_its_director, is_personal, is_pointer
from movie_agent.films.linking.shows import show_called
from movie_agent.films.reader.labels import LISTS, ON_A_FILM, ON_A_PERSON
from movie_agent.reading.reading import SURE_TO_WRITE, Span
from movie_tools.conditions.avoid import CAUTIONS
from movie_tools.conditions.genre import NAMES, OPPOSITES, genres_in
from movie_tools.conditions.origin import MARKERS
from movie_tools.household.members import read_household
from movie_tools.linking.matches import WELL_KNOWN
from movie_tools.linking.tables import series_called
from movie_tools.names import key

EXAMPLES, REFUSALS = ("like", "loved", "liked"), ("skip", "unlike", "disliked", "hated", "unwanted")
DISLIKES, SURELY_DISLIKED = ("unlike", "disliked", "hated"), 0.75
"""In prose, a doubtful dislike is more often praise in words that the reader does not know."""
ALSO_OF_PEOPLE = (*LISTS, "same", "correct", "awards", "awards.whether", "unheld")
DECADE = re.compile(r"(\d\d)?\d0'?s")


async def relabelled(spans: list[Span], finder: Finder) -> list[Span]:
    members = await _members(spans, finder)
    return [span.model_copy(update={"label": "member" if span in members else _label(span, finder)}) for span in spans]


async def _members(spans: list[Span], finder: Finder) -> list[Span]:
    """In a request for films, the doubtful titles and names that are those of the user's household."""
    doubtful = [span for span in spans if span.label in (*ON_A_FILM, *ON_A_PERSON) and span.confidence < SURE_TO_WRITE]
    if not doubtful or finder.reading.intent not in LISTS:
        return []
    names = {key(name) for name in (await read_household(finder.context)).names[1:]}
    return [span for span in doubtful if key(span.text) in names]


def _label(span: Span, finder: Finder) -> str:
    is_a_post = finder.reading.is_long and finder.reading.intent in LISTS
    if span.label in DISLIKES and span.confidence < SURELY_DISLIKED and is_a_post:
        return "skip"
    return _of_a_show(span, finder) or _of_a_name(span, finder) or _of_a_kind(span) or span.label


def _of_a_show(span: Span, finder: Finder) -> str | None:
    if span.label not in ("show", "seen", *EXAMPLES):
        return None
    films, show = finder.names(span.text, "film"), show_called(span.text)
    if span.label == "show":  # A book is much like its film.
        is_filmed = series_called(span.text) or any(film.fame >= WELL_KNOWN for film in films)
        return "like" if is_filmed and not show else None
    return "show" if show and (show.is_a_series or not films) and finder.reading.intent in LISTS else None


def _of_a_name(span: Span, finder: Finder) -> str | None:
    label, text, intent = span.label, span.text, finder.reading.intent
    films, people = finder.names(text, "film"), finder.names(text, "person")
    if label in ("movie", "person") and is_personal(text) and text.islower() and intent in ALSO_OF_PEOPLE:
        return "person"
    is_a_whole_name = bool(people) and not people[0].shortened
    if series_called(text) and not is_a_whole_name and label in (*ON_A_FILM, "series", "not_person"):
        return "skip" if label == "not_person" else None  # "Bond" is not Ward Bond.
    may_be_a_person = label in ("movie", *EXAMPLES, *REFUSALS) or (label != "mention" and is_a_whole_name)
    if label in (*ON_A_FILM, "topic", "series") and may_be_a_person and people and not films and not is_pointer(text):
        return as_a_person(label, finder)
    if label == "person" and films and not people and intent in ("overview", "same", "correct"):
        return "movie"
    if label == "movie" and not films and DECADE.fullmatch(text):
        return "year"
    if label == "like_person" and films and not people:
        return "like"
    if label in ON_A_PERSON and finder.state.current and is_its_director(text):
        return "director_of"
    return None


def _of_a_kind(span: Span) -> str | None:
    label, text = span.label, span.text
    if label in ("topic", "mood", "series") and NAMES.is_all_of(text):
        return "genre"
    if label == "not_mood" and MARKERS.is_all_of(text):
        return "not_language"
    if label == "not_mood" and NAMES.is_all_of(text) and not CAUTIONS.of(text):
        return "not_genre"
    if label in ("genre", "maybe_genre", "not_genre") and not (genres_in(text) or OPPOSITES.found(text)):
        return "not_mood" if label == "not_genre" else "topic"
    return None


def as_a_person(label: str, finder: Finder) -> str:
    if label in REFUSALS:
        return "not_person"
    return "like_person" if label == "like" or len(finder.reading.of(*EXAMPLES)) > 1 else "person"

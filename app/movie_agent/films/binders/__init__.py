"""A binder for each label. Patterns belong here alone, on words that are already known to be a date or a length."""

import re
from collections.abc import Callable

from movie_agent.films.binders import dates, kinds, numbers
from movie_agent.films.linking.names import Finder
from movie_agent.films.linking.pointers import is_its_director, is_pointer
from movie_agent.films.linking.titles import spans_of
from movie_agent.films.reader.labels import ON_A_FILM, ON_A_PERSON
from movie_agent.reading.binding import Bound, Values
from movie_agent.reading.reading import Span

LONGEST_NAME = 200
PLAIN: dict[str, Callable[[str], Values]] = {
    "count": numbers.count,
    "sort": numbers.order,
    "score": numbers.least_score,
    "stars": numbers.stars,
    "length": numbers.length,
    "age": numbers.age,
    "sum": numbers.arithmetic,
    "language": kinds.origin,
    "country": kinds.origin,
    "not_language": kinds.not_in_language,
    "award": kinds.award,
    "fame": kinds.fame,
    "list": lambda text: {"on_list": kinds.list_name(text)},
    "shelf": lambda text: {"show": next(iter(kinds.named("shelves", text)), "all")},
    "unseen": lambda text: {"unseen": True},
    "owned": lambda text: {"owned": True},
    "series": lambda text: {"series": re.sub(r"(?i)^the ", "", text)[:100]},
    "character": lambda text: {"character": text[:100]},
    "mood": lambda text: {"mood": text[:100]},
    "not_mood": lambda text: {"mood": f"not {text[:90]}"},
    "topic": lambda text: {"topic": text[:100]},
    "plot": lambda text: {"description": text},
}
GENRE_FIELDS = {"genre": "genres", "not_genre": "not_genres", "their_genre": "their_genres"}
PERSON_FIELDS = {"writer": "writers", "composer": "composers", "not_person": "not_people"}
RULES = ("never", "always", "allow")


async def bind(finder: Finder) -> list[Bound]:
    bound = []
    for span in spans_of(finder):
        span = span.model_copy(update={"label": _settled_label(span, finder)})
        bound.append(Bound(span, await _values(span, finder)))
    credited = [each for each in bound if each.span.label in ("actor", "director", "person")]
    if people := {name for each in credited for names in each.values.values() for name in names}:
        for each in bound:
            if each.span.label == "movie" and each.values:
                each.values["films"] = [await finder.made_with(title, people) for title in each.values["films"]]
    return bound


def _settled_label(span: Span, finder: Finder) -> str:
    """The graph and the genres know better than the reader what kind of thing some words name."""
    films, people = finder.names(span.text, "film"), finder.names(span.text, "person")
    is_a_whole_name = bool(people) and not people[0].shortened
    if span.label in (*ON_A_FILM, "topic", "series") and people and not films and not is_pointer(span.text):
        if span.label in ("skip", "disliked", "hated", "unwanted"):
            return "not_person"
        if span.label in ("movie", "like", "loved", "liked") or (span.label != "mention" and is_a_whole_name):
            return "person"
    if span.label == "person" and films and not people and finder.reading.intent in ("overview", "same"):
        return "movie"
    if span.label in ON_A_PERSON and finder.focus.current and is_its_director(span.text):
        return "director_of"
    if span.label in ("topic", "mood", "series") and kinds.is_only_genres(span.text):
        return "genre"
    if span.label == "not_mood" and kinds.is_only_genres(span.text) and span.text.lower() not in ("scary", "funny"):
        return "not_genre"
    if span.label == "not_genre" and not kinds.genres_in(span.text):
        return "not_mood"
    if span.label == "genre" and not kinds.genres_in(span.text):
        return "topic"
    return span.label


async def _values(span: Span, finder: Finder) -> Values:
    label, text = span.label, span.text
    if label in (*ON_A_FILM, *ON_A_PERSON) and len(text) > LONGEST_NAME:
        return {}
    if label in ON_A_FILM:
        films = await finder.films(span)
        return {"films": films} if films else {}
    if label in ON_A_PERSON:
        if not (person := await finder.person(span)):
            return {}
        if label == "actor_director":
            return {"actors": [person.name], "directors": [person.name]}
        role = label if label != "person" and span.is_exact else person.role
        return {PERSON_FIELDS.get(label, f"{role}s"): [person.name]}
    if label in GENRE_FIELDS:
        genres = kinds.genres_in(text)
        return {GENRE_FIELDS[label]: genres[:1] if label == "not_genre" else genres} if genres else {}
    if label in ("year", "not_year"):
        offered = [film.year for film in finder.focus.films if film.year]
        years = dates.years(text, finder.context.holdings.last_year, offered)
        return years if label == "year" else dates.outside(years)
    if label in RULES:
        return await _rule(span, finder)
    return PLAIN[label](text) if label in PLAIN else {}


async def _rule(span: Span, finder: Finder) -> Values:
    if genres := kinds.genres_in(span.text):
        return {"genre": genres[0]}
    if "owned" in kinds.named("conditions", span.text):
        return {"owned": True}
    person = await finder.person(span)
    return {"person": person.name} if person and person.fame else {}

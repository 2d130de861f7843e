"""Puts together a title and its year or version, or a range that the reader labelled in pieces."""

import re
from dataclasses import replace
from itertools import pairwise

from movie_agent.films.linking.names import Finder
from movie_agent.films.linking.pointers import is_pointer, pointed_at
from movie_agent.films.reader.labels import LISTS, ON_A_FILM
from movie_agent.reading.reading import Span
from movie_tools.conditions import parse
from movie_tools.conditions.age import CERTIFICATES, GROUPS
from movie_tools.linking.lookup import nearest_in_year
from movie_tools.linking.tables import series_called
from movie_tools.parsing.dates import years_in
from movie_tools.parsing.numbers import numbers_in
from movie_tools.part import Phrase
from movie_tools.request.order import arrangement_in

RANGES = ("year", "not_year", "maybe_year", "length", "age")
FORGOTTEN = 30
"""A namesake so many times less known than another is nobody's "old one"."""


def spans_of(finder: Finder) -> list[Span]:
    """The spans to bind: each title with its year, and none that the message takes back."""
    spans = [span for span in finder.reading.spans if span.label != "retracted"]
    spans = _with_years(_whole_ranges(_years_before_titles(spans, finder), finder.reading.text), finder)
    return _with_versions(spans, finder)


def _years_before_titles(spans: list[Span], finder: Finder) -> list[Span]:
    """In "[the 1933|wanted] [King Kong|wanted]" there is one film, if it has a version of that year."""
    years = {}
    for first, title in pairwise(spans):
        year = re.fullmatch(r"(?i)(?:the )?((?:19|20)\d\d)", first.text)
        is_beside = first.label in ON_A_FILM and title.label in ON_A_FILM and title.start == first.end + 1
        if year and is_beside and nearest_in_year(finder.names(title.text, "film"), int(year[1])):
            years[first.start] = first.model_copy(update={"label": "year", "text": year[1], "start": first.end - 4})
    return [years.get(span.start, span) for span in spans]


def _whole_ranges(spans: list[Span], text: str) -> list[Span]:
    """In "[2015|year] or [later|year]" and "[older|not_year] than [2000|not_year]", one piece only bounds the other."""
    ranges = [span for span in spans if span.label in RANGES]
    for first, second in pairwise(ranges):
        is_beside = first.label == second.label and re.fullmatch(r" (\w+ ){1,2}", text[first.end : second.start])
        bounds = [span for span in (first, second) if not is_a_figure(span.text)]
        if is_beside and len(bounds) == 1 and not GROUPS.found(bounds[0].text):
            whole = first.model_copy(update={"text": text[first.start : second.end]})
            if parse(Phrase(whole.label, whole.text)):
                return [whole if span is first else span for span in spans if not first.start < span.start < whole.end]
    return spans


def is_a_figure(text: str) -> bool:
    return bool(numbers_in(text) or years_in(text) or CERTIFICATES.found(text))


def _with_years(spans: list[Span], finder: Finder) -> list[Span]:
    """In "the 1976 King Kong", the year is no condition: it says which film is meant."""
    reading, spans = finder.reading, list(spans)
    titles = [span for span in spans if span.label in ON_A_FILM and not is_pointer(span.text)]
    titles = [title for title in titles if not title.text.endswith(")")]
    for year in [span for span in spans if span.label == "year"]:
        if not titles or not re.fullmatch(r"(18|19|20|')?\d\d", year.text):
            continue
        number = (years_in(year.text) or (0, 0))[0] or 0
        title = min(titles, key=lambda title: abs(title.start - year.start))
        gap = reading.text[min(title.end, year.end) : max(title.start, year.start)]
        fits = nearest_in_year(finder.names(title.text, "film"), number)
        is_beside = not re.search(r"[\w\n.?!]", gap) and reading.intent != "year"
        if is_beside or (fits and reading.intent not in (*LISTS, "year")):
            titles.remove(title)
            spans.remove(year)
            spans[spans.index(title)] = title.model_copy(update={"text": f"{title.text} ({number})", "start": -1})
    return spans


def _with_versions(spans: list[Span], finder: Finder) -> list[Span]:
    """ "The new Dune" is the last film of that title, and "the new Top Gun", having no namesake, its last sequel."""
    if any(span.label == "series" for span in spans):  # The original one of a series is its first.
        return [span.model_copy(update={"label": "sort"}) if span.label == "version" else span for span in spans]
    rest = [span for span in spans if span.label != "version"]
    for version in (span for span in spans if span.label == "version"):
        titles = [span for span in rest if span.label in ON_A_FILM and span.text in finder.found]
        if not titles:
            continue
        title = min(titles, key=lambda title: min(abs(title.start - version.end), abs(version.start - title.end)))
        if (place := arrangement_in(version.text)) and place.skip and series_called(title.text):
            rest[rest.index(title)] = title.model_copy(update={"text": f"{title.text} {place.skip + 1}", "start": -1})
            continue
        films = [name for name in finder.found[title.text] if name.kind == "film"]
        films = [film for film in films if FORGOTTEN * film.fame >= max(other.fame for other in films)]
        namesakes = [film for film in films if not film.shortened]
        if len(films) > 1 and (meant := pointed_at(version.text, None, namesakes if len(namesakes) > 1 else films)):
            finder.found[str(meant[0])] = [replace(meant[0], is_a_guess=True)]
            rest[rest.index(title)] = title.model_copy(update={"text": str(meant[0]), "start": -1})
    return rest

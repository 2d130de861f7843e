"""Fits the reader's spans to the names that the catalogue found in the same words."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from movie_agent.films.linking.pointers import is_pointer
from movie_agent.films.linking.spotting import LIKELY, SURE, Spotted, Title
from movie_agent.films.reader.labels import LISTS, ON_A_FILM, ON_A_PERSON
from movie_agent.reading.features import Run
from movie_agent.reading.reading import SURE_TO_WRITE, Reading, Span
from movie_agent.reading.sentences import LINE_BREAK
from movie_tools.linking.lookup import Kind
from movie_tools.names import words

REACH = 8
"""Words that a name may lack at either end."""
INFERRED = SURE_TO_WRITE - 0.05
"""The most confidence of a span that the reader did not mark itself, so that nothing is stored on it unasked."""
WITHOUT_TITLES = ("films.recall", "foreign", "tv", "off_topic")
MISTAKEN_FOR_A_TITLE = ("topic", "mood")
DENIALS = ("not_mood", "not_genre", "not_person", "unlike", "disliked", "hated")
SEPARATORS = (",", ";", LINE_BREAK)


@dataclass(frozen=True)
class Piece:
    """A span, by the numbers of its words."""

    first: int
    last: int
    span: Span

    @property
    def is_a_film(self) -> bool:
        return self.span.label in ON_A_FILM


def snapped(reading: Reading, places: Sequence[re.Match[str]], spotted: Spotted) -> list[Span]:
    starts = [place.start() for place in places]
    pieces = [Piece(bisect_left(starts, span.start), bisect_left(starts, span.end) - 1, span) for span in reading.spans]
    pieces = _grown([part for piece in pieces for part in _split(piece, spotted)], spotted)
    if reading.intent not in WITHOUT_TITLES:
        pieces = _with_missed_titles(pieces, spotted, "like" if reading.intent in LISTS else "mention")
    spans = []
    for piece in _with_years(pieces, spotted):
        start, end = places[piece.first].start(), places[piece.last].end()
        spans.append(piece.span.model_copy(update={"start": start, "text": reading.text[start:end]}))
    return spans


def _split(piece: Piece, spotted: Spotted) -> list[Piece]:
    """ "Memento, The Prestige" is two films, and "Crouching Tiger, Hidden Dragon" is one."""
    numbers = range(piece.first, piece.last + 1)
    years = {number + 3 for number in numbers if spotted.year_after(number) and number + 3 < piece.last}
    if not piece.is_a_film or not (years or any(spotted.at(number) in SEPARATORS for number in numbers)):
        return [piece]
    titles = [title for title in spotted.titles if title.first <= piece.last and piece.first <= title.last]
    if not any(title.sureness >= LIKELY for title in titles) and LINE_BREAK not in piece.span.text:
        return [piece]
    in_a_title = {number for title in titles for number in range(title.first, title.last + 1)}

    def parts_two(number: int) -> bool:
        word = spotted.at(number)
        joins_titles = word.lower() in ("and", "or") and number + 1 in in_a_title
        is_a_mark = word in SEPARATORS and not re.fullmatch(r"(19|20)\d\d", spotted.at(number + 1))
        return number not in in_a_title and (is_a_mark or joins_titles or number in years | spotted.list_numbers)

    groups = [list(group) for is_a_gap, group in groupby(numbers, parts_two) if not is_a_gap]
    parts = [worded for group in groups if (worded := [each for each in group if spotted.at(each)[-1].isalnum()])]
    if len(parts) < 2:
        return [piece]
    span = piece.span.model_copy(update={"confidence": min(piece.span.confidence, INFERRED), "chances": {}})
    return [Piece(part[0], part[-1], span) for part in parts]


def _grown(pieces: list[Piece], spotted: Spotted) -> list[Piece]:
    """The catalogue knows that "[Murder|movie] on the [Orient Express|topic]" is one title."""
    cut_before = {number for piece in pieces for number in range(piece.first + 1, piece.last + 1)}
    labelled = {number for piece in pieces for number in range(piece.first, piece.last + 1)}
    grown: list[Piece] = []
    taken = -1
    for piece in pieces:
        if piece.first <= taken:
            continue
        fitting = [
            (first, last)
            for first, last in _longer_names(piece, spotted)
            if first > taken and first not in cut_before and last + 1 not in cut_before
            if piece.is_a_film or labelled.isdisjoint([*range(first, piece.first), *range(piece.last + 1, last + 1)])
        ]
        if fitting:
            first, taken = max(fitting, key=lambda run: run[1] - run[0])
            piece = replace(piece, first=first, last=taken)
            while grown and grown[-1].first >= first:
                grown.pop()
        grown.append(piece)
    return grown


def _longer_names(piece: Piece, spotted: Spotted) -> Iterator[Run]:
    if not (piece.is_a_film or piece.span.label in ON_A_PERSON):
        return
    kind: Kind = "film" if piece.is_a_film else "person"
    is_only_a_pointer = is_pointer(piece.span.text) and piece.span.text.islower()
    sure = (
        {(title.first, title.last) for title in spotted.titles if title.sureness >= SURE} if is_only_a_pointer else None
    )
    for first in range(piece.first - REACH, piece.first + 1):
        for last in range(piece.last, piece.last + REACH + 1):
            names = [name for name in spotted.names.get((first, last), []) if name.kind == kind]
            if names and (sure is None or (first, last) in sure):
                said = set(words(" ".join(spotted.words[first : last + 1]).replace(" 's", "'s")))
                if any(said <= set(words(name.name)) for name in names):
                    yield first, last


def _with_missed_titles(pieces: list[Piece], spotted: Spotted, usual: str) -> list[Piece]:
    """A sure title that was left without a label takes that of its neighbour in a list, or else the usual one."""
    at = {number: piece for piece in pieces for number in range(piece.first, piece.last + 1)}
    for title in spotted.titles:
        numbers = range(title.first, title.last + 1)
        if title.sureness < LIKELY or not all(_gives_way(at[number], title) for number in numbers if number in at):
            continue
        neighbour = _neighbour(title.first, -1, at, spotted) or _neighbour(title.last, 1, at, spotted)
        alone = "unlike" if usual == "like" and _follows_a_denial(title, at, spotted) else usual
        if title.sureness >= SURE and (neighbour or at.keys().isdisjoint(numbers)):
            label, confidence = (neighbour.label, neighbour.confidence) if neighbour else (alone, title.sureness)
            span = Span(label=label, text="", start=0, confidence=round(min(confidence, INFERRED), 3))
            at |= dict.fromkeys(numbers, Piece(title.first, title.last, span))
    return [piece for number, piece in sorted(at.items()) if number == piece.first]


def _gives_way(piece: Piece, title: Title) -> bool:
    is_inside = title.first <= piece.first and piece.last <= title.last
    return is_inside and piece.span.label in MISTAKEN_FOR_A_TITLE and piece.span.confidence < title.sureness


def _neighbour(edge: int, step: int, at: dict[int, Piece], spotted: Spotted) -> Span | None:
    """The film on that side, if only what parts a list's items lies between."""
    for number in range(edge + step, edge + step * REACH, step):
        word = spotted.at(number)
        if number in at and at[number].is_a_film:
            return at[number].span
        if word in ("?", "!", ":") or (word[0].isalpha() and word.lower() not in ("and", "or", "the")):
            break
        if word == "." and number - 1 not in spotted.list_numbers:
            break
    return None


def _follows_a_denial(title: Title, at: dict[int, Piece], spotted: Spotted) -> bool:
    """Whether the last thing labelled before it, in its sentence, is to be avoided."""
    for number in range(title.first - 1, max(title.first - 2 * REACH, -1), -1):
        if number in at:
            return at[number].span.label in DENIALS
        if spotted.at(number) in (".", "?", "!", LINE_BREAK):
            break
    return False


def _with_years(pieces: list[Piece], spotted: Spotted) -> Iterator[Piece]:
    """A year in brackets belongs to the title before it."""
    taken = -1
    for piece in pieces:
        if piece.last <= taken:
            continue
        piece = replace(piece, first=max(piece.first, taken + 1))
        for last in (piece.last, piece.last - 1, piece.last - 2):
            if piece.is_a_film and last >= piece.first and spotted.year_after(last) and spotted.at(last + 3) == ")":
                piece = replace(piece, last=last + 3)
                break
        taken = piece.last
        yield piece

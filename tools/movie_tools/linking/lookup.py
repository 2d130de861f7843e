"""Finds the film or person that some words mean, or says why it cannot."""

import asyncio
import calendar
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from rapidfuzz.distance import OSA

from movie_cypher import Row, query
from movie_tools.context import Context
from movie_tools.linking.matches import WELL_KNOWN, YEARS_APART, Kind, Name, closest, nearest_in_year, told_apart
from movie_tools.linking.people import may_be_meant, other_orders
from movie_tools.names import ARTICLES, SMALL_WORD, commonness, key, words
from movie_tools.results import Film, Result, Unanswered, listing, which_one

__all__ = [
    "FOR_A_GUESS", "FOR_READING", "FOR_WRITING", "TRAILING_YEAR", "YEARS_APART", "Kind", "Name", "candidates",
    "catalogue_ends", "choose", "closest", "edits_allowed", "find_film", "find_person", "find_series", "look_up",
    "nearest_in_year", "shown_title", "told_apart",
]  # fmt: skip

# How many times better known than its namesakes a film or person must be, to be meant without asking.
FOR_A_GUESS, FOR_A_PERSON, FOR_READING, FOR_WRITING = 0, 2, 5, 12
MOST_OPTIONS = 6
NEWER_FILMS = "`movie-agent update --imdb` brings newer films."
SHORTEST_GUESS, RARE = 6, 3.5
FAME_OF_A_CUT = {1: WELL_KNOWN, 2: 3}
"""What a film needs, to be meant by so many words of its title. Three are enough for any."""
TERMS_A_SEARCH = 400  # Lucene refuses more than 1,024 clauses.
QUICK = 200  # Texts whose keys take a few milliseconds. More are left to a thread.
TRAILING_YEAR = re.compile(r"(.+?)[\s,]*(?:[(\[]|\sfrom\s|\s)((?:18|19|20)\d\d)[)\]]?")
LABEL_WITH_NOTE = re.compile(r"(.+) \((?:(\d{4}), )?(by .+|director unknown|id \S+)\)")

T = TypeVar("T")


def edits_allowed(text: str) -> int:
    """Real words are probably what was meant: "Joker" is not a slip for "Poker"."""
    parts, length = words(text), len(key(text))
    if any(not commonness(word) and not word.isdigit() for word in parts):
        return (length >= 4) + (length >= 9)
    return (length >= 10) + (length >= 15) if len(parts) > 1 else 0


async def look_up(context: Context, texts: Collection[str], fuzzy: Collection[str] = ()) -> dict[str, list[Name]]:
    """The films and people that each text may mean, in one query. Those in `fuzzy` may hold typing errors."""
    allowed = {text: edits for text in fuzzy if (edits := edits_allowed(text))}
    keys = await _unblocking(len(texts), lambda: {text: key(text) for text in texts})
    terms = list(set(keys.values()) - {""})
    searches = [" ".join(terms[start : start + TERMS_A_SEARCH]) for start in range(0, len(terms), TERMS_A_SEARCH)]
    searches += sorted({f"{key(text)}~{edits}" for text, edits in allowed.items()})
    rows = await context.graph.run(query("films/named"), searches=searches) if searches else []
    return await _unblocking(len(texts), lambda: _matches(keys, allowed, rows))


async def _unblocking(texts: int, work: Callable[[], T]) -> T:
    return await asyncio.to_thread(work) if texts > QUICK else work()


def _matches(keys: dict[str, str], allowed: dict[str, int], rows: list[Row]) -> dict[str, list[Name]]:
    by_key: dict[str, list[Name]] = {}
    for row in rows:
        full, _, short = row["keys"].partition("|")
        for spelling in (*full.split(), *short.split()):
            by_key.setdefault(spelling, []).append(_name(row, shortened=spelling not in full.split()))
    found = {text: list(by_key.get(typed, ())) for text, typed in keys.items()}
    for text, limit in allowed.items():
        for spelling, names in by_key.items():
            if 0 < (edits := OSA.distance(keys[text], spelling)) <= limit and _is_a_slip(keys[text], spelling):
                found[text] += [
                    replace(name, edits=edits, is_a_guess=name.kind == "person")
                    for name in names
                    if name.kind == "film" or may_be_meant(text, name)
                ]
    return found


def _name(row: Row, shortened: bool = False) -> Name:
    return Name(
        **{field: row[field] for field in ("name", "id", "year", "fame", "director", "note")},
        role="director" if (row["directed"] or 0) * 1.3 > (row["acted"] or 0) else "actor",
        other_years=tuple(row["other_years"] or ()),
        shortened=shortened,
    )


def _is_a_slip(typed: str, spelling: str) -> bool:
    """Another number is another film: "Toy Story 4" is not a slip for "Toy Story 3"."""
    return re.findall(r"\d+", typed) == re.findall(r"\d+", spelling)


async def candidates(context: Context, text: str, kind: Kind | None) -> list[Name]:
    """All that the text may mean, the best known first. Raises `Unanswered` if that is nothing."""
    if known := [name for name in context.known.get(text, []) if kind in (None, name.kind)]:
        return known
    if kind != "person" and (labelled := await _labelled(context, text)):
        return labelled
    dated = TRAILING_YEAR.fullmatch(text) if kind != "person" else None
    texts = [text, dated[1]] if dated else [text]
    turned = other_orders(text) if kind != "film" else []
    for fuzzy in ([], texts):
        found = await look_up(context, texts + turned, fuzzy)
        whole, *undated = [[name for name in found[each] if kind in (None, name.kind)] for each in texts]
        if best := closest(text, whole):
            return _remembered(context, best)
        if people := [name for each in turned for name in found[each] if _goes_either_way(name)]:
            return closest(text, people)
        if dated and (films := [name for name in undated[0] if name.kind == "film"]):
            if near := nearest_in_year([name for name in films if not name.shortened] or films, int(dated[2])):
                return closest(dated[1], near)
            others = listing([film.label for film in closest(dated[1], films)[:MOST_OPTIONS]])
            raise Unanswered(_missing(context, dated[1], f"I have no “{dated[1]}” from {dated[2]}, only {others}."))
    if guesses := [name for name in await _guesses(context, text) if kind in (None, name.kind)]:
        return closest(text, guesses)
    what = {"film": "no film called", "person": "nobody called", None: "no film or person called"}[kind]
    raise Unanswered(_missing(context, text, f"I have {what} “{text}”."))


def _goes_either_way(name: Name) -> bool:
    """An obscure Wayne Bruce is not what "Bruce Wayne" means."""
    is_a_whole_name = name.kind == "person" and not name.shortened
    return is_a_whole_name and (
        name.fame >= WELL_KNOWN
        or any(commonness(word) < RARE for word in words(name.name))
        or len(words(name.name)) > 2
    )


async def _guesses(context: Context, text: str) -> list[Name]:
    """Well-known names that the text is cut from ("eternal sunshine"), or misspells with a real word ("jim carey")."""
    typed, said = key(text), [word for word in words(text) if word not in ARTICLES]
    is_telling = len(said) > 1 or all(commonness(word) < RARE for word in said)
    if len(typed) < SHORTEST_GUESS or not is_telling:
        return []
    guesses = []
    for row in await context.graph.run(query("films/named"), searches=[f"*{typed}*", f"{typed}~1"]):
        name = _name(row)
        is_cut = name.kind == "film" and typed in _cuts(name.name)
        is_misspelt = len(said) > 1 and OSA.distance(typed, key(name.name)) == 1 and _is_a_slip(typed, key(name.name))
        is_misspelt = is_misspelt and (name.kind == "film" or may_be_meant(text, name))
        if (is_cut and name.fame >= FAME_OF_A_CUT.get(len(said), 0)) or (is_misspelt and name.fame >= WELL_KNOWN):
            guesses.append(replace(name, shortened=is_cut, is_a_guess=True))
    return guesses


def _cuts(title: str) -> set[str]:
    """The keys of its beginnings, of what follows a small word ("Walter Mitty"), and of a rare last word."""
    whole, main = words(title), words(title.partition(":")[0])
    beginnings = [whole[:size] for size in range(1, len(whole))]
    endings = [
        part[at:] for part in (whole, main) for at in range(2, len(part)) if commonness(part[at - 1]) >= SMALL_WORD
    ]
    rare_ending = [main[-1:]] if main and commonness(main[-1]) < RARE else []
    owners = [words(title.partition("'s ")[0])] if "'s " in title else []  # "Ferris Bueller".
    return {key(" ".join(cut)) for cut in beginnings + endings + rare_ending + owners}


def _remembered(context: Context, names: list[Name]) -> list[Name]:
    """Once a label has singled out one of several people, the plain name means that one for the rest of the turn."""
    if len(names) == 1 and names[0].kind == "person" and names[0].note:
        context.known[names[0].name] = names
    return names


async def _labelled(context: Context, text: str) -> list[Name]:
    """The film of an option's label, such as "Hamlet (2000, by Michael Almereyda)"."""
    if not (label := LABEL_WITH_NOTE.fullmatch(text)):
        return []
    title, year, note = label.groups()
    films = [name for name in (await look_up(context, [title]))[title] if name.id]
    films = [film for film in films if note == f"id {film.id}" or key(note) == key(film.byline)]
    return closest(title, nearest_in_year(films, int(year)) if year else films)


def choose(text: str, names: list[Name], lead: float) -> Name:
    """The one that is meant. Raises `Unanswered`, with options, if no one leads the rest by enough."""
    first, *rest = names
    if first.is_a_guess and lead >= FOR_WRITING:
        raise _which(text, names)
    if first.kind == "person":
        lead = min(lead, FOR_A_PERSON)
    if not rest or first.fame >= lead * (rest[0].fame + 1):
        return first
    if first.kind == "person" and not first.shortened and not (first.note and rest[0].note):
        return first
    opens_series = first.shortened and all((first.year or 0) < (other.year or 0) for other in rest)
    if lead < FOR_WRITING and first.kind == "film" and opens_series:
        return first
    raise _which(text, names)


def _which(text: str, names: list[Name]) -> Unanswered:
    offered = sorted(told_apart(names)[:MOST_OPTIONS], key=lambda name: name.year or 0)
    return Unanswered(which_one(text, [name.option for name in offered]))


async def shown_title(context: Context, title: str) -> str:
    """For a question before a write: the film, or the words as they were typed if they leave a choice."""
    names = await candidates(context, title, "film")
    try:
        return str(choose(title, names, FOR_WRITING))
    except Unanswered:
        return f"“{title}”"


async def find_film(context: Context, title: str, lead: float = FOR_READING) -> Film:
    """The film of this title. If there is none, or several, the tool ends by saying so or by asking."""
    return choose(title, await candidates(context, title, "film"), lead).film


async def find_person(context: Context, name: str) -> str:
    """The same for a person. Returns the name as the graph spells it."""
    return choose(name, await candidates(context, name, "person"), FOR_A_PERSON).name


async def find_series(context: Context, text: str) -> list[str]:
    """The ids of the films whose title or subtitle begins with these words."""
    start = key(text)

    def has_them_whole(title: list[str]) -> bool:  # A key has no spaces, so "Alien" also begins "Alienator".
        runs = (" ".join(title[first:end]) for first, end in combinations(range(len(title) + 1), 2))
        return any(key(run) in (start, f"{start}s") for run in runs)

    rows = await context.graph.run(query("films/named"), searches=[f"{start}*"]) if start else []
    return [row["id"] for row in rows if row["id"] and has_them_whole(words(row["name"]))]


def catalogue_ends(context: Context) -> str:
    catalogue = context.catalogue
    if not catalogue.last_year:
        return ""
    end = month_and_year(catalogue.last_month, catalogue.last_year)
    if "oscars" in catalogue.sources and "imdb" not in catalogue.sources:
        end += ", apart from Oscar nominees"
    return f"My catalogue ends in {end}."


def month_and_year(month: int | None, year: int) -> str:
    return f"{calendar.month_name[month]} {year}" if month else str(year)


def _missing(context: Context, name: str, sentence: str) -> Result:
    return Result(status="not_found", answer=sentence, missing=name, advice=[catalogue_ends(context), NEWER_FILMS])

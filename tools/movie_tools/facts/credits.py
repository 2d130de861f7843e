"""Who made a film, and who played whom in it."""

import re

from movie_cypher import Row
from movie_tools import sources
from movie_tools.context import Context
from movie_tools.facts.question import InformationInput, lacking, yes_or_no
from movie_tools.linking.lookup import find_person
from movie_tools.names import words
from movie_tools.predicates import containing
from movie_tools.results import Film, Result, Unanswered, listing, people, sentences

CAST_SHOWN = 12
SENTENCES = {
    "directors": "{film} was directed by {names}.",
    "actors": "The cast of {film} includes {names}.",
    "writers": "{film} was written by {names}.",
    "composers": "The music of {film} is by {names}.",
}
SOURCES = {"writers": sources.WRITERS, "composers": sources.COMPOSERS}


async def credit(context: Context, film: Film, row: Row, role: str, person: str | None) -> Result:
    names = row[role]
    if not names:
        raise lacking(context, role, film, SOURCES.get(role))
    shown = names[:CAST_SHOWN]
    answer = SENTENCES[role].format(film=film, names=listing(shown))
    if person is None:
        return Result(answer=answer, people=people(shown), values=shown)

    person = await spelling(context, person, names)
    if role == "actors":
        return _is_in(film, row, person, answer)
    if role == "writers" and person not in names:  # IMDb's main credits name only the first few.
        answer = f"{person} is not among the writers that I have, though there may be others. {answer}"
    else:
        answer = yes_or_no(person in names, answer)
    return Result(answer=answer, people=people(shown), values=shown)


def _is_in(film: Film, row: Row, person: str, cast: str) -> Result:
    if person in row["actors"]:
        played = [character for character, actor in roles(row) if actor == person]
        part = f", as {listing(played)}" if played else ""
        return Result(answer=f"Yes. {person} is in {film}{part}.", people=people([person]), values=[person])
    if row["full_cast"]:
        answer = f"No. {person} is not in the main cast of {film}."
    else:
        answer = f"I can't be sure: {person} is not in my cast list for {film}, but that list may be short."
    if person in row["directors"]:
        answer += f" {person} directed it."
    shown = row["actors"][:CAST_SHOWN]
    return Result(answer=f"{answer} {cast}", people=people(shown), values=shown)


async def characters(context: Context, film: Film, row: Row, args: InformationInput) -> Result:
    parts = roles(row)
    if not parts:
        unknown = lacking(context, "characters", film, sources.CHARACTERS)
        cast = SENTENCES["actors"].format(film=film.title, names=listing(row["actors"][:CAST_SHOWN]))
        unknown.result.answer = sentences(unknown.result.answer, cast if row["actors"] else "")
        unknown.result.notes.append(sources.few_parts(context))
        raise unknown
    person = await spelling(context, args.person, row["actors"] + row["character_actors"]) if args.person else None
    of_character = [part for part in parts if args.character and is_character(part[0], args.character)]
    of_person = [part for part in parts if part[1] == person]
    both = [part for part in of_character if part in of_person]

    if args.character and person and (both or of_character):
        shown = both or of_character
        answer = yes_or_no(bool(both), _who_plays(film, shown))
    elif args.character and not of_character:
        return _no_such_part(context, f"I have no character called {args.character} in {film}", film, parts)
    elif person and not of_person:
        return _no_such_part(context, f"I have no part for {person} in {film}", film, parts)
    else:
        shown = of_character or of_person or parts[:CAST_SHOWN]
        answer = _who_plays(film, shown)
    actors = [actor for _, actor in shown]
    values = actors if args.character else [character for character, _ in shown]
    return Result(answer=answer, people=people(actors), values=values)


def _no_such_part(context: Context, lack: str, film: Film, parts: list[tuple[str, str]]) -> Result:
    remedy = "" if sources.CHARACTERS.is_loaded(context) else sources.CHARACTERS.remedy
    answer = sentences(f"{lack}, and I may lack other parts too.", _who_plays(film, parts[:CAST_SHOWN]))
    return Result(status="not_found", answer=answer, notes=[sources.few_parts(context)], advice=[remedy])


def _who_plays(film: Film, parts: list[tuple[str, str]]) -> str:
    return f"In {film}, {listing([f'{actor} plays {character}' for character, actor in parts])}."


def roles(row: Row) -> list[tuple[str, str]]:
    """Each character, with its actor."""
    return list(zip(row["characters"] or [], row["character_actors"] or [], strict=True))


def is_character(name: str, asked: str) -> bool:
    return bool(re.fullmatch(containing(asked), name)) or _is_part_of(asked, name)


async def spelling(context: Context, person: str, credited: list[str]) -> str:
    """A film's own credits settle which Scott is meant. Someone whom we don't know keeps the name as it was given."""
    matches = [name for name in dict.fromkeys(credited) if _is_part_of(person, name)]
    if matches:
        return min(matches, key=lambda name: words(name) != words(person))
    try:
        return await find_person(context, person)
    except Unanswered as stop:
        if stop.result.status == "needs_clarification":
            raise
        return person


def _is_part_of(given: str, name: str) -> bool:
    typed = set(words(given)) - {"the"}
    return bool(typed) and typed <= set(words(name))

"""The films of a series. Titles alone would miss Skyfall, and take Alien Nation for an Alien film."""

import re
from collections.abc import Sequence

from movie_cypher import Row
from movie_tools.context import Context
from movie_tools.linking.lookup import Name, closest, find_series, look_up, nearest_in_year
from movie_tools.linking.tables import Dated, series_called, series_with
from movie_tools.names import key, words
from movie_tools.predicates import containing
from movie_tools.results import Film

A_PART = r"(first|second|third|\w+th|install?ment|entry|chapter|film|reboot)"
A_SERIES = r"(film )?(series|franchise|trilogy|saga|cinematic universe)"
PART_OF_A_TITLE = re.compile(r":.*| and the .*|(?: Part)? (?:\d|[IV]+)$")


async def films_titled(context: Context, films: Sequence[Dated]) -> list[Name]:
    """Those that the catalogue has, in the same order."""
    found = await look_up(context, [title for title, _ in films])
    return [film for title, year in films for film in closest(title, nearest_in_year(found[title], year))[:1]]


async def films_of_series(context: Context, name: str) -> list[str]:
    """Their ids. Where nothing places a film in such a series, they are all whose titles begin with the name."""
    films = await _candidates(context, name)
    if known := series_called(name):
        listed = [film.film.id for film in await films_titled(context, known.films)]
        return list(dict.fromkeys([*listed, *(film["id"] for film in films if film["is_placed"])]))
    if not any(film["is_placed"] for film in films):
        return [film["id"] for film in films]
    # A summary seldom calls the first film a part of anything, but it is usually the best known.
    best_known = max((film for film in films if film["is_titled"]), key=lambda film: film["fame"], default=None)
    certain = [film for film in films if film["is_placed"] or film is best_known or _is_titled_as_a_part(film, name)]
    return [film["id"] for film in _with_their_people(certain, films)]


async def sequels_of(context: Context, film: Film) -> list[str]:
    """Their ids, in order. Hustler White begins as The Hustler does, but nobody is in both."""
    if known := series_with(film.title, film.year):
        ids = [each.film.id for each in await films_titled(context, known.films)]
        if film.id in ids:
            return ids[ids.index(film.id) + 1 :]
    name = stem_of(film.title)
    films = await _candidates(context, name)
    certain = [each for each in films if each["is_placed"] or each["id"] == film.id or _is_numbered(each, name)]
    later = [each for each in _with_their_people(certain, films) if (each["year"] or 0) > (film.year or 0)]
    remakes_and_reissues = key(film.title), key(f"{film.title} 3D")
    others = [each for each in later if key(each["title"]) not in remakes_and_reissues]
    return [each["id"] for each in sorted(others, key=lambda each: each["year"])]


def stem_of(title: str) -> str:
    """What the titles of its series are likely to begin with."""
    return PART_OF_A_TITLE.sub("", title).removeprefix("The ")


async def _candidates(context: Context, name: str) -> list[Row]:
    """The films whose titles begin with the name, and those that a source places in such a series."""
    titled, name = await find_series(context, name), name.lower().removeprefix("the ")
    if not words(name):
        return []
    phrase = f'summary:"{" ".join(words(name))}"~2'
    q = {"ids": titled, "phrase": phrase, "named": containing(name), "stated": _stated(name)}
    [found] = await context.run("films/series", q=q)
    return list(found["films"])


def _with_their_people(certain: list[Row], films: list[Row]) -> list[Row]:
    people = {person for film in certain for person in film["people"]}
    return [film for film in films if film in certain or people.intersection(film["people"])]


def _stated(name: str) -> str:
    """A summary that says "the third in the Alien franchise", or names the series' hero as the film's own."""
    spelt = r"\W+".join("(and|&)( the)?" if word == "and" else word for word in re.findall(r"\w+", name))
    statements = [
        rf"{A_PART} (in|of) the [\w' ]{{0,30}}\b{spelt} {A_SERIES}\b",
        rf"sequel to (the [\w ]{{0,20}}film,? )?(the )?{spelt}( \(|[,.])",
        rf"based on the [\w ]{{0,20}}(character|superhero),? {spelt}[,.]",
        rf"(stars?|starring) [\w ]{{1,30}} as (the fictional [\w ]{{0,20}})?{spelt}[,.]",
    ]
    return rf"(?isu).*\b({'|'.join(statements)}).*"


def _is_titled_as_a_part(film: Row, name: str) -> bool:
    """A name of several words does not begin a longer title by chance."""
    is_of_several_words = len(words(name.lower().removeprefix("the "))) > 1
    return _is_numbered(film, name) or (is_of_several_words and key(film["title"]) != key(name))


def _is_numbered(film: Row, name: str) -> bool:
    """As "Jaws 2" is, or has a subtitle, as "Alien: Covenant" does."""
    title, series = film["title"], key(name)
    return key(title) != series and bool(re.fullmatch(rf"{series}\d*", key(title.partition(":")[0])))

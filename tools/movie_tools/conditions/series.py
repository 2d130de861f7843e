"""Of a series. Titles alone would miss Skyfall, and take Alien Nation for an Alien film."""

import re
from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from movie_cypher import Row
from movie_tools.conditions.condition import Condition, Test
from movie_tools.context import Context
from movie_tools.linking.lookup import find_series
from movie_tools.names import key, words
from movie_tools.part import Arguments, Phrase
from movie_tools.predicates import Start, containing, is_among
from movie_tools.results import Film
from movie_tools.sources import SERIES
from movie_tools.tool import Input

A_PART = r"(first|second|third|\w+th|install?ment|entry|chapter|film|reboot)"
A_SERIES = r"(film )?(series|franchise|trilogy|saga|cinematic universe)"
PART_OF_A_TITLE = re.compile(r":.*| and the .*|(?: Part)? (?:\d|[IV]+)$")


class SeriesInputs(Input):
    series: str | None = Field(None, max_length=100, description="its name, or words that the titles share")


class Series(Condition):
    Inputs, labels, called, firmness = SeriesInputs, ("series", "sequel_of"), "series franchise", 10

    kind: Literal["series"] = "series"
    name: str

    @classmethod
    def parse(cls, phrase: Phrase) -> list[Self]:
        names = [phrase.text] if phrase.label == "series" else [PART_OF_A_TITLE.sub("", f.name) for f in phrase.films]
        return [cls(name=name.removeprefix("The ").removeprefix("the ")[:100]) for name in names[:1] if name]

    @classmethod
    def from_arguments(cls, args: SeriesInputs) -> list[Self]:
        return [cls(name=args.series)] if args.series else []

    def arguments(self) -> Arguments:
        return {"series": self.name}

    @property
    def chip(self) -> str:
        return f"“{self.name}”"

    @property
    def is_an_adjective(self) -> bool:
        return True

    async def test(self, context: Context, beside: Sequence[Condition]) -> Test:
        ids = await films_of_series(context, self.name)
        return Test([is_among(ids)], Start("ids", 0, {"ids": ids}))

    def caveats(self, context: Context, films: Sequence[Film]) -> list[str]:
        return [] if SERIES.is_loaded(context) else ["I went by titles and summaries, so I may miss a film."]


async def films_of_series(context: Context, name: str) -> list[str]:
    """Their ids. Where nothing places a film in such a series, they are all whose titles begin with the name."""
    titled = await find_series(context, name)
    name = name.lower().removeprefix("the ")
    if not words(name):
        return titled
    phrase = f'summary:"{" ".join(words(name))}"~2'
    q = {"ids": titled, "phrase": phrase, "named": containing(name), "stated": _stated(name)}
    [found] = await context.run("films/series", q=q)
    films = found["films"]
    if not any(film["is_placed"] for film in films):
        return titled

    # A summary seldom calls the first film a part of anything, but it is usually the best known.
    best_known = max((film for film in films if film["id"] in titled), key=lambda film: film["fame"], default=None)
    certain = [film for film in films if film["is_placed"] or film is best_known or _is_titled_as_a_part(film, name)]
    people = {person for film in certain for person in film["people"]}
    return [film["id"] for film in films if film in certain or people.intersection(film["people"])]


def _stated(name: str) -> str:
    """A summary that says "the third in the Alien franchise", or names the series' hero as the film's own."""
    spelt = r"\W+".join("(and|&)( the)?" if word == "and" else word for word in re.findall(r"\w+", name))
    statements = [
        rf"{A_PART} (in|of) the [\w' ]{{0,30}}\b{spelt} {A_SERIES}\b",
        rf"based on the [\w ]{{0,20}}(character|superhero),? {spelt}[,.]",
        rf"(stars?|starring) [\w ]{{1,30}} as (the fictional [\w ]{{0,20}})?{spelt}[,.]",
    ]
    return rf"(?isu).*\b({'|'.join(statements)}).*"


def _is_titled_as_a_part(film: Row, name: str) -> bool:
    """As "Jaws 2" and "Alien: Covenant" are. A name of several words does not begin a longer title by chance."""
    title, series = film["title"], key(name)
    if key(title) == series:
        return False
    return len(words(name)) > 1 or bool(re.fullmatch(rf"{series}\d*", key(title.partition(":")[0])))

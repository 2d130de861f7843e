"""Words that narrow a diary or a statistic to some kind of film."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from movie_tools.arguments import OneOrMore, Words
from movie_tools.conditions import Origin, Years
from movie_tools.conditions.genre import NAMES, genres_in
from movie_tools.conditions.origin import COUNTRIES, LANGUAGES
from movie_tools.context import Context
from movie_tools.linking.lookup import find_person
from movie_tools.parsing.dates import years_in
from movie_tools.results import Result, Unanswered, listing
from movie_tools.sources import COUNTRY, LANGUAGE
from movie_tools.statistics.facts import Facts

Of = Annotated[list[Words], Field(max_length=10, description="only this genre, person, country or decade"), OneOrMore]


@dataclass(frozen=True)
class Kind:
    chip: str
    groups: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    years: Years | None = None

    def fits(self, film: Facts) -> bool:
        if self.years:
            return film.year is not None and (self.years.first or 0) <= film.year <= (self.years.last or 9999)
        return any(name in film.names.get(group, ()) for group in self.groups for name in self.names)


async def kinds_of(context: Context, texts: Sequence[str]) -> list[Kind]:
    """Ends the tool at words that are no such kind."""
    return [kind for text in texts for kind in await _kinds(context, text)]


async def _kinds(context: Context, text: str) -> list[Kind]:
    if NAMES.is_all_of(text):
        return [Kind(genre, ("genre",), (genre,)) for genre in genres_in(text)]
    for by, known, fact in (("language", LANGUAGES, LANGUAGE), ("country", COUNTRIES, COUNTRY)):
        if known.is_all_of(text):
            if not fact.is_usable(context):
                raise Unanswered(Result(status="unsupported", answer=f"{fact.lack}.", advice=[fact.remedy]))
            origin = Origin.model_validate({"by": by, "any_of": known.found(text)})
            return [Kind(origin.chip, (by,), origin.any_of)]
    if span := years_in(text):
        years = Years(first=span[0], last=span[1])
        return [Kind(years.chip, years=years)]
    name = await find_person(context, text)
    return [Kind(f"with or by {name}", ("director", "actor"), (name,))]


def subject(kinds: Sequence[Kind], noun: str = "films") -> str:
    """Such as "Horror films from 1980–1989"."""
    genres = [kind.chip for kind in kinds if kind.groups == ("genre",)]
    return " ".join(filter(None, [*genres, noun, listing([kind.chip for kind in kinds if kind.chip not in genres])]))

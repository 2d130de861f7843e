"""Finds the films of a full export in this catalogue, which need not be the one that it was made with."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from movie_agent.data.catalogue.follow import waiting_id
from movie_tools import Context, Film
from movie_tools.linking.lookup import YEARS_APART, look_up
from movie_tools.names import key

A_BATCH = 2000


class Identity(NamedTuple):
    id: str
    title: str
    year: int | None
    imdb_id: str | None

    @property
    def film(self) -> Film:
        return Film(id=self.id, title=self.title, year=self.year)

    def years_from(self, other: "Identity") -> int:
        return abs((self.year or 0) - (other.year or 0))

    def could_be(self, other: "Identity") -> bool:
        if self.imdb_id and other.imdb_id:
            return self.imdb_id == other.imdb_id
        return self.years_from(other) <= YEARS_APART


async def match_films(context: Context, wanted: Sequence[Identity]) -> dict[Identity, Film]:
    """By id where the title agrees, else by IMDb id, else by title and year. No two are given the same film."""
    wanted = list(dict.fromkeys(wanted))
    batches = [wanted[start : start + A_BATCH] for start in range(0, len(wanted), A_BATCH)]
    found: dict[Identity, Identity] = {}
    for match in (_by_id, _by_title):
        guesses: dict[Identity, Identity] = {}
        for batch in batches:
            if rest := [each for each in batch if each not in found]:
                guesses |= await match(context, rest)
        claims = Counter([*found.values(), *guesses.values()])
        found |= {each: held for each, held in guesses.items() if claims[held] == 1 or held.id == each.id}
    return {each: held.film for each, held in found.items()}


async def _held(context: Context, ids: list[str], imdb_ids: list[str]) -> list[Identity]:
    return [Identity(**row) for row in await context.run("shelf/identities", ids=ids, imdb_ids=imdb_ids)]


async def _by_id(context: Context, wanted: list[Identity]) -> dict[Identity, Identity]:
    held = await _held(context, [each.id for each in wanted], [each.imdb_id for each in wanted if each.imdb_id])
    by_id, by_imdb_id = {film.id: film for film in held}, {film.imdb_id: film for film in held if film.imdb_id}
    found = {}
    for each in wanted:
        film = by_id.get(each.id)
        if film and (film.title == each.title or key(film.title) == key(each.title)) and film.could_be(each):
            found[each] = film
        elif each.imdb_id in by_imdb_id:
            found[each] = by_imdb_id[each.imdb_id]
    return found


async def _by_title(context: Context, wanted: list[Identity]) -> dict[Identity, Identity]:
    named = await look_up(context, {each.title for each in wanted})
    ids = {title: {name.id for name in names if name.id and not name.shortened} for title, names in named.items()}
    held = {film.id: film for film in await _held(context, list(set().union(*ids.values())), [])}
    found = {}
    for each in wanted:
        namesakes = [held[id] for id in ids[each.title] if id in held and held[id].could_be(each)]
        gap = min((film.years_from(each) for film in namesakes), default=0)
        nearest = [film for film in namesakes if film.years_from(each) == gap]
        if each.id in [film.id for film in namesakes]:
            found[each] = held[each.id]
        elif len(nearest) == 1:
            found[each] = nearest[0]
    return found


def waiting_film(identity: Identity) -> Film:
    """Under an id that no film has, of the form that a load of the catalogue gives and looks for."""
    return identity._replace(id=waiting_id(identity._asdict())).film

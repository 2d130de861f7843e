"""Films and people as a page shows them."""

from collections.abc import Sequence
from itertools import zip_longest

from pydantic import BaseModel, Field

from movie_agent.data.shelf.browse import ShelfEntry, shown
from movie_cypher import Failure, Row
from movie_tools import Context, Film
from movie_tools.shelving import read_entries

MOST_CREDITS = 300


class Part(BaseModel):
    name: str
    character: str | None = None


class Oscar(BaseModel):
    won: bool
    category: str
    nominees: list[str]


class Note(BaseModel):
    """Written by a language model and unchecked, apart from `by_owner`: say so where it is shown."""

    feel: list[str]
    about: list[str]
    age: int | None = Field(description="The youngest at which a careful parent would show it.")
    cautions: list[str] = Field(description="One that is absent never means no.")
    kin: list[Film] = Field(description="What to watch next, best first.")
    by_owner: list[str] = Field(description="Which of these fields, and `pitch`, the service's owner wrote.")


class FilmDetails(Film):
    note: Note | None
    directors: list[str]
    cast: list[Part]
    writers: list[str]
    composers: list[str]
    languages: list[str]
    countries: list[str]
    oscars: list[Oscar]


class Credits(BaseModel):
    """Each list has the best-known films first."""

    name: str
    directed: list[Film]
    acted: list[Film]
    wrote: list[Film]
    scored: list[Film]
    is_whole: bool = Field(description=f"False if a list was cut at {MOST_CREDITS} films.")


async def read_films(context: Context, ids: Sequence[str]) -> dict[str, Film]:
    """What a card shows of those that the catalogue has, by id."""
    rows = await context.run("films/by_id", ids=list(ids))
    return {row["film"]["id"]: Film(**row["film"] | {"summary": None, "link": None}) for row in rows}


async def read_cards(context: Context, ids: Sequence[str]) -> list[ShelfEntry]:
    """The user's entry for each film, with what a card shows of it."""
    films, entries = await read_films(context, ids), await read_entries(context, ids)
    for row in await context.run("pages/notes", ids=list(films)):
        films[row["id"]] = films[row["id"]].model_copy(update=_pitch(row))
    cards = await shown(context, list(entries.values()))
    return [card.model_copy(update={"movie": films.get(card.movie.id, card.movie)}) for card in cards]


async def read_details(context: Context, id: str) -> FilmDetails:
    rows = await context.run("films/by_id", ids=[id])
    if not rows:
        raise Failure("unknown_film", "The catalogue has no film with that id. Take one from a reply's `movies`.")
    film = rows[0]["film"]
    lists = {name: film[name] or [] for name in ("directors", "writers", "composers", "languages", "countries")}
    noted = await _noted(context, id)
    return FilmDetails(**film | lists | noted | {"cast": _cast(film), "oscars": _oscars(film)})


async def _noted(context: Context, id: str) -> Row:
    for row in await context.run("pages/notes", ids=[id]):
        kin = await read_films(context, row["kin"])
        return _pitch(row) | {"note": Note(**row | {"kin": list(kin.values())})}
    return {"note": None}


def _pitch(note: Row) -> Row:
    return {"pitch": note["pitch"], "pitch_is_owners": "pitch" in note["by_owner"] or None}


def _cast(film: Row) -> list[Part]:
    parts: dict[str, list[str]] = {name: [] for name in film["actors"] or []}
    for actor, character in zip_longest(film["character_actors"] or [], film["characters"] or []):
        if actor in parts and character:
            parts[actor].append(character)
    return [Part(name=name, character=" / ".join(characters) or None) for name, characters in parts.items()]


def _oscars(film: Row) -> list[Oscar]:
    """One for each category and outcome, the wins first."""
    nominees: dict[tuple[str, str], list[str]] = {}
    for detail in film["oscars"] or []:
        outcome, category, *names = detail.split("|")
        nominees.setdefault((outcome, category), []).extend(filter(None, names))
    oscars = [Oscar(won=key[0] == "won", category=key[1], nominees=names) for key, names in nominees.items()]
    return sorted(oscars, key=lambda oscar: not oscar.won)


async def read_credits(context: Context, name: str) -> Credits:
    """A writer or a composer may be only a name on their films, with no node of their own."""
    people = await context.run("pages/person", name=name)
    crew = await context.run("pages/crew", name=name)
    if not people and not crew:
        raise Failure("not_found", "The catalogue has nobody of that name. Take one from a reply's `people`.")
    jobs = {
        "directed": [id for person in people for id in person["directed"]],
        "acted": [id for person in people for id in person["acted"]],
        "wrote": [row["id"] for row in crew if row["wrote"]],
        "scored": [row["id"] for row in crew if row["scored"]],
    }
    films = await read_films(context, list({id for ids in jobs.values() for id in ids[:MOST_CREDITS]}))
    return Credits(
        name=name,
        is_whole=all(len(ids) <= MOST_CREDITS for ids in jobs.values()),
        **{job: [films[id] for id in ids[:MOST_CREDITS] if id in films] for job, ids in jobs.items()},
    )

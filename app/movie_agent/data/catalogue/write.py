"""Writes the difference between a catalogue and the graph.

Each node of ours has a digest of what was last written to it. A batch is one transaction, and leaves a valid
catalogue, so a run that is cut off is finished by the next.
"""

import hashlib
from collections.abc import Iterable, Iterator
from typing import TypeVar

from pydantic_core import to_json

from movie_agent.data.catalogue.lease import Lease
from movie_agent.data.catalogue.properties import Properties
from movie_agent.data.catalogue.records import Catalogue
from movie_agent.terminal import Report, console, step
from movie_cypher import Failure, Row
from movie_tools.names import key

T = TypeVar("T")
WRITTEN_BEFORE_SCHEMA_3 = "released releaseYear imdbRating imdbId summary summaryLink topics"
KEPT_WHEN_ADOPTED = ("title", "released", "imdbRating", "imdbId", "fullCast")


class Writer:
    def __init__(self, lease: Lease, catalogue: Catalogue, properties: Properties) -> None:
        self._lease, self._catalogue, self._properties = lease, catalogue, properties

    async def keep_ids(self) -> None:
        """A film that one source had added keeps its id, when another source now adds it first."""
        held = {row["id"]: row for row in await self._lease.run("held_films")}
        listed = {film.id for film in self._catalogue.films}
        unlisted = {row["imdb_id"]: id for id, row in held.items() if row["ours"] and id not in listed}
        for film in self._catalogue.films:
            if film.id not in held and film.imdb_id:
                film.id = unlisted.pop(film.imdb_id, film.id)

    async def surplus(self, *, same_ids: bool, keep: bool) -> list[str]:
        """The ids of our films that must go. With `keep`, only those that the catalogue now lists under another id."""
        films = {film.id: film for film in self._catalogue.films}
        imdb_ids = {film.imdb_id for film in films.values() if film.imdb_id}
        surplus = []
        for held in await self._lease.run("held_films"):
            film = films.get(held["id"])
            if not held["ours"]:
                if film:
                    cause = f"The database has a :Movie with the id {film.id} that we did not load."
                    raise Failure("foreign_data", f"{cause} Give it another id. Nothing was changed.")
            elif film is None:
                if not keep or held["imdb_id"] in imdb_ids:
                    surplus.append(held["id"])
            elif not same_ids and key(held["title"]) not in map(key, film.titles):
                surplus.append(held["id"])
        return surplus

    async def write(self, surplus: list[str], seed: str) -> None:
        """Another `seed` makes every digest differ, so that all is written again."""
        await self._lease.in_batches("remove_films", surplus, 500)
        unlisted = await self._write_people(seed)
        await self._write_films(seed)
        await self._write_raters(seed)
        await self._lease.in_batches("remove_people", unlisted, 5000)
        if surplus:
            console.print(f"Removed {len(surplus):,} films.")

    async def adopt(self) -> None:
        """Adds our properties to another program's nodes."""
        films = self._properties.films()
        ours = ({name: value for name, value in film.items() if name not in KEPT_WHEN_ADOPTED} for film in films)
        with step("Writing people and films"):
            await self._lease.in_batches("people", self._properties.people(), 5000)
            await self._lease.in_batches("adopt_films", ours, 1000)

    async def _write_people(self, seed: str) -> set[str]:
        """Returns the names of our people whom the catalogue no longer lists."""
        people = [with_digest(person, seed) for person in self._properties.people()]
        held = {row["name"]: row["digest"] for row in await self._lease.run("held_people")}
        changed = [person for person in people if person["digest"] != held.get(person["name"])]
        with step("Writing people") as report:
            await self._lease.in_batches("people", _counted(changed, len(changed), report), 5000)
        return held.keys() - {person["name"] for person in people}

    async def _write_films(self, seed: str) -> None:
        held_films = {row["id"]: row for row in await self._lease.run("held_films")}

        def changed(report: Report) -> Iterator[Row]:
            for film in _counted(self._properties.films(), len(self._catalogue.films), report):
                row = with_digest(film | {"loaded": " ".join(film)}, seed)  # `loaded` names the properties we wrote.
                held = held_films.get(film["id"])
                if held is None:
                    yield row
                elif held["digest"] != row["digest"]:
                    # A null removes what we wrote and no longer know. What others wrote stays.
                    yield dict.fromkeys((held["loaded"] or WRITTEN_BEFORE_SCHEMA_3).split()) | row

        with step("Writing films") as report:
            written = await self._lease.in_batches("films", changed(report), 500)
        if held_films:
            added = sum(film.id not in held_films for film in self._catalogue.films)
            console.print(f"Added {added:,} films and changed {written - added:,}.")

    async def _write_raters(self, seed: str) -> None:
        raters, films = self._catalogue.raters, self._catalogue.films
        held = {row["id"]: row["digest"] for row in await self._lease.run("held_raters")}

        def changed(report: Report) -> Iterator[Row]:
            for id, rater in _counted(raters.items(), len(raters), report):
                rated = {"films": [films[position].id for position in rater.films], "times": rater.times.tolist()}
                row = with_digest(rated | {"id": id, "ratings": rater.ratings.tolist()}, seed)
                if row["digest"] != held.get(id):
                    yield row

        with step("Writing raters") as report:
            await self._lease.in_batches("remove_raters", held.keys() - raters.keys(), 50)
            await self._lease.in_batches("raters", changed(report), 100)


def with_digest(row: Row, seed: str) -> Row:
    return row | {"digest": hashlib.blake2b(to_json([seed, row]), digest_size=8).hexdigest()}


def _counted(rows: Iterable[T], total: int, report: Report) -> Iterator[T]:
    for done, row in enumerate(rows):
        if done % 100 == 0:
            report(done, total)
        yield row

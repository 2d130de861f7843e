"""Writes a catalogue to the graph in batches, and points our users' ratings at it."""

import asyncio
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from movie_agent.films.catalogue.properties import Properties
from movie_agent.films.catalogue.records import Catalogue, Listing
from movie_agent.terminal import step
from movie_cypher import Failure, Graph, Row, query
from movie_tools.lookup import YEARS_APART
from movie_tools.names import key, words


class Writer:
    """Holds the lease on loading, so that two loaders take turns."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._id = graph, uuid.uuid4().hex

    async def __aenter__(self) -> "Writer":
        if not await self._lease():
            with step("Waiting for another load"):
                while not await self._lease():
                    await asyncio.sleep(1)
        return self

    async def __aexit__(self, failure: object, *_: object) -> None:
        if not failure:
            await self._run("describe", state={"loader": None})

    async def write(self, catalogue: Catalogue, properties: Properties, source: str, adopt: bool) -> None:
        """The graph is marked as loading until the last step, so that a killed load is noticed and done again."""
        films = catalogue.films
        await self._run("describe", state={"loading": True, "source": None, "adopted": adopt})
        if not adopt:
            with step("Clearing the old catalogue"):
                while (await self._run("clear"))[0]["removed"]:
                    pass
        people = properties.people()
        await self._batches("people", "people", people, len(people), 5000)
        await self._batches("films", "films", properties.films(), len(films), 1000)
        if not adopt:
            await self._batches("credits", "ids", (film.id for film in films), len(films), 1000)
            await self._batches("raters", "raters", _raters(catalogue), len(catalogue.raters), 100)
        await self._move_ratings(films)
        await self._graph.run(query("schema/tally"))
        await self._run("settle")
        holdings = {
            "films": len(films),
            "last_year": max(film.year or 0 for film in films) or None,
            "has_plots": any(film.summary for film in films),
        }
        await self._run("describe", state=holdings | {"loading": None, "source": source})

    async def _lease(self) -> bool:
        return bool(await self._graph.run(query("catalogue/lease"), loader=self._id))

    async def _run(self, name: str, **parameters: object) -> list[Row]:
        if not await self._lease():
            raise Failure("load_overtaken", "Another load took over the database. Let it finish, then load again.")
        return await self._graph.run(query(f"catalogue/{name}"), **parameters)

    async def _batches(self, name: str, parameter: str, rows: Iterable[object], total: int, size: int) -> None:
        remaining, done = iter(rows), 0
        with step(f"Writing {name}") as report:
            while batch := list(islice(remaining, size)):
                await self._run(name, **{parameter: batch})
                report(done := done + len(batch), total)

    async def _move_ratings(self, films: list[Listing]) -> None:
        """A rating follows its title and year. With no such film it waits, under an id that no film has."""
        by_title = defaultdict(list)
        for film in films:
            for title in {key(title) for title in (film.title, *film.other_titles)}:
                by_title[title].append(film)
        parked, placed = {}, {}
        for rated in await self._run("rated_films"):
            gaps = {film.id: abs((film.year or 0) - (rated["year"] or 0)) for film in by_title[key(rated["title"])]}
            if gaps.get(rated["id"], YEARS_APART + 1) <= YEARS_APART:
                continue
            # Parking all first frees an id that one film gives up and another takes.
            parking = f"gone:{'-'.join(words(rated['title']))}-{rated['year']}"
            parking = rated["id"] if rated["id"].startswith("gone:") else f"{parking}:{rated['id']}"
            parked[f"{rated['id']} {rated['title']} {rated['year']}"] = parking
            nearest = [id for id, gap in gaps.items() if gap == min(gaps.values()) and gap <= YEARS_APART]
            if homes := [id for id in nearest if len(nearest) == 1 or parking.endswith(f":{id}")]:
                placed[f"{parking} {rated['title']} {rated['year']}"] = homes[0]
        for moves in filter(None, (parked, placed)):
            await self._run("move_ratings", moves=moves)


def _raters(catalogue: Catalogue) -> Iterator[Row]:
    for id, rater in catalogue.raters.items():
        films = [catalogue.films[position].id for position in rater.films]
        yield {"id": id, "films": films, "ratings": rater.ratings.tolist(), "times": rater.times.tolist()}

"""Points what users have stored at the catalogue that the graph holds now."""

import asyncio
import re
from collections import defaultdict

from movie_cypher import Graph, Row, query
from movie_tools.linking.lookup import YEARS_APART
from movie_tools.names import key, words
from movie_tools.shelving import Change

WAITING = "gone:"
"""Begins an id that no film has."""
WITH_IMDB_ID = re.compile(r"(?:imdb|library):(tt\d+)")


class HeldFilms:
    """The graph's films, by id and by title."""

    def __init__(self, films: list[Row]) -> None:
        self._by_id = {film["id"]: film for film in films}
        self._by_imdb_id = {film["imdb_id"]: film for film in films if film["imdb_id"]}
        self._by_title: dict[str, list[Row]] = defaultdict(list)
        for film in films:
            for title in film["keys"].partition("|")[0].split():
                self._by_title[title].append(film)

    def home(self, entry: Row) -> Row:
        """An `{id, title, year}` as this catalogue has it, or with the id under which it waits."""
        id = self._id_for(entry)
        return {"id": id, "title": entry["title"], "year": self._by_id.get(id, entry)["year"]}

    def followed(self, record: str) -> str:
        """A record of the undo log, naming its films as the shelf now does."""
        change, moved = Change.model_validate_json(record), False
        entries = [entry for each in change.revisions for entry in (each.before, each.after, each.imported) if entry]
        for entry in entries:
            home = self.home(entry.movie.model_dump())
            if home["id"] != entry.movie.id:
                entry.movie, moved = entry.movie.model_copy(update=home), True
        return change.model_dump_json(exclude_defaults=True) if moved else record

    def _id_for(self, entry: Row) -> str:
        """An entry follows its id while that is the same film, else its title and year, and else it waits."""
        first_id = entry["id"].split(":", 2)[-1] if entry["id"].startswith(WAITING) else entry["id"]
        namesakes = self._by_title.get(key(entry["title"]), [])
        if any(film["id"] == first_id for film in namesakes):
            return str(first_id)
        named = WITH_IMDB_ID.fullmatch(first_id)
        if named:
            if named[1] in self._by_imdb_id:
                return str(self._by_imdb_id[named[1]]["id"])
            namesakes = [film for film in namesakes if not film["imdb_id"]]
        year = entry["year"] or 0
        gaps = {film["id"]: min(abs(own - year) for own in film["years"]) for film in namesakes}
        nearest = [id for id, gap in gaps.items() if gap == min(gaps.values()) and gap <= YEARS_APART]
        return str(nearest[0]) if len(nearest) == 1 else waiting_id(entry)


def waiting_id(entry: Row) -> str:
    if entry["id"].startswith(WAITING):
        return str(entry["id"])
    return f"{WAITING}{'-'.join(words(entry['title']))}-{entry['year']}:{entry['id']}"


async def repoint(graph: Graph) -> None:
    """Gives every shelf entry its film's id and year. Safe to repeat."""
    entries = await graph.run(query("catalogue/rated_films"))
    if not entries:
        return
    held = HeldFilms(await graph.run(query("catalogue/titles")))
    parked, placed = {}, {}
    for entry in entries:
        home = held.home(entry)
        if home["id"] != entry["id"]:  # Parking all first frees an id that one film gives up and another takes.
            parked[_handle(entry["id"], entry)] = entry | {"id": waiting_id(entry)}
            placed[_handle(waiting_id(entry), entry)] = home
        elif home != entry:
            placed[_handle(entry["id"], entry)] = home
    if parked:  # The logs first: once the entries have moved, nothing shows that this is still to do.
        for user in await graph.run(query("backup/users")):
            await _repoint_log(graph, user["id"], held)
    for moves in filter(None, (parked, placed)):
        await graph.run(query("catalogue/move_ratings"), moves=moves)


async def _repoint_log(graph: Graph, user: str, held: HeldFilms) -> None:
    records = {}
    for write in await graph.run(query("catalogue/logged"), viewer=user):
        record = write["record"] and await asyncio.to_thread(held.followed, write["record"])
        if record != write["record"]:
            records[write["id"]] = record
    if records:
        await graph.run(query("catalogue/move_logged"), viewer=user, records=records)


def _handle(id: str, entry: Row) -> str:
    """What move_ratings.cypher finds an entry by."""
    return f"{id} {entry['title']} {entry['year']}"

"""Reads the few entries that a turn needs, each through an index."""

from collections.abc import Sequence
from typing import Literal

from movie_cypher import Failure, Row
from movie_cypher.graph import Run
from movie_tools.context import Context
from movie_tools.results import Film
from movie_tools.shelving.entry import WATCHLIST, Entry, list_key
from movie_tools.shelving.summary import Summary, Tally, Tastes

Part = Literal["all", "rated", "seen", "unwanted", "list"]
A_BATCH = 1000


async def read_summary(context: Context) -> Summary:
    [row] = await context.run("shelf/summary", viewer=context.user_id)
    if row["tally"]:
        return Summary(tally=Tally.model_validate_json(row["tally"]), tastes=Tastes(**row["tastes"]))

    async def count_and_keep(_: Run) -> Tally:
        tally = await _counted(context)
        await context.run("shelf/store_tally", viewer=context.user_id, tally=tally.model_dump_json())
        return tally

    # Work that may write keeps the counts, so that a user's turns count only once. A mere read creates no user.
    tally = await context.write(count_and_keep) if context.life else await _counted(context)
    return Summary(tally=tally, tastes=Tastes(**row["tastes"]))


async def _counted(context: Context) -> Tally:
    tally = Tally()
    for row in await context.run("shelf/count", viewer=context.user_id):
        marks = {"seen": bool(row["seen"]), "unwanted": bool(row["unwanted"]), "lists": row["lists"]}
        alike = Entry(movie=Film(id="", title=""), rating=5 if row["rated"] else None, **marks)
        tally.count(alike, row["films"])
    return tally


async def read_entries(context: Context, ids: Sequence[str]) -> dict[str, Entry]:
    """By id. A film that is not on the shelf has an empty entry, and none if the catalogue lacks it too."""
    entries = {}
    for start in range(0, len(ids), A_BATCH):
        for row in await context.run("shelf/entries", viewer=context.user_id, ids=ids[start : start + A_BATCH]):
            if is_whole(row["entry"]):
                entries[row["id"]] = Entry.from_node(row["entry"])
            elif row["film"]:
                entries[row["id"]] = Entry(movie=Film(**row["film"]))
    return entries


async def read_entry(context: Context, id: str) -> Entry:
    return entry_in(await read_entries(context, [id]), id)


def entry_in(entries: dict[str, Entry], id: str) -> Entry:
    if id not in entries:
        raise Failure("unknown_film", "The catalogue has no film with that id. Take one from a reply's `movies`.")
    return entries[id]


async def latest_entries(context: Context, part: Part, skip: int, limit: int, name: str = WATCHLIST) -> list[Entry]:
    q = {"viewer": context.user_id, "skip": skip, "limit": limit, "list": list_key(name)}
    rows = await context.run(f"shelf/latest_{part}", q=q)
    return [Entry.from_node(row["entry"]) for row in rows if is_whole(row["entry"])]


def is_whole(node: Row | None) -> bool:
    """Reads take no lock, so a node that is being deleted can arrive without its properties."""
    return node is not None and "movieId" in node and "title" in node

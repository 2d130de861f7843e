"""Gives the graph's films their notes, kin and themes, whoever loaded them and from whatever files."""

from collections.abc import Sequence

from movie_agent.data.catalogue.lease import Lease
from movie_agent.data.catalogue.noted import NotedFilms
from movie_agent.data.catalogue.records import Listing
from movie_agent.data.catalogue.write import with_digest
from movie_agent.data.notes.note import Note
from movie_agent.data.notes.theme import shipped_themes
from movie_agent.terminal import console, step
from movie_cypher import Row
from movie_tools.names import split_title

FEWEST_FILMS = 3
"""A theme of which the catalogue has fewer is left out."""


async def write_notes(lease: Lease, notes: Sequence[Note]) -> int:
    """Writes those that differ from the graph's. Returns how many films have a note."""
    with step("Writing notes"):
        held = await lease.run("held_notes")
        noted = NotedFilms([_listing(row) for row in held], notes)
        kin, named = noted.kin(), noted.times_named()
        changed = []
        for row in held:
            id = row["id"]
            wanted = _properties(noted.notes.get(id)) | {"kinIds": kin.get(id), "kinNamed": named[id] or None}
            wanted["noteByOwner"] = noted.by_owner.get(id)
            digest = with_digest(wanted, "")["digest"] if id in noted.notes or named[id] else None
            # A film that was removed and added again has lost the relationships that led to it.
            if not row["taken"] and (row["digest"], row["kin"]) != (digest, len(kin.get(id, []))):
                changed.append({"id": id, "note": wanted | {"noteDigest": digest}})
        await lease.in_batches("notes", changed, 1000)
        themes = {theme.wordings: noted.ids(theme.films) for theme in shipped_themes()}
        await lease.run("themes", themes={words: ids for words, ids in themes.items() if len(ids) >= FEWEST_FILMS})
    if waiting := [str(note.film) for note in notes if note.is_owners and not noted.film(note.film)]:
        console.print(f"These notes of yours wait for their films: {'; '.join(waiting)}.", style="yellow")
    return len(noted.notes)


def _listing(row: Row) -> Listing:
    title, others = split_title(row["title"])
    film = Listing(row["id"], title, others + row["titles"], row["year"], [])
    film.other_years, film.imdb_id = row["years"], row["imdb_id"]
    return film


def _properties(note: Note | None) -> Row:
    """A null removes its property."""
    fields = {"feel": "feel", "about": "about", "pitch": "pitch", "noteAge": "age", "cautions": "cautions"}
    return {name: getattr(note, field, None) for name, field in fields.items()}

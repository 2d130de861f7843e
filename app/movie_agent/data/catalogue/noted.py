"""Tells which film a note is on, and which films are its kin."""

from collections import Counter
from collections.abc import Sequence

from movie_agent.data.catalogue.records import Listing
from movie_agent.data.catalogue.titles import Titles
from movie_agent.data.notes.note import OPINIONS, Label, Note


class NotedFilms:
    """A note whose film is missing is passed over, until a later load brings the film."""

    def __init__(self, films: Sequence[Listing], notes: Sequence[Note]) -> None:
        self._titles = Titles(films)
        self._by_imdb_id = {film.imdb_id: film for film in reversed(films) if film.imdb_id}
        self._imdb_ids = {note.film: note.imdb_id for note in notes if note.imdb_id}
        self._found: dict[Label, Listing | None] = {}
        self.notes: dict[str, Note] = {}
        """By film id."""
        self.by_owner: dict[str, list[str]] = {}
        """By film id, the fields of its note that the owner answers for: all of them, if no shipped note is on it."""
        shipped = [note for note in notes if not note.is_owners]
        for note in sorted(shipped, key=self._doubt):
            film = self.film(note.film)  # One that is not yet in the catalogue has no id.
            if film and film.id and self.notes.setdefault(film.id, note) is not note:
                self._found[note.film] = None  # No film is noted twice, so this is a namesake that we lack.
        for note in notes:
            if note.is_owners and (film := self.film(note.film)):
                theirs = {*self.by_owner.get(film.id, []), *(note.given if film.id in self.notes else OPINIONS)}
                self.by_owner[film.id] = [name for name in OPINIONS if name in theirs]
                self.notes[film.id] = self.notes.get(film.id, note).corrected_by(note)

    def _doubt(self, note: Note) -> tuple[bool, int]:
        film = self.film(note.film)
        return not note.imdb_id, film.gap(note.film.year) if film else 0

    def film(self, label: Label) -> Listing | None:
        """By the IMDb id of the note that has this label, else by its title and year."""
        if label not in self._found:
            imdb_id = self._imdb_ids.get(label, "")
            film = self._by_imdb_id.get(imdb_id) or self._titles.find(*label)
            # IMDb retires ids, so another id alone does not make it another film.
            is_another = film and imdb_id and film.imdb_id not in (None, imdb_id) and film.year != label.year
            self._found[label] = None if is_another else film
        return self._found[label]

    def kin(self) -> dict[str, list[str]]:
        """The ids of each noted film's kin, the best first."""
        return {id: [other for other in self.ids(note.kin or []) if other != id] for id, note in self.notes.items()}

    def ids(self, labels: list[Label]) -> list[str]:
        """Of those that the catalogue has, in order."""
        return list(dict.fromkeys(film.id for film in map(self.film, labels) if film))

    def times_named(self) -> Counter[str]:
        return Counter(id for kin in self.kin().values() for id in kin)

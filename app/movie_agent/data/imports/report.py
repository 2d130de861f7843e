"""What an import did with each film, and in all."""

import uuid
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Literal

from pydantic import BaseModel, Field

from movie_tools import Film
from movie_tools.results import counted
from movie_tools.shelving import Viewing

Outcome = Literal["stored", "left_alone", "to_choose", "waiting"]
SHOWN_OF_A_KIND = 20


class Candidate(BaseModel):
    id: str
    title: str
    year: int | None = None
    label: str = Field(description="With its director, so that namesakes differ.")


class ImportRow(BaseModel):
    """One film of the file, however many lines name it."""

    number: int = 0
    outcome: Outcome = "waiting"
    reason: str | None = Field(None, description="Why it was not stored.")
    movie: Film | None = Field(None, description="The catalogue's film.")
    candidates: list[Candidate] = Field(default_factory=list)
    offered: list[Candidate] = Field(default_factory=list, description="The candidates of a row that was settled.")
    turned_down: list[str] = Field(default_factory=list, description="Candidates that the user said it is not.")
    changed_rating: bool = False

    place: str
    title: str
    other_titles: list[str] = Field(default_factory=list)
    year: int | None = None
    imdb_id: str | None = None
    directors: list[str] = Field(default_factory=list)
    rating: float | None = None
    guessed: bool = Field(False, description="The rating stands for a thumb.")
    day: date | None = Field(None, description="When it was rated, or else noted.")
    seen: bool = False
    seen_on: date | None = None
    viewings: list[Viewing] = Field(default_factory=list)
    lists: list[str] = Field(default_factory=list)
    minutes_played: float | None = None
    has_twin: bool = Field(False, description="The file has another film of this title and year.")

    @property
    def titles(self) -> list[str]:
        return [self.title, *self.other_titles]

    @property
    def is_open(self) -> bool:
        return self.outcome in ("to_choose", "waiting")

    def __str__(self) -> str:
        return f"{self.title} ({self.year})" if self.year else self.title


class ImportSummary(BaseModel):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex[:12])
    filename: str
    source: str
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    undone: bool = False
    notes: list[str] = []

    matched: int = Field(0, description="Films found in the catalogue.")
    rated: int = 0
    watched: int = Field(0, description="Matched films that were seen and not rated. They are no longer recommended.")
    listed: int = Field(0, description="Matched films on the watchlist or another list.")
    changed: int = Field(0, description="Ratings that are new or different. A later rating of your own is kept.")
    stored: int = Field(0, description="This and the next three count the rows by their outcome.")
    left_alone: int = 0
    to_choose: int = 0
    waiting: int = 0

    def __str__(self) -> str:
        undone = " (undone)" if self.undone else ""
        return (
            f"Import {self.id} of {self.filename}, {self.created:%Y-%m-%d}{undone}: {self.stored:,} stored, "
            f"{self.left_alone:,} left alone, {self.to_choose:,} to choose, {self.waiting:,} waiting."
        )


class ImportReport(ImportSummary):
    rows: list[ImportRow]

    @classmethod
    def of(cls, summary: ImportSummary, rows: list[ImportRow]) -> "ImportReport":
        return cls(**vars(summary) | counts(rows), rows=rows)

    def text(self, most: int | None = SHOWN_OF_A_KIND) -> str:
        """For a terminal, with at most so many rows under each heading. With no limit, stored rows are shown too."""
        headings = {"left_alone": "Left alone", "waiting": "Waiting for the catalogue", "to_choose": "To choose"}
        if most is None:
            headings = {"stored": "Stored"} | headings
        lines = []
        for outcome, heading in headings.items():
            rows = [row for row in self.rows if row.outcome == outcome]
            if rows:
                lines.append(f"{heading}:")
            for row in rows[:most]:
                lines += _lines(row)
            if most and len(rows) > most:
                lines.append(f"  and {len(rows) - most:,} more")
        kinds = f"{self.rated:,} rated, {self.watched:,} only watched, {self.listed:,} on lists"
        lines.append(
            f"Matched {counted(self.matched, 'film')} ({kinds}; {counted(self.changed, 'rating')} new or changed); "
            f"{len(self.rows) - self.matched:,} not matched."
        )
        return "\n".join([*lines, *self.notes, ImportSummary.__str__(self)])

    def __str__(self) -> str:
        return self.text()


def _lines(row: ImportRow) -> list[str]:
    if row.candidates:
        return [f"  row {row.number}, {row}:", *(f"    {film.id}  {film.label}" for film in row.candidates)]
    if row.reason:
        return [f"  row {row.number}, {row}: {row.reason}"]
    marks = [counted(row.rating, "star")] if row.rating else []
    if row.seen:
        marks.append(f"seen on {row.seen_on}" if row.seen_on else "seen")
    marks += [f"on {name}" for name in row.lists]
    return [f"  row {row.number}, {row.movie}: {', '.join(marks)}"]


def counts(rows: Iterable[ImportRow]) -> Counter[str]:
    """By the names of the summary's fields."""
    found = Counter[str]()
    for row in rows:
        found[row.outcome] += 1
        if row.movie:
            found["matched"] += 1
            found["rated"] += bool(row.rating)
            found["watched"] += row.seen and not row.rating
            found["listed"] += bool(row.lists)
            found["changed"] += row.changed_rating
    return found

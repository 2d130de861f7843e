"""The format of an evaluation file, and what it means for a reply to be right."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from movie_agent.core.events import Reply
from movie_cypher import Failure, Row
from movie_tools.names import is_named, words
from movie_tools.shelving import Entry

BUILT_IN = Path(__file__).parent / "sets" / "everyday.jsonl"


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class FilmRule(Strict):
    min: int = 0
    within: list[str] | None = None
    excluded: list[str] = Field([], alias="not")
    genres: list[str] = []
    any_genres: list[str] = []
    not_genres: list[str] = []
    not_actors: list[str] = []
    not_years: list[tuple[int, int]] = []
    actors: list[str] = []
    directors: list[str] = []
    years: tuple[int, int] | None = None
    min_rating: float | None = None

    def fits(self, film: Row) -> bool:
        return (
            (self.within is None or film["id"] in self.within)
            and film["id"] not in self.excluded
            and all(set(getattr(self, name)) <= set(film[name]) for name in ("genres", "actors", "directors"))
            and (not self.any_genres or bool(set(self.any_genres) & set(film["genres"])))
            and not set(self.not_actors) & set(film["actors"])
            and not any(first <= (film["year"] or -1) <= last for first, last in self.not_years)
            and not set(self.not_genres) & set(film["genres"])
            and (not self.years or self.years[0] <= (film["year"] or -1) <= self.years[1])
            and (film["rating"] or 0) >= (self.min_rating or 0)
        )


class Expect(Strict):
    status: list[str] | None = None
    says: list[str] = []
    at_least: int | None = None
    never_says: list[str] = []
    movies: FilmRule | None = None
    fresh: bool = False
    drops: int = 0
    opens: str | None = None
    by_year: bool = False
    ratings: dict[str, tuple[float, float]] | None = None
    shelf: dict[str, list[str]] | None = None
    """Every film on the shelf, with all its marks: "seen", "unwanted" and the names of its lists."""

    def faults(self, replies: list[Reply], films: list[Row]) -> Iterator[str]:
        reply, before = replies[-1], [film.id for earlier in replies[-2:-1] for film in earlier.movies]
        if self.status and reply.status not in self.status:
            yield f"the status is {reply.status}"
        unsaid = [text for text in self.says if not is_named(text, reply.answer)]
        if len(self.says) - len(unsaid) < (len(self.says) if self.at_least is None else self.at_least):
            yield f"it does not say {', '.join(unsaid[:3])}"
        yield from (f"it says {text}" for text in self.never_says if is_named(text, reply.answer))
        if self.opens and words(reply.answer)[:1] != words(self.opens):
            yield f"it does not open with {self.opens}"
        if self.movies:
            if misfits := [film["title"] for film in films if not self.movies.fits(film)]:
                yield f"{misfits[0]} does not fit"
            if sum(is_named(film.title, reply.answer) for film in reply.movies) < self.movies.min:
                yield f"it names fewer than {self.movies.min} films"
        if {film.id for film in reply.movies}.intersection(before if self.fresh else before[: self.drops]):
            yield "it offers a film again"
        years = [film.year or 0 for film in reply.movies]
        if self.by_year and years != sorted(years):
            yield "the films are not in order of year"

    def faults_on_the_shelf(self, entries: list[Entry]) -> Iterator[str]:
        ratings = {entry.movie.id: entry.rating for entry in entries if entry.rating}
        if self.ratings is not None:
            fitting = {id for id, (low, high) in self.ratings.items() if low <= ratings.get(id, -1) <= high}
            if not ratings.keys() == fitting == self.ratings.keys():
                yield f"the ratings are {ratings}"
        marks = {entry.movie.id: _marks(entry) for entry in entries}
        if self.shelf is not None and marks != {id: {mark.lower() for mark in each} for id, each in self.shelf.items()}:
            yield f"the shelf is {marks}"


def _marks(entry: Entry) -> set[str]:
    flags = {"seen": entry.seen, "unwanted": entry.unwanted}
    return {mark for mark, is_set in flags.items() if is_set} | {name.lower() for name in entry.lists}


class Case(BaseModel):
    id: str
    kind: str = "other"
    turns: list[str] = Field(min_length=1)
    expect: Expect


def read_cases(file: Path) -> list[Case]:
    try:
        lines = file.read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise Failure("bad_file", f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    cases = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                cases.append(Case.model_validate_json(line))
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"])) or "the line"
            raise Failure("bad_file", f"{file}, line {number}: {place}: {problem['msg']}.") from None
    return cases

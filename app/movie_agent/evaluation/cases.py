"""The format of an evaluation file, and what it means for a reply to be right."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from movie_agent.core.check import is_named
from movie_agent.core.events import Reply
from movie_cypher import Failure, Row

BUILT_IN = Path(__file__).parent / "sets" / "everyday.jsonl"


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class FilmRule(Strict):
    min: int = 0
    within: list[str] | None = None
    excluded: list[str] = Field([], alias="not")
    genres: list[str] = []
    not_genres: list[str] = []
    actors: list[str] = []
    directors: list[str] = []
    years: tuple[int, int] | None = None
    min_rating: float | None = None

    def fits(self, film: Row) -> bool:
        return (
            (self.within is None or film["id"] in self.within)
            and film["id"] not in self.excluded
            and all(set(getattr(self, name)) <= set(film[name]) for name in ("genres", "actors", "directors"))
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
    ratings: dict[str, tuple[float, float]] | None = None

    def faults(self, replies: list[Reply], films: list[Row], ratings: dict[str, float]) -> Iterator[str]:
        reply = replies[-1]
        if self.status and reply.status not in self.status:
            yield f"the status is {reply.status}"
        unsaid = [text for text in self.says if not is_named(text, reply.answer)]
        if len(self.says) - len(unsaid) < (len(self.says) if self.at_least is None else self.at_least):
            yield f"it does not say {', '.join(unsaid[:3])}"
        yield from (f"it says {text}" for text in self.never_says if is_named(text, reply.answer))
        if self.movies:
            if misfits := [film["title"] for film in films if not self.movies.fits(film)]:
                yield f"{misfits[0]} does not fit"
            if sum(is_named(film.title, reply.answer) for film in reply.movies) < self.movies.min:
                yield f"it names fewer than {self.movies.min} films"
        if self.fresh and {film.id for film in reply.movies} & {
            f.id for before in replies[-2:-1] for f in before.movies
        }:
            yield "it offers a film again"
        if (wanted := self.ratings) is not None and (
            ratings.keys() != wanted.keys() or any(not low <= ratings[id] <= high for id, (low, high) in wanted.items())
        ):
            yield f"the ratings are {ratings}"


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
            cases += [Case.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"])) or "the line"
            raise Failure("bad_file", f"{file}, line {number}: {place}: {problem['msg']}.") from None
    return cases

"""Compare: which of some films is the oldest, the best rated or the longest, and whom they share."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from movie_cypher import Row
from movie_tools.context import Context
from movie_tools.facts.question import lacking, yes_or_no
from movie_tools.linking.lookup import find_film
from movie_tools.results import Film, Result, counted, listing, people, sentences
from movie_tools.sources import LENGTH
from movie_tools.tool import FilmTitle, Input, tool


@dataclass(frozen=True)
class Measure:
    field: str
    name: str
    figure: str
    tie: str

    def of(self, film: Film) -> float:
        """0 where it is unknown."""
        return getattr(film, self.field) or 0

    def tell(self, film: Film) -> str:
        return self.figure.format(film=film)


YEAR = Measure("year", "year", "{film.title} came out in {film.year}", "came out in the same year")
RATING = Measure("rating", "rating", "{film.title} has {film.rating} on IMDb", "have the same rating")
MINUTES = Measure("minutes", "length", "{film.title} runs {film.minutes} minutes", "are the same length")
# The measure, how the winner is picked, and the words for the winner of two and of more.
CONTESTS = {
    "oldest": (YEAR, min, "older", "the oldest"),
    "newest": (YEAR, max, "newer", "the newest"),
    "best": (RATING, max, "rated higher", "rated highest"),
    "worst": (RATING, min, "rated lower", "rated lowest"),
    "longest": (MINUTES, max, "longer", "the longest"),
    "shortest": (MINUTES, min, "shorter", "the shortest"),
}


class CompareInput(Input):
    movies: list[FilmTitle] = Field(min_length=2, max_length=20, description="all of these")
    by: Literal["oldest", "newest", "best", "worst", "longest", "shortest", "gap", "people"] = Field(
        "best", description="gap: the years between them. people: whom they share"
    )
    whether: bool = Field(False, description="answer yes or no: is the first movie that?")


async def _question(args: CompareInput, context: Context) -> Result:
    return Result(answer=f"Shall I compare {listing(args.movies)}?")


@tool(question=_question)
async def compare(args: CompareInput, context: Context) -> Result:
    """Says which of some named films is the oldest, newest, best or worst rated, longest or shortest."""
    ids = dict.fromkeys([(await find_film(context, title)).id for title in args.movies])
    rows = await context.run("films/by_id", ids=list(ids))
    films = [Film(**row["film"] | {"summary": None, "link": None}) for row in rows]
    if len(films) == 1:
        return Result(answer=f"Those are the same film, {films[0]}.", movies=films, about=films[0])

    if args.by == "people":
        return _shared_people(films, [row["film"] for row in rows])
    measure = YEAR if args.by == "gap" else CONTESTS[args.by][0]
    known = [film for film in films if measure.of(film)]
    unknown = [film for film in films if not measure.of(film)]
    lack = lacking(context, measure.name, listing(unknown, "or"), LENGTH if measure is MINUTES else None).result
    if len(known) < 2:
        lack.answer = sentences("I can't compare them.", lack.answer, *(f"{measure.tell(film)}." for film in known))
        return lack
    result = _gap(known) if args.by == "gap" else _winner(known, args.by)
    if unknown:
        result.answer, result.advice = sentences(result.answer, lack.answer), lack.advice
    if args.whether:
        result.answer = yes_or_no(result.about is not None and result.about.id == next(iter(ids)), result.answer)
    return result


def _winner(films: list[Film], by: str) -> Result:
    measure, pick, of_two, of_more = CONTESTS[by]
    films = sorted(films, key=measure.of, reverse=pick is max)
    winners = [film for film in films if measure.of(film) == measure.of(films[0])]
    if len(winners) == len(films):
        verdict = f"{listing(films)} {measure.tie}"
    elif len(winners) > 1:
        verdict = f"{listing(winners)} are {of_more}"
    else:
        verdict = f"{winners[0]} is {of_two if len(films) == 2 else of_more}"
    return Result(
        answer=f"{verdict}: {listing([measure.tell(film) for film in films])}.",
        movies=films,
        values=[str(film) for film in winners],
        about=winners[0] if len(winners) == 1 else None,
    )


def _shared_people(films: list[Film], rows: list[Row]) -> Result:
    actors, directors = (
        [name for name in rows[0][role] if all(name in row[role] for row in rows)] for role in ("actors", "directors")
    )
    each = "both" if len(films) == 2 else "all"
    answer = sentences(
        f"{listing(films)} {each} have {listing(actors)}."
        if actors
        else f"{listing(films)} share no actor in my cast lists, which may be short.",
        f"{listing(directors)} directed them {each}." if directors else "They have no director in common.",
    )
    names = list(dict.fromkeys(actors + directors))
    return Result(answer=answer, movies=films, people=people(names), values=names)


def _gap(films: list[Film]) -> Result:
    films = sorted(films, key=YEAR.of)
    years = YEAR.of(films[-1]) - YEAR.of(films[0])
    if years:
        answer = f"{films[-1]} came out {counted(years, 'year')} after {films[0]}."
    else:
        answer = f"{listing(films)} {YEAR.tie}."
    return Result(answer=answer, movies=films, values=[str(years)])

"""Compare: which of some films is the oldest, the best rated or the longest, and whom they share."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from movie_cypher import Row
from movie_tools.context import Context
from movie_tools.facts.question import lacking, yes_or_no
from movie_tools.linking.lookup import find_film
from movie_tools.results import Film, Result, counted, listing, people, sentences
from movie_tools.sources import LENGTH, OSCARS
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
PRIZES = {"awarded": ("oscars_won", "Oscar"), "nominated": ("oscar_nominations", "Oscar nomination")}


class CompareInput(Input):
    movies: list[FilmTitle] = Field(min_length=2, max_length=20, description="all of these")
    by: Literal[
        "oldest", "newest", "best", "worst", "longest", "shortest", "awarded", "nominated", "gap", "people", "facts"
    ] = Field("best", description="gap: the years between them. people: whom they share. facts: with no winner")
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
    if args.by == "facts":
        return Result(answer=sentences(*map(_facts, films)), movies=films)
    if args.by in PRIZES:
        result = _most_prizes(context, films, [row["film"] for row in rows], args.by)
    else:
        result = _by_a_measure(context, films, args.by)
    if args.whether and result.status == "answered":
        result.answer = yes_or_no(result.about is not None and result.about.id == next(iter(ids)), result.answer)
    return result


def who_has_more(figures: dict[str, int], things: str) -> str:
    leaders = [name for name, figure in figures.items() if figure == max(figures.values())]
    if len(leaders) == len(figures):
        return f"{listing(leaders)} have the same number of {things}"
    has = "has" if len(leaders) == 1 else "have"
    return f"{listing(leaders)} {has} {'more' if len(figures) == 2 else 'the most'} {things}"


def _facts(film: Film) -> str:
    rating = f"has {film.rating} on IMDb" if film.rating else "has no rating that I know"
    length = f"runs {film.minutes} minutes" if film.minutes else "I don't know its length"
    return f"{film} {rating}, and {length}."


def _most_prizes(context: Context, films: list[Film], rows: list[Row], by: str) -> Result:
    field, prize = PRIZES[by]
    if unknown := [film for film, row in zip(films, rows, strict=True) if row["oscar_nominations"] is None]:
        return lacking(context, "Oscar record", listing(unknown, "or"), OSCARS).result
    figures = {str(film): len(row[field] or []) for film, row in zip(films, rows, strict=True)}
    films = sorted(films, key=lambda film: -figures[str(film)])
    winners = [film for film in films if figures[str(film)] == max(figures.values())]
    told = listing([f"{film.title} has {figures[str(film)] or 'none'}" for film in films])
    return Result(
        answer=f"{who_has_more(figures, f'{prize}s')}: {told}.",
        movies=films,
        values=[str(film) for film in winners],
        about=winners[0] if len(winners) == 1 else None,
    )


def _by_a_measure(context: Context, films: list[Film], by: str) -> Result:
    measure = YEAR if by == "gap" else CONTESTS[by][0]
    known = [film for film in films if measure.of(film)]
    unknown = [film for film in films if not measure.of(film)]
    lack = lacking(context, measure.name, listing(unknown, "or"), LENGTH if measure is MINUTES else None).result
    if len(known) < 2:
        lack.answer = sentences("I can't compare them.", lack.answer, *(f"{measure.tell(film)}." for film in known))
        return lack
    result = _gap(known) if by == "gap" else _winner(known, by)
    if unknown:
        result.answer, result.advice = sentences(result.answer, lack.answer), lack.advice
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

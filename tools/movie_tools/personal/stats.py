"""Stats: counts, averages and rankings over the films that the user has seen."""

from typing import Literal

from pydantic import Field

from movie_tools.context import Context
from movie_tools.results import Result, counted, people
from movie_tools.shelving import read_entries, read_summary
from movie_tools.shelving.clock import When, period_of
from movie_tools.statistics import wording
from movie_tools.statistics.figures import AGAINST_THE_CROWD, Measure, figures, ranked, sizes, with_titles
from movie_tools.statistics.kinds import Of, kinds_of, subject
from movie_tools.statistics.watched import OF_A_DAY, Group, Watched, read_watched
from movie_tools.tool import Input, tool

FEW, ALL_OF_A_SCALE = 5, 12
SCALES = ("decade", "month", "year", "rating")
PATCHY = {"country", "language", "feel"}
"""What the catalogue lacks for many films."""
ONLY_THE_DIARY = "Only viewings that have a day count towards a period."
NOTED = "A film's feel comes from notes that are mostly model-written and unchecked."


class StatsInput(Input):
    by: Group | None = Field(None, description="what to rank; none: their taste")
    measure: Literal["total", Measure] | None = Field(None, description="most: most watched")
    when: When = None
    of: Of = []


async def _question(args: StatsInput, context: Context) -> Result:
    return Result(answer="Are you asking about your own statistics?")


@tool(question=_question)
async def stats(args: StatsInput, context: Context) -> Result:
    """Statistics of the user's own viewing and taste."""
    period, kinds = await period_of(context, args.when), await kinds_of(context, args.of)
    counts_days = args.by in (*OF_A_DAY, "film") or (not args.by and args.measure in ("most", "least"))
    every, what, when = await read_watched(context, period, with_days=counts_days), subject(kinds), str(period or "")
    films = [film for film in every if all(kind.fits(film.facts) for kind in kinds)] if kinds else every
    if not films and period:
        result = Result(answer=f"Your diary has no {what} {when}.")
    elif not films:
        result = Result(answer=f"Your shelf has no {what} that you have seen. Rate a few, or import your history.")
    elif args.by or args.measure not in (None, "total"):
        measure = "most" if args.measure is None or args.measure == "total" else args.measure
        scope = " ".join(filter(None, [f"among {what}" if kinds else "", when]))
        result = await _ranking(context, films, args.by or "film", measure, scope)
    else:
        is_brief = kinds or args.measure
        answer = wording.totals(figures(films), what, when) if is_brief else wording.taste(films, what, when)
        result = Result(answer=answer, values=[str(len(films))])
    for group in PATCHY.intersection([args.by, *(group for kind in kinds for group in kind.groups)]):
        if lacking := sum(not film.facts.names.get(group) for film in every):
            result.notes.append(
                f"I have no {group} for {lacking:,} of the {counted(len(every), 'film')} that I went through."
            )
    if args.by and args.measure == "total" and films:
        number = len(sizes(films, args.by))
        result.notes.append(f"That makes {number:,} {args.by if number == 1 else wording.plural(args.by)} in all.")
    if (period or args.by in OF_A_DAY) and (await read_summary(context)).tally.seen > len(every):
        result.advice.append(ONLY_THE_DIARY)
    return result


async def _ranking(context: Context, films: list[Watched], group: Group, measure: Measure, scope: str) -> Result:
    rows, least = ranked(films, group, measure, ALL_OF_A_SCALE if group in SCALES else FEW)
    if group == "film":
        rows = await with_titles(context, [row for row in rows if measure != "most" or row.viewings > 1])
    if not rows:
        return Result(status="not_found", answer=_why_none(films, group, measure))
    enough = f", with at least {counted(least, 'rating')}" if least > 1 else ""
    heading = f"The {wording.plural(group)} {wording.HEADINGS[measure]}{scope and f', {scope}'}{enough}:"
    entries = await read_entries(context, [row.name for row in rows]) if group == "film" else {}
    return Result(
        answer="\n- ".join([heading, *(wording.line(row, group, measure) for row in rows)]),
        movies=[entry.movie for entry in entries.values()],
        people=people([row.name for row in rows]) if group in ("director", "actor") else [],
        values=[row.label for row in rows],
        advice=[NOTED] if group == "feel" else [],
    )


def _why_none(films: list[Watched], group: Group, measure: Measure) -> str:
    if group in OF_A_DAY and not any(film.days for film in films):
        return "None of those films has a day in your diary."
    if (measure not in ("most", "least") or group == "rating") and not any(film.stars for film in films):
        return "You have rated none of those films."
    if not any(film.names(group) for film in films):
        return f"I have no {wording.plural(group)} for the films that you have seen."
    if measure not in AGAINST_THE_CROWD:
        return "Your diary has no film twice." if group == "film" else "You have rated too few of those films."
    if not any(film.stars and film.facts.crowd for film in films):
        return "I have no IMDb ratings for the films that you have rated."
    side = {"above_crowd": "above", "below_crowd": "below"}.get(measure, "differently from")
    return f"I find no {group} that you rate {side} IMDb's voters."

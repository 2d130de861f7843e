"""Diary: when the user saw a film, or what they saw in a period."""

from datetime import date

from pydantic import Field

from movie_tools.context import Context
from movie_tools.parsing.days import Period, spelt
from movie_tools.results import Result, counted, listing
from movie_tools.shelving import Entry, Viewing
from movie_tools.shelving.clock import When, period_of, today
from movie_tools.shelving.diary import ALL_TIME, read_diary
from movie_tools.shelving.finding import namesakes
from movie_tools.statistics.kinds import Of, kinds_of, subject
from movie_tools.statistics.watched import read_watched
from movie_tools.tool import FilmTitle, Input, Page, tool

A_PAGE = 20
HOW = "Tell me a film with its day, such as “saw Heat last night”, or import a diary."


class DiaryInput(Input):
    movie: FilmTitle | None = Field(None, description="one film's viewings")
    when: When = None
    of: Of = []
    page: Page = 1


async def _question(args: DiaryInput, context: Context) -> Result:
    return Result(answer="Are you asking about your own diary?")


@tool(question=_question)
async def diary(args: DiaryInput, context: Context) -> Result:
    """Tells when the user watched films."""
    period = await period_of(context, args.when)
    if args.movie:
        entries, now = await namesakes(context, args.movie), await today(context)
        seen = [entry for entry in entries if entry.seen] or entries[:1]
        seen.sort(key=lambda entry: entry.seen_on or date.min, reverse=True)
        days = [str(viewing.day) for entry in seen for viewing in reversed(entry.viewings)]
        return Result(answer="\n\n".join(_of_a_film(e, period, now) for e in seen), about=seen[0].movie, values=days)

    kinds = await kinds_of(context, args.of)
    ids = [film.id for film in await read_watched(context, period, kinds)] if kinds else None
    page = await read_diary(context, period or ALL_TIME, (args.page - 1) * A_PAGE, A_PAGE, ids)
    scope = f" of {subject(kinds)}" if kinds else ""
    if period:
        scope += f" {period}"
    if not page.total:
        return Result(answer=f"Your diary has no viewings{scope}.", advice=[HOW])
    if not page.viewings:
        return Result(answer="That was all.")
    lines = [
        ("" if period and period.day else f"{spelt(line.day)}: ") + f"{line.movie}{_remarks(line)}"
        for line in page.viewings
    ]
    films = list({line.movie.id: line.movie for line in page.viewings}.values())
    return Result(
        answer="\n- ".join([f"Your diary has {counted(page.total, 'viewing')}{scope}:", *lines]),
        movies=films,
        total=page.total if page.total > len(lines) else None,
        values=[str(film) for film in films],
        about=films[0] if len(films) == 1 else None,
    )


def _of_a_film(entry: Entry, period: Period | None, now: date) -> str:
    if not entry.viewings:
        lack = "You have seen {}, but I have no date for that." if entry.seen else "Your diary has no viewing of {}."
        return lack.format(entry.movie)
    latest, *earlier = reversed(entry.viewings)
    text = f"You last saw {entry.movie} on {spelt(latest.day)}, {_ago(latest.day, now)}{_remarks(latest)}."
    if period:
        within = [spelt(each.day) for each in entry.viewings if period.first <= each.day <= period.last]
        text = f"Yes, on {listing(within[-A_PAGE:])}. {text}" if within else f"Not {period}. {text}"
    if len(earlier) > A_PAGE:
        earlier = [*earlier[: A_PAGE - 1], earlier[-1]]
        text += f" Of its {len(entry.viewings)} viewings, these are the latest before that, and the first:"
    elif earlier:
        text += f" That makes {len(entry.viewings)} viewings. Before it:"
    return "\n- ".join([text, *(f"{spelt(each.day)}{_remarks(each)}" for each in earlier)])


def _remarks(viewing: Viewing) -> str:
    stars = f", {counted(viewing.rating, 'star')}" if viewing.rating else ""
    return f"{stars}: “{' '.join(viewing.note.split())}”" if viewing.note else stars


def _ago(day: date, now: date) -> str:
    days = (now - day).days
    if days < 2:
        return "yesterday" if days == 1 else "today"
    if days < 60:
        return f"{counted(days, 'day')} ago"
    if days < 730:
        return f"{counted(round(days / 30.44), 'month')} ago"
    return f"{counted(int(days / 365.25), 'year')} ago"

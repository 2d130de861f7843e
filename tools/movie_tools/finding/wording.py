"""A page of films, in words."""

from itertools import chain

from movie_cypher import Row
from movie_tools.conditions import Avoid, Award, Credit, Length, Rating
from movie_tools.facts.awards import honoured
from movie_tools.finding.selection import Found, is_film_by_film, order_of, shows_values
from movie_tools.ranking.terms import telling_words
from movie_tools.request.request import Request
from movie_tools.request.wishes import Admired, LikeAShow, Likeness, Message, Preference, TheirGenre, Words
from movie_tools.results import Film, Result, capitalised, counted, listing, people

MOST_FACTS, MOST_NAMED, BRIEF = 6, 2, 3
ORDERED = {
    "popular": "",
    "best": ", best rated first",
    "worst": ", lowest rated first",
    "newest": ", newest first",
    "oldest": ", oldest first",
    "shortest": ", shortest first",
    "longest": ", longest first",
    "awarded": ", most Oscars first",
}


def as_suggestions(request: Request, films: list[Film], by_ratings: bool) -> Result:
    lines = [f"- {film}: {film.reason}" if film.reason else f"- {film}" for film in films]
    heading = _heading(request, len(films), by_ratings)
    return Result(answer="\n".join([heading, *lines]), movies=films, values=[str(film) for film in films])


def _heading(request: Request, number: int, by_ratings: bool) -> str:
    if request.has(Message):
        request = request.without(*(each for each in request.of(Avoid) if not _is_brief(each.text)))
    these = "this" if number == 1 else "these"
    if request.conditions:
        these += f" {_singular(request.subject()) if number == 1 else request.subject()}"
    if request.purpose == "recall":
        return f"It may be {these}:" if number == 1 else f"It may be one of {these}:"
    liked = [
        str(wish.film) for wish in request.of(Likeness) if wish.wanted and not wish.is_theirs and wish.strength >= 1
    ]
    liked += [wish.title for wish in request.of(LikeAShow)] + [wish.name for wish in request.of(Admired)]
    theirs = [str(wish.film) for wish in request.of(Likeness) if wish.is_theirs]
    theirs += [wish.genre for wish in request.of(TheirGenre)]
    asked = [wish.chip for wish in request.of(Words)]
    preferred = [wish.condition.chip for wish in request.of(Preference)]
    if request.of(Message):  # A friend does not say a long message back. The chips have all of it.
        topics = [wish for wish in request.of(Words) if wish.of == "topic" and wish.strength >= 1]
        is_the_point = not liked and len({wish.text.lower() for wish in topics}) <= MOST_NAMED
        asked, preferred = [wish.chip for wish in topics if is_the_point and _is_brief(wish.text)][:1], []
    by_ratings = by_ratings and not request.has_wishes
    company = [viewer.name for viewer in request.viewers]
    by_ratings = by_ratings and not company
    parts = [
        f"with {listing(company)}" if company else "",
        f"if you like {_some(liked)}" if liked else "going by your ratings" if by_ratings else "",
        f"{'and want' if liked else 'for'} {_some(asked)}" if asked else "",
        f"with someone who likes {_some(theirs)}" if theirs else "",
    ]
    lead = " ".join(part for part in parts if part)
    lead = lead or ("from what you describe" if request.has(Message) and request.has(Words) else "")
    favouring = f", preferably {listing(preferred[:MOST_NAMED], 'or')}" if preferred else ""
    return capitalised(f"{lead}, try {these}{favouring}:" if lead else f"try {these}{favouring}:")


def _is_brief(phrase: str) -> bool:
    """A longer one, cut out of its sentence, seldom reads well."""
    return len(phrase.split()) <= BRIEF and bool(telling_words(phrase))


def _some(names: list[str]) -> str:
    return listing(names if len(names) <= MOST_NAMED + 1 else [*names[:MOST_NAMED], "the rest"])


def as_a_list(request: Request, found: Found, marks: dict[str, str]) -> Result:
    """`marks` holds what the user has said of a film, by its id."""
    subject, total, films = request.subject(), found.total, found.films
    if request.show == "count":
        answer = f"I have {total:,} {_singular(subject) if total == 1 else subject}."
        return Result(answer=answer, total=total, values=[str(total)])

    shown = [_with_facts(film, row, request, marks) for film, row in zip(films, found.rows, strict=True)]
    heading, values, first = subject, [str(film) for film in films], request.skip + len(request.offered) + 1
    if is_film_by_film(request):
        facts = [row[request.show][:MOST_FACTS] for row in found.rows]
        heading, values = f"{request.show} of {subject}", list(dict.fromkeys(chain(*facts)))
        shown = [f"{film} [{listing(each) or 'none listed'}]" for film, each in zip(shown, facts, strict=True)]
    elif shows_values(request):
        what: str = "release years" if request.show == "years" else request.show
        if any(f"{credit.role}s" == request.show for credit in request.of(Credit)):
            what = f"other {what}"
        if not found.distinct:
            return Result(status="not_found", answer=f"I have no {what} listed for {subject}.")
        heading, films, total, first = f"{what} of {subject}", [], found.distinct, request.skip + 1
        values = shown = list(map(str, sorted(found.values) if request.show == "years" else found.values))
    if not shown:
        return Result(answer=f"I have no more {heading}: that was all {total:,}.", total=total)

    part = _part(first, len(shown), total)
    named = [name for credit in request.of(Credit) if credit.wanted for name in credit.any_of]
    return Result(
        answer=f"{capitalised(heading)}{ORDERED[order_of(request)]}{part}: {listing(shown)}.",
        movies=films,
        people=people(values if request.show in ("actors", "directors") else named),
        total=total if part else None,
        values=values,
    )


def _with_facts(film: Film, row: Row, request: Request, marks: dict[str, str]) -> str:
    """The film, with what it was chosen by."""
    by_order = {"best": Rating(), "worst": Rating(), "shortest": Length(), "longest": Length()}.get(request.order or "")
    figures = dict.fromkeys(each.figure(film) for each in (*request.conditions, by_order) if each)
    text = f"{film} at {listing(shown)}" if (shown := [figure for figure in figures if figure]) else str(film)
    if request.order == "awarded":
        text += f" with {counted(row['wins'], 'Oscar')}"
    elif awards := request.of(Award):
        text += honoured(row, awards[0].category, awards[0].outcome)
    return f"{text} [{marks[film.id]}]" if film.id in marks else text


def _singular(subject: str) -> str:
    return subject.replace("films", "film", 1).replace("that share", "that shares").replace("that are", "that is")


def _part(first: int, shown: int, total: int) -> str:
    if shown == total:
        return ""
    return f" ({first} of {total:,})" if shown == 1 else f" ({first}–{first + shown - 1} of {total:,})"

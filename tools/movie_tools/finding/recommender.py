"""Recommender: films to watch next, within the request and the user's standing tastes."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from pydantic import Field

from movie_cypher import Row
from movie_tools.conditions import condition, parameters
from movie_tools.context import Context
from movie_tools.filters import Filters, Genre, Genres, OneOrMore, Words
from movie_tools.finding.caveats import caveats
from movie_tools.finding.nearest import droppable, empty_list, is_past_the_end, nothing_fits
from movie_tools.finding.selection import SearchInput, count, count_unknown, these
from movie_tools.finding.standing import Standing, read_standing
from movie_tools.linking.lookup import FOR_A_GUESS, find_film
from movie_tools.ranking.rank import rank, still_reading
from movie_tools.ranking.wishes import Viewer, Wishes
from movie_tools.results import Film, Result, listing, sentences
from movie_tools.sources import applicable
from movie_tools.tool import FilmTitle, Page, tool

NEW_HERE = "Rate a few films that you know, or name one that you love, and I'll go by your taste."

Titles = Annotated[list[FilmTitle], Field(max_length=10), OneOrMore]


class RecommenderInput(Filters):
    movie: Titles = []
    genre: Genre | None = None
    mood: Words | None = None
    topic: Words | None = None
    their_genres: Genres = Field([], description="a second viewer's")
    their_movies: Titles = Field([], description="a second viewer's")
    limit: int = Field(5, ge=1, le=50)
    page: Page = 1


async def _question(args: RecommenderInput, context: Context) -> Result:
    return Result(answer=f"Would you like some {_subject(args)}?")


@tool(question=_question, opens_request=True)
async def recommender(args: RecommenderInput, context: Context) -> Result:
    """Suggests films to watch: like a movie, of a genre, or from the user's ratings."""
    if args.genre and args.genre not in args.genres:
        args = args.model_copy(update={"genres": [*args.genres, args.genre]})
    asks_more = args.sets("movie", "mood", "topic", "their_genres", "their_movies")
    args, not_applied = applicable(args, context, asks_more)
    args = await args.resolved(context)
    mine = [await find_film(context, title, FOR_A_GUESS) for title in args.movie]
    theirs = [await find_film(context, title, FOR_A_GUESS) for title in args.their_movies]
    args.movie, args.their_movies = list(map(str, mine)), list(map(str, theirs))
    standing = await read_standing(context, args, has_a_direction=asks_more or args.sets("genres", "any_genres"))

    async def suggest(request: RecommenderInput) -> list[Film]:
        genres = dict.fromkeys([*request.genres, *request.any_genres, *standing.preferred_genres], 1.0)
        viewers = [Viewer("you", {film.id: 1 for film in mine}, genres, standing.ratings)]
        if theirs or args.their_genres:
            viewers.append(Viewer("them", {film.id: 1 for film in theirs}, dict.fromkeys(args.their_genres, 1)))
        wishes = Wishes(viewers, _words(request), seed=context.user_id)
        return await _page(context, standing.narrow(request), wishes, mine + theirs)

    if films := await suggest(args):
        by_taste = not mine and any(each["stars"] >= 3 for each in standing.ratings) and not args.topic
        lead = "Going by your ratings, I suggest" if by_taste else "I suggest"
        notes = sentences(
            NEW_HERE if not (asks_more or args.conditions() or args.without or standing.ratings) else "",
            still_reading(context) if args.sets("mood", "topic") else "",
            standing.note(),
            await caveats(context, args, films, await count_unknown(context, args)),
        )
        result = _offer(f"{lead} {these(_subject(args), len(films))}:", films, notes)
        result.about = films[0] if len(films) == 1 else next(iter(mine), None)
    elif is_past_the_end(args, context):
        newest = SearchInput(**standing.narrow(args).shared_fields(), limit=args.limit)
        result = await nothing_fits(context, newest, also=[_not_ruled_out(context)])
    else:
        result = await _nearest(context, args, standing, suggest)
    result.answer = sentences(not_applied, result.answer)
    return result


def _words(args: RecommenderInput) -> dict[str, float]:
    asked = f"{args.mood or ''},{args.topic or ''}".replace(" not ", ",not ")
    parts = [part.strip() for part in asked.split(",") if part.strip()]
    return {part.removeprefix("not "): -1 if part.startswith("not ") else 1 for part in parts}


async def _page(context: Context, args: RecommenderInput, wishes: Wishes, named: list[Film]) -> list[Film]:
    q = parameters(args, context)
    q["conditions"] += [condition("id", [film.id for film in named], wanted=False), _not_ruled_out(context)]
    return await rank(context, wishes, q, (args.page - 1) * args.limit, args.limit)


def _not_ruled_out(context: Context) -> Row:
    return condition("seen or unwanted", {"viewer": context.user_id}, wanted=False)


def _subject(args: RecommenderInput) -> str:
    """ "Comedy films from 1995 if you like Fargo (1996)": the whole request."""
    subject = args.describe(f"films about “{args.topic}”" if args.topic else "films")
    if args.movie:
        subject += f" if you like {listing(args.movie)}"
    if args.mood:
        subject += f", for something {args.mood}"
    if their_likes := [*args.their_genres, *args.their_movies]:
        subject += f", to watch with someone who likes {listing(their_likes)}"
    return subject


def _offer(heading: str, films: list[Film], notes: str) -> Result:
    lines = [heading, *(f"- {film}: {film.reason}" for film in films), notes]
    return Result(answer="\n".join(lines).strip(), movies=films, values=[str(film) for film in films])


async def _nearest(
    context: Context,
    args: RecommenderInput,
    standing: Standing,
    suggest: Callable[[RecommenderInput], Awaitable[list[Film]]],
) -> Result:
    """Says that nothing is left, and offers what there is with one condition fewer."""
    if empty := await empty_list(context, args):
        return empty
    found = await count(context, args)
    more = "more " if args.page > 1 or args.without else ""
    none = f"I can suggest no {more}{_subject(args)}."
    if found["total"] and not (more or args.mood or args.topic):
        none += " You have seen or ruled out all that fit."
    conditions = args.conditions() | {("mood",): args.mood or ""}
    may_go = [("mood",), *droppable(args)] if args.mood else droppable(args)
    if args.page > 1:
        may_go = []  # A later page of another request would skip its best films.
    for fields in may_go:
        nearest = args.dropping(*fields)
        if films := await suggest(nearest):
            offered = these(_subject(nearest), len(films))
            heading = f"{none} If I leave out “{conditions[fields]}”, I have {offered}:"
            result = _offer(heading, films, sentences(standing.note(), await caveats(context, nearest, films)))
            return result.model_copy(update={"status": "not_found", "dropped": list(fields)})
    notes = sentences(standing.note(), await caveats(context, args, [], found["unknown"]))
    return Result(status="not_found", answer=sentences(none, notes))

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
from movie_tools.ranking.moods import Mood, mood_conditions, read_moods
from movie_tools.ranking.rank import rank_by
from movie_tools.ranking.stories import still_reading
from movie_tools.ranking.wish import Likes, Wish, read_seeds, weigh
from movie_tools.results import Film, Result, listing, sentences
from movie_tools.sources import PLOTS, applicable
from movie_tools.tool import FilmTitle, Page, tool

NEW_HERE = "Rate a few films that you know, or name one that you love, and I'll go by your taste."
NO_PROMISE = "I judge a mood by genres and summaries, so check any film that you are unsure of."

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
    moods, _ = await read_moods(context, args.mood or "")
    return Result(answer=f"Would you like some {_subject(args, moods)}?")


@tool(question=_question, opens_request=True)
async def recommender(args: RecommenderInput, context: Context) -> Result:
    """Suggests films to watch: like a movie, of a genre, or from the user's ratings."""
    if args.genre and args.genre not in args.genres:
        args = args.model_copy(update={"genres": [*args.genres, args.genre]})
    asks_more = args.sets("movie", "mood", "topic", "their_genres", "their_movies")
    args, not_applied = applicable(args, context, asks_more)
    args, moods, not_understood = await _understood(await args.resolved(context), context)
    if not_understood and not (args.conditions() or args.sets("movie", "mood", "topic", "their_movies")):
        return Result(status="unsupported", answer=sentences(not_applied, not_understood))

    mine = [await find_film(context, title, FOR_A_GUESS) for title in args.movie]
    theirs = [await find_film(context, title, FOR_A_GUESS) for title in args.their_movies]
    args.movie, args.their_movies = list(map(str, mine)), list(map(str, theirs))
    standing = await read_standing(context, args, has_a_direction=asks_more or args.sets("genres", "any_genres"))
    my_likes = await _likes(context, mine, standing.ratings)
    their_likes = await _likes(context, theirs, [])
    their_likes.genres = list(args.their_genres)

    async def suggest(request: RecommenderInput) -> list[Film]:
        my_likes.genres = [*request.genres, *request.any_genres]
        its_moods = moods if request.mood else []
        wish = Wish(my_likes, their_likes, its_moods, request.topic, standing.preferred_genres, context.user_id)
        return await _page(context, standing.narrow(request), wish, mine + theirs)

    if films := await suggest(args):
        by_taste = my_likes.from_ratings and my_likes.liked and not args.topic
        lead = "Going by your ratings, I suggest" if by_taste else "I suggest"
        notes = sentences(
            NEW_HERE if not (asks_more or args.conditions() or args.without or standing.ratings) else "",
            NO_PROMISE if any(mood.is_denied for mood in moods) else "",
            still_reading(context) if args.sets("mood", "topic") else "",
            standing.note(),
            await caveats(context, args, films, await count_unknown(context, args)),
        )
        result = _offer(f"{lead} {these(_subject(args, moods), len(films))}:", films, notes)
        result.about = films[0] if len(films) == 1 else next(iter(mine), None)
    elif is_past_the_end(args, context):
        newest = SearchInput(**standing.narrow(args).shared_fields(), limit=args.limit)
        result = await nothing_fits(context, newest, also=[_not_ruled_out(context)])
    else:
        result = await _nearest(context, args, moods, standing, suggest)
    result.answer = sentences(not_applied, not_understood, result.answer)
    return result


async def _understood(args: RecommenderInput, context: Context) -> tuple[RecommenderInput, list[Mood], str]:
    """The request without a mood or topic that we cannot use, its moods, and a sentence on what was left out."""
    notes = []
    moods, unknown = await read_moods(context, args.mood) if args.mood else ([], [])
    if unknown:
        which = listing([f"“{text}”" for text in unknown], "or")
        notes.append(f"I can't tell which films are {which}; I know moods such as light, dark, tense and sad.")
    if not moods:
        args = args.dropping("mood")
    if args.topic and not context.holdings.has_plots:
        notes.append(f"{PLOTS.lack}, so I can't look for films about “{args.topic}”. {PLOTS.remedy}")
        args = args.dropping("topic")
    return args, moods, sentences(*notes)


async def _likes(context: Context, named: list[Film], ratings: list[Row]) -> Likes:
    """Films that are named come before ratings."""
    pulls = {film.id: 1.0 for film in named} or weigh(ratings)
    return Likes(await read_seeds(context, pulls), from_ratings=not named)


async def _page(context: Context, args: RecommenderInput, wish: Wish, named: list[Film]) -> list[Film]:
    q = parameters(args, context)
    if wish.moods:
        seeds = wish.mine.seeds if wish.mine.names_a_film else []
        like_genres = [genre for seed in seeds for genre in seed.film.genres]
        in_the_mood = mood_conditions(wish.moods, wish.mine.genres, like_genres)
        q |= {"conditions": in_the_mood + q["conditions"], "is_narrowed": True}
    q["conditions"] += [condition("id", [film.id for film in named], wanted=False), _not_ruled_out(context)]
    return await rank_by(context, wish, q, (args.page - 1) * args.limit, args.limit)


def _not_ruled_out(context: Context) -> Row:
    return condition("seen or unwanted", {"viewer": context.user_id}, wanted=False)


def _subject(args: RecommenderInput, moods: list[Mood]) -> str:
    """ "Comedy films from 1995 if you like Fargo (1996)": the whole request."""
    subject = args.describe(f"films about “{args.topic}”" if args.topic else "films")
    if args.movie:
        subject += f" if you like {listing(args.movie)}"
    if args.mood and moods:
        subject += f", for {listing([mood.words for mood in moods])}"
    if their_likes := [*args.their_genres, *args.their_movies]:
        subject += f", to watch with someone who likes {listing(their_likes)}"
    return subject


def _offer(heading: str, films: list[Film], notes: str) -> Result:
    lines = [heading, *(f"- {film}: {film.reason}" for film in films), notes]
    return Result(answer="\n".join(lines).strip(), movies=films, values=[str(film) for film in films])


async def _nearest(
    context: Context,
    args: RecommenderInput,
    moods: list[Mood],
    standing: Standing,
    suggest: Callable[[RecommenderInput], Awaitable[list[Film]]],
) -> Result:
    """Says that nothing is left, and offers what there is with one condition fewer."""
    if empty := await empty_list(context, args):
        return empty
    found = await count(context, args)
    more = "more " if args.page > 1 or args.without else ""
    none = f"I can suggest no {more}{_subject(args, moods)}."
    if found["total"] and not (more or args.mood or args.topic):
        none += " You have seen or ruled out all that fit."
    conditions = args.conditions() | {("mood",): args.mood or ""}
    may_go = [("mood",), *droppable(args)] if args.mood else droppable(args)
    if args.page > 1:
        may_go = []  # A later page of another request would skip its best films.
    for fields in may_go:
        nearest = args.dropping(*fields)
        if films := await suggest(nearest):
            offered = these(_subject(nearest, moods), len(films))
            heading = f"{none} If I leave out “{conditions[fields]}”, I have {offered}:"
            result = _offer(heading, films, sentences(standing.note(), await caveats(context, nearest, films)))
            return result.model_copy(update={"status": "not_found", "dropped": list(fields)})
    notes = sentences(standing.note(), await caveats(context, args, [], found["unknown"]))
    return Result(status="not_found", answer=sentences(none, notes))

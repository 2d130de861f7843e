"""Recommender: films to watch next, within the request and the user's standing tastes."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Annotated

from pydantic import Field

from movie_cypher import Row
from movie_tools.caveats import caveats
from movie_tools.conditions import condition, parameters
from movie_tools.context import Context
from movie_tools.filters import Filters, Genre, Genres, OneOrMore, Words
from movie_tools.lookup import FOR_A_GUESS, find_film
from movie_tools.moods import find_mood
from movie_tools.nearest import droppable, empty_list, is_past_the_end, nothing_fits
from movie_tools.plot_search import closest_plots, telling_words
from movie_tools.ranking import Seeds, best_first, weigh
from movie_tools.results import Film, Result, listing, sentences
from movie_tools.selection import SearchInput, count, these
from movie_tools.sources import PLOTS, applicable, patchy_facts
from movie_tools.standing import Standing, read_standing
from movie_tools.tool import FilmTitle, Page, tool

ON_A_TOPIC = 20
"""How many of the best matches for a topic are ranked by their likeness to the films that were named."""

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
    args, not_understood = _understood(await args.resolved(context), context)
    if not_understood and not (args.conditions() or args.sets("movie", "mood", "topic", "their_movies")):
        return Result(status="unsupported", answer=sentences(not_applied, not_understood))

    mine = [await find_film(context, title, FOR_A_GUESS) for title in args.movie]
    theirs = [await find_film(context, title, FOR_A_GUESS) for title in args.their_movies]
    args.movie, args.their_movies = list(map(str, mine)), list(map(str, theirs))
    standing = await read_standing(context, args, has_a_direction=asks_more or args.sets("genres", "any_genres"))
    seeds = {film.id: 1.0 for film in mine} or weigh(standing.ratings)
    seeds = {film.id: 1.0 for film in theirs} | seeds
    starts = [film.id for film in mine + theirs]

    async def suggest(request: RecommenderInput) -> list[Film]:
        return await _page(context, request, standing, seeds, starts)

    if films := await suggest(args):
        by_taste = not (mine or args.topic) and any(weight > 0 for id, weight in seeds.items() if id not in starts)
        lead = "Going by your ratings, I suggest" if by_taste else "I suggest"
        unknown = (await count(context, args))["unknown"] if patchy_facts(args) else 0
        notes = sentences(standing.note(), await caveats(context, args, films, unknown))
        result = _offer(f"{lead} {these(_subject(args), len(films))}:", films, notes)
        result.about = films[0] if len(films) == 1 else next(iter(mine), None)
    elif is_past_the_end(args, context):
        newest = SearchInput(**standing.narrow(args).shared_fields(), limit=args.limit)
        result = await nothing_fits(context, newest, also=[_not_ruled_out(context)])
    else:
        result = await _nearest(context, args, standing, suggest)
    result.answer = sentences(not_applied, not_understood, result.answer)
    return result


def _understood(args: RecommenderInput, context: Context) -> tuple[RecommenderInput, str]:
    """The request without a mood or topic that we cannot use, and a sentence that says so."""
    notes = []
    if args.mood and not find_mood(args.mood):
        notes.append(f"I can't tell which films are “{args.mood}”; I know moods such as light, dark, tense and sad.")
        args = args.dropping("mood")
    if args.topic and not context.holdings.has_plots:
        notes.append(f"{PLOTS.lack}, so I can't look for films about “{args.topic}”. {PLOTS.remedy}")
        args = args.dropping("topic")
    return args, sentences(*notes)


async def _page(
    context: Context, args: RecommenderInput, standing: Standing, seeds: Seeds, starts: list[str]
) -> list[Film]:
    wanted = args.page * args.limit
    narrowed = standing.narrow(args)
    q = parameters(narrowed, context)
    q |= {"limit": wanted, "asked_genres": args.genres + args.any_genres, "unwanted_genres": narrowed.not_genres}
    if mood := find_mood(args.mood or ""):
        q["conditions"] += mood.conditions(q["asked_genres"])
    q["conditions"] += [condition("id", starts, wanted=False), _not_ruled_out(context)]

    films: dict[str, Film] = {}
    async for film in _candidates(context, args, q, seeds, args.their_genres or standing.preferred_genres):
        films.setdefault(film.id, film)
        if len(films) == wanted:
            break
    return list(films.values())[wanted - args.limit :]


def _not_ruled_out(context: Context) -> Row:
    return condition("seen or unwanted", {"viewer": context.user_id}, wanted=False)


async def _candidates(
    context: Context, args: RecommenderInput, q: Row, seeds: Seeds, preferred_genres: Sequence[str]
) -> AsyncIterator[Film]:
    """Films of the preferred genres come first, and then the rest."""
    rounds = [q["conditions"]]
    if preferred_genres:
        rounds.insert(0, [condition("genre", preferred_genres), *q["conditions"]])
    for conditions in rounds:
        if args.topic:
            limit = max(q["limit"], ON_A_TOPIC)
            on_topic = await closest_plots(context, telling_words(args.topic), conditions, limit)
            if args.movie or args.their_movies:
                among_them = [condition("id", [film.id for film in on_topic[:ON_A_TOPIC]])]
                async for film in best_first(context, q | {"conditions": among_them}, seeds):
                    yield film
            for film in on_topic:
                yield film.model_copy(update={"reason": f"its summary matches “{args.topic}”"})
        else:
            async for film in best_first(context, q | {"conditions": conditions}, seeds):
                yield film


def _subject(args: RecommenderInput) -> str:
    """ "Comedy films from 1995 if you like Fargo (1996)": the whole request."""
    subject = args.describe(f"films about “{args.topic}”" if args.topic else "films")
    if args.movie:
        subject += f" if you like {listing(args.movie)}"
    if mood := find_mood(args.mood or ""):
        subject += f", for {mood.words}"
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
            heading = f"{none} If I leave out “{conditions[fields]}”, I have {these(_subject(nearest), len(films))}:"
            result = _offer(heading, films, sentences(standing.note(), await caveats(context, nearest, films)))
            return result.model_copy(update={"status": "not_found", "dropped": list(fields)})
    notes = sentences(standing.note(), await caveats(context, args, [], found["unknown"]))
    return Result(status="not_found", answer=sentences(none, notes))

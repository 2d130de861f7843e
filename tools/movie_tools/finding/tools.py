"""Search, Recommender and PlotSearch: three doors to the one finder. Each only turns its arguments into a request."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from movie_tools import arguments
from movie_tools.arguments import Genres, Limit, OneOrMore, Titles
from movie_tools.conditions import Avoid, Credit, Filters, OfGenre, Shared, conditions_of
from movie_tools.conditions.shared import SharedInputs
from movie_tools.context import Context
from movie_tools.finding.find import find
from movie_tools.finding.people import Role, rank_people
from movie_tools.finding.selection import page_size
from movie_tools.finding.suggestion import SUGGESTIONS_A_PAGE
from movie_tools.genres import Genre
from movie_tools.linking.lookup import TRAILING_YEAR, candidates
from movie_tools.names import commonness, words
from movie_tools.parsing.moods import clauses_of
from movie_tools.part import Part
from movie_tools.request.edits import Add, Set, Start, apply
from movie_tools.request.order import Order
from movie_tools.request.request import Purpose, Request, Show
from movie_tools.request.viewers import Watcher
from movie_tools.request.wishes import Likeness, Proposal, TheirGenre, Words, remembered
from movie_tools.results import Film, Result, Unanswered
from movie_tools.tool import Page, tool

TOO_COMMON, TOPIC_WORDS = 5.95, 3
"""Up to three telling words are a topic, whose conditions are meant. More are a memory, which is often partly wrong."""

Ids = Annotated[list[Annotated[str, Field(max_length=300)]], Field(max_length=2000), OneOrMore]


class FinderInput(Filters):
    without: Ids = Field([], description="none of these film ids")
    limit: Limit | None = Field(None, description="how many")
    page: Page = 1


class SearchInput(FinderInput, SharedInputs):
    show: Show = Field("movies", description="the films, or this of them")
    sort: Order | None = Field(None, description="the order")
    rank: Role | None = Field(None, description="which of these people have the most such films, or Oscars")


class RecommenderInput(FinderInput):
    movie: Titles = Field([], description="like all of these")
    unlike: Titles = Field([], description="like none of these")
    genre: Genre | None = Field(None, description="one that they must have")
    mood: arguments.Words | None = Field(None, description="how it should feel")
    topic: arguments.Words | None = Field(None, description="subject, place or kind")
    viewers: arguments.Phrases = Field([], description="household members who watch too, or all")
    their_genres: Genres = Field([], description="a second viewer likes any of these")
    their_movies: Titles = Field([], description="a second viewer liked all of these")
    proposed: Titles = Field([], description="any films that you think fit, to be checked")


class PlotSearchInput(FinderInput):
    description: str = Field(min_length=1, max_length=6000, description="the story or topic, in the user's words")
    proposed: Titles = Field([], description="any films that you think fit, to be checked")


async def _question(args: SearchInput, context: Context) -> Result:
    subject = searched(args, Request()).subject()
    if args.rank:
        return Result(answer=f"Shall I rank the {'people' if args.rank == 'anyone' else args.rank} of {subject}?")
    return Result(answer=f"Shall I {'count the' if args.show == 'count' else 'look for'} {subject}?")


@tool(question=_question)
async def search(args: SearchInput, context: Context) -> Result:
    """Finds films that meet conditions, a series, or films that share actors or directors with a movie. Shows the
    films, or their count, actors, directors, genres or years."""
    request = searched(args, _open(context))
    if args.same and not request.has(Shared, Credit):
        return Result(status="unsupported", answer=f"Name the movie whose {args.same} the films should share.")
    return await (rank_people(request, args.rank, context) if args.rank else find(request, context))


@tool()
async def recommender(args: RecommenderInput, context: Context) -> Result:
    """Suggests films to watch: like a movie, of a genre, for a mood or topic, or from the user's ratings."""
    return await find(await with_proposals(recommended(args, _open(context)), args.proposed, context), context)


@tool()
async def plot_search(args: PlotSearchInput, context: Context) -> Result:
    """Finds films from a description of the story, or on a topic."""
    request = described(args, _open(context))
    if not request.parts:
        return Result(status="unsupported", answer="Tell me more of the story, and I'll look for it.")
    return await find(await with_proposals(request, args.proposed, context), context)


def searched(args: SearchInput, earlier: Request) -> Request:
    request = _request(earlier, "list", conditions_of(args), args).but(show=args.show, order=args.sort)
    return request.but(skip=(args.page - 1) * page_size(request))


def recommended(args: RecommenderInput, earlier: Request) -> Request:
    parts: list[Part] = [
        *conditions_of(args),
        *([OfGenre(any_of=(args.genre,))] if args.genre else []),
        *(Likeness(film=Film(id="", title=title)) for title in args.movie),
        *(Likeness(film=Film(id="", title=title), wanted=False) for title in args.unlike),
        *(Likeness(film=Film(id="", title=title), is_theirs=True) for title in args.their_movies),
        *(Watcher(name=name) for name in args.viewers),
        *(TheirGenre(genre=genre) for genre in args.their_genres),
        *([Words(text=args.topic, of="topic")] if args.topic else []),
        *(Words(text=text, of="mood") if wanted else Avoid(text=text) for text, wanted in clauses_of(args.mood or "")),
    ]
    return _request(earlier, "choose", parts, args)


def described(args: PlotSearchInput, earlier: Request) -> Request:
    telling = {word for word in words(args.description) if commonness(word) < TOO_COMMON}
    if len(telling) <= TOPIC_WORDS:
        topic = [Words(text=args.description, of="topic")] if telling else []
        return _request(earlier, "list", [*conditions_of(args), *topic], args)
    parts = [*map(remembered, conditions_of(args)), Words(text=args.description, of="description")]
    return _request(earlier, "recall", parts, args)


REQUESTS: dict[str, tuple[type[FinderInput], Callable[[Any, Request], Request]]] = {
    "Search": (SearchInput, searched),
    "Recommender": (RecommenderInput, recommended),
    "PlotSearch": (PlotSearchInput, described),
}


async def with_proposals(request: Request, titles: Sequence[str], context: Context) -> Request:
    """They replace any earlier ones. A title that the catalogue lacks may be invented, so it is left out unsaid."""
    proposals = []
    for title in titles:
        for spelling in dict.fromkeys([title, TRAILING_YEAR.sub(r"\1", title)]):  # A model often gets the year wrong.
            with suppress(Unanswered):
                name = (await candidates(context, spelling, "film"))[0]
                proposals += [] if name.is_a_guess or name.edits else [Proposal(film=name.film)]
                break
    earlier = request.without(*request.of(Proposal))
    return Add(proposals).applied_to(earlier).but(offered=request.offered, skip=request.skip)


def _open(context: Context) -> Request:
    return context.request if isinstance(context.request, Request) else Request()


def _request(earlier: Request, purpose: Purpose, parts: Sequence[Part], args: FinderInput) -> Request:
    request = apply(earlier, [Start(purpose), Set(parts)])
    skip = (args.page - 1) * (args.limit or SUGGESTIONS_A_PAGE)
    return request.but(limit=args.limit, skip=skip, excluded=tuple(args.without))

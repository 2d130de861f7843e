"""PlotSearch: films from a description or a topic, by the words and the meaning of their summaries."""

from collections.abc import Sequence
from textwrap import shorten

from pydantic import Field

from movie_tools.conditions import Condition, conditions_of, parameters
from movie_tools.context import Context
from movie_tools.filters import Filters
from movie_tools.finding.caveats import about_age, about_unknown
from movie_tools.finding.nearest import droppable
from movie_tools.finding.search import SearchInput, search
from movie_tools.names import words
from movie_tools.ranking.rank import rank, still_reading
from movie_tools.ranking.terms import telling_words
from movie_tools.ranking.wishes import Viewer, Wishes
from movie_tools.results import Film, Result, listing, sentences
from movie_tools.sources import PLOTS, applicable
from movie_tools.tool import Page, tool

TOPIC_WORDS = 3
MISREMEMBERED = (
    "actors", "directors", "any_people", "writers", "composers", "character", "genres", "any_genres", "year_from",
    "year_to", "min_rating", "language", "country", "award", "award_category",
)  # fmt: skip


class PlotSearchInput(Filters):
    description: str = Field(min_length=1, max_length=2000)
    limit: int = Field(5, ge=1, le=50)
    page: Page = 1


async def _question(args: PlotSearchInput, context: Context) -> Result:
    return Result(answer=f"Shall I look for {args.describe()} about “{args.description}”?")


@tool(question=_question, opens_request=True)
async def plot_search(args: PlotSearchInput, context: Context) -> Result:
    """Finds films from a description of the story, or on a topic."""
    terms = list(telling_words(args.description))
    if not context.holdings.has_plots or not terms:
        return await _without_the_description(args, context, bool(terms))
    args, not_applied = applicable(args, context, asks_more=True)
    args = await args.resolved(context)
    find = _on_a_topic if len(terms) <= TOPIC_WORDS else _from_memory
    result = await find(args, context, terms)
    if result.movies:
        result.values, result.about = [str(film) for film in result.movies], result.movies[0]
    unknown = about_unknown(args if find is _on_a_topic else args.dropping(*MISREMEMBERED))
    notes = about_age(context, args, result.movies), unknown, still_reading(context)
    result.answer = sentences(not_applied, result.answer, *notes)
    return result


async def _on_a_topic(args: PlotSearchInput, context: Context, terms: list[str]) -> Result:
    def asked(filters: Filters) -> str:
        among = f" among {filters.describe()}" if filters.conditions() else ""
        return f"“{shorten(args.description, 200, placeholder='…')}”{among}"

    if films := await _closest(context, args, terms):
        return _matches(asked(args), films)
    none = _none(asked(args), args)
    if args.page > 1:
        return none
    if args.sets("actors", "directors"):  # A summary leaves out much, so a name is the surer clue.
        by_name = await search.call(SearchInput(**args.shared_fields(), limit=args.limit), context)
        if by_name.status == "answered":
            answer = sentences(none.answer, by_name.answer)
            return Result(status="not_found", answer=answer, movies=by_name.movies)
    for fields in droppable(args):
        nearest = args.dropping(*fields)
        if films := await _closest(context, nearest, terms):
            condition = args.conditions()[fields]
            answer = f"{none.answer} If I leave out “{condition}”, the closest matches are {listing(films)}."
            return Result(status="not_found", answer=answer, movies=films, dropped=list(fields))
    return none


async def _from_memory(args: PlotSearchInput, context: Context, terms: list[str]) -> Result:
    firm = args.dropping(*MISREMEMBERED)
    remembered = Filters(**args.model_dump(include=set(MISREMEMBERED)))
    names = words(" ".join(args.actors + args.directors + args.any_people))
    hints = conditions_of(remembered, context)
    films = await _closest(context, firm, terms + names, hints)
    asked = f"“{shorten(args.description, 200, placeholder='…')}”"
    if firm.conditions():
        asked += f" among {firm.describe()}"
    if hints:
        asked += f", favouring {remembered.describe()}"
    return _matches(asked, films) if films else _none(asked, args)


async def _closest(
    context: Context, args: PlotSearchInput, terms: list[str], hints: Sequence[Condition] = ()
) -> list[Film]:
    is_a_memory = len(terms) > TOPIC_WORDS
    wishes = Wishes([Viewer()], {args.description: 1}, hints=list(hints), is_a_memory=is_a_memory)
    return await rank(context, wishes, parameters(args, context), (args.page - 1) * args.limit, args.limit)


def _matches(asked: str, films: list[Film]) -> Result:
    return Result(answer=f"By their summaries, the closest matches for {asked}: {listing(films)}.", movies=films)


def _none(asked: str, args: PlotSearchInput) -> Result:
    no = "no more" if args.page > 1 or args.without else "no"
    return Result(status="not_found", answer=f"I have {no} summaries that match {asked}.")


async def _without_the_description(args: PlotSearchInput, context: Context, had_words: bool) -> Result:
    lack = f"{PLOTS.lack}, so I can't look for “{args.description}”. {PLOTS.remedy}" if had_words else ""
    if not args.conditions():
        return Result(status="unsupported", answer=lack or "Tell me more of the story, and I'll look for it.")
    limit = args.limit if args.sets("limit") else None
    result = await search.call(SearchInput(**args.shared_fields(), limit=limit, page=args.page), context)
    result.answer = sentences(lack, result.answer)
    return result

"""PlotSearch: films from a description or a topic, through the full-text index of their summaries."""

from textwrap import shorten

from pydantic import Field

from movie_cypher import Row
from movie_tools.caveats import about_age, about_unknown
from movie_tools.conditions import Condition, conditions_of
from movie_tools.context import Context
from movie_tools.filters import Filters
from movie_tools.names import commonness, words
from movie_tools.nearest import droppable
from movie_tools.results import Film, Result, listing, sentences
from movie_tools.search import SearchInput, search
from movie_tools.sources import PLOTS, applicable
from movie_tools.tool import Page, tool

MOST_WORDS = 40
FILMS_A_PAGE = 5
TOO_COMMON = 5.95
# Up to this many words are a topic, whose conditions are meant. More are a memory, which is often partly wrong.
TOPIC_WORDS = 3
LENIENCE = 0.6
MISREMEMBERED = (
    "actors", "directors", "any_people", "writers", "composers", "character", "genres", "any_genres", "year_from",
    "year_to", "min_rating", "language", "country", "award", "award_category",
)  # fmt: skip


class PlotSearchInput(Filters):
    description: str = Field(min_length=1, max_length=2000)
    page: Page = 1


async def _question(args: PlotSearchInput, context: Context) -> Result:
    return Result(answer=f"Shall I look for {args.describe()} about “{args.description}”?")


@tool(question=_question, opens_request=True)
async def plot_search(args: PlotSearchInput, context: Context) -> Result:
    """Finds films from a description of the story, or on a topic."""
    terms = telling_words(args.description)
    if not context.holdings.has_plots or not terms:
        return await _without_the_description(args, context, bool(terms))
    args, not_applied = applicable(args, context, asks_more=True)
    args = await args.resolved(context)
    find = _on_a_topic if len(terms) <= TOPIC_WORDS else _from_memory
    result = await find(args, context, terms)
    if result.movies:
        result.values, result.about = [str(film) for film in result.movies], result.movies[0]
    unknown = about_unknown(args if find is _on_a_topic else args.dropping(*MISREMEMBERED))
    result.answer = sentences(not_applied, result.answer, about_age(context, args, result.movies), unknown)
    return result


async def _on_a_topic(args: PlotSearchInput, context: Context, terms: list[str]) -> Result:
    def asked(filters: Filters) -> str:
        among = f" among {filters.describe()}" if filters.conditions() else ""
        return f"“{' '.join(terms)}”{among}"

    if films := await closest_plots(context, terms, conditions_of(args, context), **_page(args)):
        return _matches(asked(args), films)
    none = _none(asked(args), args)
    if args.page > 1:
        return none
    for fields in droppable(args):
        nearest = args.dropping(*fields)
        if films := await closest_plots(context, terms, conditions_of(nearest, context), **_page(args)):
            condition = args.conditions()[fields]
            answer = f"{none.answer} If I leave out “{condition}”, the closest matches are {listing(films)}."
            return Result(status="not_found", answer=answer, movies=films, dropped=list(fields))
    return none


async def _from_memory(args: PlotSearchInput, context: Context, terms: list[str]) -> Result:
    firm = args.dropping(*MISREMEMBERED)
    remembered = Filters(**args.model_dump(include=set(MISREMEMBERED)))
    names = words(" ".join(args.actors + args.directors + args.any_people))
    hints = conditions_of(remembered, context)
    films = await closest_plots(context, terms + names, conditions_of(firm, context), hints=hints, **_page(args))
    asked = f"“{shorten(args.description, 200, placeholder='…')}”"
    if firm.conditions():
        asked += f" among {firm.describe()}"
    if hints:
        asked += f", favouring {remembered.describe()}"
    return _matches(asked, films) if films else _none(asked, args)


def _page(args: PlotSearchInput) -> Row:
    return {"skip": (args.page - 1) * FILMS_A_PAGE, "limit": FILMS_A_PAGE}


def _matches(asked: str, films: list[Film]) -> Result:
    return Result(answer=f"By their summaries, the closest matches for {asked}: {listing(films)}.", movies=films)


def _none(asked: str, args: PlotSearchInput) -> Result:
    no = "no more" if args.page > 1 or args.without else "no"
    return Result(status="not_found", answer=f"I have {no} summaries that match {asked}.")


def telling_words(text: str) -> list[str]:
    """Lower-case letters and digits only, so that nothing in them is Lucene's syntax."""
    distinct = dict.fromkeys(word for word in words(text.replace("'s", "")) if commonness(word) < TOO_COMMON)
    return [word for word in distinct if 1 < len(word) < 40][:MOST_WORDS]


async def closest_plots(
    context: Context,
    terms: list[str],
    conditions: list[Condition],
    limit: int,
    skip: int = 0,
    hints: list[Condition] | None = None,
) -> list[Film]:
    if not terms:
        return []
    verbatim = [term.removesuffix("s") for term in terms] if len(terms) <= TOPIC_WORDS else []
    q = {"words": " ".join(terms), "verbatim": verbatim, "conditions": conditions, "hints": hints or []}
    rows = await context.run("films/plot", q=q | {"lenience": LENIENCE, "skip": skip, "limit": limit})
    return [Film(**row["film"]) for row in rows]


async def _without_the_description(args: PlotSearchInput, context: Context, had_words: bool) -> Result:
    lack = f"{PLOTS.lack}, so I can't look for “{args.description}”. {PLOTS.remedy}" if had_words else ""
    if not args.conditions():
        return Result(status="unsupported", answer=lack or "Tell me more of the story, and I'll look for it.")
    result = await search.call(SearchInput(**args.shared_fields(), page=args.page), context)
    result.answer = sentences(lack, result.answer)
    return result

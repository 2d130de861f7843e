"""PlotSearch: films from a description or a topic, through the full-text index of their summaries."""

from pydantic import Field

from movie_cypher import Row
from movie_tools.context import Context
from movie_tools.filters import Filters
from movie_tools.names import commonness, words
from movie_tools.results import Film, Result, listing
from movie_tools.search import SearchInput, search
from movie_tools.tool import Page, tool

MOST_WORDS = 40
FILMS_A_PAGE = 5
TOO_COMMON = 5.95
# Up to this many words are a topic, whose conditions are meant. More are a memory, which is often partly wrong.
TOPIC_WORDS = 3
LENIENCE = 0.6


class PlotSearchInput(Filters):
    description: str = Field(min_length=1, max_length=2000)
    page: Page = 1


@tool(
    examples={
        "i forget the name, a 1995 comedy in which two sisters inherit a lighthouse": {},
        "films about TITLE": {},
        "got any vampire movies": {},
        "NAME plays a pilot who crashes in the desert": {},
    }
)
async def plot_search(args: PlotSearchInput, context: Context) -> Result:
    """Finds films from a description of the story, or on a topic."""
    args = await args.resolved(context)
    terms = telling_words(args.description)
    if not context.holdings.has_plots or not terms:
        return await _without_the_description(args, context, bool(terms))
    strict = len(terms) <= TOPIC_WORDS
    q = args.parameters() | {"skip": (args.page - 1) * FILMS_A_PAGE, "limit": FILMS_A_PAGE}
    names = [] if strict else words(" ".join(args.actors + args.directors))
    films = await closest_plots(context, q | {"lenience": 0.0 if strict else LENIENCE}, terms + names)
    asked = f"“{' '.join(terms)}”" + (f" among {args.describe()}" if args.conditions() else "") if strict else "that"
    if not films:
        return Result(status="not_found", answer=f"I have no {'more ' * (args.page > 1)}summaries that match {asked}.")
    answer = f"The closest matches for {asked}, by their Wikipedia summaries: {listing(films)}."
    return Result(answer=answer, movies=films, values=[str(film) for film in films], about=films[0])


def telling_words(text: str) -> list[str]:
    """Lower-case letters and digits only, so that nothing in them is Lucene's syntax."""
    distinct = dict.fromkeys(word for word in words(text.replace("'s", "")) if commonness(word) < TOO_COMMON)
    return [word for word in distinct if 1 < len(word) < 40][:MOST_WORDS]


async def closest_plots(context: Context, q: Row, terms: list[str]) -> list[Film]:
    verbatim = [term.removesuffix("s") for term in terms if len(terms) <= TOPIC_WORDS]
    rows = await context.run("films/plot", q=q | {"words": " ".join(terms), "verbatim": verbatim}) if terms else []
    return [Film(**row["film"]) for row in rows]


async def _without_the_description(args: PlotSearchInput, context: Context, had_words: bool) -> Result:
    lack = "I have no plot summaries, so I can't search by story or topic." if had_words else ""
    if not args.conditions():
        return Result(status="unsupported", answer=lack or "Tell me more of the story, and I'll look for it.")
    result = await search.call(SearchInput(**args.model_dump(exclude={"description"})), context)
    return result.model_copy(update={"answer": f"{lack} {result.answer}".strip()})

"""When nothing fits a search: says so, and offers the nearest one that has results."""

from movie_tools.conditions import Condition
from movie_tools.context import Context
from movie_tools.filters import Filters, list_words
from movie_tools.finding.caveats import caveats
from movie_tools.finding.selection import SearchInput, say, select, subject, these
from movie_tools.linking.lookup import catalogue_ends
from movie_tools.results import Film, Result, listing, sentences
from movie_tools.shelving import list_key, read_summary

OFFERED, MOST_LISTS = 5, 10
# What people mind least about comes first. A child's age, and what someone has ruled out, are never given up.
GIVEN_UP_IN_ORDER = (
    "fame", "min_rating", "min_minutes", "year_from", "award", "any_genres", "genres", "country", "language", "owned",
    "on_list", "composers", "writers", "character", "actors", "any_people", "directors",
)  # fmt: skip


def droppable(filters: Filters) -> list[tuple[str, ...]]:
    """The fields of each condition that may be given up, in that order."""
    by_first_field = {fields[0]: fields for fields in filters.conditions()}
    return [by_first_field[name] for name in GIVEN_UP_IN_ORDER if name in by_first_field]


def is_past_the_end(filters: Filters, context: Context) -> bool:
    last = context.holdings.last_year
    return last is not None and (filters.year_from or 0) > last


async def empty_list(context: Context, filters: Filters) -> Result | None:
    if not filters.on_list:
        return None
    lists = (await read_summary(context)).tally.lists
    if list_key(filters.on_list) in map(list_key, lists):
        return None
    others = f"You have films on {listing([list_words(name) for name in lists][:MOST_LISTS])}." if lists else ""
    return Result(status="not_found", answer=sentences(f"There is nothing on {list_words(filters.on_list)}.", others))


async def nothing_fits(
    context: Context, args: SearchInput, film: Film | None = None, unknown: int = 0, also: list[Condition] | None = None
) -> Result:
    if empty := await empty_list(context, args):
        return empty
    more = "more " if args.without else ""
    none = sentences(f"I have no {more}{subject(args, film)}.", await caveats(context, args, [], unknown))
    if is_past_the_end(args, context) and catalogue_ends(context) not in none:
        none = sentences(none, catalogue_ends(context))

    if len(args.actors + args.directors) == 1 and not args.without:
        # "Films with Hitchcock" most likely asks for those that he directed.
        swapped = args.model_copy(update={"actors": args.directors, "directors": args.actors})
        found = await select(context, swapped, film, also)
        if found["total"]:
            other = say(swapped, subject(swapped, film), found)
            return other.model_copy(update={"answer": f"{none} {other.answer}"})

    for dropped in _ever_further(args, context, keeps_more=bool(film or args.series)):
        fields = [field for each in dropped for field in each]
        nearest = args.dropping(*fields).model_copy(update={"show": "movies", "page": 1, "limit": OFFERED})
        if is_past_the_end(args, context):
            nearest.sort = "newest"
        found = await select(context, nearest, film, also)
        if found["total"]:
            left_out = listing([f"“{args.conditions()[each]}”" for each in dropped])
            offered = these(subject(nearest, film), found["total"])
            offer = say(nearest, f"if I leave out {left_out}, I have {offered}", found)
            notes = await caveats(context, nearest, offer.movies)
            answer = sentences(none, offer.answer, "" if notes in none else notes)
            return Result(status="not_found", answer=answer, movies=offer.movies, dropped=fields)
    return Result(status="not_found", answer=none)


def _ever_further(args: SearchInput, context: Context, keeps_more: bool) -> list[list[tuple[str, ...]]]:
    """The conditions to leave out: each alone, then ever more of them, but never all that was asked."""
    if is_past_the_end(args, context):
        return [[("year_from", "year_to")]]
    conditions = droppable(args)
    tries = [[each] for each in conditions] + [conditions[:size] for size in range(2, len(conditions) + 1)]
    return [dropped for dropped in tries if keeps_more or len(dropped) < len(args.conditions())]

"""The one way to find films. Conditions filter, wishes rank, and the weakest condition gives way if nothing fits."""

from collections.abc import Iterator, Sequence

from movie_tools.conditions import Award, Condition, Credit, ForAge, Length, OnList, Series, Shared, Years
from movie_tools.context import Context
from movie_tools.finding.caveats import add_caveats
from movie_tools.finding.company import for_the_youngest, with_members
from movie_tools.finding.selection import Found, page_size, select, shows_values
from movie_tools.finding.standing import Standing, read_standing
from movie_tools.finding.suggestion import suggest
from movie_tools.finding.wording import as_a_list, as_suggestions
from movie_tools.linking.lookup import NEWER_FILMS, catalogue_ends
from movie_tools.part import Part
from movie_tools.ranking.rank import still_reading
from movie_tools.request.edits import Offered
from movie_tools.request.request import Request
from movie_tools.request.wishes import Likeness, Message, Words, firmed, softened
from movie_tools.results import Result, Unanswered, listing, quoted, sentences
from movie_tools.shelving import list_key, read_entries, read_summary
from movie_tools.shelving.wording import your_list

NEAREST, MOST_LISTS = 5, 10
A_NAME = 8
"""From this firmness a condition names somebody or something, and outlasts a topic that nothing fits."""
NEW_HERE = "Rate a few films that you know, or name one that you love, and I'll go by your taste."
ORDER_NEEDS: dict[str | None, Condition] = {"shortest": Length(least=1), "longest": Length(least=1), "awarded": Award()}


async def find(request: Request, context: Context) -> Result:
    """The result's `request` is this one as it now stands. Raises `Unanswered` for a name that is not clear."""
    request, notes, hints = await with_members(await request.resolved(context), context)
    usable, not_applied, advice = _usable(for_the_youngest(request), context)
    standing = await read_standing(context, usable)
    if usable.order == "best" and await _lacks_ratings(context, usable, standing):
        usable, request = (each.but(order=None, purpose="choose", show="movies") for each in (usable, request))
        not_applied.append("best rated first")
    found = await _page(context, usable, standing)
    result = await (_answer(context, usable, found, standing) if found.total else _nearest(context, usable, standing))

    if request.show == "whether" and not not_applied:
        result.answer = sentences("Yes." if found.total else "Not that I know of.", result.answer)
    result.not_applied, result.advice = not_applied, advice + result.advice + hints
    result.notes += notes
    if shows_values(request):
        result.request = request.but(skip=request.skip + page_size(request))
    else:
        result.request = Offered([film.id for film in result.movies]).applied_to(request)
    return result


def _usable(request: Request, context: Context) -> tuple[Request, list[str], list[str]]:
    """The request without what cannot be applied, the words for that, and what would let it be."""
    not_applied, needed = [], ORDER_NEEDS.get(request.order)
    if request.order and request.is_ranked:
        # A ranking offers the best that it has.
        not_applied = [] if request.order in ("best", "popular") else [f"{request.order} first"]
        request = request.but(order=None, skip=0)
    elif needed and not request.of(type(needed)):
        if needed.needs and not needed.needs.is_usable(context):
            lack = f"{needed.needs.lack}, so I can't sort by them."
            raise Unanswered(Result(status="unsupported", answer=lack, advice=[needed.needs.remedy]))
        request = request.but(conditions=(*request.conditions, needed)) if request.order == "awarded" else request

    needs = [(part, firm.needs) for part in request.parts if isinstance(firm := firmed(part), Condition)]
    lacking = [(part, fact) for part, fact in needs if fact and not fact.is_usable(context)]
    missing, facts = [part for part, _ in lacking], [fact for _, fact in lacking]
    if not missing:
        return request, not_applied, []
    lack = f"I have no {listing(list(dict.fromkeys(fact.plural for fact in facts)), 'or')}"
    remedies, rest = [fact.remedy for fact in facts], request.without(*missing)
    if not rest.parts:
        answer = f"{lack}, so I can't look for {request.subject()}."
        raise Unanswered(Result(status="unsupported", answer=answer, advice=remedies))
    return rest, not_applied + [condition.chip for condition in missing], [f"{lack}.", *remedies]


async def _lacks_ratings(context: Context, request: Request, standing: Standing) -> bool:
    """Where most of the best-known films have none, the few that do are not the best."""
    if request.offered or request.skip:
        return False
    films = (await select(context, request.but(order="popular", limit=None, show="movies"), standing)).films
    return 2 * sum(bool(film.rating) for film in films) < len(films)


async def _page(context: Context, request: Request, standing: Standing) -> Found:
    return await (suggest if request.is_ranked else select)(context, request, standing)


async def _answer(context: Context, request: Request, found: Found, standing: Standing) -> Result:
    if request.is_ranked:
        by_ratings = request.purpose == "choose" and any(rating["stars"] > 3 for rating in standing.ratings)
        result = as_suggestions(request, found.films, by_ratings)
        result.notes += [standing.note(), still_reading(context) if request.has(Words, Message) else ""]
        if not (request.parts or request.background or request.offered or standing.ratings):
            result.advice.append(NEW_HERE)
    else:
        result = as_a_list(request, found, await _marks(context, request, found, standing))
    await add_caveats(result, context, request)
    starts = [wish.film for wish in request.of(Likeness) if wish.wanted] + [each.film for each in request.of(Shared)]
    is_of_one = len(result.movies) == 1 or (result.movies and request.purpose == "recall")
    result.about = result.movies[0] if is_of_one else starts[0] if len(starts) == 1 else None
    return result


async def _marks(context: Context, request: Request, found: Found, standing: Standing) -> dict[str, str]:
    marks = dict.fromkeys(request.turned_down, "turned down") | dict.fromkeys(standing.unwanted, "not interested")
    if standing.has_seen_any:
        entries = await read_entries(context, [film.id for film in found.films])
        marks |= {id: "seen" for id, entry in entries.items() if entry.seen}
    return marks


async def _nearest(context: Context, request: Request, standing: Standing) -> Result:
    """Says that nothing fits, and offers what there is without the weakest conditions."""
    if empty := await _empty_list(context, request):
        return empty
    asked = [wish.chip for wish in request.of(Words)]
    more = "more " if request.offered or request.skip or (request.excluded and not request.is_ranked) else ""
    none = f"I have no {more}{request.subject()}{f' for {listing(asked)}' if asked else ''}."
    if request.conditions and not (more or asked) and (await select(context, request.but(show="count"))).total:
        none = f"You have seen or ruled out all the {request.subject()} that I have."
    result = Result(status="not_found", answer=none, notes=[standing.note()])

    for given_up, nearer in _nearer(request, context):
        found = await _page(context, nearer, standing)
        if found.films or (found.total and not given_up):
            result = await _answer(context, nearer, found, standing)
            without = f"So I have dropped {quoted([part.chip for part in given_up])}."
            result.answer = sentences(none, without if given_up else "", result.answer)
            result.dropped = [name for part in given_up for name in part.arguments()]
            result.status = "not_found" if given_up else "answered"
            break
    else:
        await add_caveats(result, context, request)
    if _past_the_end(request, context):
        result.notes.append(catalogue_ends(context))
        result.advice.append(NEWER_FILMS)
    return result


def _nearer(request: Request, context: Context) -> Iterator[tuple[list[Part], Request]]:
    """Ever further from the request, each with what it gives up, but never all that was asked."""
    credits = request.of(Credit)
    if len(credits) == 1 and credits[0].role in ("actor", "director") and not request.offered:
        # "Films with Hitchcock" most likely asks for those that he directed.
        swapped = credits[0].model_copy(update={"role": "actor" if credits[0].role == "director" else "director"})
        yield [], request.but(conditions=(*request.without(credits[0]).conditions, swapped))
    if request.skip:
        return  # A later page of another request would skip its best films.

    base = request.but(show="movies", limit=min(request.limit or NEAREST, NEAREST))
    if years := _past_the_end(request, context):
        yield [years], base.without(years).but(order="newest", wishes=(), purpose="list")
        return
    if any(series.after for series in request.of(Series)):
        return  # No other film is a sequel.
    weakest = sorted((each for each in request.conditions if each.may_give_way), key=lambda each: each.firmness)
    names = [each for each in weakest if each.firmness >= A_NAME]
    ways: list[Sequence[Part]] = [[wish for wish in request.of(Words) if wish.of == "mood"]]
    ways += [[each] for each in weakest if each not in names]
    ways += [request.of(Words)] if request.conditions else []
    ways += [[each] for each in names] + [weakest[:size] for size in range(2, len(weakest) + 1)]
    for given_up in filter(None, ways):
        nearer = base.without(*given_up)
        if nearer.is_ranked:
            hints = [softened(each) for each in given_up if isinstance(each, Condition)]
            nearer = nearer.but(background=(*nearer.background, *hints))
        if any(not isinstance(part, ForAge) for part in nearer.parts):
            yield list(given_up), nearer


def _past_the_end(request: Request, context: Context) -> Years | None:
    last = context.catalogue.last_year
    return next((years for years in request.of(Years) if last and years.wanted and (years.first or 0) > last), None)


async def _empty_list(context: Context, request: Request) -> Result | None:
    for asked in request.of(OnList):
        lists = (await read_summary(context)).tally.lists
        if not asked.is_a_members and list_key(asked.name) not in map(list_key, lists):
            others = f"You have films on {listing([your_list(name) for name in lists][:MOST_LISTS])}." if lists else ""
            return Result(status="not_found", answer=sentences(f"There is nothing on {your_list(asked.name)}.", others))
    return None

"""Questions about the films that some conditions select: how many, who made them, or a fact of the one that fits."""

from dataclasses import replace
from itertools import pairwise

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision
from movie_agent.films.intents.utterance import UNNAMED, Utterance, refuse, run, which_of
from movie_agent.films.intents.wanted import Wanted
from movie_tools import Context, Film, Result
from movie_tools.conditions import Award, Series
from movie_tools.conditions.award import with_awards_merged
from movie_tools.conditions.character import Character
from movie_tools.finding.caveats import add_caveats
from movie_tools.finding.find import find
from movie_tools.linking.lookup import NEWER_FILMS, Name, catalogue_ends
from movie_tools.part import Arguments, Part
from movie_tools.request import edits
from movie_tools.request.order import Order
from movie_tools.request.request import Request, Show
from movie_tools.request.wishes import Wish, Words, firmed
from movie_tools.results import Unanswered, listing, quoted

SHOWS: dict[str, Show] = {"actors": "actors", "directors": "directors", "genres": "genres", "year": "years"}
FIGURES: dict[str, Order] = {"length": "longest", "rating": "best"}
"""The orders in which a list shows the figure that an intent asks for."""
A_NEW_START = 20
"""Years after which the next film of the same name more likely starts another series than continues one."""
A_RUN = 10
"""Films of one series follow each other in fewer years than this."""


async def about_a_selection(said: Utterance, wanted: Wanted, question: Arguments) -> list[Decision]:
    # A fact is asked of the films that were described, so a doubtful condition holds, and the answer restates it.
    wanted.parts = await _without_the_dating_prize(said, with_awards_merged([firmed(part) for part in wanted.parts]))
    if said.intent == "count":
        return [_count(said, wanted)]
    if missed := [slot.text for slot in wanted.not_understood] + wanted.unknown:
        return [refuse(_cannot_find_by(missed))]

    changes = [edits.Set(wanted.parts), edits.Arrange(wanted.arrangement), edits.Exclude(wanted.excluded)]
    is_a_story = any(isinstance(part, Words) and part.of == "description" for part in wanted.parts)
    request = edits.apply(Request(), [edits.Start("recall" if is_a_story else "list"), *changes])
    is_of_one = is_a_story or said.intent == "character" or (request.order is not None and request.limit in (None, 1))
    # The list of a prize's winners says who won it.
    is_a_list = said.intent == "overview" or (
        said.intent == "awards" and "award_category" in question and not is_of_one
    )
    if not is_a_list and (chain := await _of_the_one_film(said, request, question, is_of_one)):
        return chain
    show = "movies" if request.is_ranked else SHOWS.get(said.intent, "movies")
    request = edits.apply(said.state.request, [edits.Start(request.purpose or "list", show), *changes])
    if not request.is_ranked:
        request = request.but(order=request.order or FIGURES.get(said.intent))
    return [_exactly(said, request)]


def _cannot_find_by(missed: list[str]) -> str:
    return f"I can't find films by {quoted(missed, 'or')}, so I can't answer that."


async def _without_the_dating_prize(said: Utterance, parts: list[Part]) -> list[Part]:
    """In "Best Actress the year that Rocky won Best Picture", the prize after the film only describes it."""
    dating = [slot for slot in said.of("year_of") if slot.films]
    if not dating or sum(isinstance(part, Award) for part in parts) < 2:
        return parts
    rows = await said.context.run("films/by_id", ids=[dating[0].films[0].id])
    won = [Award(category=category) for row in rows for category in row["film"]["oscars_won"] or []]
    later = [each for slot in said.of("award") if slot.span.start > dating[0].span.start for each in slot.conditions]
    its_own = [each for each in later if each in won][:1]
    return [part for part in parts if part not in its_own]


def _exactly(said: Utterance, request: Request) -> Decision:
    looking_up = said.lookup.of(request)

    async def work(context: Context) -> Result:
        assert looking_up.work
        return await as_asked(await looking_up.work(context), request, context)

    return replace(looking_up, work=work)


async def as_asked(found: Result, request: Request, context: Context) -> Result:
    """The finder gives up conditions to have something to offer, but a fact of those other films is no answer."""
    if found.not_applied and request.show != "count":
        return Result(status="unsupported", answer=_cannot_find_by(found.not_applied), advice=found.advice)
    characters = [each.name for each in request.of(Character)]
    if not (found.dropped or (characters and found.status == "not_found")):
        return found
    request = await request.resolved(context)
    about = f" for {listing(asked)}" if (asked := [wish.chip for wish in request.of(Words)]) else ""
    answer = f"I have no {request.subject()}{about}."
    if characters:
        others = request.without(*request.of(Character))
        answer = (
            f"I don't know who played {listing(characters)}{f' in {others.subject()}' if others.conditions else ''}."
        )
    result = Result(status="not_found", answer=answer, not_applied=found.not_applied, request=request)
    await add_caveats(result, context, request)
    if NEWER_FILMS in found.advice:
        result.notes.append(catalogue_ends(context))
        result.advice.append(NEWER_FILMS)
    return result


def already_done(action: Action, result: Result) -> Decision:
    async def work(context: Context) -> Result:
        return result

    return Decision([action], work=work)


def _count(said: Utterance, wanted: Wanted) -> Decision:
    request = said.state.request
    is_of_the_last_list = said.of("movie") or not (wanted.parts or wanted.not_understood)
    parts = [*(request.parts if is_of_the_last_list and said.state.is_on_the_request else []), *wanted.parts]
    missed = [slot.text for slot in wanted.not_understood] + wanted.unknown
    missed += [part.chip for part in parts if isinstance(part, Wish) and part.chip]
    conditions = [part for part in parts if not isinstance(part, Wish)]
    if missed and not conditions:
        return refuse(f"I can't count films by {quoted(missed, 'or')}.")
    said.turn.left_out += missed
    changes = [edits.Start("list", "count"), edits.Set(conditions), edits.Exclude(wanted.excluded)]
    return _exactly(said, edits.apply(request, changes))


async def _of_the_one_film(said: Utterance, request: Request, question: Arguments, is_of_one: bool) -> list[Decision]:
    """Finds the film, and asks about it: "who stars in Nolan's newest film?". Nothing, if no one film is meant."""
    opens_a_series = bool(request.of(Series)) and request.order == "oldest" and not request.skip
    request = request.but(limit=3 if opens_a_series else 1)
    try:
        found = await find(request, said.context)
    except Unanswered:
        return []
    is_the_only_one = not (found.total or request.is_ranked)
    if found.status != "answered" or found.not_applied or not found.movies or not (is_of_one or is_the_only_one):
        return []
    films = [Name(film.title, film.id, film.year) for film in found.movies]
    said.context.known |= {str(film): [film] for film in films}
    question = question | {"entity_type": "movie"}
    if opens_a_series and _starts_twice(found.movies):
        return [which_of(films[:2], Action(tool="Information", args=question | {"entity": UNNAMED}))]
    found.request = None  # A question about one film leaves the open request as it is.
    return [already_done(said.lookup.action(request), found), run("Information", entity=str(films[0]), **question)]


def _starts_twice(films: list[Film]) -> bool:
    """Whether a lone early film is followed, long after, by a run of them."""
    gaps = [(later.year or 0) - (earlier.year or 0) for earlier, later in pairwise(films)]
    return len(gaps) > 1 and gaps[0] > A_NEW_START and gaps[1] < A_RUN

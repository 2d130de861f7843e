"""Questions about the films that some conditions select: how many, who made them, or a fact of the one that fits."""

from itertools import pairwise

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision
from movie_agent.films.intents.utterance import UNNAMED, Utterance, refuse, run, which_of
from movie_agent.films.intents.wanted import Wanted
from movie_tools import Context, Film, Result
from movie_tools.conditions import Series
from movie_tools.finding.find import find
from movie_tools.linking.lookup import Name
from movie_tools.part import Arguments
from movie_tools.request import edits
from movie_tools.request.request import Request, Show
from movie_tools.request.wishes import Wish, Words, firmed
from movie_tools.results import Unanswered, quoted

SHOWS: dict[str, Show] = {"actors": "actors", "directors": "directors", "genres": "genres", "year": "years"}
A_NEW_START = 20
"""Years after which the next film of the same name more likely starts another series than continues one."""
A_RUN = 10
"""Films of one series follow each other in fewer years than this."""


async def about_a_selection(said: Utterance, wanted: Wanted, question: Arguments) -> list[Decision]:
    # A fact is asked of the films that were described, so a doubtful condition holds, and the answer restates it.
    wanted.parts = [firmed(part) for part in wanted.parts]
    if said.intent == "count":
        return [_count(said, wanted)]
    if missed := [slot.text for slot in wanted.not_understood] + wanted.unknown:
        return [refuse(f"I can't find films by {quoted(missed, 'or')}, so I can't answer that.")]

    changes = [edits.Set(wanted.parts), edits.Arrange(wanted.arrangement), edits.Exclude(wanted.excluded)]
    is_a_story = any(isinstance(part, Words) and part.of == "description" for part in wanted.parts)
    request = edits.apply(Request(), [edits.Start("recall" if is_a_story else "list"), *changes])
    is_of_one = is_a_story or said.intent == "character" or (request.order is not None and request.limit in (None, 1))
    if said.intent != "overview" and (chain := await _of_the_one_film(said, request, question, is_of_one)):
        return chain
    show = "movies" if request.is_ranked else SHOWS.get(said.intent, "movies")
    return [said.lookup.of(edits.apply(said.state.request, [edits.Start(request.purpose or "list", show), *changes]))]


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
    return said.lookup.of(edits.apply(request, changes))


async def _of_the_one_film(said: Utterance, request: Request, question: Arguments, is_of_one: bool) -> list[Decision]:
    """Finds the film, and asks about it: "who stars in Nolan's newest film?". Nothing, if no one film is meant."""
    opens_a_series = bool(request.of(Series)) and request.order == "oldest" and not request.skip
    request = request.but(limit=3 if opens_a_series else 1)
    try:
        found = await find(request, said.context)
    except Unanswered:
        return []
    if found.status != "answered" or not found.movies or not (is_of_one or not (found.total or request.is_ranked)):
        return []
    films = [Name(film.title, film.id, film.year) for film in found.movies]
    said.context.known |= {str(film): [film] for film in films}
    question = question | {"entity_type": "movie"}
    if opens_a_series and _starts_twice(found.movies):
        return [which_of(films[:2], Action(tool="Information", args=question | {"entity": UNNAMED}))]

    async def first_step(context: Context) -> Result:
        return found.model_copy(update={"request": None})  # A question about one film leaves the open request as it is.

    return [
        Decision([said.lookup.action(request)], work=first_step),
        run("Information", entity=str(films[0]), **question),
    ]


def _starts_twice(films: list[Film]) -> bool:
    """Whether a lone early film is followed, long after, by a run of them."""
    gaps = [(later.year or 0) - (earlier.year or 0) for earlier, later in pairwise(films)]
    return len(gaps) > 1 and gaps[0] > A_NEW_START and gaps[1] < A_RUN

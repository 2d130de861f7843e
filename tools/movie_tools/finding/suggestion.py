"""Ranks the films that meet a request's conditions by its wishes."""

from itertools import product

from movie_cypher import Row
from movie_tools.conditions import Avoid, OfGenre, OnList, Owned, Seen
from movie_tools.context import Context
from movie_tools.finding.scope import scope_of
from movie_tools.finding.selection import Found
from movie_tools.finding.standing import Standing
from movie_tools.predicates import is_among, on_the_shelf
from movie_tools.ranking.rank import rank
from movie_tools.ranking.wishes import Viewer, Wishes
from movie_tools.request.request import Request
from movie_tools.request.wishes import Likeness, TheirGenre, Wish, Words
from movie_tools.results import Film

SUGGESTIONS_A_PAGE = 5
KEPT_A_TURN, FAINTEST = 0.8, 0.3
"""What is left of a wish after each later message, and at the least."""
BESIDE_A_WISH, BESIDE_A_CONDITION = 0.3, 0.7
"""What is left of the background where the request has a direction of its own."""
AVOIDED = -0.5


async def suggest(context: Context, request: Request, standing: Standing) -> Found:
    context = context.untraced() if standing.members else context
    scope = await scope_of(context, [*request.conditions, *standing.conditions, *_only_for_them(request, standing)])
    wishes = await _wishes(context, request, standing)
    wishes.hints += scope.hints
    named = [wish.film.id for wish in (*request.wishes, *request.background) if isinstance(wish, Likeness)]
    refused = [*request.turned_down] if request.purpose == "recall" else [*request.turned_down, *standing.unwanted]
    refused += [id for _, theirs in standing.members for id in theirs.unwanted]
    # Only a suggestion from all films is spoilt by the user's having spoken of the film before.
    if request.purpose != "choose" or request.has(OnList, Owned, Seen):
        named = [wish.film.id for wish in request.of(Likeness)]
    is_new = is_among(list({*request.offered, *request.excluded, *refused, *named}), wanted=False)
    is_to_be_picked = [is_among(request.among)] if request.among else []

    films: list[Film] = []
    limit = request.limit or SUGGESTIONS_A_PAGE
    again = [[is_among(list(request.passed_over), wanted)] for wanted in (False, True)] if request.passed_over else [[]]
    for by_the_shelf, by_the_thread in product(_rounds(context, request, standing), again):
        if len(films) < limit:
            q = scope.parameters(is_new, *is_to_be_picked, *by_the_shelf, *by_the_thread)
            films += await rank(context, wishes, q, request.skip, limit)
    return Found(films[:limit], len(films[:limit]))


def _only_for_them(request: Request, standing: Standing) -> list[OfGenre]:
    """Another viewer's genres must hold, where no taste of the user's own is to be met too."""
    theirs = tuple(wish.genre for wish in request.of(TheirGenre))
    own_films = [wish for wish in request.of(Likeness) if wish.wanted and not wish.is_theirs]
    own_genres = [each for each in request.of(OfGenre) if each.wanted]
    return [OfGenre(any_of=theirs)] if theirs and not (standing.ratings or own_films or own_genres) else []


def _rounds(context: Context, request: Request, standing: Standing) -> list[list[Row]]:
    """Seen films are not suggested, and come last in a search. One that is half remembered has usually been seen."""
    if standing.members and not any(seen.wanted for seen in request.of(Seen)):
        everyone = [context.user_id, *(adult.user_id for adult, _ in standing.members)]
        return [[on_the_shelf("seen", viewer, wanted=False) for viewer in everyone]]
    if not standing.has_seen_any or request.purpose == "recall" or request.of(Seen):
        return [[]]
    unseen, seen = ([on_the_shelf("seen", context.user_id, wanted)] for wanted in (False, True))
    return [unseen] if request.purpose == "choose" else [unseen, seen]


async def _wishes(context: Context, request: Request, standing: Standing) -> Wishes:
    is_choosing = request.purpose == "choose"
    user = Viewer(ratings=standing.ratings if is_choosing else [], genres=dict.fromkeys(standing.always_genres, 1))
    user.genres |= {genre: 1 for each in request.of(OfGenre) if each.wanted for genre in each.any_of}
    wishes = Wishes([user], is_a_memory=request.purpose == "recall", seed=context.user_id)

    latest = max((wish.turn for wish in request.wishes), default=0)
    has_new_words = any(words.turn == latest for words in request.of(Words))
    wishes.is_steered = has_new_words and any(wish.turn < latest for wish in request.wishes)
    for wish in request.wishes:
        await wish.add_to(wishes, wish.strength if wishes.is_a_memory else _pull(wish, latest), context)
    if is_choosing and not (standing.members and standing.ratings):  # Everyone is then judged by their ratings alike.
        share = BESIDE_A_WISH if request.has_wishes else BESIDE_A_CONDITION if request.conditions else 1
        latest = max((wish.turn for wish in request.background), default=0)
        for wish in request.background:
            await wish.add_to(wishes, share * _pull(wish, latest), context)
    wishes.words |= {avoid.text: AVOIDED for avoid in request.of(Avoid)}
    for adult, theirs in standing.members:
        genres = dict.fromkeys(theirs.always_genres, 1.0)
        wishes.viewers.append(Viewer(adult.name, genres=genres, ratings=theirs.ratings, is_a_member=True))
    return wishes


def _pull(wish: Wish, latest: int) -> float:
    return wish.strength * max(KEPT_A_TURN ** (latest - wish.turn), FAINTEST)

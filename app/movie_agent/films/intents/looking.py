"""Hands a typed request to the finder."""

from functools import partial
from typing import cast

from movie_agent.core.events import Action
from movie_agent.core.turn import Act, Turn
from movie_agent.films.intents.utterance import refuse
from movie_agent.films.proposing import Proposer, Proposing
from movie_tools import Context, Result
from movie_tools.request.request import Request


def look_for(request: Request, turn: Turn) -> Act:
    if not (request.parts or request.order) and request.purpose == "list" and request.show == "movies":
        request = request.but(purpose="choose")  # A list of the whole catalogue would answer nothing.
    work = partial(_only_noted, request) if turn.is_replayed else partial(_proposer(turn).if_quick, request, turn)
    return Act([as_an_action(request, turn)], work=work)


def think_harder(request: Request, turn: Turn) -> Act:
    if not request.purpose or not request.is_ranked:
        return refuse("Ask me for suggestions first, and then I can have the chat model think about them.")
    if turn.models.obstacle or turn.is_replayed:
        return refuse("That takes the chat model, which is not available now.")
    return Act([as_an_action(request, turn)], work=partial(_proposer(turn).think_harder, request, turn))


def _proposer(turn: Turn) -> Proposer:
    return cast(Proposing, turn.domain).proposer


def as_an_action(request: Request, turn: Turn) -> Action:
    """What the transcript shows, and what is run again once the user has said which name is meant."""
    tool = turn.tools[request.tool]
    return Action(tool=tool.name, args={name: v for name, v in request.arguments().items() if name in tool.fields})


async def _only_noted(request: Request, context: Context) -> Result:
    """In a client's history, the films that count are those of the answer that the user read."""
    return Result(answer="", request=await request.resolved(context))

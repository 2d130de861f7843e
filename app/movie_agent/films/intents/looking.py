"""Hands a typed request to the finder."""

from functools import partial

from movie_agent.core.events import Action
from movie_agent.core.turn import Act, Turn
from movie_tools import Context, Result
from movie_tools.finding.find import find
from movie_tools.request.request import Request


def look_for(request: Request, turn: Turn) -> Act:
    if not (request.parts or request.order) and request.purpose == "list" and request.show == "movies":
        request = request.but(purpose="choose")  # A list of the whole catalogue would answer nothing.
    return Act([as_an_action(request, turn)], work=partial(_only_noted if turn.is_replayed else find, request))


def as_an_action(request: Request, turn: Turn) -> Action:
    """What the transcript shows, and what is run again once the user has said which name is meant."""
    tool = turn.tools[request.tool]
    return Action(tool=tool.name, args={name: v for name, v in request.arguments().items() if name in tool.fields})


async def _only_noted(request: Request, context: Context) -> Result:
    """In a client's history, the films that count are those of the answer that the user read."""
    return Result(answer="", request=await request.resolved(context))

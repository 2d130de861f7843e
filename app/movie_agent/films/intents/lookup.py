"""Hands a typed request to the finder."""

from dataclasses import dataclass
from functools import partial

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision, Turn
from movie_agent.films.proposing import Proposer
from movie_tools import Context, Result
from movie_tools.request.request import Request

NOTHING_TO_THINK_OF = "Ask me for suggestions first, and then I can have the chat model think about them."
NO_MODEL = "That takes the chat model, which is not available now."


@dataclass
class Lookup:
    turn: Turn
    proposer: Proposer

    def of(self, request: Request) -> Decision:
        if not (request.parts or request.order) and request.purpose == "list" and request.show == "movies":
            request = request.but(purpose="choose")  # A list of the whole catalogue would answer nothing.
        if self.turn.is_replayed:
            return Decision([self.action(request)], work=partial(_only_noted, request))
        return Decision([self.action(request)], work=partial(self.proposer.if_quick, request, self.turn))

    def with_the_model(self, request: Request) -> Decision:
        models = self.turn.models
        if not request.purpose or not request.is_ranked:
            return Decision([], instead=Result(status="unsupported", answer=NOTHING_TO_THINK_OF))
        if models.obstacle or not models.is_in_use or self.turn.is_replayed:
            return Decision([], instead=Result(status="unsupported", answer=NO_MODEL))
        return Decision([self.action(request)], work=partial(self.proposer.think_harder, request, self.turn))

    def action(self, request: Request) -> Action:
        """What the transcript shows, and what is run again once the user has said which name is meant."""
        tool = self.turn.tools[request.tool]
        return Action(tool=tool.name, args={name: v for name, v in request.arguments().items() if name in tool.fields})


async def _only_noted(request: Request, context: Context) -> Result:
    """In a client's history, the films that count are those of the answer that the user read."""
    return Result(answer="", request=await request.resolved(context))

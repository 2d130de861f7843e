"""Has the chat model name films for a request. The finder holds each to the conditions, and ranks it with ours."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from movie_agent.core.turn import Turn
from movie_agent.model.models import Models
from movie_agent.model.prompt import Call, Prefix, Prompt, exactly, user
from movie_cypher import Failure
from movie_tools import Context, Result
from movie_tools.finding.find import find
from movie_tools.finding.tools import with_proposals
from movie_tools.request.request import Request
from movie_tools.request.wishes import Likeness, Message, Proposal, Words

THINK_HARDER = "Think harder"
FILMS, LONGEST_PROSE, MOST_PARTS = 6, 500, 16
SCHEMA = exactly(
    {"films": {"type": "array", "items": {"type": "string", "maxLength": 70}, "minItems": FILMS, "maxItems": FILMS}}
)
TASKS = {"recall": "real films that this may be, the likeliest first"}
SUGGESTING = "real, well-regarded films that fit this request, other than those that it names"
SAMPLE = Request(purpose="choose", wishes=(Words(text="a quiet film about a long journey", of="topic"),))
NO_HELP = "I asked the chat model, but none of the films that it named is in my catalogue and fits."
HELPED = "The chat model proposed some of these, and I checked them against the catalogue."

Ask = Callable[[Prompt], Awaitable[Call]]


class Proposer:
    def __init__(self, prefix: Prefix, budget: float) -> None:
        """It writes after `guided`'s prefix, so that the server keeps that in its one cache slot."""
        self._prefix, self._budget = prefix, budget
        self.is_quick = False
        """Whether it has been measured to answer within the budget, so that it is asked for every suggestion."""

    async def measure(self, models: Models) -> None:
        if self._budget and models.server.is_private:
            with suppress(TimeoutError, Failure):
                async with asyncio.timeout(self._budget):
                    await self._titles(SAMPLE, partial((await models.gate()).call, user_id=""))
                self.is_quick = True

    async def if_quick(self, request: Request, turn: Turn, context: Context) -> Result:
        """A model that is busy, slow or away only leaves the answer to the graph."""
        if self.is_quick and may_help(request) and not turn.models.obstacle:
            with suppress(TimeoutError, Failure):
                async with asyncio.timeout(self._budget):
                    titles = await self._titles(request, turn.ask)
                request = await with_proposals(request, titles, context)
        return await find(request, context)

    async def think_harder(self, request: Request, turn: Turn, context: Context) -> Result:
        titles = await self._titles(request, turn.ask)
        request = await with_proposals(request, titles, context)
        result = await find(request, context)
        proposed = {wish.film.id for wish in request.of(Proposal)}
        result.notes.insert(0, HELPED if any(film.id in proposed for film in result.movies) else NO_HELP)
        return result

    async def _titles(self, request: Request, ask: Ask) -> list[str]:
        task = f'Now name {FILMS} {TASKS.get(request.purpose or "", SUGGESTING)}, as {{"films":["Title (year)"]}}.'
        call = await ask(Prompt(self._prefix, [user(f"{task}\n{_described(request)}")], SCHEMA, max_tokens=150))
        try:
            items = json.loads(call.reply)["films"][:FILMS]
        except (ValueError, TypeError, KeyError):  # Some servers ignore a schema.
            return []
        # A small model may put several in one, as the request does.
        return [title[:200] for item in items for title in str(item).split("; ")][:FILMS]


def may_help(request: Request) -> bool:
    return request.is_ranked and bool(request.wishes or request.background)


def _described(request: Request) -> str:
    """In few words, since a CPU reads 20 of them a second."""
    chips = [part.text if isinstance(part, Words) else part.chip for part in request.parts if part.chip]
    liked = [str(wish.film) for wish in request.background if isinstance(wish, Likeness) and wish.wanted]
    lines = {
        "Request": "; ".join(chips[:MOST_PARTS])[: 2 * LONGEST_PROSE],
        "In their words": " ".join(wish.text for wish in request.of(Message))[:LONGEST_PROSE],
        "Films that came up before": "; ".join(dict.fromkeys(liked[-MOST_PARTS // 2 :])),
    }
    return "\n".join(f"{name}: {text}" for name, text in lines.items() if text)

"""The film that a user last settled on, so that a page can ask how it was."""

from datetime import UTC, datetime, timedelta

from pydantic import BaseModel

from movie_agent.core.record import TurnRecord
from movie_agent.data.details import read_cards
from movie_tools import Context, Film

DAYS = 7
"""After so long, nothing is asked."""


class Choice(BaseModel):
    movie: Film
    thread_id: str
    time: datetime


async def read_choice(context: Context) -> Choice | None:
    """None once the user has rated it, or turned it down."""
    rows = await context.run("threads/chosen", viewer=context.user_id, days=DAYS)
    if not rows:
        return None
    turn = TurnRecord.model_validate_json(rows[0]["record"])
    time = datetime.fromisoformat(turn.time)
    if not turn.reply.chosen or datetime.now(UTC) - time > timedelta(DAYS):
        return None
    for entry in await read_cards(context, [turn.reply.chosen]):
        if not entry.rating and not entry.unwanted:
            return Choice(movie=entry.movie, thread_id=turn.reply.thread_id, time=time)
    return None


async def close_choices(context: Context) -> None:
    await context.run("threads/close_choices", viewer=context.user_id, days=DAYS)

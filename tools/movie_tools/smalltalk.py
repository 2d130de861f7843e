"""Smalltalk: what to say when no other tool is needed."""

from typing import Literal

from pydantic import Field

from movie_tools.context import Context
from movie_tools.lookup import catalogue_ends
from movie_tools.results import Result
from movie_tools.tool import Input, tool


class SmalltalkInput(Input):
    query: str | None = Field(None, max_length=2000)
    topic: Literal["greeting", "thanks", "help", "remark", "off_topic"] = "greeting"


@tool(
    examples={
        "hey there": {"topic": "greeting"},
        "cheers, bye": {"topic": "thanks"},
        "how do i use you": {"topic": "help"},
        "my uncle thinks TITLE is great": {"topic": "remark"},
        "write me a poem about tax": {"topic": "off_topic"},
    }
)
async def smalltalk(args: SmalltalkInput, context: Context) -> Result:
    """For greetings, thanks, help, other people's opinions, and anything that is not about films."""
    answers = {
        "greeting": "Hello! Ask me about a film, an actor or a director, or for something to watch.",
        "thanks": "You're welcome. Enjoy the film!",
        "help": (
            f"I know {context.holdings.films:,} films. I can tell you who made one and who is in it, search by people, "
            f"genre, year or rating, {'find a film from its story, ' * context.holdings.has_plots}show how two people "
            f"are connected, remember your ratings and recommend from them. {catalogue_ends(context)}"
        ),
        "remark": "I see. I only save your own ratings, so I have stored nothing.",
        "off_topic": "I can't help with that. I know films: who made them, their genres, years and ratings.",
    }
    return Result(status="unsupported" if args.topic == "off_topic" else "answered", answer=answers[args.topic].strip())

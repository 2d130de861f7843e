"""Smalltalk: what to say when no other tool is needed."""

from typing import Literal

from pydantic import Field

from movie_tools.context import Context
from movie_tools.linking.lookup import catalogue_ends
from movie_tools.results import Result, Status, listing, paragraphs, sentences
from movie_tools.sources import CHARACTERS, LANGUAGE, LENGTH, OSCARS, PLOTS
from movie_tools.tool import Input, tool

ANSWERS = {
    "greeting": "Hello! Ask me about a film, an actor or a director, or for something to watch.",
    "thanks": "You're welcome. Enjoy the film!",
    "remark": "I see. I only save your own ratings, so I have stored nothing.",
    "off_topic": "I can't help with that. I can answer questions about films, and help you choose one.",
    "unclear": (
        "I'm not sure what you would like. You could ask “Who directed Jaws?” or “Suggest a comedy from the 1990s”."
    ),
    "noted": "I see. Nothing was stored.",
    "erase": (
        "Nothing has changed: here I forget only the films that you name. "
        "To erase all your data and conversations, see Settings on this service's page."
    ),
    "declined": "All right, I have changed nothing.",
}
STATUSES: dict[str, Status] = {"off_topic": "unsupported", "erase": "unsupported", "unclear": "needs_clarification"}


class SmalltalkInput(Input):
    query: str | None = Field(None, max_length=6000, description="the user's words")
    topic: Literal["greeting", "thanks", "help", "remark", "off_topic", "unclear", "noted", "declined", "erase"] = (
        Field("greeting", description="which of these it is")
    )


@tool(
    intents={topic: {"topic": topic} for topic in ("greeting", "thanks", "help", "off_topic", "unclear", "erase")},
    is_aside=True,
)
async def smalltalk(args: SmalltalkInput, context: Context) -> Result:
    """For greetings, thanks, help, other people's opinions, and anything that is not about films."""
    answer = _abilities(context) if args.topic == "help" else ANSWERS[args.topic]
    return Result(status=STATUSES.get(args.topic, "answered"), answer=answer)


def _abilities(context: Context) -> str:
    """Only what the loaded catalogue can do."""
    loaded = [fact.name for fact in (LENGTH, LANGUAGE, CHARACTERS, OSCARS) if fact.is_loaded(context)]
    conditions = listing(["people", "genre", "year", "rating", *loaded], "or")
    facts = sentences(
        f"I know {context.catalogue.films:,} films. I can tell you about one, compare several, search by {conditions}, "
        "and show how two people are connected.",
        "I can find a film from its story." if PLOTS.is_loaded(context) else "",
    )
    return paragraphs(
        facts,
        "Ask for something to watch, then narrow it down: “nothing before 1990”, “seen the first two”.",
        "I remember your ratings, what you have seen, your lists and tastes such as “I never want horror”, and I "
        "recommend from them. “Undo” takes back the last change.",
        catalogue_ends(context),
    )

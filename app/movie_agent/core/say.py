"""Puts a turn's results together as one answer."""

from movie_agent.core.check import is_named
from movie_agent.core.turn import Turn
from movie_tools.filters import Filters
from movie_tools.results import Answer, Status, listing

GAVE_UP = "I could not work that out. Try asking it more simply, one thing at a time."
URGENCY: tuple[Status, ...] = ("needs_clarification", "answered", "not_found", "unsupported", "gave_up")


def say(turn: Turn) -> Answer:
    results = [seen.result for seen in turn.observations]
    text = turn.text or "\n\n".join(dict.fromkeys(result.answer for result in results))
    if turn.gave_up and not turn.text:
        text = f"{GAVE_UP} What I found so far:\n\n{text}" if text else GAVE_UP
    if left_out := _left_out(turn):
        text = f"I couldn't apply {listing([f'“{words}”' for words in left_out])}, so this ignores it.\n\n{text}"

    films = {film.id: film for result in results for film in result.movies}.values()
    people = {person.name: person for result in results for person in result.people}.values()
    status = min((result.status for result in results), key=URGENCY.index, default="answered")
    return Answer(
        status="gave_up" if turn.gave_up else status,
        answer=text,
        movies=[film for film in films if not turn.text or is_named(film.title, text)],
        people=[person for person in people if not turn.text or is_named(person.name, text)],
        total=next((result.total for result in reversed(results) if result.total), None),
        options=next((result.options for result in results if result.status == "needs_clarification"), None),
    )


def _left_out(turn: Turn) -> list[str]:
    """A list that seems to meet a condition which nobody applied would mislead."""
    lists = [
        seen
        for seen in turn.observations
        if issubclass(turn.tools[seen.tool].args_schema, Filters) and seen.result.status == "answered"
    ]
    searched = " ".join(seen.args.get("description", "") for seen in lists)
    conditions = [mention.text for mention in turn.asked.of("unsupported") if not is_named(mention.text, searched)]
    return list(dict.fromkeys(turn.notes + conditions)) if lists else []

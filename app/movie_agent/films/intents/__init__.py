"""From an utterance to what is done: first its writes, then its request. Each intent has one handler."""

from collections.abc import Awaitable, Callable

from movie_agent.core.turn import Decision
from movie_agent.films.intents import (
    chat,
    comparisons,
    facts,
    favourite,
    lists,
    opinions,
    own_viewing,
    people,
    repairs,
    saving,
    shelf,
)
from movie_agent.films.intents.utterance import Utterance, refuse, run
from movie_agent.films.reader.labels import CHAT, LISTS, ON_A_PERSON
from movie_tools.conditions.shelf import list_name
from movie_tools.parsing.numbers import arithmetic
from movie_tools.request.edits import Remember

ONLY_ENGLISH = "Without the chat model I can only read English, and that model is not available now."
STATEMENTS = (*CHAT, "yes", "no", "same", "undo")


async def _calculate(said: Utterance) -> list[Decision]:
    return [run("Calculator", expression=arithmetic(" ".join(slot.text for slot in said.of("sum")[-1:])))]


HANDLERS: dict[str, Callable[[Utterance], Awaitable[list[Decision]]]] = {
    **dict.fromkeys(LISTS, lists.handle),
    **dict.fromkeys(("compare", "compare.whether", "gap", "common"), comparisons.compare),
    **dict.fromkeys(("yes", "no"), chat.assent),
    "count": facts.handle,
    "count.each": comparisons.count_each,
    "connection": comparisons.connection,
    "calculate": _calculate,
    "shelf": shelf.handle,
    "diary": own_viewing.diary,
    "own_viewing.again": own_viewing.again,
    "stats": own_viewing.stats,
    "same": repairs.same,
    "correct": repairs.correct,
    "why": chat.why,
    "undo": chat.undo,
    "restart": chat.restart,
    "note": chat.note,
    "choose": chat.choose,
    "pick": favourite.pick,
    "tv": chat.tv,
    "think": chat.think,
    "people.rank": people.rank,
}


async def decisions(said: Utterance) -> list[Decision]:
    is_a_statement = said.intent in STATEMENTS or (said.intent == "overview" and not said.of("movie", *ON_A_PERSON))
    saved = [] if said.intent == "correct" else await saving.decisions(said, is_an_aside=not is_a_statement)
    if said.intent not in (*LISTS, "correct"):
        said.state.edit(Remember([*opinions.judged(said), *opinions.named(said, opinions.NAMED)]))
    for slot in said.of("list"):
        said.state.list_name = list_name(slot.text)
    said.turn.notes += _guesses(said)
    return saved if saved and is_a_statement else saved + await _requested(said)


async def _requested(said: Utterance) -> list[Decision]:
    tools = said.turn.tools
    if said.intent in HANDLERS:
        return await HANDLERS[said.intent](said)
    if said.intent in tools["Information"].intents:
        return await facts.handle(said)
    if tool := next((tool for tool in tools.values() if said.intent in tool.intents), None):
        given = {name: value for name, value in said.arguments().items() if name in tool.fields}
        return [run(tool.name, **given | tool.intents[said.intent])]
    if said.intent != "foreign":
        return [refuse(facts.UNHELD)]
    return [run("Smalltalk", topic="unclear") if said.turn.calls else refuse(ONLY_ENGLISH)]


def _guesses(said: Utterance) -> list[str]:
    named = [(slot.text, slot.person) for slot in said.of(*ON_A_PERSON) if slot.person]
    return [f"I took “{text}” to mean {name.name}." for text, name in named if name.is_a_guess or name.edits]

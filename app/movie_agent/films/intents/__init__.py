"""From what was said to what is done: first the writes, then the request."""

from collections.abc import Callable, Iterator

from movie_agent.core.turn import Act
from movie_agent.films.intents import facts, lists, others, writes
from movie_agent.films.intents.said import Said, refuse, run
from movie_agent.films.reader.labels import CHAT, LISTS, ON_A_FILM, ON_A_PERSON, WRITES_ON_A_FILM

ONLY_ENGLISH = "Without the chat model I can only read English, and that model is not available now."
FACT_OF = {"actor": "actors", "director": "directors", "writer": "writers", "composer": "composers", "genre": "genres"}
TASTES = ("like", "genre", "not_genre", "not_person", "mood", "not_mood", "topic")
HANDLERS: dict[str, Callable[[Said], Iterator[Act]]] = {
    **dict.fromkeys(LISTS, lists.acts),
    "count": facts.acts,
    "count.each": others.count_each,
    "compare": others.compare,
    "compare.whether": others.compare,
    "gap": others.compare,
    "common": others.compare,
    "connection": others.connection,
    "shelf": others.shelf,
    "same": others.same,
    "why": others.why,
    "undo": others.undo,
    "restart": others.restart,
    "note": others.note,
    "yes": others.assent,
    "no": others.assent,
}


def acts(said: Said) -> Iterator[Act]:
    said = others.retold(said, _intent(said))
    is_only_a_statement = said.intent in (*CHAT, "yes", "no", "same", "undo") or (
        said.intent == "overview" and not said.of("movie", *ON_A_PERSON)
    )
    written = list(writes.acts(said, is_an_aside=not is_only_a_statement))
    yield from written
    if written and is_only_a_statement:
        return
    if said.intent in HANDLERS:
        yield from HANDLERS[said.intent](said)
    elif said.intent in said.turn.tools["Information"].intents:
        yield from facts.acts(said)
    elif tool := next((tool for tool in said.turn.tools.values() if said.intent in tool.intents), None):
        values = {name: value for each in said.bound for name, value in each.values.items() if name in tool.fields}
        yield run(tool.name, **values | tool.intents[said.intent])
    else:
        yield run("Smalltalk", topic="unclear") if said.turn.calls else refuse(ONLY_ENGLISH)


def _intent(said: Said) -> str:
    """The reader's intent, unless its own labels and the state of the conversation call for another."""
    focus = said.focus
    if said.intent in (*CHAT, "no"):
        follows_a_list = focus.request is not None and focus.action == focus.request
        ruled_out = {film.id for film in focus.films}.intersection(said.ids("seen", "unwanted"))
        if follows_a_list and (ruled_out or said.of("skip", "never", "not_genre", "not_person", "not_mood", "drop")):
            return "films.change"
        if said.of(*TASTES) and not said.of("mention", *WRITES_ON_A_FILM, "never", "always", "allow"):
            return "films.suggest"
        return "note" if said.films(*ON_A_FILM) else said.intent
    if said.intent in ("films.find", "films.whether") and said.of("movie") and not said.of("like"):
        asked = [fact for label, fact in FACT_OF.items() if said.of(label) and said.intent == "films.whether"]
        return asked[0] if asked else "overview"
    return said.intent

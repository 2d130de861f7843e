"""Whether a message answers our "which one?"."""

from movie_agent.films.intents.utterance import Utterance
from movie_agent.films.linking.names import Finder
from movie_agent.films.linking.pointers import pointed_at
from movie_agent.films.reader.labels import CHAT, LISTS, ON_A_PERSON
from movie_agent.reading.reading import SURE
from movie_tools.names import is_named, words

ANSWERS = ("same", "correct", "overview", "yes", "unclear", *CHAT, *LISTS)
PICKS = ("movie", "mention", "year", "sort", "version", "person", "actor", "director")


async def picked(said: Utterance, finder: Finder) -> str | None:
    """The label of the option that it chooses. A film that is not among them is a new subject."""
    if said.intent not in ANSWERS or len(said.slots) != 1 or not said.of(*PICKS):
        return None
    [choice], options = said.slots, said.state.options
    if choice.span.confidence < SURE and said.reading.confidence < SURE / 2:
        return None
    if choice.span.label in ("year", "sort", "version"):
        ids = [name.id for name in pointed_at(choice.span.text, None, said.state.offered)]
    elif choice.span.label in ON_A_PERSON:
        is_only_a_name = said.intent == "same" or len(words(said.reading.text)) == len(words(choice.span.text))
        ids = [name.id for name in await finder.offered_with(choice.span.text)] if is_only_a_name else []
    else:
        ids = list(said.ids(*PICKS))
    meant = [option for option in options if option.id and option.id in ids]
    meant = meant or [option for option in options if option.label in said.titles(*PICKS)]
    meant = meant or [option for option in options if is_named(choice.span.text, option.label)]
    return meant[0].label if len(meant) == 1 else None

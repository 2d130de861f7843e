"""Whether a message answers our "which one?"."""

from movie_agent.films.intents.utterance import Utterance
from movie_agent.films.linking.names import Finder
from movie_agent.films.linking.pointers import pointed_at
from movie_agent.films.reader.labels import CHAT, LISTS, ON_A_PERSON
from movie_agent.films.slots import Slot
from movie_agent.reading.reading import SURE
from movie_tools.names import is_named, words

PLAIN_ANSWERS = ("same", "correct")
ANSWERS = (*PLAIN_ANSWERS, "overview", "yes", "unclear", *CHAT, *LISTS)
PICKS = ("movie", "mention", "year", "sort", "version", "person", "actor", "director")


async def picked(said: Utterance, finder: Finder) -> str | None:
    """The label of the option that it chooses. A film that is not among them is a new subject."""
    if said.intent not in ANSWERS or not said.slots or said.slots != said.of(*PICKS):
        return None
    if len(said.slots) > 1 and said.intent not in PLAIN_ANSWERS:
        return None
    fitting = [await _fitting(slot, said, finder) for slot in said.slots]  # "The old one, with John Wayne".
    meant = set.intersection(*fitting)
    return meant.pop() if len(meant) == 1 else None


async def _fitting(choice: Slot, said: Utterance, finder: Finder) -> set[str]:
    options = said.state.options
    if choice.span.confidence < SURE and said.reading.confidence < SURE / 2:
        return set()
    if choice.label in ("year", "sort", "version"):
        ids = [name.id for name in pointed_at(choice.text, None, said.state.offered)]
    elif choice.label in ON_A_PERSON:
        is_only_a_name = said.intent in PLAIN_ANSWERS or len(words(said.reading.text)) == len(words(choice.text))
        ids = [name.id for name in await finder.offered_with(choice.text)] if is_only_a_name else []
    else:
        ids = list(said.ids(choice.label))
    meant = [option for option in options if option.id and option.id in ids]
    meant = meant or [option for option in options if option.label in choice.titles]
    meant = meant or [option for option in options if is_named(choice.text, option.label)]
    return {option.label for option in meant}

"""What an intent means at this point of the conversation. It goes by labels and state, never by words."""

from movie_agent.films.intents import own_viewing, repairs, shelf
from movie_agent.films.intents.saving import MOST_PRAISED
from movie_agent.films.intents.utterance import Utterance
from movie_agent.films.reader.labels import (
    CHAT,
    CONDITIONS,
    FOLLOW_UPS,
    HAS_SEEN,
    ON_A_FILM,
    ON_A_PERSON,
    RULES,
    VERDICTS,
    WRITES_ON_A_FILM,
)
from movie_agent.films.slots import Slot
from movie_agent.reading.reading import SURE, SURE_TO_WRITE

FACT_OF = {"actor": "actors", "director": "directors", "writer": "writers", "composer": "composers", "genre": "genres"}
TASTES = ("like", "like_person", "genre", "not_genre", "not_person", "mood", "not_mood", "topic")
A_LIST_OF_FAVOURITES = 5
OBJECTIONS = ("skip", "never", "not_genre", "not_person", "not_mood", "drop")


def settle(said: Utterance) -> Utterance:
    if own_viewing.is_continued(said):
        said.intent = "own_viewing.again"
    if said.of("stars") and not said.of(*ON_A_FILM) and said.intent in ("note", "same", "no", "undo"):
        said.slots.append(_under_discussion(said))
    if said.intent == "correct" and said.of(*WRITES_ON_A_FILM) and not said.state.written:
        said.intent = "note"
    if said.intent == "correct" and not said.state.action:
        said.intent = "same"
    if said.state.is_on_the_request:
        _relabel(_lifted(said), "drop")
    if said.intent == "restart" and said.reading.confidence < SURE:
        said.intent = "films.change"
    if said.intent in FOLLOW_UPS and not said.state.has_a_request and said.slots and said.slots == said.of(*RULES):
        said.intent = "note"
    if said.intent in (*CHAT, "no"):
        said.intent = _of_a_remark(said)
    elif said.intent == "same" and not said.of(*WRITES_ON_A_FILM):
        said.intent = _of_a_fragment(said)
    elif said.intent == "shelf" and not said.of(*ON_A_FILM) and _searches_the_shelf(said):
        said.intent = "films.find"
    elif said.intent in ("films.find", "films.whether") and _is_of_one_film(said):
        asked = [fact for label, fact in FACT_OF.items() if said.of(label) and said.intent == "films.whether"]
        said.intent = asked[0] if asked else "overview"
    elif said.intent in ("films.suggest", "films.change") and not said.is_long:
        _relabel(said.of("movie"), "like")
    return said


def _lifted(said: Utterance) -> list[Slot]:
    """ "Gore is fine now" lifts what the open request denies, rather than a standing rule."""
    denials = [each for each in said.state.request.conditions if not each.may_give_way]
    return [slot for slot in said.of("allow") if any(denial.is_called(slot.text) for denial in denials)]


def _under_discussion(said: Utterance) -> Slot:
    """A score with no film is for that one."""
    films = [said.state.current] if said.state.current else []
    said.context.known |= {str(film): [film] for film in films}
    span = said.of("stars")[-1].span.model_copy(update={"label": "rated", "text": "that"})
    return Slot(span, titles=[str(film) for film in films], films=films)


def _of_a_remark(said: Utterance) -> str:
    state = said.state
    rules_one_out = {film.id for film in state.films}.intersection(said.ids("seen", "unwanted"))
    is_a_plain_no = said.intent == "no" and not said.of(*ON_A_FILM)
    if state.is_on_the_request and (rules_one_out or is_a_plain_no or said.of(*OBJECTIONS)):
        return "films.change"
    if _wants_more_of_it(said) or (said.of(*TASTES) and not said.of("mention", *WRITES_ON_A_FILM, *RULES)):
        return "films.suggest"
    return "note" if said.titles(*ON_A_FILM) else said.intent


def _wants_more_of_it(said: Utterance) -> bool:
    """Taken as a request, a doubtful remark gets films and an offer to save, so that nothing is lost either way."""
    if said.of("stars", "list") or any(slot.span.confidence >= SURE for slot in said.of("rated", *RULES)):
        return False
    if said.is_prose and said.of("topic", "like"):
        return True
    verdicts = len(said.of(*VERDICTS))
    is_doubtful = (said.is_long or verdicts > MOST_PRAISED) and said.reading.confidence < SURE_TO_WRITE
    return (is_doubtful or verdicts >= A_LIST_OF_FAVOURITES) and bool(said.films(*HAS_SEEN)) and not said.of("day")


def _of_a_fragment(said: Utterance) -> str:
    """ "And Casino?" asks the last question again, changes the last list, or only names something."""
    titles = said.titles(*ON_A_FILM)
    if repairs.repeated(said, titles):
        return "same"
    if titles and said.state.is_on_the_request and "movie" in said.state.request.arguments():
        _relabel(said.of(*ON_A_FILM), "like")
        return "films.change"
    if said.state.has_a_request and not titles and said.of(*CONDITIONS):
        return "films.change"
    _relabel(said.of(*ON_A_FILM), "movie")
    return "overview" if said.of("movie", *ON_A_PERSON) else "films.change"


def _is_of_one_film(said: Utterance) -> bool:
    """As in "the Hitchcock film Vertigo". A pointer at nothing, beside conditions, is no film."""
    names_one = said.titles("movie") or (said.of("movie") and not said.of(*CONDITIONS))
    return bool(names_one) and not said.of("like") and not said.is_long


def _searches_the_shelf(said: Utterance) -> bool:
    return bool(shelf.narrowing(said) and said.of("owned", "not_owned", "list", "unseen", "seen_only"))


def _relabel(slots: list[Slot], label: str) -> None:
    for slot in slots:
        slot.span.label = label

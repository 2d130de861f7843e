"""What an utterance wants of a list of films. Doubt softens a condition into a wish."""

from contextlib import suppress
from dataclasses import dataclass, field

from movie_agent.films.intents.combining import combined
from movie_agent.films.intents.utterance import Utterance
from movie_agent.films.linking.pointers import is_it, is_pointer
from movie_agent.films.linking.shows import show_called
from movie_agent.films.reader.labels import FOLLOW_UPS, ON_A_FILM, ON_A_PERSON
from movie_agent.films.slots import PARSED_AS, Slot
from movie_agent.reading.reading import SURE
from movie_tools.conditions import LABELS, Avoid, Award, Credit, OfGenre
from movie_tools.conditions.avoid import CAUTIONS
from movie_tools.conditions.genre import genres_in
from movie_tools.linking.lookup import candidates
from movie_tools.linking.tables import series_called
from movie_tools.names import SMALL_WORD, commonness, words
from movie_tools.parsing.dates import years_in
from movie_tools.part import Part
from movie_tools.ranking.reading import film_table
from movie_tools.ranking.terms import terms_of
from movie_tools.request.order import Arrangement, Order, arrangement_in, count_in
from movie_tools.request.viewers import Watcher, own_children
from movie_tools.request.wishes import Admired, Likeness, TheirGenre, Words, softened
from movie_tools.results import Unanswered

SURE_IN_PROSE, DOUBTFUL_WORDS = 0.8, 0.75
BY_A_FILM: dict[str, Order | None] = {"after": "oldest", "sequel_of": "oldest", "before": "newest", "year_of": None}
"""The labels of a film that only places the others, with the order that they imply."""


@dataclass
class Wanted:
    parts: list[Part] = field(default_factory=list)
    arrangement: Arrangement = field(default_factory=Arrangement)
    excluded: list[str] = field(default_factory=list)
    not_understood: list[Slot] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    """The names that the catalogue lacks."""


async def wanted_by(said: Utterance) -> Wanted:
    wanted, found = Wanted(arrangement=_arrangement(said)), list[tuple[Slot, Part]]()
    for slot in said.slots:
        if slot.label in ON_A_PERSON and slot.person and _may_be_skipped(slot, said):
            await _settle_person(slot, said, wanted)
        children = await own_children(said.context, slot.text) if slot.label == "age" else []
        parts = [*children] or await _parts(slot, said)
        if slot.label == "list" and said.of("wanted", "unlisted"):
            continue  # It says where those films go.
        if slot.label in ("mood", "topic") and _is_a_stray(slot, said):
            continue
        found += [(slot, part if _is_firm(slot, said) else softened(part)) for part in parts]
        if slot.label in ON_A_FILM and slot.titles and not (slot.films or parts):
            wanted.unknown += slot.titles
        elif slot.label == "show" and not parts:
            wanted.unknown.append(slot.text)
        elif not parts and _is_missed(slot, said) and slot.text not in wanted.unknown:
            wanted.not_understood.append(slot)
    wanted.parts = await combined(found, said)
    if said.is_long and not said.reading.text.islower():  # Then such words were no name, and count as prose.
        wanted.unknown = [name for name in wanted.unknown if name != name.lower()]
    if not any(isinstance(part, Award) for part in wanted.parts):  # The film that dates a prize may have won it.
        wanted.excluded = [film.film.id for film in said.films("after", "before", "year_of")]
    return wanted


async def _parts(slot: Slot, said: Utterance) -> list[Part]:
    strength = DOUBTFUL_WORDS if said.is_long and slot.span.confidence < SURE_IN_PROSE else 1
    match slot.label:
        case "show":
            return [await show.as_a_wish(said.context)] if (show := show_called(slot.text)) else []
        case "like" | "unlike" | "their_like":
            is_wanted, is_theirs = slot.label != "unlike", slot.label == "their_like"
            return [Likeness(film=film.film, wanted=is_wanted, is_theirs=is_theirs) for film in slot.films]
        case "like_person":
            return [Admired(name=slot.person.name)] if slot.person else []
        case "skip" if slot.titles and not slot.films:  # It may be a studio or a franchise, which the notes name.
            is_in_the_notes = set(terms_of(slot.text)) <= (await film_table(said.context)).vocabulary.keys()
            return [Avoid(text=slot.text)] if is_in_the_notes else []
        case "member":
            return [Watcher(name=slot.text)]
        case "their_genre":
            return [TheirGenre(genre=genre) for genre in genres_in(slot.text)]
        case "mood":
            return [Words(text=slot.text, of="mood", strength=strength)]
        case "topic":
            return [Words(text=slot.text, of="topic", strength=strength)]
        case "plot":
            return [Words(text=slot.text, of="description")]
        case "never" if slot.person and slot.person.fame:
            return [Credit(role="any", any_of=(slot.person.name,), wanted=False)]
        case "never":
            return [OfGenre(any_of=(genre,), wanted=False) for genre in genres_in(slot.text)[:1]]
        case "not_genre" if CAUTIONS.of(slot.text) == "scares":  # Many a children's film is scary, and no horror.
            return [*slot.conditions, Avoid(text=slot.text)]
    return list(slot.conditions)


def _is_a_stray(wish: Slot, said: Utterance) -> bool:
    """In prose its words still count, as part of the whole message."""
    has_only_small_words = all(commonness(word) >= SMALL_WORD for word in words(wish.text))
    return has_only_small_words or (said.is_long and wish.span.confidence < SURE)


def _is_firm(slot: Slot, said: Utterance) -> bool:
    if slot.label in PARSED_AS or (slot.label == "fame" and said.is_long and not said.opens_with(slot)):
        return False
    if slot.label == "series" and series_called(slot.text) and not said.is_long:
        return True
    needs_more = said.is_long and not (_is_a_range(slot) or said.opens_with(slot))
    return said.reading.reader == "model" or slot.span.confidence >= (SURE_IN_PROSE if needs_more else SURE)


def _is_a_range(slot: Slot) -> bool:
    """People name a single year for many reasons, but "2010 or later" only to choose films by."""
    years = years_in(slot.text) if slot.label == "year" else None
    return bool(years and years[0] != years[1])


def _is_missed(slot: Slot, said: Utterance) -> bool:
    """Whether words that gave no part should have given one, so that the user is to be told."""
    if said.is_long and (not _is_firm(slot, said) or is_pointer(slot.text) or slot.label in ("sort", "count")):
        return False
    if slot.label in ("sort", "count"):
        return not (arrangement_in if slot.label == "sort" else count_in)(slot.text)
    if means_the_list(slot) and said.intent in FOLLOW_UPS:
        return False
    if slot.label == "skip":
        return not slot.titles
    return slot.label in (*LABELS, "other", "like", "their_like", "their_genre")


def means_the_list(slot: Slot) -> bool:
    """ "More like that" may be of the whole list."""
    return slot.label == "like" and is_it(slot.text)


def _may_be_skipped(person: Slot, said: Utterance) -> bool:
    """Otherwise the answer turns on the name, and the finder asks who is meant, or says that we lack them."""
    return said.is_long or said.intent == "films.recall" or person.label in ("not_person", "like_person")


async def _settle_person(slot: Slot, said: Utterance, wanted: Wanted) -> None:
    """Takes the best known of that name, or skips a name that we lack."""
    assert slot.person
    typed, slot.person = slot.person.name, None
    with suppress(Unanswered):
        slot.person = (await candidates(said.context, typed, "person"))[0]
    if slot.person:
        slot.conditions = [each.model_copy(update={"any_of": (slot.person.name,)}) for each in slot.conditions]
    elif slot.label == "not_person":  # It may be a studio or a franchise, which the notes name.
        slot.conditions = [Avoid(text=slot.text)]
    else:
        slot.conditions = []
        wanted.unknown.append(slot.text)


def _arrangement(said: Utterance) -> Arrangement:
    sorts = [arrangement_in(slot.text) for slot in said.of("sort") if _is_firm(slot, said)]
    implied = [Arrangement(BY_A_FILM[slot.label]) for slot in said.of(*BY_A_FILM) if slot.films][:1]
    counts = [count_in(slot.text) for slot in said.of("count") if _is_firm(slot, said)]
    last = [Arrangement(), *implied, *filter(None, sorts)][-1]
    return Arrangement(last.order, [last.limit, *filter(None, counts)][-1], last.skip)


def in_the_same_role(parts: list[Part], said: Utterance) -> list[Part]:
    """After "films with Hanks", "and Eastwood?" asks for those with Eastwood."""
    roles = {credit.role for credit in said.state.request.of(Credit) if credit.wanted}
    unstated = [condition for slot in said.of("person") for condition in slot.conditions] if len(roles) == 1 else []
    return [part.model_copy(update={"role": next(iter(roles))}) if part in unstated else part for part in parts]

"""Requests for a list of films, and their follow-ups, as edits of the open request."""

from movie_agent.core.turn import Decision
from movie_agent.films.intents import opinions
from movie_agent.films.intents.combining import never_gives_way
from movie_agent.films.intents.prose import gloss, whole_message
from movie_agent.films.intents.utterance import Utterance, ask, refuse, run, tell
from movie_agent.films.intents.wanted import Wanted, in_the_same_role, means_the_list, wanted_by
from movie_agent.films.linking.pointers import is_pointer, is_pronoun
from movie_agent.films.reader.labels import FOLLOW_UPS, HAS_SEEN, ON_A_FILM, ON_A_PERSON, SELECTING_BY_A_FILM
from movie_agent.films.slots import Slot
from movie_agent.reading.reading import SURE
from movie_tools.conditions import Avoid, Condition, Credit, ForAge, Length, OnList, Owned, Rating, Seen, Years
from movie_tools.linking.lookup import catalogue_ends
from movie_tools.linking.series import films_of_series
from movie_tools.linking.tables import series_called
from movie_tools.part import Part
from movie_tools.request import edits
from movie_tools.request.edits import Edit
from movie_tools.request.order import Arrangement
from movie_tools.request.request import Purpose
from movie_tools.request.viewers import Watcher
from movie_tools.request.wishes import Likeness, Preference, Wish, Words, remembered
from movie_tools.results import quoted

LOOK_UPS = ("films.find", "films.whether")
SURELY_NEW = 0.95
"""The confidence from which a search with no subject, such as "the best films of 1994", is still a new one."""
MOST_SERIES = 5
STILL_FOR = "I have kept to films {}, the youngest so far. If that child is not watching, say “forget the age”."
SHELVES: dict[str, Condition] = {"owned": Owned(), "seen": Seen(wanted=True)}


async def handle(said: Utterance) -> list[Decision]:
    state, wanted = said.state, await wanted_by(said)
    nobody = [slot for slot in said.of(*ON_A_PERSON) if is_pronoun(slot.text) and not slot.person]
    if not said.is_long and said.intent != "films.recall" and any(slot.label != "not_person" for slot in nobody):
        return [ask("Who do you mean?")]
    if said.intent in FOLLOW_UPS and state.action and state.action.tool in ("Ratings", "Shelf", "Diary"):
        return [_after_the_shelf(said, wanted)]

    state.edit(edits.TurnDown(await _turned_down(said)))
    is_a_follow_up = _continues(said, wanted)
    lacks_a_subject = not wanted.parts or _turns_on_what_we_lack(said, wanted)
    if lacks_a_subject and (decision := _nothing_to_go_by(said, wanted, is_a_follow_up)):
        return [decision]
    said.leave_out(*wanted.not_understood)
    said.turn.unknown += wanted.unknown
    wanted.parts += _age_asked_about(said)
    changes = _follow_up(said, wanted) if is_a_follow_up else await _new_request(said, wanted)
    if said.of("member") and not is_a_follow_up:  # Other company takes the place of the last, but a child's age stays.
        changes.insert(0, edits.Drop([viewer for viewer in state.request.viewers if viewer.age is None]))
    request = edits.apply(state.request, [*changes, edits.Arrange(wanted.arrangement), edits.Exclude(wanted.excluded)])
    return [said.lookup.of(request)]


def _continues(said: Utterance, wanted: Wanted) -> bool:
    """A request that has no subject of its own, such as "something newer", changes the open request."""
    purpose = said.state.request.purpose
    if said.intent in FOLLOW_UPS or not purpose:
        return purpose is not None
    if _speaks_of_the_list(said) and not said.of("like"):
        return True
    if said.is_long or opinions.judged(said) or any(map(_is_a_subject, wanted.parts)):
        return False
    if said.intent != "films.suggest":
        is_only_a_rating = {type(part) for part in wanted.parts} == {Rating}
        is_new = said.reading.confidence >= SURELY_NEW and not is_only_a_rating
        return said.intent == "films.find" and said.state.is_on_the_request and not is_new
    return purpose == "choose" or (bool(wanted.parts) and all(map(_is_a_denial, wanted.parts)))


def _speaks_of_the_list(said: Utterance) -> bool:
    pointed = [film for slot in said.of("skip", *HAS_SEEN) if is_pointer(slot.text) for film in slot.films]
    return any(film in said.state.offered for film in pointed)


def _is_a_subject(part: Part) -> bool:
    return not (_is_a_denial(part) or isinstance(part, Years | Length | Rating | Seen))


def _is_a_denial(part: Part) -> bool:
    return never_gives_way(part) and not isinstance(part, ForAge)


def _turns_on_what_we_lack(said: Utterance, wanted: Wanted) -> bool:
    """Other films of 1997 are no answer to which of them grossed most, or won at Cannes."""
    return said.intent in LOOK_UPS and any(slot.label in ("sort", "award") for slot in wanted.not_understood)


def _nothing_to_go_by(said: Utterance, wanted: Wanted, is_a_follow_up: bool) -> Decision | None:
    """Where all that was asked is beyond us, other films would be an answer to something else."""
    if said.is_prose or opinions.judged(said) or (wanted.arrangement.order and not wanted.unknown):
        return None
    if wanted.unknown:
        lack = f"I have no film or person called {quoted(wanted.unknown, 'or')}."
        return tell(lack, status="not_found", advice=[catalogue_ends(said.context)])
    unclear = [slot for slot in said.of(*SELECTING_BY_A_FILM, "skip") if not slot.titles]
    if is_a_follow_up:
        unclear = [slot for slot in unclear if slot.label != "skip" and not means_the_list(slot)]
    if unclear:
        return said.which_film()
    if is_a_follow_up and said.of("drop") and said.slots == said.of("drop") and not _dropped(said):
        words = quoted([slot.text for slot in said.slots], "or")
        return tell(f"I had no condition on {words}, so those films still stand. Say “more” for others.")
    if wanted.not_understood and (not is_a_follow_up or said.intent == "films.narrow"):
        words = quoted([slot.text for slot in wanted.not_understood], "or")
        return refuse(f"I can't choose films by {words}. Try a genre, a person, a year or a film you like.")
    if said.intent == "films.recall":
        return ask("What do you remember of it?")
    if said.intent == "films.whether":
        return ask("What sort of film do you mean? Give me a genre, a person or a year.")
    return None


async def _new_request(said: Utterance, wanted: Wanted) -> list[Edit]:
    purpose = _purpose(said, wanted)
    if purpose == "recall":
        return _recalling(said, wanted)
    start = edits.Start(purpose, "whether" if said.intent == "films.whether" and not said.is_long else "movies")
    if purpose == "list":
        return [start, edits.Set(wanted.parts), edits.Remember(opinions.judged(said))]
    return [start, *_without_the_child(said), *await _choosing(said, wanted)]


def _without_the_child(said: Utterance) -> list[Edit]:
    """A child's age outlives a change of subject, unless the message gives it up."""
    ages = said.state.request.of(ForAge)
    given_up = [slot.text for slot in said.of("drop") if slot.span.confidence >= SURE]
    if gone := [age for age in ages if any(map(age.is_called, given_up))]:
        return [edits.Drop(gone)]
    if ages and not said.of("age"):
        said.turn.notes.append(STILL_FOR.format(ages[0].chip))
    return []


def _recalling(said: Utterance, wanted: Wanted) -> list[Edit]:
    wanted.arrangement = Arrangement()
    # Somebody who searches for "films where Hanks plays a captain" is in no doubt of the name.
    sure = [part for part in wanted.parts if isinstance(part, Credit) and said.intent in LOOK_UPS]
    parts = [part for part in wanted.parts if part not in sure]
    clues = [*sure, *_clues([*parts, *(whole_message(said) if said.is_prose else [])])]
    return [edits.Start("recall"), edits.Set(clues), edits.TurnDown(said.ids("mention", "unlike"))]


async def _choosing(said: Utterance, wanted: Wanted) -> list[Edit]:
    # A ranking offers the best that it has, and needs no film to have a rating.
    if wanted.arrangement.order == "best" or (said.is_prose and wanted.arrangement.order == "popular"):
        wanted.arrangement = Arrangement(limit=wanted.arrangement.limit)
    if not said.is_prose:
        stated = [*wanted.parts, *opinions.judged(said)]
        return [edits.Set(stated if wanted.arrangement.order else [*stated, *gloss(said, stated)])]
    prose = [] if wanted.arrangement.order else whole_message(said)
    known = _unlabelled_films(said) + said.ids("mention", *HAS_SEEN)
    return [edits.Exclude(known), edits.Set([*await opinions.examples(said, wanted.parts), *wanted.parts, *prose])]


def _unlabelled_films(said: Utterance) -> list[str]:
    """Those whose titles stand in the message, though the reader did not see it. The user knows of them already."""
    labelled = [span.text for span in said.reading.spans if span.label not in ON_A_FILM]
    return [
        name.id
        for text, names in said.turn.names.items()
        if (" " in text or text[0].isupper()) and not any(text in other for other in labelled)
        for name in names
        if name.id and (text[0].isupper() or not name.shortened)
    ]


def _purpose(said: Utterance, wanted: Wanted) -> Purpose:
    wishes = [part for part in wanted.parts if isinstance(part, Wish) and not isinstance(part, Preference)]
    is_a_story = any(isinstance(wish, Words) and wish.of == "description" for wish in wishes)
    is_a_look_up = said.intent in LOOK_UPS
    if (said.intent == "films.recall" and not said.films(*HAS_SEEN)) or (
        is_a_look_up and is_a_story and not said.is_long
    ):
        return "recall"
    if said.of("member"):
        return "choose"
    has_examples = any(isinstance(wish, Likeness) for wish in wishes) or (said.is_prose and wishes)
    return "list" if is_a_look_up and (wanted.parts or wanted.arrangement.order) and not has_examples else "choose"


def _clues(parts: list[Part]) -> list[Part]:
    """An age is that of a character, or of the user back then, and what is not remembered may be in the film."""
    stories = [part.text for part in parts if isinstance(part, Words)]
    rest = [remembered(part) for part in parts if not isinstance(part, Words | ForAge | Avoid | Watcher)]
    return [*rest, *([Words(text=" ".join(stories), of="description")] if stories else [])]


def _follow_up(said: Utterance, wanted: Wanted) -> list[Edit]:
    request, parts = said.state.request, in_the_same_role(wanted.parts, said)
    dropped = _dropped(said)
    parts = _for_the_youngest(parts, [age for age in request.of(ForAge) if age not in dropped], said)
    if request.purpose == "recall":
        return [edits.Drop(dropped), edits.Add(_clues(parts))] if parts or dropped else [edits.More()]
    change = edits.Add(parts) if said.intent == "films.narrow" else edits.Set(parts)
    more = [] if parts or dropped else [edits.More()]
    return [edits.Drop(dropped), change, edits.Remember(opinions.judged(said)), *more]


def _dropped(said: Utterance) -> list[Part]:
    given_up = [slot.text for slot in said.of("drop")]
    return [part for part in said.state.request.parts if part.chip and any(map(part.is_called, given_up))]


def _for_the_youngest(parts: list[Part], ages: list[ForAge], said: Utterance) -> list[Part]:
    """An older child may only be joining a younger one."""
    older = [part for part in parts for age in ages if isinstance(part, ForAge) and part.years > age.years]
    if older:
        said.turn.notes.append(STILL_FOR.format(ages[0].chip))
    return [part for part in parts if part not in older]


def _age_asked_about(said: Utterance) -> list[Part]:
    """Whoever asks whether a film suits a child, and then for films, wants them for that child, or a younger."""
    last = said.state.action
    age = last.args.get("age") if last and last.tool == "Information" and not said.of("age") else None
    if age is None or any(held.years < age for held in said.state.request.of(ForAge)):
        return []
    return [ForAge(years=age)]


async def _turned_down(said: Utterance) -> list[str]:
    """A title that we did not offer stands for its whole series: "not Mission Impossible"."""
    on_offer = {film.id for film in said.state.films}
    seen = [id for id in said.ids(*HAS_SEEN, "mention") if id in on_offer]
    if said.intent not in LOOK_UPS:
        seen += said.ids("seen")
    named = [slot.text for slot in said.of("skip") if slot.films and slot.films[0].id not in on_offer]
    named += [slot.text for slot in said.of("seen") if _is_a_whole_series(slot)]
    sequels = [id for title in named[:MOST_SERIES] for id in await films_of_series(said.context, title)]
    return said.ids("skip", "unwanted") + seen + sequels


def _is_a_whole_series(slot: Slot) -> bool:
    return bool(slot.films and slot.films[0].shortened and series_called(slot.text))


def _after_the_shelf(said: Utterance, wanted: Wanted) -> Decision:
    """Its next page, or those of its films that fit."""
    last = said.state.action
    assert last
    if not wanted.parts and not wanted.arrangement.order:
        return run(last.tool, **last.args | {"page": last.args.get("page", 1) + 1})
    shelf = OnList(name=last.args["list"]) if "list" in last.args else SHELVES.get(last.args.get("show", ""))
    if said.intent == "films.narrow" and not shelf:
        return refuse("In chat I can narrow down a list, your library or what you have seen. The Shelf page does more.")
    said.leave_out(*wanted.not_understood)
    parts = [shelf, *wanted.parts] if shelf else wanted.parts
    changes = [edits.Start("list" if shelf else "choose"), edits.Set(parts), edits.Arrange(wanted.arrangement)]
    return said.lookup.of(edits.apply(said.state.request, changes))

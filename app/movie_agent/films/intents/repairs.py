"""The last turn again, with another film, person or value: "and Casino?", or "no, I meant Casino"."""

from contextlib import suppress
from functools import partial

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision
from movie_agent.films.intents.utterance import Utterance, ask, refuse, tell
from movie_agent.films.intents.wanted import in_the_same_role, wanted_by
from movie_agent.films.linking.pointers import is_a_place, is_pointer, pointed_at
from movie_agent.films.reader.labels import ON_A_FILM, ON_A_PERSON
from movie_agent.reading.reading import SURE_TO_WRITE
from movie_tools.arguments import several
from movie_tools.conditions.genre import genres_in
from movie_tools.conditions.shelf import existing_list, list_name
from movie_tools.linking.lookup import TRAILING_YEAR, Name, candidates
from movie_tools.names import key
from movie_tools.parsing.days import period_in
from movie_tools.parsing.numbers import stars_in
from movie_tools.part import Arguments, Part
from movie_tools.personal.undo import undo_change
from movie_tools.request import edits
from movie_tools.request.wishes import Likeness
from movie_tools.results import Unanswered, quoted
from movie_tools.shelving.clock import today

UNDO = Action(tool="Undo", args={})
UNCLEAR = "I'm not sure what to change, so I have changed nothing. Say “undo”, and then tell me again."


def repeated(said: Utterance, titles: list[str]) -> list[Action]:
    """The last action, of the films or people that are named now. Nothing, if it has no place for them."""
    last = said.state.action
    tool = said.turn.tools.get(last.tool) if last else None
    kind, names = ("film", titles) if titles else ("person", said.people(*ON_A_PERSON))
    if not (last and tool and names) or said.state.is_on_the_request:
        return []
    if not (places := [name for name in last.args if kind in tool.kinds_of_name(name) and last.args[name]]):
        return []
    place = "person" if "person" in places else places[0]
    args = {name: value for name, value in last.args.items() if name not in ("page", "entity_type")}
    if last.tool == "Compare":  # One of two that were compared.
        return [Action(tool=last.tool, args=args | {place: [args[place][0], *names]})]
    return [Action(tool=last.tool, args=args | {place: name}) for name in names]


async def same(said: Utterance) -> list[Decision]:
    """ "And Creed on Tuesday" has its own day."""
    changes = await _new_values(said)
    actions = [_with_values(each, changes, said) for each in repeated(said, said.titles(*ON_A_FILM))]
    # One more for a list is an order. After a rating, "and Casino?" may be a question.
    if _is_sure(said) and any(each.args.get("mark") == "wanted" for each in said.state.written):
        said.turn.consented += actions
    return [Decision(actions)]


async def correct(said: Utterance) -> list[Decision]:
    films, titles = await _meant(said)
    if (actions := await _rewritten(said, titles)) is None:
        return [refuse(UNCLEAR)]
    decisions = (
        [Decision([UNDO], work=partial(undo_change, said.state.written_in)), Decision(actions)] if actions else []
    )
    has_the_same_films = {*_all_titles(actions)} == {*_all_titles(said.state.written)}
    if actions and has_the_same_films and said.of("stars") and not said.of("list", "day"):
        # New stars replace the old ones, which an undo then restores.
        decisions = [Decision([action for action in actions if action not in said.state.written])]
    if actions and not _is_sure(said):
        decisions = [Decision([action for decision in decisions for action in decision.actions], is_doubtful=True)]
    if said.state.is_on_the_request:
        return decisions + await _request_corrected(said, films)
    if not decisions and (actions := repeated(said, titles)):
        return [Decision(actions)]
    return decisions or [ask("What shall I change? Please say the whole of it again.")]


def _names_a_version(said: Utterance) -> bool:
    """Whether it has no title, but only words such as "the 1953 one"."""
    pointers = [slot for slot in said.of(*ON_A_FILM) if is_pointer(slot.text)]
    came_from_a_list = said.state.current in said.state.offered + said.state.offered_before
    if came_from_a_list and any(is_a_place(slot.text) for slot in pointers):
        return False
    return len(pointers) == len(said.of(*ON_A_FILM)) and bool(pointers or said.reading.of("version", "year"))


async def consented(said: Utterance) -> list[Action]:
    actions = await _rewritten(said, (await _meant(said))[1])
    return [UNDO, *actions] if actions and _is_sure(said) else []


def _is_sure(said: Utterance) -> bool:
    return said.reading.reader == "trained" and said.reading.confidence >= SURE_TO_WRITE


async def _meant(said: Utterance) -> tuple[list[Name], list[str]]:
    """The films, and what to call them to a tool."""
    if _names_a_version(said) and said.state.film:
        with suppress(Unanswered):
            namesakes = await candidates(said.context, said.state.film.title, "film")
            words = " ".join(span.text for span in said.reading.of("movie", "version", "year"))
            others = [name for name in namesakes if name.id != said.state.film.id]
            if meant := others and (pointed_at(words, None, namesakes) or (others if len(others) == 1 else [])):
                said.context.known[str(meant[0])] = meant[:1]
                return meant[:1], [str(meant[0])]
    return said.films(*ON_A_FILM), said.titles(*ON_A_FILM)


async def _rewritten(said: Utterance, titles: list[str]) -> list[Action] | None:
    """The last turn's writes as they were meant, if that differs. None if it is not clear which was wrong."""
    written, changes = said.state.written, await _new_values(said)
    stored = _all_titles(written)
    ids = {title: await _id_of(title, said) for title in stored + titles}
    named = [old for old in stored if ids[old] in map(ids.get, titles)]
    new = [title for title in titles if ids[title] not in map(ids.get, stored)]
    if None in changes.values():
        return None
    if not written or (not titles and not changes):
        return []
    if not titles and any(len({each.args[name] for each in written if name in each.args}) > 1 for name in changes):
        return None  # The films had different stars, or days.
    if new:
        retracted = [span.text for span in said.reading.of("retracted")]
        namesakes = [old for old in stored for title in retracted or new[:1] if _is_a_namesake(old, title)]
        mistaken = stored if len(stored) == 1 else namesakes or named
        if len(mistaken) != 1 or len(new) != 1:
            return None
        actions = [_with_title(action, mistaken[0], new[0]) for action in written]
        actions = [_with_values(action, changes, said) if new[0] in _titles(action) else action for action in actions]
    elif not changes:  # "No, only the first two."
        actions = _with_only(written, named)
    elif named:
        changed = [_with_values(action, changes, said) for action in _with_only(written, named)]
        actions = [*_with_only(written, [title for title in stored if title not in named]), *changed]
    else:
        actions = [_with_values(action, changes, said) for action in written]
    return [] if actions == written else actions


async def _id_of(title: str, said: Utterance) -> str:
    """So that "Jaws" and "Jaws (1975)" are one film."""
    try:
        return (await candidates(said.context, title, "film"))[0].film.id
    except Unanswered:
        return title


async def _new_values(said: Utterance) -> Arguments:
    values: Arguments = {}
    for slot in said.of("stars"):
        values |= {"rating": stars_in(slot.text), "guessed": False}
    for slot in said.of("list"):
        values["list"] = await existing_list(said.context, list_name(slot.text))
    genres = [genre for slot in said.of("genre", "never", "always") for genre in genres_in(slot.text)]
    if genres and any("genre" in action.args for action in said.state.written):
        values["genre"] = genres[0]
    for slot in said.of("day") if said.state.written else []:
        period = period_in(slot.text, await today(said.context))
        values["seen_on"] = str(period.day) if period and period.day else None
    return values


def _with_values(action: Action, values: Arguments, said: Utterance) -> Action:
    known = said.turn.tools[action.tool].args_schema.model_fields
    return Action(tool=action.tool, args=action.args | {name: values[name] for name in values if name in known})


def _titles(action: Action) -> list[str]:
    return several(action.args.get("movie", []))


def _all_titles(actions: list[Action]) -> list[str]:
    return list(dict.fromkeys(title for action in actions for title in _titles(action)))


def _is_a_namesake(first: str, second: str) -> bool:
    return len({key(TRAILING_YEAR.sub(r"\1", title)) for title in (first, second)}) == 1


def _with_only(actions: list[Action], titles: list[str]) -> list[Action]:
    narrowed = []
    for action in actions:
        if kept := [title for title in _titles(action) if title in titles]:
            is_whole = kept == _titles(action)
            narrowed.append(action if is_whole else Action(tool=action.tool, args=action.args | {"movie": kept}))
    return narrowed


def _with_title(action: Action, old: str, new: str) -> Action:
    if old not in _titles(action):
        return action
    titles = [new if title == old else title for title in _titles(action)]
    return Action(tool=action.tool, args=action.args | {"movie": titles if len(titles) > 1 else new})


async def _request_corrected(said: Utterance, films: list[Name]) -> list[Decision]:
    request, wanted = said.state.request, await wanted_by(said)
    if unknown := [title for slot in said.of(*ON_A_FILM) if not slot.films for title in slot.titles]:
        return [tell(f"I have no film called {quoted(unknown, 'or')}.", status="not_found")]
    # Beside a film, a year or a person only says which film it is.
    parts: list[Part] = [Likeness(film=film.film) for film in films] or in_the_same_role(wanted.parts, said)
    if not parts and not wanted.arrangement.order and not wanted.arrangement.limit:
        return [] if said.state.written else [ask("What shall I change? Please say the whole of it again.")]
    return [said.lookup.of(edits.apply(request, [edits.Correct(parts), edits.Arrange(wanted.arrangement)]))]

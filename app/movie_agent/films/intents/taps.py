"""Buttons. A tap names its film by id, and a chip's message its part, so neither is read."""

from movie_agent.core.events import Condition
from movie_agent.core.turn import Decision, Turn
from movie_agent.films.dialogue_state import FilmState
from movie_agent.films.intents.chat import chosen
from movie_agent.films.intents.lookup import Lookup
from movie_agent.films.intents.utterance import run, tell
from movie_agent.films.proposing import THINK_HARDER
from movie_tools import Film
from movie_tools.linking.lookup import Name
from movie_tools.part import Part
from movie_tools.request import edits
from movie_tools.request.wishes import Likeness


def chip(part: Part) -> Condition:
    return Condition(text=part.chip, message=f"Drop “{part.chip}”", arguments=list(part.arguments()))


async def tapped(turn: Turn, state: FilmState, lookup: Lookup) -> Decision | None:
    request = state.request
    if dropped := [part for part in request.parts if part.chip and chip(part).message == turn.message]:
        return lookup.of(edits.apply(request, [edits.Drop(dropped)]))
    if turn.message == THINK_HARDER:
        return lookup.with_the_model(request)
    if not turn.tap:
        return None
    if not (rows := await turn.context.run("films/by_id", ids=[turn.tap.id])):
        return tell("That film is no longer in the catalogue.", status="not_found")
    card = Film(**rows[0]["film"] | {"summary": None})
    film = Name(card.title, card.id, card.year)
    match turn.tap.action:
        case "like":
            return lookup.of(edits.apply(request, [edits.Start("choose"), edits.Set([Likeness(film=film.film)])]))
        case "skip":
            on_screen = [each.id for each in state.films]
            start = [] if state.has_a_request else [edits.Start("choose")]
            return lookup.of(edits.apply(request, [*start, edits.TurnDown([card.id]), edits.Keep(on_screen)]))
        case "choose":
            return chosen(card, state)
        case "about":
            turn.context.known[str(film)] = [film]
            return run("Information", entity=str(film), entity_type="movie")

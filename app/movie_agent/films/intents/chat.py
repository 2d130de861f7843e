"""Remarks, and short replies to our answers."""

from movie_agent.core.events import Action
from movie_agent.core.pending import DECLINED
from movie_agent.core.turn import Decision
from movie_agent.films.dialogue_state import FilmState
from movie_agent.films.intents.utterance import Utterance, refuse, run, tell
from movie_agent.films.reader.labels import ON_A_FILM
from movie_agent.reading.reading import SURE_TO_WRITE
from movie_tools import Film
from movie_tools.request.edits import Start, TurnDown
from movie_tools.request.request import Request
from movie_tools.results import sentences
from movie_tools.shelving import read_entries
from movie_tools.shelving.wording import marks_of

NO_TV = "I only know films, not TV series. Tell me what you like in a series, and I can suggest films like it."


async def why(said: Utterance) -> list[Decision]:
    meant = said.ids(*ON_A_FILM)
    films = [film for film in said.state.films if film.id in meant or not meant]
    asked = ", ".join(part.chip for part in said.state.request.parts if part.chip)
    if explained := [film for film in films if film.reason]:
        lines = "".join(f"\n- {film}: {film.reason}" for film in explained)
        opening = f"I went by what you asked for ({asked}):" if asked else "This is why:"
        return [tell(f"{opening}{lines}", movies=explained, about=explained[0] if len(explained) == 1 else None)]
    if films and said.state.has_a_request:
        return [tell(f"It fits what you asked for: {asked or 'any film'}.")]
    return [refuse("I have not suggested that film just now, so I have no reason to give.")]


async def undo(said: Utterance) -> list[Decision]:
    if said.state.unconfirmed and not said.state.written:
        return [tell(DECLINED)]
    last = said.state.action and said.turn.tools.get(said.state.action.tool)
    if last and last.writes and last.examples:
        return [refuse(f"I can't undo what {last.name} did.")]
    may_mean_a_condition = said.state.is_on_the_request and not said.state.written
    is_doubtful = may_mean_a_condition or said.reading.confidence < SURE_TO_WRITE
    return [Decision([Action(tool="Undo", args={})], is_doubtful=is_doubtful)]


async def restart(said: Utterance) -> list[Decision]:
    said.state.request = Request(turned_down=said.state.request.turned_down)
    return [tell("All right, from the start. What sort of film are you after?")]


async def note(said: Utterance) -> list[Decision]:
    """A remark that stored nothing. Its film becomes the one under discussion."""
    if skipped := said.ids("skip"):
        said.state.edit(TurnDown(skipped))
        held = await _still_stored(said, skipped) or "Nothing was stored."
        return [tell(f"All right, I'll leave that out in this conversation. {held}")]
    if len(said.ids(*ON_A_FILM)) == 1:
        film = said.films(*ON_A_FILM)[0].film
        if held := await _still_stored(said, [film.id]):
            return [tell(f"I see. {held}", about=film)]
        offer = "You can ask me about it, rate it, or have it put on your watchlist."
        return [tell(f"I see. I have stored nothing about {film}.", advice=[offer], about=film)]
    said.state.film = None if said.of(*ON_A_FILM) else said.state.film
    return [run("Smalltalk", topic="noted")]


async def _still_stored(said: Utterance, ids: list[str]) -> str:
    """The remark may have been meant to take something back, so the user must learn that it stands."""
    entries = [entry for entry in (await read_entries(said.context, ids)).values() if not entry.is_empty]
    held = "; ".join(f"{entry.movie}: {marks_of(entry)}" for entry in entries)
    undo = "Say “undo” to take back your last change." if said.state.written else ""
    return sentences(f"I have changed nothing on your shelf, which has {held}.", undo) if held else ""


async def choose(said: Utterance) -> list[Decision]:
    films = said.films(*ON_A_FILM) or ([said.state.current] if said.state.current and not said.of(*ON_A_FILM) else [])
    if len(films) != 1:
        return [tell("Enjoy the film! Tell me afterwards which it was, and what you thought of it.")]
    [row] = await said.context.run("films/by_id", ids=[films[0].id])
    return [chosen(Film(**row["film"] | {"summary": None}), said.state)]


def chosen(film: Film, state: FilmState) -> Decision:
    state.edit(Start(None))
    return tell(f"Enjoy {film}! Tell me afterwards what you thought of it.", movies=[film], about=film, chosen=film.id)


async def assent(said: Utterance) -> list[Decision]:
    """With no question of ours open."""
    return [tell("All right. What would you like to know, or to watch?")]


async def think(said: Utterance) -> list[Decision]:
    return [said.lookup.with_the_model(said.state.request)]


async def tv(said: Utterance) -> list[Decision]:
    return [refuse(NO_TV)]

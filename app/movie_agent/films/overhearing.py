"""Takes in the films of an answer in a client's history, which need not be the answer that we would give."""

from movie_agent.core.turn import Turn
from movie_agent.films.dialogue_state import FilmState
from movie_agent.films.linking.hearsay import films_in
from movie_tools.names import is_named
from movie_tools.request.edits import Offered, Remember
from movie_tools.request.wishes import Likeness

OFFERED = 0.4
"""How much a film pulls that somebody has suggested to the user."""


async def overhear(answer: str, turn: Turn, state: FilmState) -> None:
    ours = [film for result in turn.results for film in result.movies]
    if ours and all(is_named(film.title, answer) for film in ours):
        return
    examples = [wish.film for wish in state.request.of(Likeness)]
    asked_about = {film.id for film in [*examples, *(result.about for result in turn.results if result.about)]}
    if films := [name.film for name in await films_in(answer, turn.context) if name.id not in asked_about]:
        state.films, state.film = films, films[0] if len(films) == 1 else None
        state.edit(Offered([film.id for film in films]))
        state.edit(Remember([Likeness(film=film, strength=OFFERED) for film in films]))
    elif state.is_on_the_request and len(examples) == 1:
        state.film = examples[0]

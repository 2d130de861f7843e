""" "Which would you pick?": one film of the last list."""

from movie_agent.core.turn import Decision
from movie_agent.films.intents import lists
from movie_agent.films.intents.utterance import Utterance, tell
from movie_agent.films.intents.wanted import wanted_by
from movie_agent.films.reader.labels import HAS_SEEN
from movie_tools.finding.find import find
from movie_tools.request.edits import Add, TurnDown, apply
from movie_tools.request.wishes import softened
from movie_tools.results import sentences


async def pick(said: Utterance) -> list[Decision]:
    """The open request stays as it is, but for the films that the message rules out."""
    state = said.state
    state.edit(TurnDown(said.ids("skip", "unwanted", *HAS_SEEN)))
    if not state.films:
        return await lists.handle(said)
    wishes = [softened(part) for part in (await wanted_by(said)).parts]
    named = [film.film for film in said.films("movie")]
    among = tuple(film.id for film in (named if len(named) > 1 else state.films))
    request = apply(state.request, [Add(wishes)]).but(purpose="choose", show="movies", order=None, skip=0, limit=1)
    found = await find(request.but(among=among, offered=(), passed_over=()), said.context)
    if found.status != "answered" or not found.movies:
        return [tell("None of those is left to pick. Say “more” for others.", status="not_found")]
    [film] = found.movies
    answer = sentences(f"I'd go for {film}.", film.reason or "")
    return [tell(answer, movies=[film], about=film, notes=found.notes)]

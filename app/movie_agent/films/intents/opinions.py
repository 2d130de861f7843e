"""What a message shows of the user's taste, whether or not any of it is stored."""

from movie_agent.films.intents.scores import score_of
from movie_agent.films.intents.utterance import Utterance
from movie_tools.parsing.numbers import stars_in
from movie_tools.request.wishes import Likeness

VERDICTS = {"loved": 1, "liked": 1, "disliked": -1, "hated": -1}
EXAMPLE, NAMED = 0.7, 0.3
"""How much a film pulls that a request gives without a verdict, and one that only comes up in a conversation."""
LIKED_FROM, DISLIKED_UP_TO = 3.5, 2.5


def judged(said: Utterance) -> list[Likeness]:
    likings = [(slot, VERDICTS[slot.label]) for slot in said.of(*VERDICTS)]
    for slot in said.of("rated"):
        if (score := score_of(slot, said)) and (stars := stars_in(score.text)):
            likings.append((slot, (stars >= LIKED_FROM) - (stars <= DISLIKED_UP_TO)))
    return [Likeness(film=film.film, wanted=sign > 0) for slot, sign in likings if sign for film in slot.films]


def named(said: Utterance, strength: float) -> list[Likeness]:
    """People mostly speak of films that are to their taste."""
    return [Likeness(film=film.film, strength=strength) for film in said.films("seen", "mention", "movie", "wanted")]

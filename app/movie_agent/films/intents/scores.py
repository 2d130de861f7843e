"""Which film each score of a message belongs to."""

from movie_agent.films.intents.utterance import Utterance
from movie_agent.films.reader.labels import VERDICTS
from movie_agent.films.slots import Slot


def scored(said: Utterance) -> list[Slot]:
    """The films that a score can belong to."""
    return said.of("rated") or said.of(*VERDICTS)


def score_of(film: Slot, said: Utterance) -> Slot | None:
    films, scores = scored(said), said.of("stars")
    if film not in films or not scores:
        return None
    if len(films) == len(scores):
        return scores[films.index(film)]
    if len(films) == 1:
        return scores[-1]
    if film.label == "rated":
        return min(scores, key=lambda score: abs(score.span.start - film.span.start))
    nearest = min(films, key=lambda each: abs(scores[0].span.start - each.span.start))
    return scores[0] if nearest is film else None

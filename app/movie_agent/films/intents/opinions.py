"""What a message shows of the user's taste, whether or not any of it is stored."""

from movie_agent.films.intents.scores import score_of
from movie_agent.films.intents.utterance import Utterance
from movie_agent.films.reader.labels import HAS_SEEN
from movie_tools.conditions import OfGenre
from movie_tools.parsing.numbers import stars_in
from movie_tools.part import Part
from movie_tools.request.wishes import Likeness

VERDICTS = {"loved": 1, "liked": 1, "disliked": -1, "hated": -1}
EXAMPLE, NAMED = 0.7, 0.3
"""How much a film pulls that a request gives without a verdict, and one that only comes up in a conversation."""
BESIDE_A_SUBJECT = 0.5
"""How much a run of seen films pulls in all, where a subject is asked for."""
LIKED_FROM, DISLIKED_UP_TO = 3.5, 2.5


def judged(said: Utterance) -> list[Likeness]:
    likings = [(slot, VERDICTS[slot.label]) for slot in said.of(*VERDICTS)]
    for slot in said.of("rated"):
        if (score := score_of(slot, said)) and (stars := stars_in(score.text)):
            likings.append((slot, (stars >= LIKED_FROM) - (stars <= DISLIKED_UP_TO)))
    return [Likeness(film=film.film, wanted=sign > 0) for slot, sign in likings if sign for film in slot.films]


def named(said: Utterance, strength: float) -> list[Likeness]:
    """People mostly speak of films that are to their taste. A question on one of our own list shows nothing."""
    asked_about = [film for film in said.films("movie") if film not in said.state.offered]
    return [
        Likeness(film=film.film, strength=strength) for film in said.films("seen", "mention", "wanted") + asked_about
    ]


async def examples(said: Utterance, asked: list[Part]) -> list[Likeness]:
    """The films that a post tells of without asking for more like them. The user may have had enough of some."""
    seen = len(said.films("seen"))
    told = named(said, BESIDE_A_SUBJECT / seen if said.of("topic") and seen > 2 else EXAMPLE) + judged(said)
    if not said.of("topic", "mood") and not said.films("like", "their_like", *HAS_SEEN):
        # "We have done X to death" shows the kind.
        told += [Likeness(film=film.film, strength=EXAMPLE) for film in said.films("skip")]
    denied = {genre for part in asked if isinstance(part, OfGenre) and not part.wanted for genre in part.any_of}
    rows = await said.context.run("films/by_id", ids=[each.film.id for each in told]) if denied else []
    of_a_denied_genre = {row["film"]["id"] for row in rows if denied.intersection(row["film"]["genres"] or [])}
    return [each for each in told if not (each.wanted and each.film.id in of_a_denied_genre)]

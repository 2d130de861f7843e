"""Rankings of people: "who has won the most…?"."""

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision
from movie_agent.films.intents.utterance import Utterance, refuse
from movie_agent.films.intents.wanted import wanted_by
from movie_tools.conditions import Award, Condition, Credit
from movie_tools.conditions.award import with_awards_merged
from movie_tools.conditions.character import Character
from movie_tools.parsing.phrases import Choice, Vocabulary
from movie_tools.request.edits import Set
from movie_tools.request.order import arrangement_in
from movie_tools.request.request import Request
from movie_tools.request.wishes import Wish, firmed
from movie_tools.results import quoted

ROLES, AMOUNTS = Vocabulary("people", "roles"), Choice("people", "amounts")
ONLY_THE_MOST = "I can only rank people by who has the most films or Oscars"
BY_NUMBER = "That is by the number of films, not by how good they are."


def asks_for_the_most(said: Utterance) -> bool:
    """Whether it sorts by an amount, which is no order of films."""
    return any(AMOUNTS.of(slot.text) and not arrangement_in(slot.text) for slot in said.of("sort"))


async def rank(said: Utterance) -> list[Decision]:
    wanted = await wanted_by(said)
    parts = [firmed(part) for part in wanted.parts]
    if any(isinstance(part, Character) for part in parts):
        return [refuse(f"{ONLY_THE_MOST}, not by how often they have played a part.")]
    missed = [slot.text for slot in wanted.not_understood if slot.label != "sort" and not ROLES.found(slot.text)]
    missed += [slot.text for slot in said.of("sort") if not AMOUNTS.of(slot.text)]
    if missed := missed + wanted.unknown + [part.chip for part in parts if isinstance(part, Wish)]:
        return [refuse(f"{ONLY_THE_MOST}, not by {quoted(missed, 'or')}.")]

    parts = with_awards_merged([*parts, Award()] if wanted.arrangement.order == "awarded" else parts)
    request = Set([part for part in parts if isinstance(part, Condition)]).applied_to(
        Request(limit=wanted.arrangement.limit)
    )
    if not (roles := _roles(said, request)):
        return [refuse(f"{ONLY_THE_MOST}.")]
    if wanted.arrangement.order == "best" and not request.has(Award):
        said.turn.notes.append(BY_NUMBER)
    return [Decision([Action(tool="Search", args=request.arguments() | {"rank": role}) for role in roles])]


def _roles(said: Utterance, request: Request) -> list[str]:
    if named := [role for slot in said.of("role") or said.of("award") for role in ROLES.found(slot.text)]:
        return named[:1]
    if said.intent in ("actors", "directors"):
        return [said.intent]
    if request.has(Credit) and not request.has(Award):  # Whoever has worked with that person.
        return ["directors", "actors"]
    return ["anyone"] if request.conditions else []

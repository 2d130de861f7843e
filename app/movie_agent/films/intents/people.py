"""Rankings of people: "who has won the most…?"."""

from movie_agent.core.turn import Decision
from movie_agent.films.intents.utterance import Utterance, refuse, run
from movie_agent.films.intents.wanted import wanted_by
from movie_tools.conditions import Award, Condition
from movie_tools.parsing.phrases import Choice, Vocabulary
from movie_tools.request.edits import Set
from movie_tools.request.request import Request
from movie_tools.request.wishes import Wish, firmed
from movie_tools.results import quoted

ROLES, AMOUNTS = Vocabulary("people", "roles"), Choice("people", "amounts")
ONLY_THE_MOST = "I can only rank people by who has the most films or Oscars"


async def rank(said: Utterance) -> list[Decision]:
    wanted = await wanted_by(said)
    parts = [firmed(part) for part in wanted.parts]
    missed = [slot.text for slot in wanted.not_understood if slot.label != "sort" and not ROLES.found(slot.text)]
    missed += [slot.text for slot in said.of("sort") if not AMOUNTS.of(slot.text)]
    if missed := missed + wanted.unknown + [part.chip for part in parts if isinstance(part, Wish)]:
        return [refuse(f"{ONLY_THE_MOST}, not by {quoted(missed, 'or')}.")]

    conditions = [part for part in parts if isinstance(part, Condition) and not isinstance(part, Award)]
    awards = [part for part in parts if isinstance(part, Award)]
    if awards or wanted.arrangement.order == "awarded":  # "Most nominated" and "for Best Actor" are one condition.
        is_of_wins = all(award.outcome == "won" for award in awards)
        category = next((award.category for award in awards if award.category), None)
        conditions.append(Award(outcome="won" if is_of_wins else "nominated", category=category))
    roles = [role for slot in said.of("role") or said.of("award") for role in ROLES.found(slot.text)]
    if not roles and not conditions:
        return [refuse(f"{ONLY_THE_MOST}.")]
    request = Set(conditions).applied_to(Request(limit=wanted.arrangement.limit))
    return [run("Search", **request.arguments(), rank=roles[0] if roles else "anyone")]

"""Questions about the user's own diary and statistics."""

from movie_agent.core.events import Action
from movie_agent.core.turn import Act
from movie_agent.films.intents.utterance import Utterance, refuse, run
from movie_agent.films.reader.labels import CONDITIONS, ON_A_FILM
from movie_agent.films.slots import Slot
from movie_tools.parsing.phrases import Choice
from movie_tools.part import Arguments
from movie_tools.results import quoted

GROUPS, MEASURES = Choice("stats", "groups"), Choice("stats", "measures")
KINDS = ("genre", "year", "country", "language", "actor", "director", "person")
HARMLESS = ("count", "sort", "seen_only", "member")
"""Words that ask for no other films than the diary gives anyway."""
CAN = "I can count, average and rank what you have seen by director, actor, genre, decade, country, feel or month"


async def diary(said: Utterance) -> list[Act]:
    periods: list[Arguments] = [{"when": slot.text} for slot in said.of("day")] or [{}]
    if titles := said.titles(*ON_A_FILM):
        when = periods[0] if len(periods) == 1 else {}
        return [Act([Action(tool="Diary", args={"movie": title} | when) for title in titles])]
    if said.of("movie"):
        return [said.which_film()]
    said.leave_out(*_beyond_us(said))
    return [run("Diary", **when | _of(said)) for when in periods]


async def stats(said: Utterance) -> list[Act]:
    groups = [GROUPS.of(slot.text) for slot in said.of("group")]
    measures = [MEASURES.of(slot.text) for slot in said.of("measure")]
    closed = zip([*said.of("group"), *said.of("measure")], groups + measures, strict=True)
    # A figure for all films would pass for the one that was asked for.
    if unknown := [*(slot for slot, value in closed if not value), *_beyond_us(said), *said.of("movie")]:
        return [refuse(f"{CAN}, but not by {quoted([slot.text for slot in unknown], 'or')}.")]
    rankings = [measure for measure in measures if measure not in ("count", "average")]
    if "average" in measures and groups:
        rankings = ["worst" if {"least", "worst"} & set(rankings) else "best"]
    args = _of(said) | ({"measure": rankings[0]} if rankings else {})
    if measures and not rankings and not groups:
        args["measure"] = "total"
    periods: list[Arguments] = [{"when": slot.text} for slot in said.of("day")] or [{}]
    by: list[Arguments] = [{"by": group} for group in dict.fromkeys(groups)] or [{}]
    return [run("Stats", **each | args | when) for each in by for when in periods]


def _of(said: Utterance) -> Arguments:
    kinds = [slot.person.name if slot.person else slot.text for slot in said.of(*KINDS)]
    return {"of": kinds} if kinds else {}


def _beyond_us(said: Utterance) -> list[Slot]:
    return [slot for slot in said.of(*CONDITIONS, "other", "or") if slot.label not in (*KINDS, *HARMLESS)]

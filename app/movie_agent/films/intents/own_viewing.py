"""Questions about the user's own diary and statistics."""

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision
from movie_agent.films.intents.utterance import Utterance, refuse, run
from movie_agent.films.reader.labels import CONDITIONS, ON_A_FILM
from movie_agent.films.slots import Slot
from movie_tools.parsing.phrases import Choice
from movie_tools.part import Arguments
from movie_tools.results import quoted

GROUPS, MEASURES = Choice("stats", "groups"), Choice("stats", "measures")
KINDS = ("genre", "year", "country", "language", "actor", "director", "person")
FRAGMENTS = ("same", "correct", "films.change", "films.narrow")
HARMLESS = ("count", "sort", "seen_only", "member")
"""Words that ask for no other films than the diary gives anyway."""
CAN = "I can count, average and rank what you have seen by director, actor, genre, decade, country, feel or month"


async def diary(said: Utterance) -> list[Decision]:
    periods = _periods(said)
    if titles := said.titles(*ON_A_FILM):
        when = periods[0] if len(periods) == 1 else {}
        return [Decision([Action(tool="Diary", args={"movie": title} | when) for title in titles])]
    if said.of("movie"):
        return [said.which_film()]
    said.leave_out(*_beyond_us(said))
    return [run("Diary", **when | _of(said)) for when in periods]


async def stats(said: Utterance, earlier: Arguments | None = None) -> list[Decision]:
    groups = [GROUPS.of(slot.text) for slot in said.of("group")]
    measures = [MEASURES.of(slot.text) for slot in said.of("measure")]
    closed = zip([*said.of("group"), *said.of("measure")], groups + measures, strict=True)
    # A figure for all films would pass for the one that was asked for.
    if unknown := [*(slot for slot, value in closed if not value), *_beyond_us(said), *said.of("movie")]:
        return [refuse(f"{CAN}, but not by {quoted([slot.text for slot in unknown], 'or')}.")]
    rankings = [measure for measure in measures if measure not in ("count", "average")]
    if not rankings:  # "How many films" ranks none.
        groups = [group for group in groups if group != "film"]
    if "average" in measures and groups and not any("crowd" in str(each) for each in rankings):
        rankings = ["worst" if {"least", "worst"} & set(rankings) else "best"]
    args = (earlier or {}) | _of(said) | ({"measure": [*rankings, "total"][0]} if measures else {})
    by: list[Arguments] = [{"by": group} for group in dict.fromkeys(groups)] or [{}]
    return [run("Stats", **args | each | when) for each in by for when in _periods(said)]


def is_continued(said: Utterance) -> bool:
    """Whether it is a fragment that changes the last question on the diary or statistics: "and in 2023?"."""
    last = said.state.action
    if not last or last.tool not in ("Diary", "Stats") or said.intent not in FRAGMENTS or said.of(*ON_A_FILM):
        return False
    return bool(said.of("day", "group", "measure", *KINDS))


async def again(said: Utterance) -> list[Decision]:
    last = said.state.action
    assert last
    args = {name: value for name, value in last.args.items() if name != "page"}
    for slot in said.of("year") if "when" in args else []:
        slot.span.label = "day" if slot.text.isdigit() else "year"
    if last.tool == "Stats" or said.of("group", "measure"):
        return await stats(said, {name: value for name, value in args.items() if name != "movie"})
    if said.of(*KINDS):
        args.pop("movie", None)
    said.leave_out(*_beyond_us(said))
    return [run("Diary", **args | _of(said) | when) for when in _periods(said)]


def _periods(said: Utterance) -> list[Arguments]:
    return [{"when": slot.text} for slot in said.of("day")] or [{}]


def _of(said: Utterance) -> Arguments:
    kinds = [slot.person.name if slot.person else slot.text for slot in said.of(*KINDS)]
    return {"of": kinds} if kinds else {}


def _beyond_us(said: Utterance) -> list[Slot]:
    return [slot for slot in said.of(*CONDITIONS, "other", "or") if slot.label not in (*KINDS, *HARMLESS)]

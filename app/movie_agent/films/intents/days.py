"""Which film each day of a message belongs to."""

import re
from datetime import date
from itertools import pairwise

from movie_agent.films.intents.utterance import Utterance
from movie_agent.films.reader.labels import LISTS, ON_A_FILM
from movie_agent.films.slots import Slot
from movie_agent.reading.reading import SURE
from movie_tools.parsing.days import period_in
from movie_tools.shelving.clock import today

END_OF_SENTENCE = re.compile(r"[.!?]\s|[;\n]")
LONGEST_JOINT = 12
"""Characters between two films of one evening, as in "Heat and then Thief"."""


async def days_seen(film: Slot, said: Utterance) -> list[tuple[date, Slot]]:
    """Words for a period, such as "in March", date nothing, and the user is told."""
    days = []
    for slot in _paired(film, said):
        now = await today(said.context)
        period = period_in(slot.text, now) if slot.span.confidence >= SURE else None
        if period and period.day and period.day <= now:
            days.append((period.day, slot))
        else:
            said.turn.notes.append(f"I can't place “{slot.text}” on one past day, so that is not in your diary.")
    return days


def _paired(film: Slot, said: Utterance) -> list[Slot]:
    films, days = said.of(*ON_A_FILM), said.of("day")
    if not days or (len(films) == 1 and said.intent not in LISTS):
        return days
    heading: list[Slot] = []
    for sentence in _sentences(sorted(films + days, key=lambda slot: slot.span.start), said):
        films, days = [slot for slot in sentence if slot.label != "day"], [s for s in sentence if s.label == "day"]
        if film in films:
            return _within(film, films, days, said) if days else heading
        if days or (heading and _between(heading[0], films[0], said).count("\n\n")):
            heading = [] if films else days[-1:]  # A day on a line of its own stands over the films below it.
    return []


def _within(film: Slot, films: list[Slot], days: list[Slot], said: Utterance) -> list[Slot]:
    if len(films) == 1:
        return days
    if len(films) == len(days):
        return [days[films.index(film)]]
    # Days lead their films, as in "Monday A and B", or follow them. Each reaches to the end of its run of films.
    in_order = sorted(films + days, key=lambda slot: slot.span.start, reverse=days[0].span.start > films[0].span.start)
    day = None
    for before, slot in pairwise(in_order):
        if before.label == "day":
            day = before
        elif before.label != slot.label or len(_between(before, slot, said).strip()) > LONGEST_JOINT:
            day = None
        if slot is film:
            break
    return [day] if day and film is not in_order[0] else []


def _sentences(slots: list[Slot], said: Utterance) -> list[list[Slot]]:
    sentences = [slots[:1]]
    for before, slot in pairwise(slots):
        if END_OF_SENTENCE.search(_between(before, slot, said)):
            sentences.append([])
        sentences[-1].append(slot)
    return sentences


def _between(one: Slot, other: Slot, said: Utterance) -> str:
    """Without any score that stands there."""
    text = said.reading.text[min(one.span.end, other.span.end) : max(one.span.start, other.span.start)]
    for score in said.of("stars"):
        text = text.replace(score.text, "")
    return text

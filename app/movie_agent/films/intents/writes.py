"""The writes that a message states. Each comes from a label on one film's own words, or on one taste's."""

import asyncio
from dataclasses import dataclass, field

from movie_agent.core.events import Action
from movie_agent.core.turn import Decision
from movie_agent.films.intents.days import days_seen
from movie_agent.films.intents.scores import score_of, scored
from movie_agent.films.intents.utterance import UNNAMED, Utterance, refuse, tell
from movie_agent.films.linking.pointers import is_it
from movie_agent.films.reader.labels import HAS_SEEN, ON_A_FILM, VERDICTS
from movie_agent.films.slots import Slot
from movie_agent.reading.reading import SURE, SURE_TO_WRITE
from movie_agent.reading.trained import NO_LABEL
from movie_tools import Tool
from movie_tools.conditions.genre import genres_in
from movie_tools.conditions.shelf import existing_list, list_name
from movie_tools.parsing.numbers import stars_in
from movie_tools.parsing.phrases import Vocabulary
from movie_tools.part import Arguments

SCALE = "My ratings run from 0.5 to 5 stars, or from 1 to 10 out of 10, so I have not saved “{}”. What shall I put?"
SURE_OF_A_REVIEW = 0.95
"""In prose, praise is more often somebody else's, or ironic."""
A_STORY = 30
"""With more unlabelled words than this, a film that was seen is only being told of, unless it gets a score."""
DATED = (*HAS_SEEN, "unmarked")
LIBRARY = Vocabulary("shelf", "library")


@dataclass
class Write:
    tool: str
    args: Arguments
    """All but the film."""
    title: str | None
    slot: Slot
    is_sure: bool
    stands_alone: bool = False
    """Whether its film has yet to be asked about, so that it cannot be saved with others."""
    day_as_said: str | None = None


@dataclass
class Stated:
    writes: list[Write] = field(default_factory=list)
    obstacles: list[Decision] = field(default_factory=list)
    """What has to be said or asked where a write cannot be made."""


async def stated_by(said: Utterance) -> Stated:
    stated = Stated()
    for slot in said.slots:
        await asyncio.sleep(0)  # A message may have 150 titles, and other users' turns must not wait for them all.
        tool = next((tool for tool in said.turn.tools.values() if slot.label in tool.labels), None)
        if tool and slot.label in ON_A_FILM:
            await _on_a_film(slot, tool, said, stated)
        elif tool and (subject := _subject_of_a_rule(slot)):
            stated.writes.append(Write(tool.name, tool.labels[slot.label] | subject, None, slot, _is_sure(slot, said)))
        elif tool and not said.is_long:
            lack = f"I can keep a rule on a genre, a person or your library, but not on “{slot.text}”."
            stated.obstacles.append(refuse(lack))
    return stated


async def _on_a_film(slot: Slot, tool: Tool, said: Utterance, stated: Stated) -> None:
    args, is_sure = dict(tool.labels[slot.label]), _is_sure(slot, said) and not _may_be_part_of_a_title(slot, said)
    about = slot.films[0].film if said.is_of_one_film(slot) else None  # So that a score in the next message is for it.
    if (score := score_of(slot, said)) and (stars := stars_in(score.text)) is not None:
        if not 0.5 <= stars <= 5:
            stated.obstacles.append(tell(SCALE.format(score.text), status="unsupported", about=about))
            return
        args = {"rating": stars}
        # With more scores than films, we have missed a film, or that a score was taken back.
        is_sure = is_sure and _is_sure(score, said) and len(said.of("stars")) <= len(scored(said))
    elif slot.label == "rated":
        question = f"How many stars for “{slot.text}”? Say, for example, “4 stars”."
        stated.obstacles.append(tell(question, status="needs_clarification", about=about))
        return
    lists = await _lists_meant(said) if slot.label in ("wanted", "unlisted") else []
    variants = [args | {"list": name} for name in lists] or [args]
    days = {str(day): words.text for day, words in await days_seen(slot, said)} if slot.label in DATED else {}
    if slot.label == "unmarked" and said.of("day") and not days:
        return  # Without its day, it would remove every viewing, and the rating.
    variants = [args | {"seen_on": day} for day in days] or variants
    if not slot.titles:
        waiting = Action(tool=tool.name, args=variants[0] | {"movie": UNNAMED})
        stated.obstacles.append(said.which_film(waiting if is_sure else None))
    # In "all of those but the second", the second has a label of its own.
    excepted = [other.titles[0] for other in said.of(*ON_A_FILM) if len(other.titles) == 1 < len(slot.titles)]
    stated.writes += [
        Write(tool.name, each, title, slot, is_sure, day_as_said=days.get(each.get("seen_on", "")))
        for each in variants
        for title in slot.titles
        if title not in excepted
    ]


async def _lists_meant(said: Utterance) -> list[str]:
    """Those that it names, or else the one that the conversation named last."""
    names = [list_name(each.text) for each in said.of("list")] or [said.state.list_name or ""]
    return [await existing_list(said.context, name) for name in names if name]


def _subject_of_a_rule(slot: Slot) -> Arguments:
    if genres := genres_in(slot.text):
        return {"genre": genres[0]}
    if LIBRARY.found(slot.text):
        return {"owned": True}
    if not (slot.person and slot.person.fame):
        return {}
    return {"person": slot.text if slot.person.shortened or slot.person.is_a_guess else slot.person.name}


def _is_sure(slot: Slot, said: Utterance) -> bool:
    reading = said.reading
    is_a_story = said.unlabelled_words > A_STORY
    if is_a_story and slot.label in HAS_SEEN and not said.of("stars"):
        return False
    needed = SURE_OF_A_REVIEW if is_a_story or (said.is_long and slot.label in VERDICTS) else SURE_TO_WRITE
    confidence = slot.span.confidence
    if score_of(slot, said):  # Beside a score these labels all mean the same, and so does an "it" that has none.
        alike = [*HAS_SEEN, NO_LABEL] if is_it(slot.text) else HAS_SEEN
        confidence = max(confidence, sum(slot.span.chances.get(label, 0) for label in alike))
    return reading.reader == "trained" and reading.confidence >= SURE and confidence >= needed


def _may_be_part_of_a_title(film: Slot, said: Utterance) -> bool:
    """As "Once" may, one short word after "Everything Everywhere All", which is no title of ours."""
    for other in said.of(*ON_A_FILM):
        between = said.reading.text[min(film.span.end, other.span.end) : max(film.span.start, other.span.start)]
        is_unknown = any(title not in said.context.known for title in other.titles)
        if other is not film and is_unknown and between.startswith(" ") and len(between) in (1, 4):
            return True
    return False

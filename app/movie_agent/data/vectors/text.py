"""The words that a film's vector is made from."""

import re

from movie_cypher import Row
from movie_tools.ranking.stories import SHORTEST_STORY

RECIPE = 2
"""Raise it when the same film would get another text, so that existing graphs are gone through again."""
MOST_TOPICS = 8
WORD = r"(?:Jr\.|[A-Z]\.|[A-ZÀ-Þ][\w'’-]*)"
NAME = rf"{WORD}(?: (?:(?:de|del|van|von|der|la|di) )*{WORD})*"
NAMES = rf"{NAME}(?:(?:,? and |, | & |,? with |,? alongside ){NAME})*"
JOB = r"(?:co-)?(?:written|directed|produced|edited|scored|composed|distributed|released|adapted)"
CREDITED = (
    rf"{JOB}(?:(?:,? and |, ){JOB})* by|(?:(?:from|with) )?(?:an? |the )?(?:screenplay|script|story) (?:written )?by"
    r"|(?:[Tt]he film |It )?(?:also )?(?:co-)?(?:[Ss]tarring|stars|features|featuring)"
    r"(?: the voices of| an ensemble cast(?: including| of| that includes)?)?|cast (?:also )?includes"
)
CREDIT = re.compile(rf"\b(?:and )?(?:{CREDITED}) {NAMES}(?: in (?:supporting|the lead) roles)?")
OPENING = re.compile(r"^.{0,150}?\bis an? (?:\d{4} )?(?:American )?")
LEFTOVERS = re.compile(r"\(\s*\)|(?<=[,.;])\s*(?:and\s*)?[,.;]")
EMPTIED = re.compile(r"(?:The film|It) (?:was|is)(?: and)? ?[,.]")


def text_of(film: Row) -> str:
    """The title only stands in for a missing story: it would bring Nomadland near to Jungleland."""
    topics = (film["topics"] or "").split(", ")[:MOST_TOPICS]
    kinds = ", ".join(kind for kind in dict.fromkeys([*film["genres"], *topics]) if kind and kind != "IMAX")
    story = story_of(film)
    if len(story.split()) < SHORTEST_STORY:
        return f"{film['title']}. {kinds}. {story}".strip()
    return f"{kinds}. {story}"


def story_of(film: Row) -> str:
    """The encoder reads only some 100 words, and a summary spends most of those on credits, so they are cut."""
    story = CREDIT.sub("", OPENING.sub("", film["summary"] or ""))
    for name in film["people"]:
        story = story.replace(name, "")
    story = LEFTOVERS.sub("", " ".join(story.split()))
    return " ".join(EMPTIED.sub("", story).split())

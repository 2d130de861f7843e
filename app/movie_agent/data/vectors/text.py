"""The words that a film's vectors are made from."""

import re

from movie_cypher import Row
from movie_tools.ranking.merits import SHORTEST_STORY

RECIPE = 4
"""Raise it when the same film would get another text, so that existing graphs are gone through again."""
MOST_TOPICS, MOST_WORDS = 8, 90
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
LEFTOVERS = re.compile(r" ?\([^)]*\)|(?<=[,.;])\s*(?:and\s*)?[,.;]")
SENTENCE_END = re.compile(r"(?<=[a-z\d ]{2}\.) (?=[A-Z])")
ON_ITS_MAKING = re.compile(
    r"\b(?:released?|premiered?|box.office|gross(?:ed|ing)|Awards?|nominat\w+|Festival|screenplay|distributed|filmed"
    r"|reviews|cast|roles?|directed|directorial|produced|starred|composed|Film Registry)\b"
)


def texts_of(film: Row) -> list[str]:
    """Its story and, if it has a note, all of that note and its feel alone."""
    if not film["pitch"]:
        return [text_of(film)]
    feel = ", ".join(film["feel"]).replace("cosy", "cozy")  # The encoder knows only that spelling.
    return [text_of(film), f"{feel}. {', '.join(film['about'])}. {film['pitch']}", feel]


def text_of(film: Row) -> str:
    """The title only stands in for a missing story: it would bring Nomadland near to Jungleland."""
    topics = (film["topics"] or "").split(", ")[:MOST_TOPICS]
    listed = [*film["genres"], *topics, *([] if film["summary"] else film["kinds"])]
    kinds = ", ".join(kind for kind in dict.fromkeys(kind.lower() for kind in listed) if kind not in ("", "imax"))
    story = story_of(film)
    if len(story.split()) < SHORTEST_STORY:
        return f"{film['title']}. {kinds}. {story}".strip()
    return f"{kinds}. {story}"


def story_of(film: Row) -> str:
    """The encoder reads only some 100 words, and a summary spends most of those on credits, so they are cut."""
    story = CREDIT.sub("", OPENING.sub("", film["summary"] or ""))
    for name in film["people"]:
        story = story.replace(name, "")
    kind, *rest = SENTENCE_END.split(LEFTOVERS.sub("", " ".join(story.split())))
    told = [sentence for sentence in rest if len(sentence.split()) > 4 and not ON_ITS_MAKING.search(sentence)]
    return " ".join(" ".join([kind, *told, LEFTOVERS.sub("", film["plot"] or "")]).split()[:MOST_WORDS])

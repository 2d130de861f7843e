"""Says what a film is where it has no note, from the wording that Wikipedia's summaries share."""

import re

from movie_cypher import Row
from movie_tools.ranking.genres import RARITY
from movie_tools.results import listing

KIND = re.compile(r"\bis an? (?:\d{4} )?(?:American )?(?!American|\d{4} )([^.,()]{3,70}?) film\b")
PREMISE = re.compile(
    r"\b(?:film about|is about|(?:[Ii]t|film|plot|story|and) (?:follows|concerns|depicts|chronicles)"
    r"|(?:tells|is) the (?:true )?story of|(?:centers|centres|focuses) on|revolves around) (.+)"
)
ASIDE = re.compile(r" ?\([^)]*\)")
END_OF_SENTENCE = re.compile(r"(?<=[a-z\d]{3})[\"”]?[.;](?: |$)")
OPENING_CHARACTERS = 200
FEWEST_WORDS, MOST_WORDS = 5, 20


def described(film: Row, summary: str) -> str:
    """Such as "a psychological horror film about a nurse who…"."""
    found = KIND.search(summary[:OPENING_CHARACTERS])
    genres = sorted((genre for genre in film["genres"] or [] if genre in RARITY), key=lambda genre: -RARITY[genre])
    kind = found[1] if found else listing(genres[:2]).lower()
    a_film = f"{'an' if kind.lower().startswith(tuple('aeiou')) else 'a'} {kind} film" if kind else "a film"
    if premise := _premise(summary):
        return f"{a_film} about {premise}"
    if film["directors"]:
        return f"{a_film} by {listing(film['directors'][:2])}"
    return f"{a_film} with {listing(film['actors'][:2])}" if film["actors"] else a_film


def _premise(summary: str) -> str:
    for sentence in END_OF_SENTENCE.split(ASIDE.sub("", summary)):
        if found := PREMISE.search(sentence):
            told = found[1].split()
            if len(told) > MOST_WORDS:
                return " ".join(told[:MOST_WORDS]).rstrip(",") + "…"
            if len(told) >= FEWEST_WORDS:
                return found[1]
    return ""

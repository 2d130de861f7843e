"""The words that tell one film from another, and their stems."""

import re
from functools import lru_cache
from itertools import pairwise

import Stemmer

from movie_tools.names import commonness, words

TOO_COMMON, RARE = 5.95, 4.0
"""Zipf frequencies: "the" has 7, and "alien" 4."""
LONGEST_WORD = 40
ASKING = """
advance already also amazing anybody anyone anything appreciate appreciated awesome basically best check definitely
does doesnt enjoy enjoyed enjoying especially etc example examples fan fantastic favorite favorites favourite
favourites feel feeling feels film films find finished flick flicks genre genres give great guys hello help hey hi
ideally ideas interested ive kind kinda lately liked likes list looking lot lots loved maybe mood movie movies need
okay others perhaps please preferably prefer pretty rec recently recommend recommendation recommendations recommended
recs request saw seeing seen similar something sort stuff suggest suggested suggestion suggestions sure thank thanks
thing things title tonight type vibe vibes want wanted watch watched watching yeah yes youve
"""
"""People ask for any film in these words, so they match none."""
_ASKING = frozenset(ASKING.split())
_STEMMER = Stemmer.Stemmer("english")


@lru_cache(maxsize=5000)
def stem(word: str) -> str:
    """The same for British and American spelling."""
    return str(_STEMMER.stemWord(re.sub(r"(?<=\w{3})our", "or", word.replace("z", "s"))))


def terms_of(phrase: str) -> list[str]:
    """Its stems, and each pair of them, since "time travel" says more than its two words."""
    stems = [stem(word) for word in _words(phrase)]
    return stems + [f"{first} {second}" for first, second in pairwise(stems)]


def telling_words(text: str) -> dict[str, float]:
    """Each with its rarity in English, up to 1. They are letters and digits only, so none is Lucene's syntax."""
    rarities = {word: _rarity(word) for word in _words(text) if word not in _ASKING and 1 < len(word) < LONGEST_WORD}
    return {word: rarity for word, rarity in rarities.items() if rarity > 0}


def _rarity(word: str) -> float:
    return min((TOO_COMMON - commonness(word)) / (TOO_COMMON - RARE), 1)


def _words(text: str) -> list[str]:
    return words(re.sub(r"['’]s\b", "", text))

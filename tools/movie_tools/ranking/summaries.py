"""Reads what a film is, and what it is about, from the wording that Wikipedia's summaries share."""

import re
from functools import lru_cache

from movie_tools.names import words

KIND = re.compile(r"\bis an? (?:\d{4} )?(?:American )?(?!American|\d{4} )([^.,()]{3,70}?) film\b")
PREMISE = re.compile(
    r"\b(?:film about|is about|(?:[Ii]t|film|plot|story|and) (?:follows|concerns|depicts|chronicles)"
    r"|(?:tells|is) the (?:true )?story of|(?:centers|centres|focuses) on|revolves around) (.+)"
)
ASIDE = re.compile(r" ?\([^)]*\)")
END_OF_SENTENCE = re.compile(r"(?<=[a-z\d]{3})[\"”]?[.;](?: |$)")
PLAIN_KINDS = {
    "action", "adventure", "and", "animated", "comedy", "computer", "crime", "drama", "fantasy", "fiction", "horror",
    "mystery", "of", "romance", "romantic", "science", "thriller", "age", "american", "directed", "feature",
}  # fmt: skip
OPENING_CHARACTERS = 200
FEWEST_WORDS, MOST_WORDS = 5, 20
WORDS_AROUND = 5
ROOT_LETTERS = 6
"""Words that agree in so many letters are taken for forms of one: journalism and journalist."""


def kind_of(summary: str) -> str:
    """Such as "psychological horror"."""
    found = KIND.search(summary[:OPENING_CHARACTERS])
    return found[1] if found else ""


@lru_cache(maxsize=4096)
def style_of(kind: str) -> list[str]:
    """The words of a kind that say more than a genre does: political, teen, noir, satirical."""
    return [word for word in words(kind) if word not in PLAIN_KINDS]


def premise_of(summary: str) -> str:
    """Words that can follow "a film about"."""
    for sentence in _sentences(summary):
        if found := PREMISE.search(sentence):
            told = found[1].split()
            if len(told) > MOST_WORDS:
                return " ".join(told[:MOST_WORDS]).rstrip(",") + "…"
            if len(told) >= FEWEST_WORDS:
                return found[1]
    return ""


def passage_on(terms: list[str], summary: str) -> str:
    """A few words around a mention of the terms. The first is often the film's own title, so the last is taken."""
    for sentence in reversed(_sentences(summary)):
        told = sentence.split()
        for at, word in enumerate(told):
            passage = " ".join(told[max(at - WORDS_AROUND, 0) : at + WORDS_AROUND + 1])
            if mentions(word, terms[:1]) and mentions(passage, terms):
                return passage.strip(",")
    return ""


def mentions(text: str, terms: list[str]) -> bool:
    held = words(text)
    roots = [term.removesuffix("s")[:ROOT_LETTERS] for term in terms]
    return all(any(word.startswith(root) for word in held) for root in roots)


def _sentences(summary: str) -> list[str]:
    return END_OF_SENTENCE.split(ASIDE.sub("", summary))

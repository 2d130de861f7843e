"""Puts a request into the words that the notes use."""

import re
from functools import cache
from pathlib import Path

from movie_tools.names import respelt, words
from movie_tools.ranking.table import Table
from movie_tools.ranking.terms import stem, telling_words


def in_our_words(table: Table, phrase: str) -> str:
    """ "Lighter" is light, "cheerfull" is cheerful, and "make me cry" is tearjerking."""
    if found := synonyms_in(phrase):
        rest = [word for word in telling_words(phrase) if f" {stem(word)} " not in "".join(found)]
        return ", ".join([*dict.fromkeys(found.values()), *([phrase] if rest else [])])
    return re.sub(r"[^\W\d]{5,30}", lambda word: _as_a_feel(table, word[0]), phrase)


def synonyms_in(text: str) -> dict[str, str]:
    """Ours, by the stems that the text has."""
    stems = _stems(text)
    return {theirs: ours for theirs, ours in _synonyms().items() if theirs in stems}


def is_a_feel(table: Table, phrase: str) -> bool:
    """Of one that is in our words. It is otherwise a subject."""
    stems = [stem(word) for word in telling_words(phrase) or words(phrase)]
    return sum(each in table.feel_terms for each in stems) > len(stems) / 2


def _as_a_feel(table: Table, word: str) -> str:
    forms = [word.lower()]
    if compared := re.fullmatch(r"(.+)(?:er|est)", forms[0]):
        forms += [re.sub("i$", "y", compared[1]), f"{compared[1]}e", compared[1][:-1]]
    elif stem(forms[0]) not in table.vocabulary:
        forms += respelt(forms[0])
    return next((form for form in forms if stem(form) in table.feel_terms), word)


def _stems(text: str) -> str:
    return f" {' '.join(map(stem, words(text)))} "


@cache
def _synonyms() -> dict[str, str]:
    lines = Path(__file__).with_name("synonyms.txt").read_text("utf-8").splitlines()[1:]
    entries = (line.split(" => ") for line in lines)
    return {_stems(saying): ours for theirs, ours in entries for saying in theirs.split(", ")}

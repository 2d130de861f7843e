"""Parts a message's words into sentences."""

from collections.abc import Sequence

LINE_BREAK = "\n"
LONGEST_ABBREVIATION = 3
"""The stop of "Mrs. Doubtfire" ends no sentence."""


def sentences(words: Sequence[str]) -> list[range]:
    """The numbers of each sentence's words. A line is at least a sentence."""
    ends = [number + 1 for number in range(len(words)) if _ends_one(words, number)]
    return [range(start, end) for start, end in zip([0, *ends], ends, strict=False)]


def _ends_one(words: Sequence[str], number: int) -> bool:
    word = words[number]
    if word == LINE_BREAK or number + 1 == len(words):
        return True
    if word == "." and number and words[number - 1].istitle() and len(words[number - 1]) <= LONGEST_ABBREVIATION:
        return False
    return word in ".?!" and words[number + 1][0].isalnum()

"""The tagger may mark only a figure, and leave out the words that say which end of a range it is."""

from itertools import product

from movie_tools.parsing.numbers import ENDS, quantities_as_zeros
from movie_tools.part import Phrase

REACH = 5


def with_its_bounds(phrase: Phrase, units: str) -> str:
    """Its text with the most words around it that make one of the phrases in examples/ranges.toml.

    Words after it count only if they end the clause, since "the 90s on my list" is not "the 90s on".
    """
    befores = [phrase.before[-size:] for size in range(REACH, 0, -1)]
    wider = (" ".join([*before, phrase.text, *after]) for before, after in product([*befores, []], [phrase.after, []]))
    return next((text for text in wider if ENDS.has(quantities_as_zeros(text, units))), phrase.text)

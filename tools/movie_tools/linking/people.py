"""Which loose spellings of a person's name may count. An unknown name must not become somebody who sounds like it."""

from movie_tools.linking.matches import WELL_KNOWN, Name
from movie_tools.names import RARE, commonness, key, words

SHORTEST_SURNAME, LONG_NAME = 6, 12
"""In letters: of a surname that may be misspelt, and of a name that may be misspelt and spaced otherwise too."""


def may_be_meant(text: str, person: Name) -> bool:
    """A slip keeps each word's first letter, and gives another real word only for somebody well known."""
    typed, theirs = words(text), words(person.name)
    if len(typed) == 1:
        return len(typed[0]) >= SHORTEST_SURNAME and any(word[0] == typed[0][0] for word in theirs)
    if len(typed) != len(theirs):
        return len(key(text)) >= LONG_NAME and (typed[0][0], person.fame >= WELL_KNOWN) == (theirs[0][0], True)
    slips = [(said, right) for said, right in zip(typed, theirs, strict=True) if said != right]
    if any(_first_sound(said) != _first_sound(right) for said, right in slips):
        return False
    return person.fame >= WELL_KNOWN or all(commonness(said) < RARE for said, _ in slips)


def other_orders(text: str) -> list[str]:
    """Sources differ on whether the family name comes first: "Park Chan-wook", "Chan-wook Park"."""
    parts = text.replace(",", " ").split()
    return [" ".join(parts[cut:] + parts[:cut]) for cut in range(1, len(parts))] if len(parts) <= 3 else []


def _first_sound(word: str) -> str:
    """ "Kate Blanchett" is Cate."""
    return word[0].replace("c", "k")

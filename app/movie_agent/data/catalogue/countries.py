"""Plain names for countries and languages, and which of the languages spoken in a film are its own."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

_TABLE = tomllib.loads((Path(__file__).parent / "countries.toml").read_text("utf-8"))
SPOKEN_IN: dict[str, list[str]] = {name: country["speaks"] for name, country in _TABLE["countries"].items()}
BY_ADJECTIVE = {word: name for name, country in _TABLE["countries"].items() for word in country["called"]}
ADJECTIVE = re.compile(rf"\b({'|'.join(BY_ADJECTIVE)})\b(?!-language| language)")
ENGLISH = "English"
CO_PRODUCERS = "French"
"""France helps to make many films that are mainly in their other country's language."""


def plain_names(names: Iterable[str]) -> list[str]:
    bare = (re.sub(r" languages?$", "", name, flags=re.IGNORECASE) for name in names)
    return list(dict.fromkeys(_TABLE["names"].get(name, name) for name in bare))


def countries_in(words: str) -> list[str]:
    """Those of "a 2016 British-French drama"."""
    return list(dict.fromkeys(BY_ADJECTIVE[word] for word in ADJECTIVE.findall(words)))


def own_languages(spoken: list[str], countries: list[str], *, from_abroad: bool = False) -> list[str]:
    """Those that go with its countries, the main one first. Sources list all that are spoken, in no order.

    A film with English in it is in English, unless none of its countries speaks that, or it is known to be
    `from_abroad`.
    """
    if "United States" in countries:  # Then Canada's or South Africa's other languages only colour it.
        countries = ["United States", *(name for name in countries if ENGLISH not in SPOKEN_IN.get(name, []))]
    at_home = [language for country in countries for language in SPOKEN_IN.get(country, [])]
    own = [language for language in dict.fromkeys(at_home) if language in spoken]
    others = sorted((language for language in own if language != ENGLISH), key=lambda name: name == CO_PRODUCERS)
    if ENGLISH in spoken:
        return others if others and (from_abroad or ENGLISH not in own) else [ENGLISH]
    # An American film that is listed with only Russian in it is likelier to have had its English left out.
    return others or (spoken if from_abroad or ENGLISH not in at_home else [])

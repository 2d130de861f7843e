"""Reads a film's title and year from the names of its file and its folder."""

import re
from functools import lru_cache
from typing import NamedTuple

YEAR = r"((?:18|19|20)[0-9]{2})"
TAGS = re.compile(r"[\[{(](?:imdb|tmdb|tvdb|edition)[^\]})]*[\]})]", re.IGNORECASE)
# guessit takes hundredths of a second for a name, so the two usual forms do not go to it.
LIBRARY_NAME = re.compile(rf"(.+?)[ ._]*[(\[]{YEAR}[)\]]")
RELEASE_NAME = re.compile(rf"([^\[\]]+)[ ._]{YEAR}[ ._](?:[0-9]{{3,4}}p|blu-?ray|web-?dl|webrip|[a-z]+rip)\b", re.I)


class Named(NamedTuple):
    title: str
    year: int | None


def name_of(file: str, folder: str | None) -> Named:
    """The first name that has a year, or else the file's. `file` has no extension."""
    names = [TAGS.sub("", name).strip() for name in (file, folder) if name]
    for read in (_usual, _guessed):
        for name in names:
            named = read(name)
            if named and named.year:
                return named
    return _guessed(names[0])


def _usual(name: str) -> Named | None:
    found = LIBRARY_NAME.match(name) or RELEASE_NAME.match(name)
    if not found:
        return None
    title = found[1] if " " in found[1] else re.sub(r"[._]", " ", found[1])
    return Named(title.strip(" -"), int(found[2]))


@lru_cache(maxsize=20_000)
def _guessed(name: str) -> Named:
    from guessit import guessit  # Slow to import, and most libraries never need it.
    from guessit.api import GuessitException

    try:
        guess = guessit(name, {"type": "movie", "single_value": True})
    except GuessitException:
        return Named(name, None)
    # It sets apart what follows a dash, and "Part 2". Without them the title would be another film's.
    parts = [guess.get("title", name), guess.get("part") and f"Part {guess['part']}", guess.get("alternative_title")]
    return Named(" ".join(str(part) for part in parts if part), guess.get("year"))

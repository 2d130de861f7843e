"""Reads a film's title and year from the names of its file and its folder."""

import re
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from movie_tools.names import ARTICLES, article_first

YEAR = r"((?:18|19|20)[0-9]{2})"
TAGS = re.compile(r"[\[{(](?:imdb|tmdb|tvdb|edition)[^\]})]*[\]})]|^\[[^\]]*\](?=.*[a-z])|^0[0-9] ?[-.] ", re.I)
LIBRARY_NAME = re.compile(rf"(.+?)[ ._]*[(\[]{YEAR}[)\]]")
RELEASE_NAME = re.compile(rf"(.*\w.*)[ ._]{YEAR}(?![^\W_])")
EDITION = re.compile(
    r"([ (\[-]+(extended|unrated|uncut|theatrical|remastered|restored|imax|criterion|3d|4k|open matte|director['’]?s"
    r"|((special|ultimate|collector['’]?s|deluxe|\d+th anniversary) edition)|final cut)"
    r"( (cut|edition|version))?[)\]]?)+$",
    re.IGNORECASE,
)


class Named(NamedTuple):
    title: str
    year: int | None


def name_of(file: str, folder: str | None) -> Named:
    """The first name that has a year, or else the file's. `file` has no extension."""
    names = [TAGS.sub("", name).strip() or name for name in (file, folder) if name]
    for form in (LIBRARY_NAME, RELEASE_NAME):
        for name in names:
            found = form.match(name)
            if found and int(found[2]) <= date.today().year + 1:
                title = found[1] if " " in found[1] else re.sub(r"[._]", " ", found[1])
                return Named(article_first(title.strip(" -")), int(found[2]))
    return Named(_undated_title(names[0]), None)


def without_edition(title: str) -> str:
    """Without words such as "Director's Cut" at its end, unless they are all that it has."""
    plain = EDITION.sub("", title).rstrip(" :-")
    return title if plain.lower() in ("", *ARTICLES) else plain


@lru_cache(maxsize=20_000)
def _undated_title(name: str) -> str:
    """With no year to end the title, it takes guessit to tell it from the words about the release."""
    from guessit import guessit  # Slow to import, and most libraries never need it.
    from guessit.api import GuessitException

    try:
        guess = guessit(name, {"type": "movie", "single_value": True, "excludes": ["release_group", "year", "part"]})
    except GuessitException:
        return name
    return " ".join(str(part) for part in (guess.get("title", name), guess.get("alternative_title")) if part)

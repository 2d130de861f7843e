"""Compiles vocabulary.toml."""

import re
import tomllib
from pathlib import Path

from movie_tools.names import NUMBERS

_WORDS = tomllib.loads((Path(__file__).parent / "vocabulary.toml").read_text("utf-8"))
_COUNT = "one|two|three|four|five|six|seven|eight|nine|ten"
_SHARED = {
    "GENRES": "|".join(_WORDS["genres"].values()),
    "DECADES": "|".join(_WORDS["decades"].values()),
    "NUMBER": rf"\d\d?|{_COUNT}|twelve|fifteen|twenty|thirty|forty|fifty",
    "SCORE": rf"(?<![\d.,])\d\d?(?:[.,]\d\d?)?(?![.,]?\d)|{_COUNT}",
}


def _section(name: str, template: str = r"(?<!\w)(?:{})(?!\w)") -> dict[str, re.Pattern[str]]:
    def compiled(entry: str) -> re.Pattern[str]:
        flags = re.IGNORECASE | (re.VERBOSE if entry.startswith("(?x)") else 0)
        # An inserted part is not verbose, whatever the entry is.
        entry = re.sub("|".join(_SHARED), lambda part: f"(?-x:{_SHARED[part[0]]})", entry)
        return re.compile(template.format(entry.removeprefix("(?x)")), flags)

    return {key: compiled(entry) for key, entry in _WORDS[name].items()}


GENRES, DECADES, SORTS, ROLE_WORDS = map(_section, ("genres", "decades", "sorts", "roles"))
VALUES, WRITES = _section("values"), _section("writes")
REQUEST = _section("request")["words"]
BEFORE = _section("before", r"(?:(?<!\w)|(?=\W))(?:{})[-\s]*(?:the\s+)?(?:year\s+)?$")
AFTER = _section("after", r"\s+(?:{})(?!\w)")


def number(text: str) -> float:
    text = text.lower()
    loose = {"zero": 0, "half a": 0.5, "half an": 0.5, "a": 1, "an": 1, "few": 3, "couple": 2, "couple of": 2}
    return {**NUMBERS, **loose}[text] if text[0].isalpha() else float(text.replace(",", "."))

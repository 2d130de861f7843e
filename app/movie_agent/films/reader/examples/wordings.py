"""Whether the reader was trained on a message's wording, whatever its values."""

import re
from functools import cache

from movie_agent.films.reader.examples import LABELLED, Patterns, whole_messages

VALUE = "§"


def is_a_known_wording(labelled: str) -> bool:
    wording = _wording(labelled)
    return wording in _of_whole_messages() or any(pattern.fullmatch(wording) for pattern in _of_patterns())


def _wording(line: str, kept: str = "") -> str:
    return re.sub(rf"[^\w{VALUE}{kept}]", "", re.sub(r"\{\w+[+*]?\}", VALUE, LABELLED.sub(VALUE, line)).lower())


@cache
def _of_whole_messages() -> set[str]:
    return {_wording(example.line) for example in whole_messages()}


@cache
def _of_patterns() -> list[re.Pattern[str]]:
    patterns = Patterns()

    def spelt_out(line: str) -> str:
        line = re.sub(r"\[[^][]+\|\w+\]", VALUE, line)
        return re.sub(r"<\w+>", lambda rule: f"({spelt_out(patterns.rules[rule[0]])})", line)

    return [re.compile(_wording(spelt_out(each.line), kept="()|").replace("(", "(?:")) for each in patterns.all]

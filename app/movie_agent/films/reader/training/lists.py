"""Lays titles out as people list them."""

import random

from movie_agent.films.reader.examples import NEW_LINE

IN_A_LINE = [1] * 8 + [2] * 7 + [3] * 6 + [4, 4, 4, 5, 5, 6, 8, 12]
IN_A_LIST = [2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 7, 8, 10, 12, 16, 25, 40]
"""How many titles, each as likely as the next."""
MARKS = ["- ", "- ", "* ", "", "", "-", "{}. ", "{}) ", "> "]
ASIDES = [
    " (obviously)",
    " (the original)",
    " (sort of)",
    " - twice",
    " (and the sequel)",
    " trilogy",
    " series",
    " movies",
]


def in_a_line(titles: list[str], chance: random.Random) -> str:
    quote = chance.choice([""] * 12 + ['"', '"', "'", "*", "**"])
    *others, last = [f"{quote}{title}{quote}{_aside(chance)}" for title in titles]
    if not others:
        return last
    comma = chance.choice(
        [", "] * 12 + [" / ", "; ", ",", " and "] + [" "] * (6 if last.endswith(")", 0, last.rfind("|")) else 1)
    )
    return comma.join(others) + chance.choice([comma, comma, " and ", " and ", ", and ", " or ", " & "]) + last


def in_a_list(titles: list[str], chance: random.Random) -> str:
    if chance.random() < 0.3:
        return in_a_line(titles, chance)
    mark = chance.choice(MARKS)
    gap = " " if mark.strip() not in ("", ">") and chance.random() < 0.12 else NEW_LINE  # As some clients flatten it.
    return "".join(f"{gap}{mark.format(number)}{title}{_aside(chance)}" for number, title in enumerate(titles, 1))


def _aside(chance: random.Random) -> str:
    return chance.choice(ASIDES) if chance.random() < 0.04 else ""

"""Checks a model's answer against the turn's rows. It is a check, not a proof: true names can be wrongly joined."""

import re

from movie_agent.core.domain import Domain
from movie_agent.core.turn import Mistake, Turn
from movie_tools.names import commonness, is_named, words

ORDINARY = 4.0
NUMBER = r"\d+(?:[.,]\d+)*"


def checked_answer(text: str, turn: Turn, domain: Domain) -> str | None:
    """The text if it can be sent; None if the tools' own sentences must be."""
    checked = domain.checked(text, turn)
    is_founded = checked is not None and not unfounded(
        text, [turn.message, *domain.known_names, *(each.answer for each in turn.results)]
    )
    if not turn.results:
        if not is_founded:
            raise Mistake("You cannot know that yourself. Use a tool first.")
        return checked
    # A miss and a write are said in our words, which cannot bend them.
    if any(seen.result.status != "answered" or turn.tools[seen.tool].writes for seen in turn.observations):
        return None
    values = [re.sub(r" \(\d{4}\)$", "", value) for value in turn.results[-1].values]
    is_an_answer = not values or any(is_named(value, text) for value in values)
    return checked if is_founded and is_an_answer else None


def unfounded(text: str, sources: list[str]) -> list[str]:
    """The names and numbers in the text that no source has."""
    source = re.sub(r"['’]s\b", "", " \n ".join(sources))
    claims = re.findall(NUMBER, re.sub(r"(?m)^\s*\d+[.)] |(?:out of |/)10\b", "", text))
    missing = [number for number in claims if number not in re.findall(NUMBER, source)]
    for match in re.finditer(r"[A-ZÀ-Þ][\w'’-]*(?: [A-ZÀ-Þ][\w'’-]*)*", text):
        name = re.sub(r"['’]s\b", "", match[0]).split()
        before = text[: match.start()].rstrip(' *"“')
        opens_a_sentence = not before or before[-1] in ".!?\n"
        if name[0] == "I" or (opens_a_sentence and commonness("".join(words(name[0]))) >= ORDINARY):
            name = name[1:]
        if name and not is_named(" ".join(name), source):
            missing.append(" ".join(name))
    return missing

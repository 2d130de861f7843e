"""Checks a model's answer against the turn's rows. It is a check, not a proof: true names can be wrongly joined."""

import re

from movie_agent.core.turn import Mendable, Turn
from movie_agent.grounding.vocabulary import GENRES
from movie_tools.names import commonness, words

ORDINARY = 4.0


def checked_answer(text: str, turn: Turn) -> str | None:
    """The text if it can be sent; None if the tools' own sentences must be."""
    results = [seen.result for seen in turn.observations]
    sources = [turn.asked.text, *(result.answer for result in results)]
    if not results:
        if turn.grounded.of("film", "person", "genre", "stars") or unfounded(text, sources):
            raise Mendable("You cannot know that yourself. Use a tool first.")
        return text
    # A miss, a write and a quotation's credit are said in our words, which cannot bend them.
    if any(seen.result.status != "answered" or turn.tools[seen.tool].writes for seen in turn.observations):
        return None
    if any(film.summary for result in results for film in result.movies) or unfounded(text, sources):
        return None
    values = results[-1].values
    if values and not any(is_named(re.sub(r" \(\d{4}\)$", "", value), text) for value in values):
        return None
    for film in {str(film): film for result in results for film in result.movies}.values():
        if str(film.year) not in text:
            text = re.sub(
                rf"(?<!\w){re.escape(film.title)}(?![\w:]| [A-Z\d])", str(film).replace("\\", ""), text, count=1
            )
    return text


def unfounded(text: str, sources: list[str]) -> list[str]:
    """The names, numbers and genres in the text that no source has."""
    source = " \n ".join(sources)
    numbers = r"\d+(?:[.,]\d+)*"
    claims = re.findall(numbers, re.sub(r"(?m)^\s*\d+[.)] |(?:out of |/)10\b", "", text))
    missing = [number for number in claims if number not in re.findall(numbers, source)]
    missing += [genre for genre, pattern in GENRES.items() if pattern.search(text) and not pattern.search(source)]
    for match in re.finditer(r"[A-ZÀ-Þ][\w'’-]*(?: [A-ZÀ-Þ][\w'’-]*)*", text):
        name = re.sub(r"['’]s\b", "", match[0]).split()
        opens = not (before := text[: match.start()].rstrip(' *"“')) or before[-1] in ".!?\n"
        if name[0] == "I" or (opens and commonness("".join(words(name[0]))) >= ORDINARY):
            name = name[1:]
        if name and name != ["IMDb"] and not is_named(" ".join(name), re.sub(r"['’]s\b", "", source)):
            missing.append(" ".join(name))
    return missing


def is_named(name: str, text: str) -> bool:
    return f" {' '.join(words(name))} " in f" {' '.join(words(text))} "

"""Grounding: finds the values in a message, and puts placeholders in their place."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from movie_agent.core.focus import Focus
from movie_agent.grounding.mention import Kind, Mention
from movie_agent.grounding.names import find_names
from movie_agent.grounding.references import attach_years, find_references
from movie_agent.grounding.values import GENRE, find_values
from movie_agent.grounding.vocabulary import AFTER, VALUES
from movie_tools.context import Context

PLACEHOLDERS: dict[Kind, str] = {"film": "TITLE", "person": "NAME"}


@dataclass
class Grounded:
    message: str
    text: str
    """The message with plain apostrophes."""
    mentions: list[Mention]
    possible: list[Mention]
    """Ordinary words that are also titles, and rare words that may be. The model can choose them as names."""

    def of(self, *kinds: Kind) -> list[Mention]:
        return [mention for mention in self.mentions if mention.kind in kinds]

    @property
    def values(self) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        for mention in self.mentions:
            for name, value in mention.values.items():
                merged[name] = list(dict.fromkeys(merged.get(name, []) + value)) if isinstance(value, list) else value
        periods = [mention.values for mention in self.of("years") if len(mention.values) == 2]
        if years := [year for period in periods for year in period.values()] * (len(periods) > 1):
            merged |= {"year_from": min(years), "year_to": max(years)}  # "The 80s and 90s".
        return merged

    @property
    def halves(self) -> list["Grounded"]:
        """Where a joint such as "and also" has values on both sides, the message with each side's values alone."""
        for joint in VALUES["joint"].finditer(self.text):
            before = [mention for mention in self.mentions if mention.end <= joint.start()]
            after = [mention for mention in self.mentions if mention.start >= joint.end()]
            if before and after and before + after == self.mentions:
                return [replace(self, mentions=before), replace(self, mentions=after)]
        return []

    @cached_property
    def masked(self) -> str:
        """ "Did Nolan direct any 90s thrillers?" becomes "did NAME direct any 1995 comedy"."""
        masked, position = "", 0
        for mention in filter(lambda mention: mention.mask, self.mentions):
            masked += f"{self.text[position : mention.start].lower()}{mention.mask}"
            position = mention.end
        masked = " ".join(f"{masked}{self.text[position:].lower()}".split()).rstrip(" .!?")
        return re.sub(rf"{GENRE}(?:[ /-]{GENRE})+", GENRE, re.sub(r" ([,.?!])", r"\1", masked)) or self.text


async def ground(message: str, focus: Focus, context: Context) -> Grounded:
    text = message.replace("’", "'").replace("‘", "'")
    values = _apart([], list(find_values(text, context.holdings.last_year)))
    names, possible = await find_names(text, values, context)
    values = _apart(names, values)[len(names) :]
    for film in (name for name in names if name.kind == "film"):
        attach_years(text, film, values)
        if _is_a_series(text, film, values):
            film.values["series"] = film.text.removeprefix("the ") if film.names[0].shortened else film.names[0].name
    references = list(find_references(text, focus, any(name.kind == "person" for name in names)))
    names = _apart([whole for whole in references if whole.text == text], names + references)
    for kind, placeholder in PLACEHOLDERS.items():
        for number, name in enumerate(sorted((n for n in names if n.kind == kind), key=lambda n: n.start), 1):
            name.mask = f"{placeholder}{number if number > 1 else ''}"
            if name.names:
                context.known[name.label] = name.names
    return Grounded(message, text, sorted(_apart(names, values), key=lambda mention: mention.start), possible)


def _is_a_series(text: str, film: Mention, values: list[Mention]) -> bool:
    """ "The Rocky films", or "the best Rocky film"."""
    is_ranked = any(value.kind == "sort" and value.end + 1 == film.start for value in values)
    return bool(
        film.names and (AFTER["series"].match(text, film.end) or (is_ranked and AFTER["film"].match(text, film.end)))
    )


def _apart(kept: list[Mention], more: list[Mention]) -> list[Mention]:
    kept = list(kept)
    for mention in more:
        if not any(other.overlaps(mention.start, mention.end) for other in kept):
            kept.append(mention)
    return kept

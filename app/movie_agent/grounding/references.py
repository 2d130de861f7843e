"""Finds what points back into the thread ("he", "the second one"), and the years that tell remakes apart."""

import re
from collections.abc import Iterator

from movie_agent.core.focus import Focus
from movie_agent.grounding.mention import Mention
from movie_agent.grounding.vocabulary import VALUES
from movie_tools.lookup import Name, nearest_in_year
from movie_tools.names import NUMBERS

NEWER = ("newer", "newest", "latest", "recent", "new", "remake", "later")
OLDER = ("older", "oldest", "old", "earlier", "original")
LONGEST_WITH_A_PRONOUN = 14  # In more words than this, "he" is somebody in a story.


def find_references(text: str, focus: Focus, has_person: bool) -> Iterator[Mention]:
    offered = [Name(option.title or option.label, option.id, option.year) for option in focus.options]
    offered = offered or [Name(film.title, film.id, film.year) for film in focus.films]
    yield from (
        Mention(0, len(text), text, name.kind, names=[name]) for name in offered if str(name) == text and focus.options
    )
    for match in VALUES["pick"].finditer(text):
        which = (match["which"] or match["number"]).lower()
        # Unless we asked "which one?", a bare year or ordering is a condition.
        if (focus.options or re.search("one|version|first|second|third|fourth|fifth|#|number", match[0])) and (
            name := _pick(which, offered)
        ):
            yield Mention(*match.span(), match[0], name.kind, names=[name])
    short = len(text.split()) <= LONGEST_WITH_A_PRONOUN
    if focus.person and short and not has_person and (pronoun := VALUES["person"].search(text)):
        yield Mention(*pronoun.span(), pronoun[0], "person", names=[Name(focus.person, role=focus.role)])


def _pick(which: str, offered: list[Name]) -> Name | None:
    by_year = sorted(offered, key=lambda name: name.year or 0)
    if which in NEWER or which in OLDER:
        picked = by_year[-1:] if which in NEWER else by_year[:1]
    elif len(which) == 4 and which.isdigit():
        picked = nearest_in_year(offered, int(which))
    else:
        picked = offered[-1:] if which == "last" else offered[(NUMBERS.get(which) or int(which[0])) - 1 :][:1]
    return picked[0] if len(picked) == 1 else None


def attach_years(text: str, film: Mention, values: list[Mention]) -> None:
    """Takes a year into a title that it stands beside, or that it tells from its namesakes."""
    for value in list(values):
        if value.kind != "years" or (year := value.values.get("year_from")) != value.values.get("year_to"):
            continue
        near = nearest_in_year(film.names, year or 0)
        beside = re.compile(rf",? ?\(?{year}\)?").match(text, film.end)
        gap = text[film.end : value.start] if value.start >= film.end else text[value.end : film.start]
        if beside or (near and (len(film.names) > 1 or not gap.strip())):
            values.remove(value)
            film.text, film.names = f"{film.text} ({year})", near
            if beside or not gap.strip():
                film.start, film.end = (
                    min(film.start, value.start),
                    beside.end() if beside else max(film.end, value.end),
                )
            return

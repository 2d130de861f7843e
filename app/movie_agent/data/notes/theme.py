"""A theme: a kind of film that people ask for, with the films that a well-read friend would name."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from movie_agent.data.notes.note import THEME_FILES, Label, parse_label


@dataclass(frozen=True, slots=True)
class Theme:
    wordings: str
    """Its names, a bar, and how people describe it who have no name for it."""
    films: list[Label]
    """The best first."""


@cache
def shipped_themes() -> list[Theme]:
    return [theme for file in THEME_FILES for theme in themes_in(file)]


def themes_in(file: Path) -> list[Theme]:
    lines = [line.rsplit("|", 1) for line in file.read_text("utf-8").splitlines()]
    return [Theme(wordings, [parse_label(film) for film in films.split("; ")]) for wordings, films in lines]

"""A theme: a kind of film that people ask for, with the films that a well-read friend would name."""

from dataclasses import dataclass
from pathlib import Path

from movie_agent.data.notes.note import THEME_FILES, Label, parse_label


@dataclass(frozen=True, slots=True)
class Theme:
    wordings: str
    """Its name and other ways to ask for it, parted by semicolons."""
    films: list[Label]
    """The best first."""


def shipped_themes() -> list[Theme]:
    return [theme for file in THEME_FILES for theme in themes_in(file)]


def themes_in(file: Path) -> list[Theme]:
    lines = [line.split("|") for line in file.read_text("utf-8").splitlines()]
    return [Theme(wordings, [parse_label(film) for film in films.split("; ")]) for wordings, films in lines]

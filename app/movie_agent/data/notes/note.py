"""A note, and its line in a file. README.md describes the format."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILES = sorted(Path(__file__).parent.glob("*.txt"))
THEME_FILES = sorted(Path(__file__).parent.glob("themes/*.txt"))
SHOW_FILES = sorted(Path(__file__).parent.glob("shows/*.txt"))
OPINIONS = ("feel", "about", "pitch", "age", "cautions", "kin")
FIELDS = ("IMDb id", "title", *OPINIONS)
CAUTIONS = (
    "violence", "gore", "scares", "sex", "sexual violence", "swearing", "drugs", "suicide", "illness", "child harm",
    "animal death", "sad ending",
)  # fmt: skip
DATED = re.compile(r"(.*\S) ?\((\d{4})\)")


class Label(NamedTuple):
    """A film as people name it. The year only tells it from its namesakes."""

    title: str
    year: int

    def __str__(self) -> str:
        return f"{self.title} ({self.year})"


@dataclass(frozen=True, slots=True)
class Note:
    """A field is None where an owner's note leaves it out."""

    imdb_id: str | None
    film: Label
    feel: list[str] | None
    about: list[str] | None
    pitch: str | None
    age: int | None
    cautions: list[str] | None
    kin: list[Label] | None
    is_owners: bool = False

    @property
    def given(self) -> list[str]:
        """The names of the opinions that it does not leave out."""
        return [name for name in OPINIONS if getattr(self, name) is not None]

    def corrected_by(self, other: "Note") -> "Note":
        return replace(self, **{name: getattr(other, name) for name in other.given})


@cache
def shipped_notes() -> list[Note]:
    notes = [parse_note(line.split("|")) for file in FILES for line in file.read_text("utf-8").splitlines()]
    return [replace(note, cautions=note.cautions or []) for note in notes]


def version_of(notes: Sequence[Note]) -> str:
    """Changes with any of them, and with the themes."""
    return _shipped_version() if notes is shipped_notes() else _digest(notes)


@cache
def _shipped_version() -> str:
    """A load asks for it many times."""
    return _digest(shipped_notes())


def _digest(notes: Sequence[Note]) -> str:
    return hashlib.sha256(b"".join([repr(notes).encode(), *map(Path.read_bytes, THEME_FILES)])).hexdigest()


def parse_note(cells: list[str]) -> Note:
    """Raises a ValueError that names the mistake."""
    if len(cells) != len(FIELDS):
        raise ValueError(f"it has {len(cells)} fields where a note has {len(FIELDS)}: {'|'.join(FIELDS)}")
    imdb_id, film, feel, about, pitch, age, cautions, kin = cells
    return Note(
        imdb_id=_imdb_id(imdb_id),
        film=parse_label(film),
        feel=_items(feel) or None,
        about=_items(about) or None,
        pitch=pitch or None,
        age=_age(age),
        cautions=_cautions(cautions) if cautions else None,
        kin=[parse_label(each) for each in _items(kin, r"(?<=\d{4}\))\s*[;,]")] or None,
    )


def _items(text: str, separator: str = "[,;]") -> list[str]:
    return list(dict.fromkeys(item.strip() for item in re.split(separator, text) if item.strip()))


def _imdb_id(text: str) -> str | None:
    if text and not re.fullmatch(r"tt[0-9]{7,8}", text.lower()):
        raise ValueError(f"“{text[:40]}” is not an IMDb id, such as tt0073195")
    return text.lower() or None


@cache
def parse_label(text: str) -> Label:
    """Cached, as the notes and themes name each film many times."""
    if not (match := DATED.fullmatch(text)):
        raise ValueError(f"“{text[:40]}” is not a title with its year, such as Jaws (1975)")
    return Label(match[1], int(match[2]))


def _age(text: str) -> int | None:
    if text and not re.fullmatch(r"(1[0-8]|[0-9])([.,]0+)?", text):
        raise ValueError(f"the age “{text[:40]}” is not a whole number from 0 to 18")
    return int(float(text.replace(",", "."))) if text else None


def _cautions(text: str) -> list[str]:
    cautions = [caution for caution in _items(text.lower()) if caution != "none"]
    for caution in cautions:
        if caution not in CAUTIONS:
            raise ValueError(f"“{caution[:40]}” is none of the cautions: {', '.join(CAUTIONS)}")
    return cautions

"""Reads the example files of this folder. README.md has their format."""

import random
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent
PATTERNS = [FOLDER / "patterns.txt", FOLDER / "post-patterns.txt"]
LABELLED = re.compile(r"\[([^][|]+)\|(\w+)\]")
JOINT, NEW_LINE = " || ", " ⏎ "
KEPT_BACK = 20


@dataclass(frozen=True)
class Example:
    intent: str
    line: str
    is_an_answer: bool = False
    """To our question "which one?". Its group is headed `= same?`."""

    @property
    def text(self) -> str:
        return LABELLED.sub(r"\1", self.line).replace(JOINT, " ").replace(NEW_LINE, "\n")

    @property
    def is_kept_back(self) -> bool:
        """One in twenty is never trained on, so that it can calibrate the head and test it."""
        return zlib.crc32(self.line.encode()) % KEPT_BACK == 0


def whole_messages() -> list[Example]:
    return [example for path in sorted(FOLDER.glob("*.txt")) if path not in PATTERNS for example in examples_in(path)]


class Patterns:
    def __init__(self) -> None:
        lines = [line for path in PATTERNS for line in examples_in(path)]
        self.rules = dict(example.line.split(" ", 1) for example in lines if not example.intent)
        self.all = [example for example in lines if example.intent]

    def expand(self, text: str, chance: random.Random) -> str:
        """Makes every choice. A `{label}` is left for the caller to fill."""

        def choose(group: re.Match[str]) -> str:
            return chance.choice(re.split(r"\|(?![^[]*\])", group[1]))

        while True:
            expanded = re.sub(r"<\w+>", lambda rule: f"({self.rules[rule[0]]})", re.sub(r"\(([^()]*)\)", choose, text))
            if expanded == text:
                return " ".join(text.replace("¦", JOINT).split())
            text = expanded


def examples_in(path: Path) -> list[Example]:
    intent, examples = "", []
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("= "):
            intent = line[2:].strip()
        elif line.strip() and not line.startswith("# "):
            examples.append(Example(intent.rstrip("?"), line.strip(), intent.endswith("?")))
    return examples

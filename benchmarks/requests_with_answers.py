"""Four sets of requests, each with the films that would be right. docs/benchmarks.md has their origins."""

import html
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from movie_agent.api.history import paired
from movie_agent.core.question import History
from movie_tools.context import Context
from movie_tools.linking.lookup import FOR_A_GUESS, find_film
from movie_tools.results import Unanswered

POSTS = Path(__file__).with_name("posts.txt")
MARK = re.compile(r"[][{}<>^]-?")


@dataclass
class Case:
    message: str
    right: list[str]
    """Titles."""
    history: History = field(default_factory=list)
    named: list[str] = field(default_factory=list)
    """The titles of the films that have come up before, the latest last."""


class Ids:
    """Of films, by title."""

    def __init__(self, context: Context) -> None:
        self._context, self._known = context, dict[str, str | None]()

    async def of(self, titles: list[str]) -> list[str]:
        """Without those that the catalogue lacks."""
        for title in set(titles) - self._known.keys():
            self._known[title] = None
            with suppress(Unanswered):
                self._known[title] = (await find_film(self._context, title, FOR_A_GUESS)).id
        return [id for title in titles if (id := self._known[title])]


def posts() -> list[Case]:
    """With their marks, which the file's first line explains."""
    lines = [line.split(" | ") for line in POSTS.read_text("utf-8").splitlines()[1:]]
    return [Case(post.replace("\\n", "\n"), right.split("; ")) for post, right in lines]


def suggestions(folder: Path, split: str) -> list[Case]:
    rows = _rows(folder / "suggestions.jsonl")
    return [Case(row["liked"], row["suggested"]) for row in rows if row["split"] == split]


def remembered(folder: Path) -> list[Case]:
    return [Case(row["message"], [row["film"]]) for row in _rows(folder / "remembered.jsonl")]


def dialogues(folder: Path, split: str) -> list[Case]:
    """One for each turn that suggests films, with all that was said before it."""
    rows, cases = _rows(folder / "dialogues.jsonl"), []
    titles = {title for row in rows for turn in row["turns"] for title in turn.get("suggests", [])}
    titles |= {row["liked"] for row in _rows(folder / "suggestions.jsonl")}
    titles = {title for title in titles if title.endswith(")")}
    for row in (row for row in rows if row["split"] == split):
        said, named = list[tuple[str, str]](), list[str]()
        for turn in row["turns"]:
            if "suggests" in turn:
                cases.append(Case("give me 20 suggestions", turn["suggests"], paired(said), list(named)))
            said.append((turn["role"], html.unescape(turn["content"])))
            named += sorted({title for title in titles if title in turn["content"]} | set(turn.get("suggests", [])))
    return cases


def _rows(file: Path) -> list[dict]:
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]

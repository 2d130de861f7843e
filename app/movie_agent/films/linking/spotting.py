"""Finds the titles in a whole text by the catalogue alone, and says how sure each one is."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from movie_agent.reading.features import Mark, Run
from movie_agent.reading.sentences import LINE_BREAK
from movie_tools.linking.lookup import Name, nearest_in_year
from movie_tools.names import SMALL_WORD, commonness
from movie_tools.names import words as plain_words

CUES = {
    "any": -8.6,
    "fame": 1.0,
    "rarity": 1.4,
    "part of a title": -3.0,
    "spelt otherwise": -4.5,
    "capitals": 3.0,
    "lower case": -1.5,
    "beside a capital": -2.5,
    "quoted": 4.0,
    "begins an item": 0.5,
    "is an item": 2.0,
    "its year": 5.0,
    "a number": -0.5,
}
"""What each cue adds to the log-odds that a run of words is meant as a title. They are rounded from a logistic
regression on the reader's examples, and trust rarity less, since those are full of titles."""
POSSIBLE, LIKELY, SURE = 0.1, 0.5, 0.85
PARTING = frozenset(',;()"?') | {LINE_BREAK}
"""These part two titles, unless the title has them."""
BEFORE_AN_ITEM = frozenset("-*,;:/>") | {LINE_BREAK}
AFTER_AN_ITEM = frozenset("-,;/(") | {LINE_BREAK}
OPENS_A_SENTENCE = frozenset('.?!-*"') | {LINE_BREAK}
RAREST = 2.0
"""The Zipf frequency below which a word tells no more."""


@dataclass(frozen=True)
class Title:
    first: int
    last: int
    films: list[Name]
    sureness: float
    year: int | None
    """One that follows it in brackets."""


class Spotted:
    """The names among some words. `names` has every run of them that has the key of a film or a person."""

    def __init__(self, words: Sequence[str], names: Mapping[Run, list[Name]]) -> None:
        self.words, self.list_numbers = words, _list_numbers(words)
        self.names = {run: fitting for run, found in names.items() if (fitting := self._fitting(run, found))}
        self.titles = self._titles()
        """In order, with no two overlapping."""

    @property
    def marks(self) -> dict[Run, Mark]:
        """The reader's five kinds of name: a title, part of one, a person's name, a surname, and a chosen title."""
        marks = {run: [*_by_kind(names), 0.0] for run, names in self.names.items()}
        for title in self.titles:
            marks[title.first, title.last][-1] = 3 * title.sureness
        return dict(marks)

    def at(self, number: int) -> str:
        """A text begins and ends as a line does."""
        return self.words[number] if 0 <= number < len(self.words) else LINE_BREAK

    def year_after(self, last: int) -> int | None:
        has_one = self.at(last + 1) == "(" and re.fullmatch(r"(18|19|20)\d\d", self.at(last + 2))
        return int(self.at(last + 2)) if has_one else None

    def cues(self, first: int, last: int, films: list[Name]) -> dict[str, float]:
        said = self.words[first : last + 1]
        plain = plain_words(" ".join(said).replace(" 's", "'s"))
        telling = [word for word in said if word[0].isalpha() and commonness(word.lower()) < SMALL_WORD] or said
        best = max(films, key=lambda film: (not film.shortened, film.fame))
        before, after = self.at(first - 1), self.at(last + 1)
        begins_an_item = before in BEFORE_AN_ITEM or first - 2 in self.list_numbers
        capital_tells = before not in OPENS_A_SENTENCE or len([word for word in said if word[0].isupper()]) > 1
        year = self.year_after(last) or (int(after) if re.fullmatch(r"(19|20)\d\d", after) else None)
        return {
            "any": 1,
            "fame": math.log1p(max(film.fame for film in films)),
            "rarity": sum(7.5 - max(commonness(word), RAREST) for word in plain if not word.isdigit()),
            "part of a title": best.shortened,
            "spelt otherwise": not set(plain) <= {"the", *plain_words(best.name)},
            "capitals": capital_tells and all(word[0].isupper() for word in telling) and said != ["I"],
            "lower case": any(word[0].islower() for word in telling),
            "beside a capital": self._has_a_capital(first - 1) or self._has_a_capital(last + 1),
            "quoted": before == after and before in "\"'*_",
            "begins an item": begins_an_item,
            "is an item": begins_an_item and after in AFTER_AN_ITEM,
            "its year": bool(year and nearest_in_year(films, year)),
            "a number": all(word.isdigit() for word in plain),
        }

    def _has_a_capital(self, number: int) -> bool:
        """So that the word beside it may be part of a longer name, or of a heading with capitals throughout."""
        word = self.at(number)
        is_its_own = self.at(number - 1) not in OPENS_A_SENTENCE and word.partition("'")[0] not in ("I", "The", "A")
        return word[0].isupper() and is_its_own

    def _fitting(self, run: Run, names: list[Name]) -> list[Name]:
        """Keys have no punctuation, so "Saw, 2" has the key of a film."""
        first, last = run
        if not self.list_numbers.isdisjoint(range(first, last + 1)):
            return []
        parting = PARTING.intersection(self.words[first:last])
        if self.words[last].lower() in ("the", "a"):  # "Matrix, The", but not "Heat, The Thing".
            return names if self.at(last + 1) in PARTING or not parting else []
        return [name for name in names if parting <= set(name.name)]

    def _titles(self) -> list[Title]:
        """The longest first. A person's whole name hides the titles in it."""
        chosen: list[Title] = []
        taken: set[int] = set()
        for (first, last), names in sorted(self.names.items(), key=lambda item: item[0][0] - item[0][1]):
            if not taken.isdisjoint(range(first, last + 1)):
                continue
            films = [name for name in names if name.kind == "film"]
            if films and (sureness := _chance(self.cues(first, last, films))) >= POSSIBLE:
                chosen.append(Title(first, last, films, sureness, self.year_after(last)))
                taken.update(range(first, last + 1))
            elif last > first and any(name.kind == "person" and not name.shortened for name in names):
                taken.update(range(first, last + 1))
        return sorted(chosen, key=lambda title: title.first)


def _chance(cues: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(CUES[cue] * value for cue, value in cues.items())))


def _by_kind(names: Iterable[Name]) -> list[float]:
    weights = [0.0] * 4
    for name in names:
        kind = 2 * (name.kind == "person") + name.shortened
        weights[kind] = max(weights[kind], 1 + math.log1p(name.fame) / 4)
    return weights


def _list_numbers(words: Sequence[str]) -> set[int]:
    """Where "1.", "2." and so on stand, counting up from one that opens a line or a sentence."""
    found, due = set(), 0
    for number, word in enumerate(words[:-2]):
        if words[number + 1] in ".)" and words[number + 2] != LINE_BREAK:
            opens_a_list = word == "1" and (number == 0 or not words[number - 1][-1].isalnum())
            if opens_a_list or (due and word == str(due)):
                found.add(number)
                due = int(word) + 1
    return found

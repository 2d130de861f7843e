"""Other words for a labelled span, so that the head learns the words around it and not the value."""

import random
import re
from collections import defaultdict

from movie_agent.films.linking.pointers import is_pointer, is_pronoun
from movie_agent.films.reader.examples import LABELLED, Example
from movie_agent.films.reader.labels import ON_A_FILM, ON_A_PERSON
from movie_agent.films.reader.training.names import Names

SHARED_WITH = {"not_genre": "genre", "their_genre": "genre", "not_year": "year", "not_language": "language"}
KEPT = (
    "or", "unseen", "owned", "shelf", "drop", "list", "sum", "never", "always", "allow", "sort", "award", "retracted",
    "version",
)  # fmt: skip
"""Labels whose words are part of the sentence's grammar."""
NUMBERS = [*"23456789", "10", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


class Values:
    def __init__(self, examples: list[Example], names: Names, chance: random.Random) -> None:
        self._names, self._chance, self._written = names, chance, defaultdict[str, list[str]](list)
        for example in examples:
            for text, label in LABELLED.findall(example.line):
                self._written[SHARED_WITH.get(label, label)].append(text)
        self._short_wishes = [text for text in self._written["mood"] + self._written["topic"] if " " not in text]
        self._stories = names.stories or self._written["plot"]
        phrases = [re.findall(r"\b(?:an?|the|two) ([a-z]{4,}(?: [a-z]{5,})?)\b", story) for story in self._stories]
        self._subjects: list[str] = [phrase for found in phrases for phrase in found]

    def instead_of(self, text: str, label: str) -> str:
        if label in KEPT:
            return text
        if label in ON_A_FILM and (is_pointer(text) or re.search(r"\bones?\b", text)):
            return text
        if label in ON_A_PERSON and is_pronoun(text):
            return text
        is_name = label in (*ON_A_FILM, *ON_A_PERSON)
        return self.new(label) if self._chance.random() < (0.85 if is_name else 0.5) else text

    def new(self, label: str) -> str:
        label, pick, luck = SHARED_WITH.get(label, label), self._chance.choice, self._chance.random()
        if label in ON_A_FILM:
            return self._title()
        if label in (*ON_A_PERSON, "mention_person"):
            name = self._names.person(self._chance).name
            if luck < 0.02:  # "The Coens", "Kubricks".
                return name.split()[-1] + pick(["s", "s", " brothers"])
            return name.split()[-1] if luck < 0.17 else name
        if label == "words":
            return " ".join(pick(self._stories).split()[-self._chance.randint(1, 5) :])
        if label == "year" and luck < 0.6:
            return self._date()
        if label == "plot" and luck < 0.6:
            return pick(self._stories)
        if label == "topic" and luck < 0.45:
            return pick(self._subjects) + pick(["", "", "s"])
        if label == "not_mood" and luck < 0.5:  # Only the words around it tell that it is denied.
            return pick(self._short_wishes)
        if label == "series" and luck < 0.4:
            return " ".join(self._names.film(self._chance).name.removeprefix("The ").split(":")[0].split()[:2])
        if label == "character" and luck < 0.4:
            return pick(["", "", "Captain ", "Dr "]) + pick(self._names.person(self._chance).name.split())
        if label == "stars" and luck < 0.5:
            score = pick([*"0123456789", "10", "11", "2.5", "3.5", "4.5", "7.5", "four", "three and a half"])
            return score + pick([" stars", " stars", "/10", "/5", " out of 5", " out of 10", ""])
        if label == "score" and luck < 0.4:
            return pick(["{} stars", "{} stars and above", "at least {}", "above {}", "{} or more", "{}"]).format(
                pick(NUMBERS)
            )
        return pick(self._written[label])

    def _title(self) -> str:
        film, luck = self._names.film(self._chance), self._chance.random()
        if luck < 0.08:
            return str(film)
        if luck < 0.11:
            return f"{film.name} {film.year}"
        if luck < 0.21:
            return film.name.removeprefix("The ").split(":")[0]
        if luck < 0.27:  # A film that we lack.
            return " ".join(film.name.split()[:2] + self._names.film(self._chance).name.split()[-1:])
        return film.name

    def _date(self) -> str:
        pick = self._chance.choice
        year, decade = self._chance.randint(1930, 2028), self._chance.randrange(1930, 2030, 10)
        return pick(
            [
                *[f"{year}"] * 4,
                *[f"{decade}s", f"{decade % 100:02}s"] * 2,
                f"{decade} s",
                f"{decade}'s",
                f"{decade % 100:02}'s",
                f"{pick(['before', 'after', 'since', 'around'])} {year}",
                f"between {year} and {year + 6}",
                f"{pick(['last', 'past'])} {pick(NUMBERS)} {pick(['years', 'decades'])}",
                f"{pick(['early', 'late', 'mid'])} {decade}s",
            ]
        )

"""Other words for a labelled span, so that the head learns the words around it and not the value."""

import random
import re
from collections import defaultdict

from movie_agent.films.linking.pointers import is_pointer, is_pronoun
from movie_agent.films.reader.examples import LABELLED, Example
from movie_agent.films.reader.labels import ON_A_FILM, ON_A_PERSON
from movie_agent.films.reader.training import lists
from movie_agent.films.reader.training.names import Names

SHARED_WITH = {
    "not_genre": "genre", "their_genre": "genre", "maybe_genre": "genre", "not_year": "year", "maybe_year": "year",
    "not_language": "language",
}  # fmt: skip
KEPT = (
    "or", "unseen", "owned", "shelf", "drop", "list", "sum", "never", "always", "allow", "sort", "award", "retracted",
    "version", "colour", "not_colour", "not_owned", "seen_only", "member", "caution", "role", "group", "measure",
)  # fmt: skip
"""Labels whose words are part of the sentence's grammar."""
UNLABELLED = ("words", "mention_person")
SLOT = re.compile(r"\{(\w+)([+*]?)\}")
NUMBERS = [*"23456789", "10", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


class Values:
    def __init__(self, examples: list[Example], names: Names, chance: random.Random) -> None:
        self._names, self._chance, self._written = names, chance, defaultdict[str, list[str]](list)
        for example in examples:
            for text, label in LABELLED.findall(example.line):
                self._written[label].append(text)
        self._short_wishes = [text for text in self._written["mood"] + self._written["topic"] if " " not in text]
        self._genres = {text.lower() for text in self._written["genre"]}
        self._stories = names.stories or self._written["plot"]
        phrases = [re.findall(r"\b(?:an?|the|two) ([a-z]{4,}(?: [a-z]{5,})?)\b", story) for story in self._stories]
        self._subjects: list[str] = [phrase for found in phrases for phrase in found]

    def swapped(self, line: str) -> str:
        """A whole message, with other values."""
        return LABELLED.sub(lambda span: labelled(self._instead_of(span[1], span[2]), span[2]), line)

    def filled(self, line: str) -> str:
        """A pattern's message, with a value for each `{label}`."""
        return SLOT.sub(lambda slot: self._for_a_slot(*slot.groups()), line)

    def _for_a_slot(self, label: str, layout: str) -> str:
        if not layout:
            return labelled(self.new(label), "topic" if label == "situation" else label)
        sizes, laid_out = (lists.IN_A_LINE, lists.in_a_line) if layout == "+" else (lists.IN_A_LIST, lists.in_a_list)
        with_years, in_lower_case = self._chance.random() < 0.15, self._chance.random() < 0.12
        titles = [
            str(self._names.film(self._chance)) if with_years else self._title()
            for _ in range(self._chance.choice(sizes))
        ]
        return laid_out([labelled(title.lower() if in_lower_case else title, label) for title in titles], self._chance)

    def _instead_of(self, text: str, label: str) -> str:
        if label in KEPT or (label == "not_genre" and text.lower() not in self._genres):  # "Live action".
            return text
        if label in ON_A_FILM and (is_pointer(text) or re.search(r"\bones?\b", text)):
            return text
        if label in ON_A_PERSON and is_pronoun(text):
            return text
        is_name = label in (*ON_A_FILM, *ON_A_PERSON)
        is_a_phrase = len(text.split()) > 2  # It is made to fit its sentence.
        return self.new(label) if self._chance.random() < (0.85 if is_name else 0.25 if is_a_phrase else 0.5) else text

    def new(self, label: str) -> str:
        label, pick, luck = SHARED_WITH.get(label, label), self._chance.choice, self._chance.random()
        if label in ON_A_FILM:
            return self._title()
        if label in (*ON_A_PERSON, "mention_person"):
            name = self._names.person(self._chance).name
            if luck < 0.02:  # "The Coens", "Kubricks".
                return name.split()[-1] + pick(["s", "s", " brothers"])
            return name.split()[-1] if luck < 0.17 else name
        if label == "member":
            return self._names.person(self._chance).name.split()[0]
        if label == "show" and luck < 0.3:
            return self._title()
        if label == "situation":
            return " ".join(pick(self._written["plot"]).split()[:10])
        if label == "words":
            return " ".join(pick(self._stories).split()[-self._chance.randint(1, 5) :])
        if label == "year" and luck < 0.6:
            return self._date()
        if label == "plot" and luck < 0.6:
            return pick(self._stories)
        if label == "topic" and luck < 0.25:
            return pick(self._subjects) + pick(["", "", "s"])
        if label == "not_mood" and luck < 0.5:  # Only the words around it tell that it is denied.
            return pick(self._short_wishes if luck < 0.35 else self._written["topic"])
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
        if luck < 0.24:  # Cut short.
            return " ".join(film.name.split()[:3])
        if luck < 0.25:
            return film.name + self._chance.choice([" 1 & 2", " 1 and 2", " 1-3", " 2"])
        if luck < 0.32:  # A film that we lack.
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


def labelled(text: str, label: str) -> str:
    text = re.sub(r"[][|{}]", "", text).strip() or "thing"
    return text if label in UNLABELLED else f"[{text}|{label}]"

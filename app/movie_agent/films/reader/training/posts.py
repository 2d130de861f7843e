"""Makes long messages: posts that ask for films, half-remembered stories, and lists for the shelf."""

import random
import re

from movie_agent.films.reader.examples import LABELLED, NEW_LINE, Example, Patterns
from movie_agent.films.reader.labels import ON_A_FILM
from movie_agent.films.reader.training.values import Values

PARTS = {
    "<wanting>": 0.3, "<examples>": 0.4, "<praise>": 0.35, "<blame>": 0.25, "<known>": 0.25, "<avoiding>": 0.3,
    "<hedging>": 0.25, "<tastes>": 0.12, "<obvious>": 0.1, "<link>": 0.04,
}  # fmt: skip
"""Rules of post-patterns.txt, and the share of posts that have each."""
SENTENCE_END = re.compile(rf"(?<=[.?!]) (?![^[]*\])|{NEW_LINE}")
FEWEST_PLAIN_WORDS = 5
"""A sentence with fewer words outside its labels may owe those labels to the sentence before it."""


class Posts:
    """Its examples have their values already."""

    def __init__(self, examples: list[Example], values: Values, chance: random.Random) -> None:
        self._values, self._chance, self._patterns = values, chance, Patterns()
        asking = [example.line for example in examples if example.intent == "films.suggest"]
        self._requests = [line for line in asking if "[" in line and len(line.split()) < 25]
        self._sentences = _sentences(asking)
        self._asides = [sentence for sentence in self._sentences if "[" not in sentence]
        self._memories = _sentences([example.line for example in examples if example.intent == "films.recall"])

    def request(self) -> Example:
        luck, pick = self._chance.random, self._chance.choice
        fullness = pick([0.4, 0.7, 1.0])
        body = [self._part(rule) for rule, share in PARTS.items() if luck() < share * fullness]
        body += [self._values.swapped(pick(self._sentences)) for _ in range(pick([0, 0, 1, 1, 2]))]
        body += [pick(self._asides)] * (luck() < 0.25)
        self._chance.shuffle(body)
        has_a_heading, has_a_wish = luck() < 0.5, luck() < 0.55
        if has_a_wish:
            wish = self._part("<wanting>") if luck() < 0.6 else _ended(self._values.swapped(pick(self._requests)))
            body.insert(pick([0, 0, 1]), wish)
        if luck() < 0.25 or not (has_a_heading or has_a_wish):
            body.append(self._part("<asking>"))
        body = [*self._maybe("<hello>", 0.2), *body, *self._maybe("<bye>", 0.35)]
        return Example("films.suggest", self._headed(self._part("<heading>") if has_a_heading else "", body))

    def remix(self) -> Example:
        """Sentences of several written posts, around one request. A few are as long as a message may be."""
        pick = self._chance.choice
        body = [pick(self._sentences) for _ in range(pick([1, 2, 2, 3, 3, 4, 5, 6] * 12 + [20, 45]))]
        body.insert(pick([0, 0, 1, len(body)]), _ended(pick(self._requests)))
        return Example("films.suggest", self._joined([self._values.swapped(sentence) for sentence in body]))

    def recollection(self) -> Example:
        pick = self._chance.choice
        body = [self._part("<remembering>") for _ in range(pick([1, 1, 2, 3]))]
        body += [pick(self._memories) for _ in range(pick([0, 1, 2, 3]))] + self._maybe("<dating>", 0.6)
        self._chance.shuffle(body)
        body += self._maybe("<pleading>", 0.5) + self._maybe("<bye>", 0.2)
        return Example("films.recall", self._joined([self._part("<forgetting>"), *body]))

    def note(self) -> Example:
        """Lists and praise that ask for nothing."""
        rules = self._chance.choice([["<ordering>"], ["<ordering>"], ["<praise>"], ["<praise>", "<blame>"]])
        line = self._joined([self._part(rule) for rule in rules])
        has_only_films = all(label in (*ON_A_FILM, "list") and label != "unlike" for _, label in LABELLED.findall(line))
        return Example("note", line) if has_only_films else self.note()

    def _part(self, rule: str) -> str:
        part = self._values.filled(self._patterns.expand(rule, self._chance))
        return (
            re.sub(r"[a-z]", lambda letter: letter[0].upper(), part, count=1)
            if part[0].islower() and self._chance.random() < 0.8
            else part
        )

    def _maybe(self, rule: str, share: float) -> list[str]:
        return [self._part(rule)] if self._chance.random() < share else []

    def _headed(self, heading: str, body: list[str]) -> str:
        if not heading:
            return self._joined(body)
        if self._chance.random() < 0.15:  # The body says it again.
            body = [_ended(heading), *body]
        if self._chance.random() < 0.2:
            heading = re.sub(r"(?<![|\w'])[a-z]", lambda letter: letter[0].upper(), heading)
        return heading + self._chance.choice([NEW_LINE] * 4 + [" ", ". "]) + self._joined(body)

    def _joined(self, parts: list[str]) -> str:
        breaks, line = self._chance.choice([0, 0.3, 1]), ""
        for last, part in zip(["", *parts], parts, strict=False):
            if last:
                line += (
                    NEW_LINE if NEW_LINE in last or self._chance.random() < breaks else ". " if last[-1] == "]" else " "
                )
            line += part
        return line


def _sentences(lines: list[str]) -> list[str]:
    """Those of longer messages that can stand anywhere: no heading, and no item of a list."""
    lines = [line for line in lines if "|retracted]" not in line]
    parts = [part for line in lines if len(split := SENTENCE_END.split(line)) > 1 for part in split]
    return [
        part
        for part in parts
        if re.fullmatch(r"\[?[A-Za-z].*[.?!]", part) and len(LABELLED.sub("", part).split()) >= FEWEST_PLAIN_WORDS
    ]


def _ended(sentence: str) -> str:
    return sentence if sentence[-1] in ".?!" else f"{sentence}."

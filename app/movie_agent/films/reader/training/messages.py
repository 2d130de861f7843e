"""Makes training messages of the examples: other values, other openings, two in one, and people's slips."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from movie_agent.films.reader.examples import JOINT, LABELLED, NEW_LINE, Example, Patterns
from movie_agent.films.reader.labels import LISTS
from movie_agent.films.reader.training.values import Values, labelled
from movie_agent.reading.features import WORD, spelt
from movie_agent.reading.sentences import LINE_BREAK
from movie_agent.reading.trained import NO_LABEL, TWO_REQUESTS

AFTER_A_LIST, AFTER_A_QUESTION = ("films.change", "films.narrow", "why", "choose", "pick", "think"), ("yes", "no")
NO_REQUEST = (
    "note", "greeting", "thanks", "help", "off_topic", "unclear", "foreign", "same", "correct", "undo", "films.recall",
    TWO_REQUESTS,
)  # fmt: skip
JOINTS = (" || and ", ", || and ", "? || ", "? || also, ", " || and also ", ". || then ", "? || and ", ", || plus ")
CLAUSE_JOINTS = (". ", ". ", ", ", " but ", ", and ", " ", "! ", ". also ", "... ")
CORRECTED = ("movie", "like", "genre", "year", "actor", "director", "person", "stars", "count", "language")
SHARE_CORRECTED = 0.015
GENRE_SLIPS = 0.06
"""A misspelt genre that goes unlabelled is a condition silently lost, so these are mistyped more often."""
CASES: list[Callable[[str], str]] = [str, str.lower, str.upper]


@dataclass
class Message:
    intent: str
    list_is_open: bool
    question_is_open: bool
    words: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    begins: list[bool] = field(default_factory=list)
    """Whether each word is the first of a labelled span."""
    splits: list[bool] = field(default_factory=list)
    """Whether each word is the first of a second request."""


class Writer:
    def __init__(self, examples: list[Example], values: Values, chance: random.Random) -> None:
        self._values, self._chance, self._patterns = values, chance, Patterns()
        others = (*NO_REQUEST, *AFTER_A_LIST, *AFTER_A_QUESTION)
        self._requests = [e for e in examples if e.intent not in others and len(e.text.split()) < 12]
        self._requests += [pattern for pattern in self._patterns.all if pattern.intent not in (*others, *LISTS)] * 8
        short = [example for example in examples if len(example.text.split()) < 12]
        self._remarks = [example for example in short if example.intent == "note" and "[" in example.line]
        self._lists = [example for example in short if example.intent in ("films.suggest", "films.change")]
        self._pattern_set = set(self._patterns.all)

    def varied(self, example: Example) -> Message:
        line = self._filled(example)
        if self._chance.random() < SHARE_CORRECTED:
            line = self._corrected(line)
        if example.intent not in ("foreign", "unclear", "greeting"):
            if self._chance.random() < 0.12:
                line = f"{self._patterns.expand('<opening>', self._chance)} {line}"
            if self._chance.random() < 0.06:
                line = f"{line} {self._patterns.expand('<closing>', self._chance)}"
        return self.typed(replace(example, line=line))

    def typed(self, example: Example) -> Message:
        return self._mistyped(self.as_written(example))

    def _corrected(self, line: str) -> str:
        """One of its values is first given wrongly, and taken back."""
        spans = [span for span in LABELLED.finditer(line) if span[2] in CORRECTED]
        if not spans:
            return line
        span = self._chance.choice(spans)
        wrong = labelled(self._values.new(span[2]), "retracted")
        return f"{line[: span.start()]}{wrong} {self._patterns.expand('<rather>', self._chance)} {line[span.start() :]}"

    def of_a_pattern(self) -> Message:
        patterns = self._patterns.all
        return self.varied(self._chance.choices(patterns, [2 if p.intent in LISTS else 1.5 for p in patterns])[0])

    def of_two_requests(self) -> Message:
        first, second = (self._filled(example) for example in self._chance.sample(self._requests, 2))
        line = first.rstrip("?.! ") + self._chance.choice(JOINTS) + second
        return self.typed(Example(TWO_REQUESTS, line))

    def of_a_remark_and_more(self) -> Message:
        """A remark on one film beside another, or beside a request: each clause must be read by itself."""
        remark = self._chance.choice(self._remarks)
        other = self._chance.choice(self._chance.choice([self._remarks, self._lists, self._lists]))
        first, second = self._filled(remark), self._filled(other)
        if self._chance.random() < 0.25:
            first, second = second, first
        line = first.rstrip("?.! ") + self._chance.choice(CLAUSE_JOINTS) + second
        return self.typed(Example(other.intent, line))

    def as_written(self, example: Example) -> Message:
        is_asked = self._chance.random() < (
            0.8 if example.intent in AFTER_A_QUESTION else 0.6 if example.is_an_answer else 0.12
        )
        message = Message(
            "correct" if example.is_an_answer and not is_asked else example.intent,
            list_is_open=self._chance.random() < (0.95 if example.intent in AFTER_A_LIST else 0.3),
            question_is_open=is_asked,
        )
        for number, request in enumerate(example.line.replace(NEW_LINE, LINE_BREAK).split(JOINT)):
            spans, text = _spans(request)
            words = list(WORD.finditer(text))
            message.words += spelt(words)
            for place, word in enumerate(words):
                start, label = next(((s, label) for s, end, label in spans if s <= word.start() < end), (-1, NO_LABEL))
                message.labels.append(label)
                message.begins.append(start == word.start())
                message.splits.append(number > 0 and place == 0)
        return message

    def _filled(self, example: Example) -> str:
        if example not in self._pattern_set:
            return self._values.swapped(example.line)
        line = self._patterns.expand(f"({example.line})", self._chance) + self._chance.choice(["", "", "?", "."])
        return self._values.filled(line)

    def _mistyped(self, message: Message) -> Message:
        chance = self._chance
        is_long = len(message.words) > 25  # Those are typed with more care.
        [case] = chance.choices(CASES, [78, 21, 1] if is_long else [52, 46, 2])
        without_marks = chance.random() < (0.06 if is_long else 0.3)
        slips = chance.choice([0, 0, 0.02, 0.05 if is_long else 0.1])
        typed = Message(message.intent, message.list_is_open, message.question_is_open)
        for place, (word, label, begins, splits) in enumerate(
            zip(message.words, message.labels, message.begins, message.splits, strict=True)
        ):
            # Without its comma, "no, Eastwood" would say the opposite.
            may_go = (
                label == NO_LABEL and not splits and bool(typed.words) and not _is_the_comma_of_a_no(message, place)
            )
            if may_go and without_marks and not word[-1].isalnum() and word != LINE_BREAK:
                continue
            if without_marks and word[0] != "'":
                word = word.replace("'", "")
            is_mistyped = chance.random() < (slips + GENRE_SLIPS if label.endswith("genre") else slips)
            typed.words.append(case(_slip(word, chance) if is_mistyped else word))
            typed.labels.append(label)
            typed.begins.append(begins)
            typed.splits.append(splits)
        if chance.random() < 0.3:  # As a phone would.
            typed.words[0] = typed.words[0][0].upper() + typed.words[0][1:]
        return typed


def _is_the_comma_of_a_no(message: Message, place: int) -> bool:
    return message.words[place - 1].lower() == "no" and message.begins[place + 1 : place + 2] == [True]


def _spans(line: str) -> tuple[list[tuple[int, int, str]], str]:
    """The start, end and label of each span, and the text without its brackets."""
    spans = []
    while match := LABELLED.search(line):
        spans.append((match.start(), match.start() + len(match[1]), match[2]))
        line = line[: match.start()] + match[1] + line[match.end() :]
    return spans, line


def _slip(word: str, chance: random.Random) -> str:
    if len(word) < 4 or not word.isalpha():
        return word
    place = chance.randrange(1, len(word) - 1)
    head, letter, following, tail = word[:place], word[place], word[place + 1], word[place + 2 :]
    slips = [following, letter * 2 + following, following + letter, chance.choice("aeiourstn") + following]
    return head + chance.choice(slips) + tail

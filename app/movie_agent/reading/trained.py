"""The trained reader: a small head over the encoder, which labels a message in milliseconds."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from movie_agent.reading.encoder import Array, Encoder, open_session
from movie_agent.reading.features import WORD, Mark, features, runs
from movie_agent.reading.reading import Reading, Span

NO_LABEL, TWO_REQUESTS = "-", "two"
MOST_REQUESTS = 3
ONE_FAMILY = 0.1
EXACT = 0.96
"""The chance from which a label is told from the others of its family."""

LookUp = Callable[[Collection[str]], Awaitable[Mapping[str, Mark]]]
"""Marks those texts that are names in the graph."""


class Classes:
    """What the head chooses among. Doubt between classes of one family is no doubt about the reading."""

    def __init__(self, names: list[str], families: list[list[str]]) -> None:
        self.names = names
        self._related = np.array([[a == b or any({a, b} <= set(f) for f in families) for a in names] for b in names])

    def pooled(self, chances: Array) -> Array:
        return np.asarray(chances @ self._related, np.float32)

    def best(self, chances: Array) -> tuple[str, float]:
        """The likeliest class of the likeliest family, and that family's chance."""
        pooled = self.pooled(chances)
        number = int((chances * self._related[pooled.argmax()]).argmax())
        return self.names[number], round(float(pooled[number]), 3)


class TrainedReader:
    def __init__(self, encoder: Encoder, head: Path) -> None:
        self.encoder, self._head = encoder, open_session(head.read_bytes())
        about = json.loads(self._head.get_modelmeta().custom_metadata_map["classes"])
        self._intents = Classes(about["intents"], about["intent_families"])
        self._labels = Classes(about["labels"], about["label_families"])

    async def read(
        self, text: str, look_up: LookUp, list_is_open: bool, question_is_open: bool, most: int = MOST_REQUESTS
    ) -> list[Reading]:
        """A reading for each request in the text."""
        matches = list(WORD.finditer(text))
        words = [match[0].replace("’", "'") for match in matches]
        names = {
            (first, last): text[matches[first].start() : matches[last].end()]
            for first in range(len(words))
            for _, last in runs(words, first)
        }
        found = await look_up(set(names.values()))
        marks = {run: found[name] for run, name in names.items() if name in found}
        told = features(words, marks, list_is_open=list_is_open, question_is_open=question_is_open)
        intents, labels, begins, splits = await asyncio.to_thread(self._run, words, told)

        intent, confidence = self._intents.best(intents)
        if intent == TWO_REQUESTS and most > 1 and len(words) > 1:
            joint = matches[1 + int(splits[1:].argmax())].start()
            first = await self.read(text[:joint].strip(), look_up, list_is_open, question_is_open, 1)
            return first + await self.read(text[joint:], look_up, list_is_open, False, most - 1)
        if intent == TWO_REQUESTS:
            intents[self._intents.names.index(TWO_REQUESTS)] = 0
            intent, confidence = self._intents.best(intents)
        spans = self._spans(text, matches, labels, begins)
        confidence = min([confidence, *(span.confidence for span in spans)])
        spans = [span for span in spans if span.label != NO_LABEL]
        return [Reading(text=text, intent=intent, spans=spans, confidence=confidence)]

    def _run(self, words: list[str], told: Array) -> list[Array]:
        [states] = self.encoder.word_states([words])
        return [output[0] for output in self._head.run(None, {"states": states[None], "features": told[None]})]

    def _spans(self, text: str, words: Sequence[re.Match[str]], labels: Array, begins: Array) -> list[Span]:
        """Every word is in one span, labelled or not. A span's words vote on its label together."""
        numbers, spans = self._span_numbers(labels, begins), []
        for _, group in groupby(range(len(words)), key=numbers.__getitem__):
            members = list(group)
            chances = labels[members].mean(axis=0)
            label, confidence = self._labels.best(chances)
            start, end = words[members[0]].start(), words[members[-1]].end()
            if label == NO_LABEL:
                confidence = min(self._chance_of_no_miss(labels, number) for number in members)
            is_exact = bool(chances.max() >= EXACT)
            spans.append(Span(label=label, text=text[start:end], start=start, confidence=confidence, is_exact=is_exact))
        return spans

    def _span_numbers(self, labels: Array, begins: Array) -> list[int]:
        """A span ends where the labelling does, where the family clearly changes, or where the head says so."""
        pooled = self._labels.pooled(labels)
        is_labelled = labels[:, self._labels.names.index(NO_LABEL)] < 0.5
        numbers = [0]
        for word in range(1, len(labels)):
            if is_labelled[word - 1] and is_labelled[word]:
                chance_of_one_family = labels[word - 1] @ pooled[word]
                is_first = begins[word] > 0.5 or chance_of_one_family < ONE_FAMILY
            else:
                is_first = is_labelled[word - 1] != is_labelled[word]
            numbers.append(numbers[-1] + int(is_first))
        return numbers

    def _chance_of_no_miss(self, labels: Array, number: int) -> float:
        """That an unlabelled word is no condition. It matters little if it may belong to the span beside it."""
        beside = labels[max(number - 1, 0) : number + 2].argmax(axis=1)
        return round(float(labels[number, list({*beside.tolist(), self._labels.names.index(NO_LABEL)})].sum()), 3)

"""The trained reader: a small head over the adapted encoder, which labels a message in milliseconds."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Protocol

import numpy as np

from movie_agent.reading.adapted import AdaptedEncoder
from movie_agent.reading.encoder import Array, Encoder, open_session
from movie_agent.reading.features import WORD, Mark, Run, features, spelt
from movie_agent.reading.reading import SURE, Reading, Span

HEAD, ADAPTER = "head.onnx", "adapter.safetensors"
"""The files of a trained model's folder."""
NO_LABEL, TWO_REQUESTS = "-", "two"
MOST_REQUESTS = 3
ONE_FAMILY = 0.1
EXACT = 0.96
"""The chance from which a label is told from the others of its family."""

LONG = 40
"""From this many words, some label is always in doubt."""
CLEARLY, MAYBE = 0.6, 0.2
WORDY, BENEFIT_OF_THE_DOUBT = 15, 2
"""From this many words, the odds of a label that is costly to miss are raised so many times."""


class Linked(Protocol):
    """The graph's names in a text."""

    def marks(self) -> Mapping[Run, Mark]: ...

    def snapped(self, reading: Reading) -> Reading:
        """The reading, with its spans fitted to those names."""


LookUp = Callable[[str], Awaitable[Linked]]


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
    def __init__(self, encoder: Encoder, model: Path) -> None:
        self._encoder, self._head = AdaptedEncoder(encoder, model / ADAPTER), open_session((model / HEAD).read_bytes())
        about = json.loads(self._head.get_modelmeta().custom_metadata_map["classes"])
        self._intents = Classes(about["intents"], about["intent_families"])
        self._labels = Classes(about["labels"], about["label_families"])
        self._lists: list[str] = about["lists"]
        """The intents that ask for a list. Looking is harmless, so a long message in doubt is taken for the first."""
        self._costly = np.isin(about["labels"], about["costly"])
        self._odds = np.where(self._costly, BENEFIT_OF_THE_DOUBT, 1).astype(np.float32)

    async def read(
        self, text: str, look_up: LookUp, list_is_open: bool, question_is_open: bool, most: int = MOST_REQUESTS
    ) -> list[Reading]:
        """A reading for each request in the text."""
        words = spelt(WORD.finditer(text))
        linked, states = await asyncio.gather(look_up(text), asyncio.to_thread(self._encoder.word_states, words))
        read = partial(self._read, text, states, linked, list_is_open, question_is_open, most > 1)
        reading, joint = await asyncio.to_thread(read)
        if not joint:
            return [reading]
        first = await self.read(text[:joint].strip(), look_up, list_is_open, question_is_open, 1)
        return first + await self.read(text[joint:].strip(), look_up, list_is_open, False, most - 1)

    def _read(
        self, text: str, states: Array, linked: Linked, list_is_open: bool, question_is_open: bool, may_be_two: bool
    ) -> tuple[Reading, int | None]:
        """The text as one request, and where a second begins, if one does."""
        matches = list(WORD.finditer(text))
        words = spelt(matches)
        told = features(words, linked.marks(), list_is_open=list_is_open, question_is_open=question_is_open)
        outputs = self._head.run(None, {"states": states[None], "features": told[None]})
        intents, labels, begins, splits = (output[0] for output in outputs)
        if len(words) >= WORDY:
            labels = labels * self._odds / (labels @ self._odds)[:, None]

        is_long = len(words) >= LONG
        intent, confidence = self._intents.best(intents)
        is_two = intent == TWO_REQUESTS and may_be_two and len(words) > 1 and (not is_long or confidence >= CLEARLY)
        joint = matches[1 + int(splits[1:].argmax())].start() if is_two else None
        intents[self._intents.names.index(TWO_REQUESTS)] = 0
        intent, confidence = self._intent(intents, is_long)
        spans = self._spans(text, matches, labels, begins)
        if not is_long and intent not in self._lists:
            confidence = min([confidence, *(span.confidence for span in spans)])
        spans = [span for span in spans if span.label != NO_LABEL]
        doubted = [word for word, chance in zip(matches, labels @ self._costly, strict=True) if chance >= MAYBE]
        maybe_denied = [Span(label=NO_LABEL, text=word[0], start=word.start()) for word in doubted]
        reading = Reading(text=text, intent=intent, spans=spans, confidence=confidence, maybe_denied=maybe_denied)
        return linked.snapped(reading), joint

    def _intent(self, chances: Array, is_long: bool) -> tuple[str, float]:
        intent, confidence = self._intents.best(chances)
        if is_long and confidence < CLEARLY:
            return (intent if intent in self._lists else self._lists[0]), max(confidence, SURE)
        return intent, confidence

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
            span = Span(label=label, text=text[start:end], start=start, confidence=confidence)
            span.is_exact = bool(chances.max() >= EXACT)
            span.chances = dict(zip(self._labels.names, chances.tolist(), strict=True))
            spans.append(span)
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

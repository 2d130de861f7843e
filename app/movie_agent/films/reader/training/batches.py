"""Turns training messages into tensors."""

import random
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from movie_agent.films.reader.training.head import SEEDS, Batch
from movie_agent.films.reader.training.messages import Message
from movie_agent.films.reader.training.names import Names
from movie_agent.reading.encoder import Encoder
from movie_agent.reading.features import features
from movie_agent.terminal import step

WORDS_A_BATCH, FEWEST, MOST = 1200, 8, 96
BATCHES_AT_ONCE = 20
STORED_AS = torch.float8_e4m3fn
"""The encoder's states for all messages are in memory at once."""


class Batcher:
    def __init__(self, encoder: Encoder, names: Names, classes: dict[str, list[str]]) -> None:
        self._encoder, self._names = encoder, names
        self._intents, self._labels = ({name: i for i, name in enumerate(classes[of])} for of in ("intents", "labels"))

    def batches(self, messages: list[Message]) -> list[Batch]:
        groups = list(_groups(messages))
        parts = [groups[first : first + BATCHES_AT_ONCE] for first in range(0, len(groups), BATCHES_AT_ONCE)]
        batches: list[Batch] = []
        words = sum(len(message.words) for message in messages)
        with (
            step(f"Encoding {len(messages):,} messages of {words:,} words") as progress,
            ThreadPoolExecutor(len(SEEDS)) as pool,
        ):
            for number, more in enumerate(pool.map(self._encoded, parts), 1):
                batches += more
                progress(number, len(parts))
        return batches

    def _encoded(self, groups: list[list[Message]]) -> list[Batch]:
        states = iter(self._encoder.word_states([message.words for group in groups for message in group]))
        return [self._batch(group, [next(states) for _ in group]) for group in groups]

    def _batch(self, messages: list[Message], states: list[np.ndarray]) -> Batch:
        told = [
            features(
                m.words,
                self._names.spotted(m.words).marks,
                list_is_open=m.list_is_open,
                question_is_open=m.question_is_open,
            )
            for m in messages
        ]
        return Batch(
            states=_padded(states).to(STORED_AS),
            features=_padded(told),
            intents=torch.tensor([self._intents[message.intent] for message in messages]),
            labels=_padded([self._labels[label] for label in message.labels] for message in messages),
            begins=_padded(message.begins for message in messages).float(),
            splits=_padded(message.splits for message in messages).float(),
        )


def _groups(messages: list[Message]) -> Iterator[list[Message]]:
    group: list[Message] = []
    for message in sorted(random.Random(0).sample(messages, len(messages)), key=lambda message: len(message.words)):
        group.append(message)
        if len(group) >= min(max(WORDS_A_BATCH // len(message.words), FEWEST), MOST):
            yield group
            group = []
    if group:
        yield group


def _padded(rows: Iterable[object]) -> Tensor:
    return pad_sequence([torch.as_tensor(row) for row in rows], batch_first=True)

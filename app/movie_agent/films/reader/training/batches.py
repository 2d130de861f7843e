"""Turns training messages into tensors."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from movie_agent.films.reader.training.messages import Message
from movie_agent.films.reader.training.names import Names
from movie_agent.reading.adapted import passages
from movie_agent.reading.encoder import END, START, Array, Encoder
from movie_agent.reading.features import features

WORDS_A_BATCH, FEWEST, MOST = 700, 4, 64


@dataclass
class Batch:
    """Messages of about one length. The shorter ones end in blank words."""

    pieces: Tensor
    """A row for each passage."""
    places: Tensor
    """For each piece, the place of its word among those of the batch, blanks included."""
    shares: Tensor
    """For each piece, its share in that word. A passage's start and end have none."""
    features: Tensor
    intents: Tensor
    labels: Tensor
    begins: Tensor
    splits: Tensor

    def by_word(self, of_pieces: Tensor) -> Tensor:
        blank = of_pieces.new_zeros(self.labels.numel(), of_pieces.shape[1])
        return blank.index_add_(0, self.places, of_pieces * self.shares[:, None]).view(*self.labels.shape, -1)


class Batcher:
    def __init__(self, encoder: Encoder, names: Names, classes: dict[str, list[str]]) -> None:
        self._encoder, self._names = encoder, names
        self._intents, self._labels = ({name: i for i, name in enumerate(classes[of])} for of in ("intents", "labels"))

    def batch(self, messages: list[Message]) -> Batch:
        pieces, places, shares = self._pieces(messages)
        return Batch(
            pieces=_padded(pieces),
            places=torch.tensor(places),
            shares=torch.tensor(shares),
            features=_padded(self._features(message) for message in messages),
            intents=torch.tensor([self._intents[message.intent] for message in messages]),
            labels=_padded([self._labels[label] for label in message.labels] for message in messages),
            begins=_padded(message.begins for message in messages).float(),
            splits=_padded(message.splits for message in messages).float(),
        )

    def _pieces(self, messages: list[Message]) -> tuple[list[list[int]], list[int], list[float]]:
        longest = max(len(message.words) for message in messages)
        pieces, places, shares = list[list[int]](), list[int](), list[float]()
        for number, message in enumerate(messages):
            first = number * longest
            for passage in passages(self._encoder, message.words):
                pieces.append([START, *(piece for word in passage for piece in word), END])
                places += [0, *(place for place, word in enumerate(passage, first) for _ in word), 0]
                shares += [0, *(1 / len(word) for word in passage for _ in word), 0]
                first += len(passage)
        return pieces, places, shares

    def _features(self, message: Message) -> Array:
        marks = self._names.spotted(message.words).marks
        return features(
            message.words, marks, list_is_open=message.list_is_open, question_is_open=message.question_is_open
        )


def groups(messages: list[Message]) -> list[list[Message]]:
    """The messages of each batch, in a random order."""
    chance, found = random.Random(0), list[list[Message]]([[]])
    for message in sorted(chance.sample(messages, len(messages)), key=lambda message: len(message.words)):
        if len(found[-1]) >= min(max(WORDS_A_BATCH // len(message.words), FEWEST), MOST):
            found.append([])
        found[-1].append(message)
    return chance.sample(found, len(found))


def _padded(rows: Iterable[object]) -> Tensor:
    return pad_sequence([torch.as_tensor(row) for row in rows], batch_first=True)

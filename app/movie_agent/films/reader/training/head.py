"""The head: two taggers over the encoder's states, and how it is saved."""

import json
import tempfile
import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from movie_agent.reading import features
from movie_agent.reading.adapted import OUTPUTS
from movie_agent.reading.encoder import WIDTH

STATES = WIDTH * len(OUTPUTS)
NARROWED, HIDDEN = 192, 144
SEEDS = (0, 1)
"""A tagger for each. They train side by side, and where they disagree the head is unsure."""

Scores = tuple[Tensor, Tensor, Tensor, Tensor]
"""For the intents; and of each word, for its labels, for its beginning a span, and for its beginning a request."""


class Tagger(nn.Module):
    """Two bidirectional LSTM layers."""

    def __init__(self, intents: int, labels: int) -> None:
        super().__init__()
        self.narrow, self.told = nn.Linear(STATES, NARROWED), nn.Linear(features.COUNT, NARROWED)
        self.norm, self.drop = nn.LayerNorm(NARROWED), nn.Dropout(0.15)
        self.lower = nn.LSTM(NARROWED, HIDDEN, batch_first=True, bidirectional=True)
        self.whole = nn.Linear(2 * HIDDEN, 2 * HIDDEN)
        self.upper = nn.LSTM(2 * HIDDEN, HIDDEN, batch_first=True, bidirectional=True)
        self.of_message, self.of_word = nn.Linear(4 * HIDDEN, intents), nn.Linear(2 * HIDDEN, labels + 2)

    def forward(self, states: Tensor, told: Tensor) -> Scores:
        words = self.drop(self.norm(self.narrow(states)) + self.told(told))
        if self.training:  # A word that is now and then missing is not leant on alone.
            words = words * (torch.rand(*words.shape[:2], 1) > 0.03)
        lower = self.drop(self.lower(words)[0])
        # Each word is also shown the whole message, since "loved" may stand far from its film.
        whole = self.whole(lower.max(dim=1, keepdim=True).values)
        upper = self.drop(self.upper(lower + whole)[0] + lower)
        of_word = self.of_word(upper)
        intents = self.of_message(torch.cat([upper.max(dim=1).values, upper.mean(dim=1)], dim=1))
        return intents, of_word[..., 2:], of_word[..., 0], of_word[..., 1]


class Head(nn.Module):
    def __init__(self, intents: int, labels: int) -> None:
        super().__init__()
        self.taggers = nn.ModuleList(Tagger(intents, labels) for _ in SEEDS)
        self.temperatures = [1.0, 1.0]

    def scores(self, states: Tensor, told: Tensor) -> list[Tensor]:
        of_each = [tagger(states, told) for tagger in self.taggers]
        return [torch.stack(alike).mean(dim=0) for alike in zip(*of_each, strict=True)]

    def forward(self, states: Tensor, told: Tensor) -> Scores:
        intents, labels, begins, splits = self.scores(states, told)
        for_intents, for_labels = self.temperatures
        return (intents / for_intents).softmax(-1), (labels / for_labels).softmax(-1), begins.sigmoid(), splits


def save(head: Head, classes: dict[str, object], path: Path) -> None:
    """As ONNX, with weights of eight bits and the names of its classes inside."""
    example = torch.zeros(1, 5, STATES), torch.zeros(1, 5, features.COUNT)
    inputs = ["states", "features"]
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        exact = Path(folder) / "exact.onnx"
        axes = {name: {1: "words"} for name in inputs}
        torch.onnx.export(head.eval(), example, exact, input_names=inputs, dynamic_axes=axes, dynamo=False)
        quantize_dynamic(exact, path, per_channel=True, reduce_range=True)
    model = onnx.load(path)
    onnx.helper.set_model_props(model, {"classes": json.dumps(classes)})
    onnx.save(model, path)

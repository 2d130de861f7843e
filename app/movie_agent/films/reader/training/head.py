"""The head: two taggers over the encoder's states, and how it is trained and saved."""

import json
import multiprocessing
import random
import tempfile
import warnings
from dataclasses import dataclass
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from movie_agent.reading import features
from movie_agent.reading.encoder import EARLIER_LAYERS, WIDTH
from movie_agent.terminal import step

STATES = WIDTH * (len(EARLIER_LAYERS) + 1)
NARROWED, HIDDEN = 192, 144
SEEDS = (0, 1)
"""A tagger for each. They train side by side, and where they disagree the head is unsure."""
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()
"""Where the processor has them, floats of 16 bits take a third off the time."""
WITHOUT_MARKS = 0.2
"""The share of messages whose names are hidden, as those of a film that we lack would be."""


@dataclass
class Batch:
    """Messages of about one length. The shorter ones end in blank words."""

    states: Tensor
    features: Tensor
    intents: Tensor
    labels: Tensor
    begins: Tensor
    splits: Tensor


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


def train(head: Head, batches: list[Batch], passes: int, rate: float) -> None:
    head.share_memory()
    fork = multiprocessing.get_context("fork")  # The batches are too large to copy.
    jobs = zip(head.taggers, SEEDS, strict=True)
    workers = [fork.Process(target=_train, args=(tagger, seed, batches, passes, rate)) for tagger, seed in jobs]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    if any(worker.exitcode for worker in workers):
        raise SystemExit("The training was cut off, perhaps for want of memory. Try fewer --messages.")


def _train(tagger: Tagger, seed: int, batches: list[Batch], passes: int, rate: float) -> None:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)  # On Intel processors, the tiniest gradients would make training many times slower.
    chance = random.Random(seed)
    order = [batch for _ in range(passes) for batch in chance.sample(batches, len(batches))]
    optimiser = torch.optim.AdamW(tagger.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=len(order), pct_start=0.1)
    with step(f"Training tagger {seed}") as progress:
        for number, batch in enumerate(order, 1):
            optimiser.zero_grad()
            torch.autograd.backward(_loss(tagger, batch))
            nn.utils.clip_grad_norm_(tagger.parameters(), 2)
            optimiser.step()
            schedule.step()
            progress(number, len(order))


def _loss(tagger: Tagger, batch: Batch) -> Tensor:
    told = batch.features.clone()
    told[..., features.MARKS] *= torch.rand(len(told), 1, 1) > WITHOUT_MARKS
    with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
        scores = tagger(batch.states.to(torch.bfloat16 if HAS_BFLOAT16 else torch.float32), told)
    intents, labels, begins, splits = (each.float() for each in scores)
    # A beginning is in doubt only between two labelled words, and those are few.
    is_labelled = batch.labels > 0
    in_doubt = is_labelled & is_labelled.roll(1, dims=1)
    return (
        cross_entropy(intents, batch.intents, label_smoothing=0.02)
        + 3 * cross_entropy(labels.flatten(0, 1), batch.labels.flatten(), label_smoothing=0.01)
        + 4 * binary_cross_entropy_with_logits(begins, batch.begins, weight=in_doubt.float())
        + 2 * binary_cross_entropy_with_logits(splits, batch.splits)
    )


@torch.no_grad()
def calibrate(head: Head, unseen: list[Batch]) -> None:
    """Sets the temperatures at which the head's chances best fit messages that it never saw."""
    scores = [head.eval().scores(batch.states.float(), batch.features) for batch in unseen]
    intents = torch.cat([each[0] for each in scores]), torch.cat([batch.intents for batch in unseen])
    labels = torch.cat([each[1].flatten(0, 1) for each in scores]), torch.cat([b.labels.flatten() for b in unseen])
    head.temperatures = [_best_temperature(*intents), _best_temperature(*labels)]


def _best_temperature(scores: Tensor, right: Tensor) -> float:
    return min(
        (twentieths / 20 for twentieths in range(12, 50)), key=lambda heat: float(cross_entropy(scores / heat, right))
    )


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

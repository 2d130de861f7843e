"""Trains the adapter and the head together, and calibrates the head's confidence."""

import multiprocessing

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from movie_agent.films.reader.training.batches import Batch, Batcher, groups
from movie_agent.films.reader.training.encoder import TrainableEncoder
from movie_agent.films.reader.training.head import SEEDS, Head, Tagger
from movie_agent.films.reader.training.messages import Message
from movie_agent.reading import features
from movie_agent.terminal import step

WITHOUT_MARKS = 0.2
"""The share of messages whose names are hidden, as those of a film that we lack would be."""


def train(encoder: TrainableEncoder, head: Head, messages: list[Message], batcher: Batcher, rate: float) -> None:
    """Each tagger has a process and half of the messages. Both change the one adapter, in shared memory."""
    encoder.share_memory()
    head.share_memory()
    fork, batches = multiprocessing.get_context("fork"), groups(messages)
    workers = [
        fork.Process(target=_train, args=(encoder, tagger, seed, batches[seed :: len(SEEDS)], batcher, rate))
        for tagger, seed in zip(head.taggers, SEEDS, strict=True)
    ]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    if any(worker.exitcode for worker in workers):
        raise SystemExit("The training was cut off, perhaps for want of memory. Try fewer --messages.")


def _train(
    encoder: TrainableEncoder, tagger: Tagger, seed: int, batches: list[list[Message]], batcher: Batcher, rate: float
) -> None:
    torch.manual_seed(seed)
    torch.set_flush_denormal(True)  # On Intel processors, the tiniest gradients would make training many times slower.
    parameters = [*encoder.parameters(), *tagger.parameters()]
    optimiser = torch.optim.AdamW(parameters, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, total_steps=len(batches), pct_start=0.06, anneal_strategy="linear", cycle_momentum=False
    )
    with step(f"Training tagger {seed}") as progress:
        for number, messages in enumerate(batches, 1):
            optimiser.zero_grad()
            torch.autograd.backward(_loss(encoder, tagger, batcher.batch(messages)))
            nn.utils.clip_grad_norm_(parameters, 2)
            optimiser.step()
            schedule.step()
            progress(number, len(batches))


def _loss(encoder: TrainableEncoder, tagger: Tagger, batch: Batch) -> Tensor:
    told = batch.features.clone()
    told[..., features.MARKS] *= torch.rand(len(told), 1, 1) > WITHOUT_MARKS
    intents, labels, begins, splits = tagger(batch.by_word(encoder(batch.pieces)), told)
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
def calibrate(encoder: TrainableEncoder, head: Head, messages: list[Message], batcher: Batcher) -> None:
    """Sets the temperatures at which the head's chances best fit messages that it never saw."""
    unseen = [batcher.batch(group) for group in groups(messages)]
    scores = [head.eval().scores(batch.by_word(encoder.eval()(batch.pieces)), batch.features) for batch in unseen]
    intents = torch.cat([each[0] for each in scores]), torch.cat([batch.intents for batch in unseen])
    labels = torch.cat([each[1].flatten(0, 1) for each in scores]), torch.cat([b.labels.flatten() for b in unseen])
    head.temperatures = [_best_temperature(*intents), _best_temperature(*labels)]


def _best_temperature(scores: Tensor, right: Tensor) -> float:
    return min(
        (twentieths / 20 for twentieths in range(12, 50)), key=lambda heat: float(cross_entropy(scores / heat, right))
    )

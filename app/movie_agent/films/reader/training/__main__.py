"""`make reader`: trains the head, and prints how it reads the examples that were kept from it."""

import asyncio
import random
import zlib
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer

from movie_agent.data.catalogue.download import download
from movie_agent.films.reader import labels
from movie_agent.films.reader.examples import LABELLED, Example, Patterns, whole_messages
from movie_agent.films.reader.training.head import Batch, Head, calibrate, save, train
from movie_agent.films.reader.training.messages import Message, Writer
from movie_agent.films.reader.training.names import Names
from movie_agent.films.reader.training.report import report
from movie_agent.films.reader.training.values import Values
from movie_agent.reading.encoder import Encoder, load_encoder
from movie_agent.reading.features import features
from movie_agent.reading.trained import NO_LABEL, TrainedReader
from movie_agent.settings import read_settings
from movie_agent.terminal import step

SEED, BATCH, PART = 0, 48, 960
KEPT_BACK = 20
"""One example in twenty is kept back, to calibrate the head and to test it."""
SHARE_OF_PATTERNS, SHARE_OF_PAIRS, SHARE_OF_CLAUSES = 0.3, 0.03, 0.06


def main(
    data: Annotated[list[Path] | None, typer.Option(help="A folder with names. Unset: the default data.")] = None,
    messages: Annotated[int, typer.Option(help="How many to make of the examples.")] = 160_000,
    passes: int = 4,
    output: Path = labels.HEAD,
) -> None:
    settings, chance = read_settings(), random.Random(SEED)
    torch.manual_seed(SEED)
    torch.set_num_threads(1)  # Each tagger has a core.
    encoder = load_encoder(settings.movie_agent_cache)
    with step("Reading the names"):
        names = Names(data or settings.movie_agent_data or download(settings.movie_agent_cache))
    examples = whole_messages()
    unseen = [example for example in examples if zlib.crc32(example.line.encode()) % KEPT_BACK == 0]
    seen = [example for example in examples if zlib.crc32(example.line.encode()) % KEPT_BACK]
    classes = _classes(examples + Patterns().all)
    writer = Writer(seen, Values(seen, names, chance), chance)

    written = [writer.as_written(example) for example in seen]
    written += [writer.of_a_pattern() for _ in range(int(messages * SHARE_OF_PATTERNS))]
    written += [writer.of_two_requests() for _ in range(int(messages * SHARE_OF_PAIRS))]
    written += [writer.of_a_remark_and_more() for _ in range(int(messages * SHARE_OF_CLAUSES))]
    written += [writer.varied(seen[number % len(seen)]) for number in range(messages - len(written))]
    batches = _encoded(written, encoder, names, classes)

    head = Head(len(classes["intents"]), len(classes["labels"]))
    train(head, batches, passes)
    tests = [writer.as_written(example) for example in unseen]
    calibrate(head, _encoded(tests, encoder, names, classes))
    families = {"intent_families": labels.INTENT_FAMILIES, "label_families": labels.LABEL_FAMILIES}
    save(head, {**classes, **families}, output)
    asyncio.run(report(TrainedReader(encoder, output), unseen, names))


def _classes(examples: list[Example]) -> dict[str, list[str]]:
    used = {label for example in examples for _, label in LABELLED.findall(example.line)}
    return {"intents": sorted({example.intent for example in examples}), "labels": [NO_LABEL, *sorted(used)]}


def _encoded(messages: list[Message], encoder: Encoder, names: Names, classes: dict[str, list[str]]) -> list[Batch]:
    by_length = defaultdict(list)
    for message in random.Random(SEED).sample(messages, len(messages)):
        by_length[len(message.words)].append(message)
    parts = [alike[first : first + PART] for alike in by_length.values() for first in range(0, len(alike), PART)]

    def batches_of(part: list[Message]) -> list[Batch]:
        states = [each.astype(np.float16) for each in encoder.word_states([message.words for message in part])]
        return [_batch(part[i : i + BATCH], states[i : i + BATCH], names, classes) for i in range(0, len(part), BATCH)]

    batches: list[Batch] = []
    with step(f"Encoding {len(messages):,} messages") as progress, ThreadPoolExecutor(2) as pool:
        for number, more in enumerate(pool.map(batches_of, parts), 1):
            batches += more
            progress(number, len(parts))
    return batches


def _batch(messages: list[Message], states: list[np.ndarray], names: Names, classes: dict[str, list[str]]) -> Batch:
    told = [
        features(m.words, names.marks(m.words), list_is_open=m.list_is_open, question_is_open=m.question_is_open)
        for m in messages
    ]
    return Batch(
        states=torch.from_numpy(np.stack(states)),
        features=torch.from_numpy(np.stack(told)),
        intents=torch.tensor([classes["intents"].index(message.intent) for message in messages]),
        labels=torch.tensor([[classes["labels"].index(label) for label in message.labels] for message in messages]),
        begins=torch.tensor([message.begins for message in messages]).float(),
        splits=torch.tensor([message.splits for message in messages]).float(),
    )


if __name__ == "__main__":
    typer.run(main)

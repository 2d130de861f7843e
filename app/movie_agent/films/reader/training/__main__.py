"""`make reader`: trains the adapter and the head, and prints how they read the examples that were kept back."""

import asyncio
import random
from collections import Counter
from pathlib import Path
from typing import Annotated

import torch
import typer

from movie_agent.data.catalogue.download import download
from movie_agent.films.reader import labels
from movie_agent.films.reader.examples import LABELLED, Example, Patterns, whole_messages
from movie_agent.films.reader.training.batches import Batcher
from movie_agent.films.reader.training.encoder import TrainableEncoder
from movie_agent.films.reader.training.fitting import calibrate, train
from movie_agent.films.reader.training.head import Head, save
from movie_agent.films.reader.training.messages import Message, Writer
from movie_agent.films.reader.training.names import Names
from movie_agent.films.reader.training.posts import Posts
from movie_agent.films.reader.training.report import report
from movie_agent.films.reader.training.resume import resume
from movie_agent.films.reader.training.values import Values
from movie_agent.reading.encoder import load_encoder
from movie_agent.reading.trained import ADAPTER, HEAD, NO_LABEL, TrainedReader
from movie_agent.settings import read_settings
from movie_agent.terminal import step

RARE_FROM = 400
"""An example whose intent or label has fewer examples than this is varied more often."""
POST_FROM, POST_WEIGHT = 22, 3
"""So is one of this many words."""


def main(
    data: Annotated[list[Path] | None, typer.Option(help="A folder with names. Unset: the default data.")] = None,
    messages: Annotated[int, typer.Option(help="How many to make of the examples.")] = 60_000,
    start: Annotated[Path, typer.Option(help="The model to go on from. An empty folder: from nothing.")] = labels.MODEL,
    rate: Annotated[float, typer.Option(help="The highest learning rate.")] = 5e-4,
    seed: int = 0,
    output: Path = labels.MODEL,
) -> None:
    settings, chance = read_settings(), random.Random(seed)
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # Each tagger has a core.
    encoder = load_encoder(settings.movie_agent_cache)
    with step("Reading the names"):
        names = Names(data or settings.movie_agent_data or download(settings.movie_agent_cache))
    examples = whole_messages()
    unseen = [example for example in examples if example.is_kept_back]
    seen = [example for example in examples if not example.is_kept_back]
    classes = _classes(examples + Patterns().all)
    values = Values(seen, names, chance)
    writer, batcher = Writer(seen, values, chance), Batcher(encoder, names, classes)
    with step("Writing the messages"):
        written = _written(messages, seen, writer, Posts(seen, values, chance), chance)

    adapted, head = TrainableEncoder(encoder.weights), Head(len(classes["intents"]), len(classes["labels"]))
    if (start / ADAPTER).exists():
        adapted.resume(start / ADAPTER)
    if (start / HEAD).exists():
        resume(head, classes, start / HEAD)
    train(adapted, head, written, batcher, rate)
    calibrate(adapted, head, [writer.as_written(example) for example in unseen], batcher)
    output.mkdir(parents=True, exist_ok=True)
    adapted.save(output / ADAPTER)
    groups = {"intent_families": labels.INTENT_FAMILIES, "label_families": labels.LABEL_FAMILIES, "lists": labels.LISTS}
    save(head, {**classes, **groups, "costly": labels.COSTLY}, output / HEAD)
    asyncio.run(report(TrainedReader(encoder, output), unseen, names.link))


def _written(count: int, examples: list[Example], writer: Writer, posts: Posts, chance: random.Random) -> list[Message]:
    """Each example as it is, a share of each kind that is made up, and for the rest, examples with other values."""
    shares = [
        (0.12, writer.of_a_pattern),
        (0.02, writer.of_two_requests),
        (0.04, writer.of_a_remark_and_more),
        (0.022, lambda: writer.typed(posts.request())),
        (0.025, lambda: writer.typed(posts.remix())),
        (0.008, lambda: writer.typed(posts.recollection())),
        (0.008, lambda: writer.typed(posts.note())),
    ]
    written = [writer.as_written(example) for example in examples]
    written += [write() for share, write in shares for _ in range(int(count * share))]
    rest = chance.choices(examples, _weights(examples), k=max(count - len(written), 0))
    return written + [writer.varied(example) for example in rest]


def _weights(examples: list[Example]) -> list[float]:
    classes = [{example.intent, *(label for _, label in LABELLED.findall(example.line))} for example in examples]
    counts = Counter(name for names in classes for name in names)
    rarities = [max(RARE_FROM / min(counts[name] for name in names), 1) ** 0.6 for names in classes]
    return [
        max(rarity, POST_WEIGHT if len(example.text.split()) >= POST_FROM else 1)
        for example, rarity in zip(examples, rarities, strict=True)
    ]


def _classes(examples: list[Example]) -> dict[str, list[str]]:
    used = {label for example in examples for _, label in LABELLED.findall(example.line)}
    return {"intents": sorted({example.intent for example in examples}), "labels": [NO_LABEL, *sorted(used)]}


if __name__ == "__main__":
    typer.run(main)

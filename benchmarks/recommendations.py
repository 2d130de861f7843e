"""Recommendation quality through the shipped tool, beside two baselines.

Each user's first 80% of ratings, by time, are loaded; the films that they rate 4 or more in the rest are the targets.

    python benchmarks/recommendations.py DATA
"""

import asyncio
import csv
import math
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from common import scratch, with_vectors
from movie_agent import Agent, Settings
from movie_tools.shelving import Entry, add_entries, read_entries

Ratings = dict[str, list[dict[str, str]]]


def read_ratings(data: Path) -> Ratings:
    listed = {row["movieId"] for row in csv.DictReader((data / "movies.csv").read_text("utf-8").splitlines())}
    by_user = defaultdict(list)
    for row in csv.DictReader((data / "ratings.csv").read_text("utf-8").splitlines()):
        if row["movieId"] in listed:
            by_user[row["userId"]].append(row)
    return by_user


def split(by_user: Ratings) -> tuple[Ratings, dict[str, set[str]]]:
    training, targets = {}, {}
    for user, rows in by_user.items():
        rows.sort(key=lambda row: (int(row["timestamp"]), int(row["movieId"])))
        training[user] = rows[: math.ceil(0.8 * len(rows))]
        if liked := {row["movieId"] for row in rows[len(training[user]) :] if float(row["rating"]) >= 4}:
            targets[user] = liked
    return training, targets


def baselines(training: Ratings) -> dict[str, dict[str, list[str]]]:
    films = sorted({row["movieId"] for rows in training.values() for row in rows}, key=int)
    column, rated = {film: index for index, film in enumerate(films)}, np.zeros((len(training), len(films)))
    for user, rows in enumerate(training.values()):
        rated[user, [column[row["movieId"]] for row in rows]] = [float(row["rating"]) for row in rows]
    liked = (rated > 3.5).astype(float)
    scores = {"most liked": np.ones_like(liked) * liked.sum(0), "co-likes": liked @ liked.T @ liked}
    tops = {name: np.argsort(-np.where(rated > 0, -1, score), kind="stable")[:, :10] for name, score in scores.items()}
    return {
        name: {user: [films[i] for i in row] for user, row in zip(training, top, strict=True)}
        for name, top in tops.items()
    }


def write_data(folder: Path, data: Path, training: Ratings) -> None:
    shutil.copy(data / "movies.csv", folder)
    lines = [",".join(row.values()) for rows in training.values() for row in rows]
    (folder / "ratings.csv").write_text("\n".join(["userId,movieId,rating,timestamp", *lines]))


@contextmanager
def trained_on(data: Path, training: Ratings) -> Iterator[Settings]:
    """A database that has learnt from these ratings alone, and has them on its users' shelves."""
    with tempfile.TemporaryDirectory() as folder:
        write_data(Path(folder), data, training)
        with scratch(Path(folder)) as settings:
            asyncio.run(shelve(settings, training))
            yield settings


async def shelve(settings: Settings, training: Ratings) -> None:
    async with Agent(settings) as agent:
        await with_vectors(agent)
        for user, rows in training.items():
            context = await agent.context(user, writes=True)
            films = await read_entries(context, [row["movieId"] for row in rows])
            entries = [
                Entry(movie=films[row["movieId"]].movie, rating=float(row["rating"]), timestamp=int(row["timestamp"]))
                for row in rows
            ]
            await add_entries(context, entries, "the training ratings")


async def ours(settings: Settings, training: Ratings) -> dict[str, list[str]]:
    async with Agent(settings) as agent:
        results = {user: await agent.run_tool("Recommender", {"limit": 10}, user) for user in training}
        return {user: [film.id for film in result.movies] for user, result in results.items()}


def ndcg(offered: list[str], targets: set[str]) -> float:
    gains = [1 / math.log2(rank + 2) for rank in range(10)]
    return sum(gain for gain, film in zip(gains, offered, strict=False) if film in targets) / sum(gains[: len(targets)])


if __name__ == "__main__":
    data = Path(sys.argv[1])
    training, targets = split(read_ratings(data))
    with trained_on(data, training) as settings:
        methods = baselines(training) | {"movie-agent": asyncio.run(ours(settings, training))}
    for name, offered in methods.items():
        score = np.mean([ndcg(offered[user], liked) for user, liked in targets.items()])
        distinct = len({film for user in targets for film in offered[user]})
        print(f"{name:<12} nDCG@10 {score:.4f}   {distinct} distinct films   {len(targets)} users")

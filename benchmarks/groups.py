"""Picks for households of MovieLens users who are drawn at random: the nDCG@10 of the member who fares worst.

The split is that of recommendations.py. No method may offer what any member has rated, so that is no target either.

    python benchmarks/groups.py DATA [--groups 150]
"""

import argparse
import asyncio
import random
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from movie_agent import Agent, Settings
from movie_tools.household import membership
from recommendations import Ratings, ndcg, read_ratings, split, trained_on

Group = list[str]


def drawn(training: Ratings, targets: dict[str, set[str]], size: int, number: int) -> list[Group]:
    """Only groups in which every member has a target left."""
    chance, groups = random.Random(size), list[Group]()
    while len(groups) < number:
        group = chance.sample(sorted(targets), size)
        if all(targets[user] - rated_by(group, training) for user in group):
            groups.append(group)
    return groups


def rated_by(group: Group, training: Ratings) -> set[str]:
    return {row["movieId"] for user in group for row in training[user]}


async def picks(agent: Agent, group: Group, seen: set[str]) -> dict[str, list[str]]:
    contexts = [await agent.context(user, writes=True) for user in group]
    for context in contexts[1:]:
        await membership.join(context, (await membership.invite(contexts[0])).code)
    together = await agent.run_tool("Recommender", {"limit": 10, "viewers": group[1:]}, group[0])
    for context in contexts:
        await membership.leave(context)
    alone: list[str] = []
    for page in range(1, 100):
        if len(alone) < 10:
            films = (await agent.run_tool("Recommender", {"limit": 50, "page": page}, group[0])).movies
            alone += [film.id for film in films if film.id not in seen]
    return {"household": [film.id for film in together.movies], "one member's ratings": alone[:10]}


async def measure(settings: Settings, training: Ratings, targets: dict[str, set[str]], groups: list[Group]) -> None:
    likes = Counter(row["movieId"] for rows in training.values() for row in rows if float(row["rating"]) >= 4)
    scores = defaultdict(list)
    async with Agent(settings) as agent:
        for group in groups:
            seen = rated_by(group, training)
            most_liked = [film for film, _ in likes.most_common() if film not in seen][:10]
            for name, offered in (await picks(agent, group, seen) | {"most liked": most_liked}).items():
                each = [ndcg(offered, targets[user] - seen) for user in group]
                scores[name].append((min(each), np.mean(each)))
    for name, rows in scores.items():
        (lowest, mean), error = np.mean(rows, axis=0), np.std(rows, axis=0)[0] / len(rows) ** 0.5
        print(
            f"{len(groups)} groups of {len(groups[0])}  {name:<21} lowest {lowest:.4f} ± {error:.4f}  mean {mean:.4f}",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--groups", type=int, default=150)
    options = parser.parse_args()
    training, targets = split(read_ratings(options.data))
    with trained_on(options.data, training) as settings:
        for size in (2, 3):
            asyncio.run(measure(settings, training, targets, drawn(training, targets, size, options.groups)))

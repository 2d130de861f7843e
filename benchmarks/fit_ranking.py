"""Fits the weights in movie_tools/ranking/weights.py, and prints them with their cross-validated score.

    python benchmarks/fit_ranking.py films FILE      LIKE_A_FILM, from suggestions.py's pairs; needs `movie-agent up`
    python benchmarks/fit_ranking.py ratings DATA    BY_RATINGS, from a split of the part that recommendations.py knows

It maximises the chance of drawing a right film from the pool, when each is drawn in proportion to exp(score).
The weights are then held within bounds, in each fold too.
"""

import asyncio
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from pathlib import Path

import numpy as np

from common import with_vectors
from movie_agent import Agent, Settings
from movie_agent.data.catalogue.properties import Properties
from movie_agent.data.catalogue.sources import read_catalogue
from movie_agent.stack import running
from movie_cypher import Row
from movie_tools.conditions import condition, parameters
from movie_tools.filters import Filters
from movie_tools.finding.standing import LATEST_RATINGS
from movie_tools.ranking.pool import BEST_LIKED, Pool, co_rated, gather
from movie_tools.ranking.signals import likeness, merits
from movie_tools.ranking.traits import Traits
from movie_tools.ranking.variety import varied
from movie_tools.ranking.weights import LIKE_A_FILM
from movie_tools.ranking.wish import Likes, Seed, Wish, read_seeds, weigh
from recommendations import Ratings, ndcg, read_ratings, split, write_data
from suggestions import read_pairs

NAMES = list(LIKE_A_FILM)
SIGNS = np.array([-1 if name in ("other audience", "far more famous", "sequel") else 1 for name in NAMES])
"""A weight may not change its sign: sharing a director never counts against a film."""
FOLDS, STEPS, STEP, SHRINKING = 5, 150, 0.5, 0.01

Bounds = dict[str, tuple[float, float]]
FILM_BOUNDS: Bounds = {
    "known": (0, 2.5), "liked": (0, 0), "far more famous": (-inf, -0.7), "sequel": (-inf, -0.4),
    "meaning": (6, inf), "genres": (2, inf), "co-ratings within its genres": (0.6, inf), "director": (1, inf),
    "both from abroad": (1.2, inf), "both acclaimed": (0.3, inf), "quality": (0.8, inf), "cast": (0, 1),
}  # fmt: skip
"""People suggest famous American films whatever they are asked, and a fit learns that. Set by reading lists."""
RATING_BOUNDS: Bounds = {"meaning": (6, inf), "tags": (0.5, inf), "style": (0.5, inf), "quality": (0.5, inf)}
"""The fit on ratings has no summaries or tags to learn from."""


@dataclass
class Example:
    wish: Wish
    pool: Pool
    right: set[str]

    def table(self) -> np.ndarray:
        films = self.pool.films
        signals = likeness(self.wish.mine, films, self.pool.cosines.get("mine")) | merits(films)
        return np.stack([signals[name] for name in NAMES], axis=1)

    def offered(self, scores: np.ndarray) -> list[Traits]:
        return varied(self.pool.films, scores, self.wish.variety, 10)


async def of_films(file: Path) -> list[Example]:
    examples = []
    async with Agent(running(Settings())) as agent:
        await with_vectors(agent)
        for film, right in await read_pairs(agent, file):
            context = await agent.context("bench")
            wish = Wish(Likes(await read_seeds(context, {film.id: 1})))
            q = parameters(Filters(), context) | {"conditions": [condition("id", [film.id], wanted=False)]}
            examples.append(Example(wish, await gather(context, wish, q), right))
    return examples


def of_ratings(data: Path, training: Ratings, targets: dict[str, set[str]]) -> list[Example]:
    """Without a database, and so without vectors: the pool is the co-rated films and the best-liked."""
    with tempfile.TemporaryDirectory() as folder:
        write_data(Path(folder), data, training)
        rows = {row["id"]: row for row in Properties(read_catalogue([Path(folder)])).films()}
    films = {id: traits(row) for id, row in rows.items()}
    alike = {id: dict(zip(row["alikeIds"], row["alikeWeights"], strict=True)) for id, row in rows.items()}
    raters = Counter(rating["movieId"] for given in training.values() for rating in given)
    by_appeal, examples = sorted(films, key=lambda id: -films[id].appeal), []
    for user, right in targets.items():
        given = [{"id": r["movieId"], "stars": float(r["rating"]), "timestamp": r["timestamp"]} for r in training[user]]
        pulls, seen = weigh(given[::-1][:LATEST_RATINGS]), {rating["id"] for rating in given}
        seeds = [Seed(films[id], pull, alike[id], raters[id], None) for id, pull in pulls.items()]
        likes = Likes(seeds, from_ratings=True)
        best_liked = [id for id in by_appeal[: BEST_LIKED + len(seen)] if id not in seen][:BEST_LIKED]
        pool = Pool([films[id] for id in sorted({*co_rated(likes), *best_liked} - seen)])
        examples.append(Example(Wish(likes), pool, right))
    return examples


def traits(row: Row) -> Traits:
    return Traits(
        id=row["id"], title=row["title"], year=row.get("releaseYear"), genres=row["genreNames"],
        directors=row["directorNames"], actors=row["actorNames"][:8], series=None, fame=row["fame"],
        appeal=row["appeal"], rating=row.get("imdbRating"), topics=None, opening=None,
        is_from_abroad="otherTitles" in row, story_words=0, nominations=0,
    )  # fmt: skip


def fit(examples: list[Example], tables: list[np.ndarray], bounds: Bounds) -> np.ndarray:
    marks = [np.array([film.id in each.right for film in each.pool.films]) for each in examples]
    tables, marks = zip(*((table, mark) for table, mark in zip(tables, marks, strict=True) if mark.any()), strict=True)
    rows, sizes = np.concatenate(tables), [len(table) for table in tables]
    starts, spread = np.cumsum([0, *sizes[:-1]]), rows.std(axis=0) + 1e-6
    rows = (rows - rows.mean(axis=0)) / spread
    wanted = np.concatenate([mark / mark.sum() for mark in marks]).astype(np.float32)
    weights = np.zeros(len(NAMES), np.float32)
    for _ in range(STEPS):
        odds = np.exp(rows @ weights)
        drawn = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        weights += STEP / 3 * ((wanted - drawn) @ rows / len(sizes) - SHRINKING * weights)
        weights[weights * SIGNS < 0] = 0
    lowest, highest = np.transpose([bounds.get(name, (-inf, inf)) for name in NAMES])
    return (weights / spread).clip(lowest, highest)


def report(examples: list[Example], bounds: Bounds, score: Callable[[list[str], set[str]], float]) -> None:
    """Examples that start from the same film are in the same fold."""
    tables, scores, fames = [each.table() for each in examples], [], []
    starts = sorted({each.wish.mine.seeds[0].film.id for each in examples})
    folds = [starts.index(each.wish.mine.seeds[0].film.id) % FOLDS for each in examples]
    for fold in range(FOLDS):
        known = [at for at, its in enumerate(folds) if its != fold]
        weights = fit([examples[at] for at in known], [tables[at] for at in known], bounds)
        for each, table, its in zip(examples, tables, folds, strict=True):
            if its == fold:
                offered = each.offered(table @ weights)
                scores.append(score([film.id for film in offered], each.right))
                fames += [film.fame for film in offered]
    print(f"cross-validated {statistics.mean(scores):.4f} of {len(scores)}, median fame {statistics.median(fames):.1f}")
    print({name: round(float(weight), 2) for name, weight in zip(NAMES, fit(examples, tables, bounds), strict=True)})


def is_a_hit(offered: list[str], right: set[str]) -> float:
    return float(bool(right.intersection(offered)))


if __name__ == "__main__":
    kind, path = sys.argv[1], Path(sys.argv[2])
    if kind == "films":
        report(asyncio.run(of_films(path)), FILM_BOUNDS, is_a_hit)
    else:
        known, _ = split(read_ratings(path))
        report(of_ratings(path, *split(known)), RATING_BOUNDS, ndcg)

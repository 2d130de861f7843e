"""What a ranking aims at: the likes of one or two viewers, a mood and a topic."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

import numpy as np

from movie_cypher import Row
from movie_tools.context import Context, Vectors
from movie_tools.ranking.moods import Mood
from movie_tools.ranking.traits import Traits

MOST_SEEDS, SEEDS_WITH_VECTORS = 100, 30
HALF_TRUSTED = 40
"""The number of ratings at which a film's co-ratings count half."""

Pulls = dict[str, float]
"""Film ids, each with how much it pulls or pushes."""


@dataclass
class Seed:
    film: Traits
    pull: float
    alike: Pulls
    """The weights that were learnt from ratings."""
    raters: int
    vector: Vectors | None

    @property
    def trust(self) -> float:
        return self.raters / (self.raters + HALF_TRUSTED)


@dataclass
class Likes:
    """One viewer's."""

    seeds: list[Seed] = field(default_factory=list)
    """The strongest first."""
    genres: list[str] = field(default_factory=list)
    from_ratings: bool = False

    def __bool__(self) -> bool:
        return bool(self.seeds or self.genres)

    @property
    def liked(self) -> list[Seed]:
        return [seed for seed in self.seeds if seed.pull > 0]

    @property
    def names_a_film(self) -> bool:
        return bool(self.seeds) and not self.from_ratings

    @cached_property
    def co_ratings(self) -> Pulls:
        """Of the other films, summed over the seeds."""
        summed = defaultdict[str, float](float)
        for seed in self.seeds:
            for id, weight in seed.alike.items():
                summed[id] += seed.pull * weight
        for seed in self.seeds:
            summed.pop(seed.film.id, None)
        return summed

    def centre(self) -> Vectors | None:
        """Its dot product with a film's vector is that film's mean cosine to the seeds."""
        seeds = [seed for seed in self.seeds if seed.vector is not None]
        if not any(seed.pull > 0 for seed in seeds):
            return None
        pulls = np.array([seed.pull for seed in seeds], np.float32)
        centre: Vectors = pulls @ np.array([seed.vector for seed in seeds]) / np.abs(pulls).sum()
        return centre


@dataclass
class Wish:
    mine: Likes
    theirs: Likes = field(default_factory=Likes)
    moods: list[Mood] = field(default_factory=list)
    topic: str | None = None
    preferred_genres: list[str] = field(default_factory=list)
    viewer: str = ""

    @property
    def has_a_direction(self) -> bool:
        return bool(self.mine or self.theirs or self.moods or self.topic)

    @property
    def variety(self) -> float:
        """Someone who has told us nothing is shown something of every kind."""
        return 1 if self.has_a_direction else 3


def weigh(ratings: list[Row]) -> Pulls:
    """Likes pull and dislikes push, and the latest count most. Ratings of one date, as in an import, count alike."""
    pulls: Pulls = {}
    for _, group in groupby(ratings, key=lambda rating: rating["timestamp"]):
        together = list(group)
        places = range(len(pulls), len(pulls) + len(together))
        recency = 0.05 + 0.95 * sum(0.5 ** (place / 3) for place in places) / len(together)
        pulls |= {rating["id"]: recency * _liking(rating["stars"]) for rating in together}
    return dict(sorted(pulls.items(), key=lambda entry: -abs(entry[1]))[:MOST_SEEDS])


def _liking(stars: float) -> float:
    if stars > 3.5:
        return 1
    return 0.5 if stars >= 3 else -0.5


async def read_seeds(context: Context, pulls: Pulls) -> list[Seed]:
    if not pulls:
        return []
    strongest = max(map(abs, pulls.values()))
    asked = [
        {"id": id, "weights": round(20 + 200 * abs(pull) / strongest), "with_vector": place < SEEDS_WITH_VECTORS}
        for place, (id, pull) in enumerate(pulls.items())
    ]
    [found] = await context.run("films/seeds", seeds=asked)
    return [
        Seed(
            Traits(**row["traits"]),
            pulls[row["traits"]["id"]],
            dict(zip(row["alike_ids"], row["alike_weights"], strict=True)),
            row["raters"],
            np.array(row["vector"], np.float32) if row["vector"] else None,
        )
        for row in found["seeds"]
    ]

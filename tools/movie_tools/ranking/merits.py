"""What speaks for a film whoever asks."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from movie_tools.context import Vectors
from movie_tools.ranking.table import Table

Signals = dict[str, Vectors]

TOP_FAME, WELL_KNOWN = 300, 40
OFTEN_NAMED = 50
AVERAGE_RATING, EXCELLENT = 6.6, 8.2
UNRATED, FOR_ACCLAIM = 5.8, 1.9
"""What a film with no rating is taken to have, and what being nominated, or named as kin, adds at most."""
MANY_NOMINATIONS = 6
OLD, NEW = 1970, 2015
SHORTEST_STORY, FULL_STORY = 15, 40
"""In words. With fewer than the first, a summary only says what kind of film it is."""


def merits(table: Table) -> Signals:
    traits = table.traits
    named = np.log1p(table.times_named) / math.log(OFTEN_NAMED)
    acclaim = np.maximum(np.sqrt(traits["nominations"] / MANY_NOMINATIONS), named).clip(max=1)
    rating = np.where(np.isnan(traits["rating"]), UNRATED + FOR_ACCLAIM * acclaim, traits["rating"])
    return {
        "known": fame(traits).clip(max=math.log1p(WELL_KNOWN) / math.log(TOP_FAME)),
        "fame": fame(traits),
        "often named": named,
        "quality": (rating.clip(max=EXCELLENT) - AVERAGE_RATING) / 2,
        "recent": np.nan_to_num((traits["year"] - OLD) / (NEW - OLD), nan=0.5).clip(0, 1),
        "sequel": traits["is_a_sequel"].astype(np.float32),
    }


def fame(traits: NDArray[Any]) -> Vectors:
    return np.asarray(np.log1p(traits["fame"]) / math.log(TOP_FAME), np.float32)


def how_telling(traits: NDArray[Any]) -> Vectors:
    """How much the cosine of a story counts. A vector of little more than a title and genres is near to everything."""
    return np.asarray((traits["story_words"] / FULL_STORY).clip(0.4, 1), np.float32)


def shortfall(values: Vectors) -> Vectors:
    """0 for the very best films, 0.5 where the best 2% end, and up to 2.5 for those far below."""
    low, high = np.quantile(values, [0.98, 0.9994])
    return np.asarray((0.5 - (values - low) / max(high - low, 1e-6)).clip(0, 2.5), np.float32)

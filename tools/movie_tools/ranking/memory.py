"""How likely each film is to be the one whose story someone half remembers."""

import asyncio

import numpy as np

from movie_tools.context import Context
from movie_tools.ranking.merits import Signals, fame, how_telling, share_of_the_best
from movie_tools.ranking.table import Table
from movie_tools.ranking.terms import telling_words
from movie_tools.ranking.wording import Wording, direction_of, term_weights, text_matches

MOST_WORDS, MATCHES = 60, 1000
PASSAGE, MOST_PASSAGES = 80, 4
"""In words, about as many as the encoder reads."""


async def read_memory(context: Context, table: Table, text: str) -> Wording | None:
    if not (rarities := telling_words(text)):
        return None
    rarest = {word: rarities[word] ** 0.3 for word in sorted(rarities, key=lambda word: -rarities[word])[:MOST_WORDS]}
    told = text.split()[: PASSAGE * MOST_PASSAGES]
    passages = [told[start : start + PASSAGE] for start in range(0, len(told), PASSAGE)]
    direction, (summaries, plots) = await asyncio.gather(
        direction_of(context, {" ".join(passage): len(passage) for passage in passages}),
        text_matches(context, table, rarest, MATCHES),
    )
    return Wording(direction, term_weights(table, text), summaries, plots, strength=1)


def recalls(table: Table, memory: Wording) -> Signals:
    stories = table.stories.cosines(memory.direction) * how_telling(table.traits)
    summaries, plots = _above_the_rest(memory.summaries), _above_the_rest(memory.plots)
    return {
        "plot": plots,
        "summary": summaries,
        "terms": share_of_the_best(table.terms.by_row(memory.terms)),
        "story": stories,
        "note": np.where(table.notes.is_known, table.notes.cosines(memory.direction), stories),
        "fame": fame(table.traits),
        "noted": table.traits["is_noted"].astype(np.float32),
    }


def _above_the_rest(scores: np.ndarray) -> np.ndarray:
    """Only the best matches have a score, so the last of those is taken to be no better than the others."""
    floor = scores[scores > 0].min() if np.count_nonzero(scores) >= MATCHES // 2 else 0
    return share_of_the_best((scores - floor).clip(0))

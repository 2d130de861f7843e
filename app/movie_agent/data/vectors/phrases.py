"""The vectors of a request's own words, such as a mood or a description."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from cachetools import LRUCache

from movie_agent.reading.encoder import Array, load_encoder
from movie_cypher import Failure

REMEMBERED = 2000


class Phrases:
    def __init__(self, cache_folder: Path) -> None:
        self._folder = cache_folder
        self._known = LRUCache[str, Array](REMEMBERED)

    async def vectors(self, texts: Sequence[str]) -> Array | None:
        """None if the encoder is missing."""
        found = {text: self._known[text] for text in texts if text in self._known}
        if new := [text for text in texts if text not in found]:
            try:
                encoded = await asyncio.to_thread(lambda: load_encoder(self._folder).vectors(new))
            except Failure:
                return None
            found.update(zip(new, encoded, strict=True))
            self._known.update(found)
        return np.array([found[text] for text in texts])

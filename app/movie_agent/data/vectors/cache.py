"""Vectors on disk, by the digest of their text, so that a new database or a reload needs no encoding."""

import hashlib
import logging
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from movie_agent.reading.encoder import Array
from movie_agent.reading.published import REVISION

STORED_AS = "<f2"

log = logging.getLogger("movie_agent")


def digest_of(text: str) -> str:
    return hashlib.blake2b(f"{REVISION} {text}".encode(), digest_size=12).hexdigest()


class VectorCache:
    def __init__(self, folder: Path, encode: Callable[[Sequence[str]], Array]) -> None:
        self._path, self._encode = folder / "vectors.sqlite", encode
        self._is_usable = True

    def vectors(self, texts: Sequence[str]) -> Array:
        """Encodes only those that are new. It blocks, so call it in a thread."""
        if self._is_usable:
            try:
                return self._through_the_file(texts)
            except sqlite3.Error as error:
                self._is_usable = False
                log.warning(f"{self._path} cannot be used ({error}), so vectors are not cached. Delete it.")
        return self._encode(texts)

    def _through_the_file(self, texts: Sequence[str]) -> Array:
        digests, held = [digest_of(text) for text in texts], dict[str, bytes]()
        with self._opened() as database:
            for digest in digests:
                held.update(database.execute("SELECT digest, vector FROM vectors WHERE digest = ?", [digest]))
        if new := {digest: text for digest, text in zip(digests, texts, strict=True) if digest not in held}:
            encoded = self._encode(list(new.values())).astype(STORED_AS)
            rows = {digest: vector.tobytes() for digest, vector in zip(new, encoded, strict=True)}
            with self._opened() as database:
                database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows.items())
            held |= rows
        return np.array([np.frombuffer(held[digest], STORED_AS) for digest in digests], np.float32)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self._path, timeout=30)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (digest TEXT PRIMARY KEY, vector BLOB)")
            yield database

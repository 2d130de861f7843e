"""The published sentence encoder, on ONNX Runtime."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from movie_agent.reading.published import VOCABULARY, WEIGHTS, provided

LAST_LAYER = "last_hidden_state"
WIDTH = 384
START, UNKNOWN, END = 101, 100, 102
PIECES_A_TEXT = 128

Array = NDArray[np.float32]


class Encoder:
    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(provided(folder, VOCABULARY)))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self.weights = provided(folder, WEIGHTS)
        self._session = open_session(self.weights.read_bytes())
        self.pieces = lru_cache(maxsize=20_000)(self._pieces)

    def vectors(self, texts: Sequence[str]) -> Array:
        """A unit vector for each text. Texts of like meaning have a large dot product."""
        rows = [self._pieces(text)[:PIECES_A_TEXT] for text in texts]
        vectors = np.array([states_of(self._session, row, [LAST_LAYER]).mean(axis=0) for row in rows])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)

    def _pieces(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)[1:-1] or [UNKNOWN]


@cache
def load_encoder(cache_folder: Path) -> Encoder:
    """The process's one encoder. It may download, so call it in a thread."""
    return Encoder(cache_folder / "encoder")


def states_of(session: onnxruntime.InferenceSession, pieces: Sequence[int], layers: list[str]) -> Array:
    """A row for the start, each piece and the end. Texts go singly, since they would share one scale of eight bits."""
    return np.asarray(np.concatenate(session.run(layers, inputs_for(pieces)), axis=2)[0], np.float32)


def inputs_for(pieces: Sequence[int]) -> dict[str, NDArray[np.int64]]:
    ids = np.array([[START, *pieces, END]], np.int64)
    return {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}


def open_session(model: bytes, instead: Mapping[str, onnxruntime.OrtValue] = {}) -> onnxruntime.InferenceSession:
    """`instead` has weights that take the place of the model's own. Keep them for as long as the session."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The other core is the database's.
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    for name, weights in instead.items():
        options.add_initializer(name, weights)
    return onnxruntime.InferenceSession(model, options)

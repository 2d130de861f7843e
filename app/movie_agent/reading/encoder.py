"""The published sentence encoder, on ONNX Runtime. It is downloaded once, and checked at every start."""

import hashlib
import logging
import os
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from movie_agent.reading.sentences import LINE_BREAK, sentences
from movie_cypher import Failure

REPOSITORY, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
WEIGHTS, VOCABULARY = "onnx/model_quantized.onnx", "tokenizer.json"
SHA256 = {
    WEIGHTS: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    VOCABULARY: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
LAST_LAYER = "last_hidden_state"
EARLIER_LAYERS = [f"/encoder/layer.{number}/output/LayerNorm/Add_1_output_0" for number in (0, 3)]
"""The last layer was trained to blur a sentence into one meaning. These still tell its words apart."""
WIDTH = 384
START, UNKNOWN, END = 101, 100, 102
PIECES_A_WORD, PIECES_A_TEXT = 4, 128
SHORT_PASSAGE, LONGEST_PASSAGE = 32, 100
"""In words. Short sentences are encoded together, and a very long one in parts."""
MESSAGES_AT_ONCE, TEXTS_AT_ONCE = 16, 1
"""Long texts go singly, since each thread keeps the memory that its largest batch took."""

Array = NDArray[np.float32]
log = logging.getLogger("movie_agent")


class Encoder:
    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(str(_provided(folder, VOCABULARY)))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._session = open_session(_provided(folder, WEIGHTS).read_bytes() + _further_outputs(EARLIER_LAYERS))
        self.pieces = lru_cache(maxsize=20_000)(self._pieces)

    def vectors(self, texts: Sequence[str]) -> Array:
        """A unit vector for each text. Texts of like meaning have a large dot product."""
        rows = [self._pieces(text)[:PIECES_A_TEXT] for text in texts]
        vectors = np.array([states.mean(axis=0) for states in self._states(rows, [LAST_LAYER], TEXTS_AT_ONCE)])
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)

    def word_states(self, messages: Sequence[Sequence[str]]) -> list[Array]:
        """For each message, a row for each of its words. Time is linear in length, since it goes by sentences."""
        parts = [
            (number, [self._of_a_word(word) for word in message[passage.start : passage.stop]])
            for number, message in enumerate(messages)
            for passage in _passages(message)
        ]
        rows = [[piece for word in words for piece in word] for _, words in parts]
        by_message = defaultdict(list)
        of_parts = self._states(rows, [*EARLIER_LAYERS, LAST_LAYER], MESSAGES_AT_ONCE)
        for (number, words), states in zip(parts, of_parts, strict=True):
            sizes = np.array([len(word) for word in words])
            sums = np.add.reduceat(states[1:-1], sizes.cumsum() - sizes)
            by_message[number].append(sums / sizes[:, None].astype(np.float32))
        return [np.concatenate(by_message[number]) for number in range(len(messages))]

    def _of_a_word(self, word: str) -> list[int]:
        """The vocabulary has no line break."""
        return self.pieces(";" if word == LINE_BREAK else word.lower())[:PIECES_A_WORD]

    def _pieces(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text).ids)[1:-1] or [UNKNOWN]

    def _states(self, rows: list[list[int]], layers: list[str], at_once: int) -> list[Array]:
        """Rows of one length run together, since padding would shift the scale of the quantised weights."""
        by_length, states = defaultdict(list), dict[int, Array]()
        for number, row in enumerate(rows):
            by_length[len(row)].append(number)
        for numbers in by_length.values():
            for first in range(0, len(numbers), at_once):
                batch = numbers[first : first + at_once]
                ids = np.array([[START, *rows[number], END] for number in batch])
                given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                states.update(zip(batch, np.concatenate(self._session.run(layers, given), axis=2), strict=True))
        return [states[number] for number in range(len(rows))]


def _passages(words: Sequence[str]) -> list[range]:
    passages: list[range] = []
    for sentence in sentences(words):
        if passages and len(passages[-1]) + len(sentence) <= SHORT_PASSAGE:
            passages[-1] = range(passages[-1].start, sentence.stop)
        else:
            passages += [
                sentence[first : first + LONGEST_PASSAGE] for first in range(0, len(sentence), LONGEST_PASSAGE)
            ]
    return passages


@cache
def load_encoder(cache_folder: Path) -> Encoder:
    """The process's one encoder. It may download, so call it in a thread."""
    return Encoder(cache_folder / "encoder")


def open_session(model: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # The other core is the database's.
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options)


def _further_outputs(names: list[str]) -> bytes:
    """Protocol buffers merge when joined, so these bytes add `graph.output[].name` to a model as it loads."""

    def field(number: int, value: bytes) -> bytes:
        return bytes([number << 3 | 2, len(value)]) + value

    return b"".join(field(7, field(12, field(1, name.encode()))) for name in names)


def _provided(folder: Path, name: str) -> Path:
    path = folder / name
    if _is_whole(path, name):
        return path
    log.warning(f"{path} is damaged, so it is downloaded again." if path.exists() else f"Downloading {name}.")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=folder, force_download=True)
        cause = "it arrived damaged"
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and OSError.
        cause = str(error.__cause__ or error).partition("\n")[0]
    if not _is_whole(path, name):
        raise Failure(
            "encoder_missing",
            f"The reader's encoder is missing or damaged, and {name} could not be downloaded from {REPOSITORY} on "
            f"huggingface.co ({cause}). Check the network, or put that file at {path}.",
        )
    return path


def _is_whole(path: Path, name: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256[name]

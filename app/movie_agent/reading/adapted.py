"""The reader's encoder: the published one plus our low-rank adapter (LoRA), with a state for each word."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from onnxruntime import OrtValue
from safetensors.numpy import load_file

from movie_agent.reading.encoder import LAST_LAYER, Array, Encoder, inputs_for, open_session, states_of
from movie_agent.reading.sentences import LINE_BREAK, sentences

EARLIER_LAYERS = (0, 3)
"""The head is given their states beside the last layer's."""
OUTPUTS = [*(f"/encoder/layer.{number}/output/LayerNorm/Add_1_output_0" for number in EARLIER_LAYERS), LAST_LAYER]
LARGEST_WEIGHT = 64
"""As in the published file. Larger ones overflow on some processors."""
PIECES_A_WORD = 4
SHORT_PASSAGE, LONGEST_PASSAGE = 32, 100
"""In words. Short sentences are encoded together, and a very long one in parts."""

Passage = list[list[int]]
"""The pieces of each word."""


class AdaptedEncoder:
    def __init__(self, encoder: Encoder, adapter: Path) -> None:
        model = encoder.weights.read_bytes()
        self._encoder, self._weights = encoder, _adapted_weights(model, adapter)
        self._session = open_session(model + _further_outputs(OUTPUTS[:-1]), self._weights)

    def word_states(self, words: Sequence[str]) -> Array:
        """A row for each word. Time is linear in length, since it goes by sentences."""
        return np.concatenate([self._of_a_passage(passage) for passage in passages(self._encoder, words)])

    def _of_a_passage(self, passage: Passage) -> Array:
        states = states_of(self._session, [piece for word in passage for piece in word], OUTPUTS)[1:-1]
        sizes = np.array([len(word) for word in passage])
        return np.asarray(np.add.reduceat(states, sizes.cumsum() - sizes) / sizes[:, None], np.float32)


def passages(encoder: Encoder, words: Sequence[str]) -> list[Passage]:
    # The vocabulary has no line break.
    pieces = [encoder.pieces(";" if word == LINE_BREAK else word.lower())[:PIECES_A_WORD] for word in words]
    found: list[Passage] = []
    for numbers in sentences(words):
        sentence = pieces[numbers.start : numbers.stop]
        if found and len(found[-1]) + len(sentence) <= SHORT_PASSAGE:
            found[-1] += sentence
        else:
            found += [sentence[first : first + LONGEST_PASSAGE] for first in range(0, len(sentence), LONGEST_PASSAGE)]
    return found


def _adapted_weights(model: bytes, adapter: Path) -> dict[str, OrtValue]:
    """Each published matrix plus the product of the adapter's two, rounded again with a scale for each column."""
    factors = {name: factor.astype(np.float32) for name, factor in load_file(adapter).items()}
    matrices = [name.removesuffix("_down") for name in factors if name.endswith("_down")]
    published = _published(model, [f"{matrix}_{part}" for matrix in matrices for part in ("quantized", "scale")])
    weights = {}
    for matrix in matrices:
        exact = published[f"{matrix}_quantized"] * published[f"{matrix}_scale"]
        exact += factors[f"{matrix}_down"] @ factors[f"{matrix}_up"]
        scale = np.abs(exact).max(axis=0) / LARGEST_WEIGHT
        weights[f"{matrix}_quantized"], weights[f"{matrix}_scale"] = np.rint(exact / scale).astype(np.int8), scale
    return {name: OrtValue.ortvalue_from_numpy(values) for name, values in weights.items()}


def _published(model: bytes, names: list[str]) -> dict[str, Array]:
    values = open_session(model + _further_outputs(names)).run(names, inputs_for([]))
    return dict(zip(names, values, strict=True))


def _further_outputs(names: list[str]) -> bytes:
    """Protocol buffers merge when joined, so these bytes add `graph.output[].name` to a model as it loads."""

    def field(number: int, value: bytes) -> bytes:
        return bytes([number << 3 | 2, len(value)]) + value

    return b"".join(field(7, field(12, field(1, name.encode()))) for name in names)

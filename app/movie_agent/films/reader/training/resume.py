"""Reads a saved head back into taggers, so that a training can go on from it."""

import json
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

from movie_agent.films.reader.training.head import Head

GATES = [0, 2, 3, 1]
"""ONNX orders an LSTM's gates input, output, forget, cell. PyTorch has the output gate last."""


@torch.no_grad()
def resume(head: Head, classes: dict[str, list[str]], path: Path) -> None:
    """Intents and labels that the saved head lacks start from nothing."""
    saved = _Saved(path)
    rows = {
        "of_message": _rows(classes["intents"], saved.classes["intents"]),
        "of_word": _rows(
            ["<begins>", "<splits>", *classes["labels"]], ["<begins>", "<splits>", *saved.classes["labels"]]
        ),
    }
    for name, layer in head.named_modules():
        if isinstance(layer, nn.LayerNorm):
            layer.load_state_dict({part: saved.tensors[f"{name}.{part}"] for part in ("weight", "bias")})
        elif isinstance(layer, nn.LSTM):
            layer.load_state_dict(saved.lstm(name))
        elif isinstance(layer, nn.Linear):
            ours, theirs = rows.get(name.rpartition(".")[2], (slice(None), slice(None)))
            layer.weight[ours] = saved.linear(name)[theirs]
            layer.bias[ours] = saved.tensors[f"{name}.bias"][theirs]


def _rows(ours: list[str], theirs: list[str]) -> tuple[list[int], list[int]]:
    shared = [name for name in ours if name in theirs]
    return [ours.index(name) for name in shared], [theirs.index(name) for name in shared]


class _Saved:
    def __init__(self, path: Path) -> None:
        model = onnx.load(path)
        self.classes = json.loads(model.metadata_props[0].value)
        self.tensors = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in model.graph.initializer}
        self._inputs = {
            ".".join(node.name.split("/")[1:3]): node.input
            for node in model.graph.node
            if node.op_type in ("MatMulInteger", "DynamicQuantizeLSTM")
        }

    def linear(self, layer: str) -> Tensor:
        return self._weights(self._inputs[layer][1])

    def lstm(self, layer: str) -> dict[str, Tensor]:
        _, of_inputs, of_state, biases, *_ = self._inputs[layer]
        parts = {"weight_ih": self._weights(of_inputs), "weight_hh": self._weights(of_state)}
        parts["bias_ih"], parts["bias_hh"] = self.tensors[biases].chunk(2, dim=1)
        return {
            f"{part}_l0{direction}": torch.cat([both[number].chunk(4)[gate] for gate in GATES])
            for part, both in parts.items()
            for number, direction in enumerate(("", "_reverse"))
        }

    def _weights(self, name: str) -> Tensor:
        scale, zero = (self.tensors[name.replace("quantized", part)][..., None] for part in ("scale", "zero_point"))
        return (self.tensors[name].mT.float() - zero) * scale

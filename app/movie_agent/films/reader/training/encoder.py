"""The published encoder on PyTorch, so that an adapter can be trained. Its own weights never change."""

from pathlib import Path

import onnx
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu, layer_norm, scaled_dot_product_attention

from movie_agent.reading.adapted import EARLIER_LAYERS
from movie_agent.reading.encoder import WIDTH

LAYERS, ATTENTION_HEADS, EPSILON = 6, 12, 1e-12
RANK, DROPOUT = 32, 0.05


class Published:
    """The tensors of the ONNX file."""

    def __init__(self, path: Path) -> None:
        graph = onnx.load(path).graph
        self.tensors = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
        self.matrices = {
            ".".join(node.name.split("/")[1:-1]): node.input[1].removesuffix("_quantized")
            for node in graph.node
            if node.op_type == "MatMulInteger"
        }
        """The name of each linear layer's matrix."""

    def exact(self, name: str) -> Tensor:
        rounded, zero, scale = (self.tensors[f"{name}_{part}"].float() for part in ("quantized", "zero_point", "scale"))
        return (rounded - zero) * scale

    def normalised(self, states: Tensor, name: str) -> Tensor:
        weight, bias = (self.tensors[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return layer_norm(states, [WIDTH], weight, bias, EPSILON)


class AdaptedLinear(nn.Module):
    def __init__(self, published: Published, name: str) -> None:
        super().__init__()
        self.matrix = published.matrices[name]
        self.weight, self.bias = published.exact(self.matrix), published.tensors[f"{name}.bias"]
        inputs, outputs = self.weight.shape
        self.down = nn.Parameter(torch.randn(inputs, RANK) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(RANK, outputs))

    def forward(self, states: Tensor) -> Tensor:
        return torch.addmm(self.bias, states, self.weight).addmm_(states @ self.down, self.up)


class Layer(nn.Module):
    """One of BERT's. The states of all passages stand in one table, so that only attention spends time on padding."""

    def __init__(self, published: Published, name: str) -> None:
        super().__init__()
        self.published, self.name = published, name
        self.looking = nn.ModuleList(
            AdaptedLinear(published, f"{name}.attention.self.{part}") for part in ("query", "key", "value")
        )
        self.mix, self.widen, self.narrow = (
            AdaptedLinear(published, f"{name}.{part}.dense") for part in ("attention.output", "intermediate", "output")
        )

    def forward(self, states: Tensor, is_a_piece: Tensor) -> Tensor:
        mixed = dropout(self.mix(self._attended(states, is_a_piece)), DROPOUT, self.training)
        states = self.published.normalised(states + mixed, f"{self.name}.attention.output")
        more = dropout(self.narrow(gelu(self.widen(states))), DROPOUT, self.training)
        return self.published.normalised(states + more, f"{self.name}.output")

    def _attended(self, states: Tensor, is_a_piece: Tensor) -> Tensor:
        places = is_a_piece.flatten().nonzero()[:, 0]

        def padded(rows: Tensor) -> Tensor:
            table = rows.new_zeros(is_a_piece.numel(), WIDTH).index_copy_(0, places, rows)
            return table.view(*is_a_piece.shape, ATTENTION_HEADS, -1).transpose(1, 2)

        query, key, value = (padded(linear(states)) for linear in self.looking)
        attended = scaled_dot_product_attention(query, key, value, is_a_piece[:, None, None])
        return attended.transpose(1, 2).reshape(-1, WIDTH).index_select(0, places)


class TrainableEncoder(nn.Module):
    def __init__(self, weights: Path) -> None:
        super().__init__()
        self.published = Published(weights)
        self.of_piece, self.of_position, self.of_segment = (
            self.published.exact(f"embeddings.{kind}_embeddings.weight") for kind in ("word", "position", "token_type")
        )
        self.layers = nn.ModuleList(Layer(self.published, f"encoder.layer.{number}") for number in range(LAYERS))

    def forward(self, pieces: Tensor) -> Tensor:
        """From a row for each passage, padded with zeros, to a row for each piece."""
        is_a_piece = pieces > 0
        states = self.of_piece[pieces[is_a_piece]] + self.of_position[is_a_piece.nonzero()[:, 1]] + self.of_segment[0]
        of_layers = [self.published.normalised(states, "embeddings")]
        for layer in self.layers:
            of_layers.append(layer(of_layers[-1], is_a_piece))
        return torch.cat([*(of_layers[1 + number] for number in EARLIER_LAYERS), of_layers[-1]], dim=1)

    def save(self, path: Path) -> None:
        save_file({name: factor.detach().half() for name, factor in self._factors().items()}, path)

    @torch.no_grad()
    def resume(self, path: Path) -> None:
        saved = load_file(path)
        for name, factor in self._factors().items():
            factor.copy_(saved[name])

    def _factors(self) -> dict[str, Tensor]:
        linears = [module for module in self.modules() if isinstance(module, AdaptedLinear)]
        return {f"{linear.matrix}_{part}": factor for linear in linears for part, factor in linear.named_parameters()}

"""The layers that chains are made of. Each takes and gives a vector a word, and ignores padding."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from classifier.config import Layer


class Convolution(nn.Module):
    def __init__(self, inputs: int, size: int, width: int):
        super().__init__()
        self.width = width
        self.filters = nn.Linear(inputs * width, size)

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        # One matrix product over shifted copies: on a CPU, faster than Conv1d and its transposes.
        padded = functional.pad(words * mask[..., None], (0, 0, self.width // 2, self.width // 2))
        shifted = [padded[:, start : start + words.shape[1]] for start in range(self.width)]
        return functional.gelu(self.filters(torch.cat(shifted, -1)))


class Attention(nn.Module):
    """Adds to each word what it finds in the rest of the statement."""

    def __init__(self, inputs: int, size: int):
        super().__init__()
        self.project = nn.Linear(inputs, 3 * size)
        self.output = nn.Linear(size, inputs)
        self.norm = nn.LayerNorm(inputs)
        # Silent at first, or its noise drowns the words before it has learnt where to look.
        nn.init.zeros_(self.output.weight)
        nn.init.zeros_(self.output.bias)

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        query, key, value = self.project(words)[:, None].chunk(3, -1)
        found = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None])
        result: Tensor = self.norm(words + self.output(found[:, 0]))
        return result


class Recurrent(nn.Module):
    def __init__(self, inputs: int, size: int, both_ways: bool):
        super().__init__()
        self.onward = nn.LSTM(inputs, size, batch_first=True)
        self.backward = nn.LSTM(inputs, size, batch_first=True) if both_ways else None
        for name, weights in self.named_parameters():
            if "bias_hh" in name:  # start with the forget gates open: a "not" must carry far
                nn.init.ones_(weights[size : 2 * size])

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        if torch.is_autocast_enabled("cuda"):
            # cuDNN would take float16 for bfloat16, and small gradients would vanish in it.
            with torch.autocast("cuda", enabled=False):
                return self.forward(words.float(), mask)
        states: Tensor = self.onward(words)[0]
        if self.backward is None:
            return states
        # Packed sequences miss oneDNN's fast kernel, so each row is reversed within its length.
        rows, length = mask.shape
        places = torch.arange(length, device=mask.device)
        order = (mask.sum(1, keepdim=True) - 1 - places) % length
        order = (order + torch.arange(rows, device=mask.device)[:, None] * length).flatten()

        def reverse(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, order).view(rows, length, -1)

        return torch.cat([states, reverse(self.backward(reverse(words))[0])], -1)


class Pooling(nn.Module):
    """One vector for a statement, whatever its length."""

    def __init__(self, inputs: int, attend: bool):
        super().__init__()
        self.relevance = nn.Linear(inputs, 1) if attend else None
        self.size = inputs * (2 if attend else 1)

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        padding = torch.where(mask, 0.0, -torch.inf)[..., None].to(words.dtype)
        strongest = (words + padding).amax(1)
        if self.relevance is None:
            return strongest
        weights = (self.relevance(words) + padding).softmax(1)
        return torch.cat([strongest, (weights.mT @ words)[:, 0]], -1)


def build(layer: Layer, inputs: int) -> tuple[nn.Module, int]:
    """The module, and the size of the vectors that it gives."""
    match layer.kind:
        case "cnn":
            return Convolution(inputs, layer.size, layer.width), layer.size
        case "attention":
            return Attention(inputs, layer.size), inputs
        case "lstm":
            return Recurrent(inputs, layer.size, both_ways=False), layer.size
        case "bilstm":
            return Recurrent(inputs, layer.size, both_ways=True), 2 * layer.size

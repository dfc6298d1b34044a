"""What training and prediction ask of any network."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from classifier.config import Architecture

Ids = NDArray[np.int64]  # a row for each token, a column for each of the network's vocabularies
BATCH_TOKENS = {"cpu": 2048, "cuda": 32_768}  # few enough for a processor's cache; a GPU wants more

# oneDNN would keep code for a thousand shapes of batch, which seldom recur. Scattered through the
# heap, it stops freed memory from being used again, and a worker grows by hundreds of megabytes.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "4")


class Network(nn.Module, ABC):
    architecture: Architecture
    learning_rate: float

    @abstractmethod
    def encode(self, tokens: list[str]) -> Ids: ...

    @abstractmethod
    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        """A row of scores for each statement. Padding, where `mask` is false, has no effect."""

    @abstractmethod
    def vocabulary(self) -> Any:
        """All that is needed, beside the architecture and weights, to rebuild it. Plain JSON."""

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def score(self, batch: Sequence[Ids]) -> Tensor:
        lengths = np.array([len(ids) for ids in batch])
        mask = np.arange(lengths.max()) < lengths[:, None]
        padded = np.zeros((*mask.shape, batch[0].shape[1]), dtype=np.int64)
        padded[mask] = np.concatenate(batch)
        scores: Tensor = self(*(torch.from_numpy(a).to(self.device) for a in (padded, mask)))
        return scores.float()

    @torch.no_grad()
    def score_all(self, statements: Sequence[Ids]) -> Tensor:
        self.eval()
        batches = list(_similar_lengths(statements, BATCH_TOKENS[self.device.type]))
        scores = torch.cat([self.score([statements[i] for i in rows]).cpu() for rows in batches])
        return scores[np.argsort(np.concatenate(batches))]


def _similar_lengths(statements: Sequence[Ids], budget: int) -> Iterator[list[int]]:
    """Batches with little padding, and at most `budget` tokens."""
    rows: list[int] = []
    for row in sorted(range(len(statements)), key=lambda row: len(statements[row])):
        if rows and (len(rows) + 1) * len(statements[row]) > budget:
            yield rows
            rows = []
        rows.append(row)
    yield rows


def low_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it. For training only: predictions are always float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")

"""The combined BiLSTM, the fusion model and their relatives: chains of layers over word vectors."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from classifier import layers
from classifier.config import Chain
from classifier.network import Ids, Network
from classifier.prediction import LABELS
from classifier.vectors import JOINER, Table, Tables

UNKNOWN = 0
LEARNT_SIZE = 100
MAX_WORDS = 20_000  # a branch; three such tables keep a model under 15 MB


class Branch(nn.Module):
    def __init__(self, chain: Chain, words: list[str], size: int):
        super().__init__()
        self.chain = chain
        self.ids = {word: number for number, word in enumerate(words, UNKNOWN + 1)}
        self.has_phrases = any(JOINER in word for word in words)
        self.embedding = nn.Embedding(len(words) + 1, size, sparse=True)
        self.layers = nn.ModuleList()
        for layer in chain.layers:
            module, size = layers.build(layer, size)
            self.layers.append(module)
        self.pooling = layers.Pooling(size, attend=chain.pooling == "attention")

    def encode(self, tokens: list[str]) -> list[int]:
        """An id a token. Both words of a phrase take its id, which keeps the branches in step."""
        ids = [self.ids.get(token, UNKNOWN) for token in tokens]
        place = 0
        while self.has_phrases and place < len(tokens) - 1:
            if phrase := self.ids.get(tokens[place] + JOINER + tokens[place + 1]):
                ids[place] = ids[place + 1] = phrase
                place += 1
            place += 1
        return ids

    def _drop(self, words: Tensor, share: float) -> Tensor:
        # The same features go from every word of a statement: far fewer random numbers to draw.
        if not (self.training and share):
            return words
        return words * functional.dropout(torch.ones_like(words[:, :1]), share)

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        if self.training:
            hidden = torch.rand(ids.shape, device=ids.device) < self.chain.word_dropout
            ids = ids.masked_fill(hidden, UNKNOWN)
        words = self._drop(self.embedding(ids), self.chain.dropout)
        for layer, module in zip(self.chain.layers, self.layers, strict=True):
            found = self._drop(module(words, mask), layer.dropout)
            keeps_input = found.shape == words.shape and layer.kind != "attention"
            words = words + found if keeps_input else found
        pooled: Tensor = self.pooling(words, mask)
        return pooled


class ChainNetwork(Network):
    learning_rate = 3e-3

    def __init__(self, architecture: Chain, vocabulary: list[dict[str, Any]]):
        super().__init__()
        self.architecture = architecture
        self._vocabulary = vocabulary
        self._branches = [Branch(architecture, **branch) for branch in vocabulary]
        self.branches = nn.ModuleList(self._branches)
        size = sum(branch.pooling.size for branch in self._branches)
        self.head = nn.Sequential(nn.Dropout(architecture.dropout))
        if architecture.hidden:
            self.head.extend([nn.Linear(size, architecture.hidden), nn.GELU()])
        self.head.append(nn.Linear(architecture.hidden or size, len(LABELS)))

    @classmethod
    def create(cls, architecture: Chain, statements: Sequence[list[str]], tables: Tables) -> Self:
        """An untrained network. Vectors that `tables` lacks are learnt from scratch."""
        counts = Counter(token for statement in statements for token in statement)
        common = [word for word, count in counts.most_common() if count > 1]
        starts = [
            _starting_vectors(common, [tables.get(source) for source in sources])
            for sources in architecture.branches
        ]
        network = cls(architecture, [{"words": w, "size": v.shape[1]} for w, v in starts])
        for branch, (_, vectors) in zip(network._branches, starts, strict=True):
            branch.embedding.weight.data = vectors
        return network

    def vocabulary(self) -> list[dict[str, Any]]:
        return self._vocabulary

    def encode(self, tokens: list[str]) -> Ids:
        return np.array([branch.encode(tokens) for branch in self._branches], dtype=np.int64).T

    def forward(self, ids: Tensor, mask: Tensor) -> Tensor:
        pooled = [branch(ids[..., column], mask) for column, branch in enumerate(self._branches)]
        scores: Tensor = self.head(torch.cat(pooled, -1))
        return scores


def _starting_vectors(common: list[str], tables: list[Table | None]) -> tuple[list[str], Tensor]:
    """The training statements' words, then the tables' commonest, with the tables side by side."""
    known = [word for table in reversed(tables) for word in table or ()]
    # However many words the statements have, half the room is left for phrases and unseen words.
    words = list(dict.fromkeys([*common[: MAX_WORDS // 2], *known, *common]))[:MAX_WORDS]
    columns = []
    for table in tables:
        size = len(next(iter(table.values()))) if table else LEARNT_SIZE
        vectors = torch.randn(len(words) + 1, size).numpy() * (0.1 if table else 0.3)
        for row, word in enumerate(words, UNKNOWN + 1):
            if table and word in table:
                vectors[row] = table[word]
        columns.append(torch.from_numpy(vectors))
    return words, torch.cat(columns, 1)

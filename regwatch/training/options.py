"""What an admin chooses for a run. Free of Django and torch."""

from dataclasses import dataclass
from typing import Literal

from classifier.config import Transformer

ARCHITECTURE_NAMES = {
    "combined": "Combined BiLSTM",
    "fusion": "Fusion model",
    "transformer": "Transformer",
}
LOSSES = ("cross-entropy", "focal")


@dataclass(frozen=True)
class Options:
    architecture: str = ""  # of a full run; the default run keeps the active model's
    loss: Literal["cross-entropy", "focal"] = "cross-entropy"
    fresh_vectors: bool = False
    encoder: str = Transformer.encoder
    epochs: int | None = None

    @property
    def needs_gensim(self) -> bool:
        return self.architecture not in ("", "transformer")

    def __str__(self) -> str:
        if not self.architecture:
            return "Default run"
        return f"Full run: {ARCHITECTURE_NAMES[self.architecture]}, {self.loss} loss"

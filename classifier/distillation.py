"""Several models as one, and their opinions as targets for a student."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from classifier.calibration import Matrix, softmax
from classifier.examples import Example
from classifier.model import Model
from classifier.network import low_precision


@dataclass(frozen=True)
class Ensemble:
    """The mean of its members' probabilities, such as one model for each seed or each labeller."""

    members: Sequence[Model]

    def probabilities(self, texts: Sequence[str]) -> Matrix:
        opinions = []
        for model in self.members:
            # Rounding errors far below a teacher's own, for a quarter of the time.
            with low_precision(model.network.device):
                opinions.append(softmax(model.logits(texts) / model.calibration.temperature))
        mean: Matrix = np.mean(opinions, 0)
        return mean


def distil(
    texts: Sequence[str],
    ensemble: Ensemble,
    expert: Ensemble | None = None,
    consultations: int = 0,
    expert_share: float = 0.6,
) -> list[Example]:
    """The texts with soft targets. A slow expert sees only those that the ensemble doubts most."""
    shares = ensemble.probabilities(texts)
    if expert and consultations:
        doubtful = shares.max(1).argsort(kind="stable")[:consultations]
        opinion = expert.probabilities([texts[row] for row in doubtful])
        shares[doubtful] += expert_share * (opinion - shares[doubtful])
    return [Example(text, tuple(row)) for text, row in zip(texts, shares.tolist(), strict=True)]

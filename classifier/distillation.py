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
    expert_share: float = 0.75,
) -> list[Example]:
    """The texts with soft targets, most doubtful first. A slow expert reads only the first few."""
    shares = ensemble.probabilities(texts)
    order = shares.max(1).argsort(kind="stable")
    if expert and consultations:
        doubtful = order[:consultations]
        opinion = expert.probabilities([texts[row] for row in doubtful])
        shares[doubtful] += expert_share * (opinion - shares[doubtful])
    return [Example(texts[row], tuple(shares[row].tolist())) for row in order]

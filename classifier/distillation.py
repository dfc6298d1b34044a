"""Several models as one, and their opinions as targets for a student."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from classifier.calibration import Matrix, softmax
from classifier.examples import Example
from classifier.model import Model
from classifier.network import best_device, low_precision


@dataclass(frozen=True)
class Ensemble:
    """The mean of its members' probabilities, such as one model for each seed or each labeller."""

    members: Sequence[Model]

    def probabilities(self, texts: Sequence[str]) -> Matrix:
        opinions = []
        for model in self.members:
            # Rounding errors far below a teacher's own, for a quarter of the time.
            with low_precision(model.network.to(best_device()).device):
                opinions.append(softmax(model.logits(texts) / model.calibration.temperature))
            model.network.cpu()
        mean: Matrix = np.mean(opinions, 0)
        return mean


def distil(texts: Sequence[str], ensemble: Ensemble) -> list[Example]:
    """The texts, with the ensemble's probabilities as their targets."""
    shares = ensemble.probabilities(texts).tolist()
    return [Example(text, tuple(row)) for text, row in zip(texts, shares, strict=True)]

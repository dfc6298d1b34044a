"""From a network's scores to probabilities that mean what they say. Free of torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from classifier.examples import Example
from classifier.prediction import DUTIES, LABELS, Prediction

Matrix = NDArray[np.float64]  # a row for each statement, a column for each of LABELS

MIN_EXAMPLES = 200  # with fewer, the few errors among them would decide the temperature
DUTY_RECALL = 0.99
_DUTY_COLUMNS = [LABELS.index(label) for label in DUTIES]


def softmax(scores: Matrix) -> Matrix:
    powers = np.exp(scores - scores.max(1, keepdims=True))
    shares: Matrix = powers / powers.sum(1, keepdims=True)
    return shares


@dataclass(frozen=True)
class Calibration:
    temperature: float = 1.0
    duty_threshold: float = 0.5  # on P(obligation) + P(prohibition)
    uncertain_below: float = 0.8  # on the likeliest label's probability
    examples: int = 0  # how many statements it was fitted on

    @classmethod
    def fit(cls, scores: Matrix, examples: Sequence[Example]) -> Self:
        """Give it statements in their natural mix, from acts that are used for nothing else."""
        targets = np.array([example.target for example in examples])
        temperature = min(
            np.geomspace(0.25, 8, 400),
            key=lambda t: -(targets * np.log(softmax(scores / t) + 1e-12)).sum(),
        )
        is_duty = np.array([example.label in DUTIES for example in examples])
        duties = np.sort(softmax(scores / temperature)[is_duty][:, _DUTY_COLUMNS].sum(1))
        # Fewer misses than 1%, to be 95% sure of it: a sample of duties may be a kind one.
        expected = (1 - DUTY_RECALL) * len(duties)
        rank = max(int(expected - 1.645 * expected**0.5), 0)
        threshold = min([cls.duty_threshold, *duties[rank : rank + 1]])
        return cls(float(temperature), float(threshold), examples=len(examples))

    def predictions(self, scores: Matrix) -> list[Prediction]:
        probabilities = softmax(scores / self.temperature)
        best = probabilities.argmax(1).tolist()
        duty = (probabilities[:, _DUTY_COLUMNS].sum(1) >= self.duty_threshold).tolist()
        return [
            Prediction(
                LABELS[column],
                dict(zip(LABELS, row, strict=True)),
                uncertain=row[column] < self.uncertain_below,
                duty=likely or column in _DUTY_COLUMNS,
            )
            for row, column, likely in zip(probabilities.tolist(), best, duty, strict=True)
        ]

"""How well predictions agree with labels. Free of torch."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any

from classifier.examples import Example
from classifier.prediction import DUTIES, LABELS, Prediction

BINS = 10


@dataclass(frozen=True)
class ClassScores:
    precision: float
    recall: float
    f1: float
    count: int


@dataclass(frozen=True)
class Bin:
    """One point of a reliability diagram."""

    confidence: float
    accuracy: float
    count: int


@dataclass(frozen=True)
class Scores:
    count: int
    accuracy: float
    macro_f1: float  # over the labels that occur in the examples
    classes: dict[str, ClassScores]
    confusion: list[list[int]]  # [true][predicted], in the order of LABELS
    calibration_error: float
    reliability: list[Bin]  # the bins that are not empty
    duty_recall: float  # obligations and prohibitions labelled as one of the two
    duties_put_forward: float  # the same, by Prediction.duty
    others_put_forward: float  # what that costs: the share of all other statements
    uncertain: float
    accuracy_when_certain: float

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def _share(outcomes: Sequence[bool]) -> float:
    return fmean(outcomes) if outcomes else 0.0


def _class_scores(confusion: list[list[int]], column: int) -> ClassScores:
    hits, true = confusion[column][column], sum(confusion[column])
    predicted = sum(row[column] for row in confusion)
    return ClassScores(
        hits / max(predicted, 1), hits / max(true, 1), 2 * hits / max(true + predicted, 1), true
    )


def _truth(example: Example, predicted: str) -> str:
    """Where labellers are evenly split, agreeing with either side is right."""
    tied = example.target[LABELS.index(predicted)] == max(example.target)
    return predicted if tied else example.label


def score(predictions: Sequence[Prediction], examples: Sequence[Example]) -> Scores:
    pairs = [(p, _truth(e, p.label)) for p, e in zip(predictions, examples, strict=True)]
    confusion = [[0] * len(LABELS) for _ in LABELS]
    bins: list[list[tuple[float, bool]]] = [[] for _ in range(BINS)]
    for prediction, truth in pairs:
        confusion[LABELS.index(truth)][LABELS.index(prediction.label)] += 1
        confidence = prediction.probabilities[prediction.label]
        bins[min(int(confidence * BINS), BINS - 1)].append((confidence, prediction.label == truth))
    classes = {label: _class_scores(confusion, column) for column, label in enumerate(LABELS)}
    reliability = [
        Bin(fmean(c for c, _ in rows), fmean(hit for _, hit in rows), len(rows))
        for rows in bins
        if rows
    ]
    gaps = sum(abs(b.confidence - b.accuracy) * b.count for b in reliability)
    return Scores(
        count=len(pairs),
        accuracy=_share([p.label == truth for p, truth in pairs]),
        macro_f1=fmean([c.f1 for c in classes.values() if c.count] or [0.0]),
        classes=classes,
        confusion=confusion,
        calibration_error=gaps / max(len(pairs), 1),
        reliability=reliability,
        duty_recall=_share([p.label in DUTIES for p, truth in pairs if truth in DUTIES]),
        duties_put_forward=_share([p.duty for p, truth in pairs if truth in DUTIES]),
        others_put_forward=_share([p.duty for p, truth in pairs if truth not in DUTIES]),
        uncertain=_share([p.uncertain for p, _ in pairs]),
        accuracy_when_certain=_share([p.label == truth for p, truth in pairs if not p.uncertain]),
    )

"""A statement with what it should be labelled. Free of torch."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from classifier.prediction import LABELS
from classifier.text import key


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    target: tuple[float, ...]  # a share for each of LABELS, summing to 1
    weight: float = 1.0

    @classmethod
    def labelled(cls, text: str, *labels: str, weight: float = 1.0) -> Self:
        """Where labellers disagree, each label given takes an equal share."""
        if not labels or not set(labels) <= set(LABELS):
            raise ValueError(f"Labels must be among {', '.join(LABELS)}; got {labels}.")
        return cls(text, tuple(labels.count(label) / len(labels) for label in LABELS), weight)

    @classmethod
    def soft(cls, text: str, probabilities: Mapping[str, float], weight: float = 1.0) -> Self:
        return cls(text, tuple(probabilities[label] for label in LABELS), weight)

    @property
    def label(self) -> str:
        return LABELS[self.target.index(max(self.target))]


def merge(examples: Iterable[Example]) -> list[Example]:
    """One example a statement, its target shared between all who labelled it."""
    groups: dict[str, list[Example]] = defaultdict(list)
    for example in examples:
        groups[key(example.text)].append(example)
    return [
        Example(
            group[0].text,
            tuple(sum(s) / len(group) for s in zip(*(e.target for e in group), strict=True)),
            max(e.weight for e in group),
        )
        for group in groups.values()
    ]

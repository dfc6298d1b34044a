"""The labels and a prediction. Free of torch, so that any process can import them."""

from dataclasses import dataclass

LABELS = ("obligation", "prohibition", "permission", "power", "right", "none")
DUTIES = ("obligation", "prohibition")


@dataclass(frozen=True, slots=True)
class Prediction:
    label: str
    probabilities: dict[str, float]
    uncertain: bool = False
    duty: bool = False  # likely enough an obligation or prohibition to be put forward as one

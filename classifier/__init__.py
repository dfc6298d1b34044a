"""Text in, calibrated probabilities out. Importing this package does not import torch."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from classifier.folder import DamagedModel, Manifest, describe, verify
from classifier.prediction import DUTIES, LABELS, Prediction

if TYPE_CHECKING:
    from classifier.model import Model

__all__ = [
    "DUTIES",
    "LABELS",
    "SHIPPED",
    "DamagedModel",
    "Manifest",
    "Prediction",
    "describe",
    "load",
    "verify",
]

SHIPPED = Path(__file__).with_name("shipped")


def load(path: str | PathLike[str] | None = None) -> Model:
    """The model in a folder, by default the shipped one. Raises DamagedModel."""
    from classifier.model import Model

    return Model.load(SHIPPED if path is None else Path(path))

"""Which model is active, and loading it."""

from functools import lru_cache
from typing import TYPE_CHECKING

import classifier
from regwatch.labels.models import TrainedModel

if TYPE_CHECKING:
    from classifier.model import Model


def active_model() -> TrainedModel:
    name = classifier.describe(classifier.SHIPPED).name
    model, _ = TrainedModel.objects.get_or_create(name=name, defaults={"shipped": True})
    return model


@lru_cache(maxsize=2)
def loaded(model: TrainedModel) -> "Model":
    """Imports torch, so it is for jobs and never for views."""
    return classifier.load()

"""How many statements of each label a version holds."""

from django.db.models import Count

from classifier import LABELS
from regwatch.acts.models import Part, Version
from regwatch.labels.models import TrainedModel
from regwatch.labels.predictions import label_of


def recount(version: Version, model: TrainedModel) -> None:
    """The model must have classified the version's statements."""
    parts = Part.objects.filter(provision__placements__version=version, counts=True)
    labelled = parts.annotate(label=label_of(model, "statement__fingerprint"))
    counts = dict(labelled.order_by().values_list("label").annotate(Count("pk")))
    version.tally = {label: counts.get(label, 0) for label in LABELS}
    version.save(update_fields=["tally"])

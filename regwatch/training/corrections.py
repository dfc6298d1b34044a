"""What reviewers have said, and what to ask them next."""

from dataclasses import dataclass

from django.db.models import Exists, Max, OuterRef, QuerySet

from classifier.files import Row
from regwatch.acts.models import Part
from regwatch.labels.models import Correction, Prediction, TrainedModel
from regwatch.training.models import Run

QUEUE_LENGTH = 200


@dataclass(frozen=True)
class Corrected:
    """A statement, with each reviewer's latest label."""

    corrections: list[Correction]

    @property
    def disputed(self) -> bool:
        return len({correction.label for correction in self.corrections}) > 1


def standing() -> QuerySet[Correction]:
    """Each reviewer's latest label for each statement, oldest first."""
    later = Correction.objects.filter(
        fingerprint=OuterRef("fingerprint"), by=OuterRef("by"), pk__gt=OuterRef("pk")
    )
    return Correction.objects.exclude(Exists(later)).select_related("statement", "by")


def by_statement() -> list[Corrected]:
    """The most recently corrected first."""
    found: dict[str, Corrected] = {}
    for correction in standing().reverse():
        found.setdefault(correction.fingerprint, Corrected([])).corrections.append(correction)
    return list(found.values())


def rows() -> list[Row]:
    return [Row(c.statement.text, c.label, c.by.email) for c in standing()]


def newest() -> int:
    return int(Correction.objects.aggregate(pk=Max("pk", default=0))["pk"])


def since_last_run() -> int:
    """A run that failed counts as a run, or it would be started again for ever."""
    last = Run.objects.aggregate(pk=Max("last_correction", default=0))["pk"]
    return standing().filter(pk__gt=last).count()


def least_sure(model: TrainedModel) -> QuerySet[Prediction]:
    """Of the acts' statements that could be duties and that nobody has labelled."""
    same = OuterRef("fingerprint")
    return (
        Prediction.objects.filter(model=model)
        .filter(Exists(Part.objects.filter(statement__fingerprint=same, counts=True)))
        .exclude(Exists(Correction.objects.filter(fingerprint=same)))
        .order_by("confidence")[:QUEUE_LENGTH]
    )

from django.conf import settings
from django.db import models
from django.utils import timezone

from classifier import prediction as classifier
from regwatch.acts.models import Statement

LABEL_CHOICES = [(label, label) for label in classifier.LABELS]


class TrainedModel(models.Model):
    name = models.CharField(max_length=100, unique=True)
    shipped = models.BooleanField(default=False)
    active = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["active"], condition=models.Q(active=True), name="one_active_model"
            )
        ]

    def __str__(self) -> str:
        return self.name


class ModelPiece(models.Model):
    """Part of one of a model's files."""

    model = models.ForeignKey(TrainedModel, models.CASCADE, related_name="pieces", db_index=False)
    file = models.CharField(max_length=50)
    position = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["model", "file", "position"], name="one_piece")
        ]


class Prediction(models.Model):
    """Never changed or deleted, so that what a report first showed can be shown again."""

    model = models.ForeignKey(TrainedModel, models.PROTECT, related_name="+", db_index=False)
    fingerprint = models.CharField(max_length=24)
    label = models.CharField(max_length=12, choices=LABEL_CHOICES)
    probabilities = models.JSONField()
    confidence = models.FloatField()  # the highest of them
    uncertain = models.BooleanField()
    duty = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["model", "confidence"])]
        constraints = [
            models.UniqueConstraint(fields=["model", "fingerprint"], name="one_prediction")
        ]

    @property
    def value(self) -> classifier.Prediction:
        return prediction_value(self.label, self.probabilities, self.uncertain, self.duty)


def prediction_value(
    label: str, probabilities: dict[str, float], uncertain: bool, duty: bool
) -> classifier.Prediction:
    # PostgreSQL does not keep the order of a JSON object's keys.
    ordered = {name: probabilities[name] for name in classifier.LABELS}
    return classifier.Prediction(label, ordered, uncertain, duty)


class Correction(models.Model):
    """A reviewer's label. The latest is shown; each reviewer's latest is trained on."""

    statement = models.ForeignKey(Statement, models.PROTECT, related_name="+")
    fingerprint = models.CharField(max_length=24, db_index=True)
    label = models.CharField(max_length=12, choices=LABEL_CHOICES)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="corrections")
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]


class Explanation(models.Model):
    """The words that drove a prediction, worked out when first asked for."""

    model = models.ForeignKey(TrainedModel, models.PROTECT, related_name="+", db_index=False)
    statement = models.ForeignKey(Statement, models.CASCADE, related_name="+")
    words = models.JSONField(null=True)  # [word, weight] pairs; null until the job has run

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["model", "statement"], name="one_explanation")
        ]

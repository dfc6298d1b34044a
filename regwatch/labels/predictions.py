"""Classifying each statement once for each model, and looking labels up."""

from collections.abc import Iterable, Sequence

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from classifier import prediction as classifier
from regwatch.batches import batches
from regwatch.labels.models import Correction, Prediction, TrainedModel
from regwatch.labels.registry import loaded
from regwatch.law.text import fingerprint


def predict(model: TrainedModel, texts: Sequence[str]) -> list[classifier.Prediction]:
    """For jobs: it loads the model if any of the texts is new to it."""
    keys = [fingerprint(text) for text in texts]
    found = stored_predictions(model.pk, keys)
    missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in found}
    # In one order, so that two workers storing the same predictions cannot deadlock.
    for batch in batches(sorted(missing)):
        fresh = loaded(model).predict([missing[key] for key in batch])
        rows = [_row(model, key, value) for key, value in zip(batch, fresh, strict=True)]
        Prediction.objects.bulk_create(rows, ignore_conflicts=True)
        found.update((row.fingerprint, row.value) for row in rows)
    return [found[key] for key in keys]


def stored_predictions(
    model_id: int, fingerprints: Iterable[str]
) -> dict[str, classifier.Prediction]:
    return {
        row.fingerprint: row.value
        for batch in batches(set(fingerprints))
        for row in Prediction.objects.filter(model=model_id, fingerprint__in=batch)
    }


def corrected_labels(fingerprints: Iterable[str]) -> dict[str, str]:
    """The latest correction of each of these statements that has one."""
    return {
        key: label
        for batch in batches(set(fingerprints))
        for key, label in Correction.objects.filter(fingerprint__in=batch).values_list(
            "fingerprint", "label"
        )
    }


def label_of(model: TrainedModel, fingerprint_field: str) -> Coalesce:
    """An annotation: a statement's latest correction, or else the model's label."""
    same = {"fingerprint": OuterRef(fingerprint_field)}
    return Coalesce(
        Subquery(Correction.objects.filter(**same).order_by("-pk").values("label")[:1]),
        Subquery(Prediction.objects.filter(model=model, **same).values("label")),
    )


def _row(model: TrainedModel, key: str, value: classifier.Prediction) -> Prediction:
    return Prediction(
        model_id=model.pk,
        fingerprint=key,
        label=value.label,
        probabilities={label: round(p, 4) for label, p in value.probabilities.items()},
        confidence=max(value.probabilities.values()),
        uncertain=value.uncertain,
        duty=value.duty,
    )

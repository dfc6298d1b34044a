"""Classifying each statement once for each model, and looking labels up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from classifier import prediction as classifier
from regwatch.acts.inserting import insert
from regwatch.batches import batches
from regwatch.labels.models import Correction, Prediction, TrainedModel, prediction_value
from regwatch.labels.registry import loaded
from regwatch.law.text import fingerprint


def predict(model: TrainedModel, texts: Sequence[str]) -> list[classifier.Prediction]:
    """For jobs: it loads the model if any of the texts is new to it."""
    keys = [fingerprint(text) for text in texts]
    found = stored_predictions(model.pk, keys)
    missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in found}
    found |= _classify(model, missing)
    return [found[key] for key in keys]


def ensure_predicted(model: TrainedModel, texts: Iterable[str]) -> None:
    """As `predict`, without reading back the predictions that are stored."""
    missing = {fingerprint(text): text for text in dict.fromkeys(texts)}
    for batch in batches(list(missing)):
        stored = Prediction.objects.filter(model=model, fingerprint__in=batch)
        for key in stored.values_list("fingerprint", flat=True):
            del missing[key]
    _classify(model, missing)


def _classify(model: TrainedModel, texts: dict[str, str]) -> dict[str, classifier.Prediction]:
    found: dict[str, classifier.Prediction] = {}
    # In one order, so that two workers storing the same predictions cannot deadlock.
    for batch in batches(sorted(texts)):
        fresh = loaded(model).predict([texts[key] for key in batch])
        found.update(zip(batch, map(_rounded, fresh), strict=True))
        insert(Prediction, (_row(model, key, found[key]) for key in batch), skip_known=True)
    return found


def stored_predictions(
    model_id: int, fingerprints: Iterable[str]
) -> dict[str, classifier.Prediction]:
    rows = Prediction.objects.filter(model=model_id).values_list(
        "fingerprint", "label", "probabilities", "uncertain", "duty"
    )
    return {
        key: prediction_value(label, shares, uncertain, duty)
        for batch in batches(set(fingerprints))
        for key, label, shares, uncertain, duty in rows.filter(fingerprint__in=batch)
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


def _rounded(value: classifier.Prediction) -> classifier.Prediction:
    shares = {label: round(share, 4) for label, share in value.probabilities.items()}
    return replace(value, probabilities=shares)


def _row(model: TrainedModel, key: str, value: classifier.Prediction) -> dict[str, object]:
    return {
        "model_id": model.pk,
        "fingerprint": key,
        "label": value.label,
        "probabilities": value.probabilities,
        "confidence": max(value.probabilities.values()),
        "uncertain": value.uncertain,
        "duty": value.duty,
    }

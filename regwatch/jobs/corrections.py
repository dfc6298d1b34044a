"""Taking in a reviewer's labels, and showing them wherever the statements appear."""

from collections.abc import Mapping

from django.db import transaction

from regwatch.accounts.models import User
from regwatch.acts.models import Part, Statement
from regwatch.audit.trail import Topic, record
from regwatch.jobs.register import update_register
from regwatch.jobs.requests import recount_statement
from regwatch.labels.models import Correction
from regwatch.labels.predictions import corrected_labels, stored_predictions
from regwatch.labels.registry import active_model
from regwatch.reports.labelling import relabel_statement
from regwatch.review.models import Duty, Register


@transaction.atomic
def correct(labels: Mapping[Statement, str], by: User) -> None:
    """Giving a statement the label that it already has confirms it, and is trained on too."""
    model = active_model()
    keys = [statement.fingerprint for statement in labels]
    shown = {key: p.label for key, p in stored_predictions(model.pk, keys).items()}
    shown |= corrected_labels(keys)
    for statement, label in labels.items():
        key = statement.fingerprint
        Correction.objects.create(statement=statement, fingerprint=key, label=label, by=by)
        parts = Part.objects.filter(statement__fingerprint=key).select_related("provision__act")
        part = parts.order_by("pk").last()
        before = f" (it was {shown[key]})" if shown.get(key, label) != label else ""
        record(
            Topic.LABEL,
            f"Labelled {label}{before}.",
            by=by,
            act=part.provision.act.identifier if part else "",
            citation=part.place["citation"] if part else "",
            text=statement.text,
            model=model.name,
            subject=f"statement:{key}",
        )
        relabel_statement(key)
        if part:
            recount_statement.enqueue(statement.pk)
        Duty.objects.filter(statement__fingerprint=key).update(label=label)
        holding = Register.objects.filter(act__in=parts.values("provision__act"))
        for register_id in holding.values_list("pk", flat=True):
            update_register.enqueue(register_id)

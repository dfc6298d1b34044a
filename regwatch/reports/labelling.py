"""Keeping the columns that pages filter on in step with models and corrections."""

from collections import defaultdict

from django.db import transaction
from django.db.models import Q

from regwatch.acts.models import Statement
from regwatch.analysis import reading
from regwatch.analysis.report import ReportedChange
from regwatch.labels.models import TrainedModel
from regwatch.reports.models import Change, ChangedProvision, Report
from regwatch.reports.values import change_values


def label_columns(change: ReportedChange, provision_id: str) -> dict[str, str | float]:
    return {
        "old_label": change.old.label if change.old else "",
        "new_label": change.new.label if change.new else "",
        "label": reading.leading_label(change),
        "group": reading.group(change, provision_id),
        "shift": reading.shift(change),
    }


@transaction.atomic
def relabel(report: Report, model: TrainedModel | None = None) -> None:
    """Take in corrections, and move the report to a model that has classified its statements."""
    report = Report.objects.select_for_update().get(pk=report.pk)
    if model:
        report.model = model
    rows = list(report.changes.select_related("provision"))
    values = change_values(rows, model_id=report.model_id, affected=False)
    by_provision = defaultdict(list)
    for row, value in zip(rows, values, strict=True):
        by_provision[row.provision].append(value)
        columns = label_columns(value, row.provision.key)
        if any(getattr(row, name) != now for name, now in columns.items()):
            Change.objects.filter(pk=row.pk).update(**columns)
    for provision, changes in by_provision.items():
        if (summary := reading.summarise(changes)) != provision.summary:
            ChangedProvision.objects.filter(pk=provision.pk).update(summary=summary)
    report.summary = reading.summarise(values)
    report.save(update_fields=["model", "summary"])


def relabel_statement(fingerprint: str) -> None:
    """Show a correction in every report that has the statement."""
    statements = Statement.objects.filter(fingerprint=fingerprint)
    changes = Change.objects.filter(Q(old__in=statements) | Q(new__in=statements))
    for report in Report.objects.filter(pk__in=changes.values("report")).order_by("pk"):
        relabel(report)

"""Keeping the columns that pages filter on in step with models and corrections."""

from collections import defaultdict
from collections.abc import Mapping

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
    provisions = report.provisions.in_bulk()
    rows = list(report.changes.all())
    values = change_values(rows, model_id=report.model_id, affected=False)
    by_provision, columns = defaultdict(list), {}
    for row, value in zip(rows, values, strict=True):
        provision = provisions[row.provision_id]
        by_provision[provision].append(value)
        columns[row] = label_columns(value, provision.key)
    _update(columns)
    _update({row: {"summary": reading.summarise(held)} for row, held in by_provision.items()})
    report.summary = reading.summarise(values)
    report.save(update_fields=["model", "summary"])


def _update[Row: (Change, ChangedProvision)](columns: Mapping[Row, Mapping[str, object]]) -> None:
    """Give each row its values, which are for the same columns, unless it has them."""
    outdated = []
    for row, values in columns.items():
        if any(getattr(row, name) != value for name, value in values.items()):
            vars(row).update(values)
            outdated.append(row)
    if outdated:
        # Not bulk_update(), whose CASE for each column is slower than a query for each row.
        type(outdated[0])._default_manager.bulk_create(
            outdated,
            batch_size=500,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=list(columns[outdated[0]]),
        )


def relabel_statement(fingerprint: str) -> None:
    """Show a correction in every report that has the statement."""
    statements = Statement.objects.filter(fingerprint=fingerprint)
    changes = Change.objects.filter(Q(old__in=statements) | Q(new__in=statements))
    for report in Report.objects.filter(pk__in=changes.values("report")).order_by("pk"):
        relabel(report)

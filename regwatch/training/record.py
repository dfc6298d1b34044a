"""What a report showed when it was made, which later models and corrections do not erase."""

from dataclasses import dataclass

from regwatch.analysis.reading import shown_label
from regwatch.batches import batches
from regwatch.labels.models import Correction
from regwatch.reports.models import Change, Report
from regwatch.reports.values import change_values


@dataclass(frozen=True)
class Relabelled:
    change: Change
    side: str  # "old" or "new"
    text: str
    then: str
    now: str
    corrected: bool


def first_labels(report: Report) -> list[Relabelled]:
    """The statements whose label is no longer the one that was first shown."""
    rows = list(report.changes.all())
    values = change_values(rows, model_id=report.first_model_id, affected=False)
    sides = [
        (row, name, side, label)
        for row, value in zip(rows, values, strict=True)
        for name, side, label in (
            ("old", value.old, row.old_label),
            ("new", value.new, row.new_label),
        )
        if side
    ]
    earlier = Correction.objects.filter(created__lte=report.created)
    corrected_then = {
        key: label
        for batch in batches(
            {side.statement.fingerprint for _, _, side, _ in sides if side.corrected}
        )
        for key, label in earlier.filter(fingerprint__in=batch).values_list("fingerprint", "label")
    }
    found = []
    for row, name, side, now in sides:
        statement = side.statement
        then = shown_label(
            statement, side.prediction, corrected_then.get(statement.fingerprint, "")
        )
        if then != now:
            found.append(Relabelled(row, name, statement.text, then, now, side.corrected))
    return found

"""Reading stored reports back as the plain values that pages, emails and exports show."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from regwatch.acts.models import Statement
from regwatch.acts.models.texts import Place, statement_at
from regwatch.analysis import report as analysis
from regwatch.analysis.reading import side
from regwatch.batches import batches
from regwatch.labels.predictions import corrected_labels, stored_predictions
from regwatch.law.changes import Edit, Kind, Signal, Span
from regwatch.law.document import Amendment
from regwatch.reports.models import Change, Report


def change_values(
    changes: Sequence[Change], *, model_id: int | None = None, affected: bool = True
) -> list[analysis.ReportedChange]:
    """A value for each row, in a fixed number of queries. The rows may be of several reports.

    Labels are those of each report's own model unless another is given, with today's
    corrections. `affected=False` leaves out the duties that use a changed definition.
    """
    reports = Report.objects.filter(pk__in={change.report_id for change in changes})
    models = {pk: model_id or own for pk, own in reports.values_list("pk", "model")}
    ids = {change.old_id for change in changes} | {change.new_id for change in changes}
    if affected:
        ids.update(pk for change in changes for pk, _ in change.affected)
    statements = {
        pk: (text, key)
        for batch in batches(filter(None, ids))
        for pk, text, key in Statement.objects.filter(pk__in=batch).values_list(
            "pk", "text", "fingerprint"
        )
    }
    keys = [key for _, key in statements.values()]
    predictions = {model: stored_predictions(model, keys) for model in set(models.values())}
    corrections = corrected_labels(keys)

    def side_of(change: Change, statement_id: int, place: Place) -> analysis.Side:
        text, key = statements[statement_id]
        prediction = predictions[models[change.report_id]][key]
        return side(statement_at(text, place), prediction, corrections.get(key, ""))

    return [
        analysis.ReportedChange(
            kind=Kind(c.kind),
            old=side_of(c, c.old_id, c.old_place) if c.old_id and c.old_place else None,
            new=side_of(c, c.new_id, c.new_place) if c.new_id and c.new_place else None,
            redline=tuple(Span(Edit(edit), old, new) for edit, old, new in c.redline),
            signals=tuple(Signal(*signal) for signal in c.signals),
            minor=c.minor,
            amendments=amendment_values(c.amendments),
            affected=tuple(side_of(c, *user) for user in c.affected) if affected else (),
            moved_to=c.moved_to,
        )
        for c in changes
    ]


def report_value(report: Report) -> analysis.Report:
    changes = defaultdict(list)
    # A few at a time, since the rows take more memory than the values made from them.
    for rows in batches(report.changes.iterator(), 1000):
        for row, value in zip(rows, change_values(rows), strict=True):
            changes[row.provision_id].append(value)
    return analysis.Report(
        act=report.act.identifier if report.act else "",
        title=report.title,
        old_version=report.old_name,
        new_version=report.new_name,
        model=str(report.model),
        provisions=tuple(
            analysis.ReportedProvision(
                id=row.key,
                kind=Kind(row.kind),
                citation=row.citation,
                heading=row.heading,
                changes=tuple(changes[row.pk]),
                old_id=row.old_key,
                amendments=amendment_values(row.amendments),
            )
            for row in report.provisions.all()
        ),
        applies_from=report.new_version.applies_from if report.new_version else None,
        repealed=report.repealed,
    )


def amendment_rows(amendments: Iterable[Amendment]) -> list[list[Any]]:
    return [[a.instrument, a.location, a.commenced and a.commenced.isoformat()] for a in amendments]


def amendment_values(rows: list[list[Any]]) -> tuple[Amendment, ...]:
    return tuple(
        Amendment(instrument, location, commenced and date.fromisoformat(commenced))
        for instrument, location, commenced in rows
    )

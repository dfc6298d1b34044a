"""Comparing two snapshots and storing what changed."""

from dataclasses import replace
from functools import partial

from regwatch.acts.inserting import insert
from regwatch.acts.models import Snapshot
from regwatch.acts.models.texts import place_of
from regwatch.acts.store import digest, document_of, store_statements
from regwatch.analysis.analyse import analyse
from regwatch.analysis.reading import summarise
from regwatch.analysis.report import ReportedChange
from regwatch.labels.predictions import corrected_labels, predict
from regwatch.labels.registry import active_model
from regwatch.law.document import Format
from regwatch.reports.labelling import label_columns, relabel
from regwatch.reports.models import Change, ChangedProvision, Report
from regwatch.reports.values import amendment_rows

type Snapshots = dict[str, Snapshot]


def texts_by_format(snapshots: list[Snapshot]) -> Snapshots:
    """A version's present text in each format that it has, the preferred format first."""
    latest = {s.format: s for s in snapshots if s.repeats is False}
    return {form: latest[form] for form in Format if form in latest}


def pair(old: Snapshots, new: Snapshots) -> tuple[Snapshot, Snapshot]:
    """Like with like where they share a format, since renderings differ in small ways."""
    for form in old:
        if form in new:
            return old[form], new[form]
    return next(iter(old.values())), next(iter(new.values()))


class Findings:
    """A report's changes, worked out ahead of the short transaction that saves them."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._model = active_model()
        old, new = document_of(report.old_snapshot), document_of(report.new_snapshot)
        if report.act_id:
            # An original names itself by the number in its title, not always its CELEX number.
            old = replace(old, act=new.act)
        self._value = analyse(old, new, partial(predict, self._model), self._model.name)
        self._statements = store_statements(
            side.statement.text
            for change in self._value.changes
            for side in (change.old, change.new, *change.affected)
            if side
        )

    def save(self) -> Report:
        report, value, changes = self._report, self._value, self._value.changes
        report.state = Report.State.READY
        report.title = value.title
        report.repealed = value.repealed
        report.model = report.first_model = self._model
        report.summary = summarise(changes)
        report.change_count = len(changes)
        report.minor_count = sum(change.minor for change in changes)
        report.save()
        provisions = ChangedProvision.objects.bulk_create(
            ChangedProvision(
                report_id=report.pk,
                position=position,
                key=provision.id,
                old_key=provision.old_id,
                kind=provision.kind,
                citation=provision.citation,
                heading=provision.heading,
                summary=summarise(provision.changes),
                amendments=amendment_rows(provision.amendments),
            )
            for position, provision in enumerate(value.provisions)
        )
        placed = [
            (row, change)
            for row, provision in zip(provisions, value.provisions, strict=True)
            for change in provision.changes
        ]
        insert(Change, (self._row(position, *where) for position, where in enumerate(placed)))
        sides = [side for change in changes for side in (change.old, change.new) if side]
        if corrected_labels(side.statement.fingerprint for side in sides):
            relabel(report)
            report.refresh_from_db(fields=["summary"])
        return report

    def _row(
        self, position: int, provision: ChangedProvision, change: ReportedChange
    ) -> dict[str, object]:
        old, new = (side.statement if side else None for side in (change.old, change.new))
        prints = [statement.fingerprint if statement else "" for statement in (old, new)]
        return {
            "report_id": provision.report_id,
            "provision_id": provision.pk,
            "position": position,
            "key": digest(" ".join([provision.key, change.kind, *prints])),
            "kind": change.kind,
            "citation": next(statement.citation for statement in (new, old) if statement),
            "old_id": self._statements[old.text] if old else None,
            "new_id": self._statements[new.text] if new else None,
            "old_place": place_of(old) if old else None,
            "new_place": place_of(new) if new else None,
            "redline": change.redline,
            "signals": change.signals,
            "signal_names": "".join(f" {signal.name} " for signal in change.signals),
            "minor": change.minor,
            "amendments": amendment_rows(change.amendments),
            "moved_to": change.moved_to,
            "affected": [
                (self._statements[side.statement.text], place_of(side.statement))
                for side in change.affected
            ],
            **label_columns(change, provision.key),
        }

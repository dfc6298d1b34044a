"""What a candidate would change in what is stored: labels, and the past year's alerts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from classifier import Prediction
from regwatch.acts.models import Event, Statement
from regwatch.alerts.subscriptions import audience
from regwatch.analysis import reading
from regwatch.analysis.report import Side
from regwatch.batches import batches
from regwatch.labels.models import TrainedModel
from regwatch.labels.predictions import corrected_labels, stored_predictions
from regwatch.reports.models import Change, Report
from regwatch.reports.values import change_values
from regwatch.training.models import Flip, Run

SAMPLE = 40_000  # statements, beyond which flips are counted on a sample to keep a run short


class Stored:
    """The statements and reports on which two models are compared, as they were at the start."""

    def __init__(self) -> None:
        now = timezone.now()
        start = now - timedelta(days=365)
        # History alerted nobody, but it is all that a new install has to go by.
        history = Q(event=None, new_version__applies_from__range=(start.date(), now.date()))
        self.reports = list(Report.objects.current().filter(Q(event__noticed__gte=start) | history))
        changes = Change.objects.filter(report__in=self.reports, minor=False)
        changed = {pk for sides in changes.values_list("old", "new") for pk in sides if pk}
        # Fingerprints are hashes, so the first of them are a fair sample.
        rows = Statement.objects.order_by("fingerprint").values_list("fingerprint", "pk", "text")
        found = [
            *rows[:SAMPLE],
            *(row for some in batches(changed) for row in rows.filter(pk__in=some)),
        ]
        self.total = Statement.objects.values("fingerprint").distinct().count()
        self._keys = {pk: key for key, pk, _ in found}
        self._ids = {key: pk for key, pk, _ in found}
        self.texts = {key: text for key, _, text in found}

    def flips(self, run: Run, parent: TrainedModel, after: Mapping[str, Prediction]) -> list[Flip]:
        """A corrected statement keeps its label whatever the model says."""
        before, corrected = stored_predictions(parent.pk, after), corrected_labels(after)
        return [
            Flip(run=run, statement_id=self._ids[key], before=before[key].label, after=new.label)
            for key, new in after.items()
            if key not in corrected and before[key].label != new.label
        ]

    def alerts(
        self, parent: TrainedModel, after: Mapping[str, Prediction]
    ) -> dict[str, dict[str, int]]:
        """Counts under each model. Any change of substance alerts, so only duties can differ."""
        counts: dict[str, Counter[str]] = {"active": Counter(), "candidate": Counter()}
        for report in self.reports:
            rows = list(report.changes.filter(minor=False).select_related("provision"))
            readers = audience(Event(kind=Event.Kind.VERSION, act=report.act)) if rows else []
            for count, duties in zip(
                counts.values(), self._duties(rows, parent, after), strict=True
            ):
                count["alerts"] += bool(rows)
                count["duty_alerts"] += bool(duties)
                count["duty_changes"] += len(duties)
                count["narrowed"] += sum(
                    report.repealed
                    or any(
                        reader.covers(d.provision.key, d.provision.old_key or d.provision.key)
                        for d in duties
                    )
                    for reader in readers
                    if reader.duties_only
                )
        return {name: dict(count) for name, count in counts.items()}

    def _duties(
        self, rows: list[Change], parent: TrainedModel, after: Mapping[str, Prediction]
    ) -> Iterator[list[Change]]:
        """The changes to duties, first as the parent sees them and then as the candidate does."""

        def anew(side: Side | None, statement_id: int | None) -> Side | None:
            if not (side and statement_id):
                return None
            prediction = after.get(self._keys[statement_id], side.prediction)
            return reading.side(side.statement, prediction, side.label if side.corrected else "")

        before = change_values(rows, model_id=parent.pk, affected=False)
        seen_anew = [
            replace(value, old=anew(value.old, row.old_id), new=anew(value.new, row.new_id))
            for row, value in zip(rows, before, strict=True)
        ]
        for values in (before, seen_anew):
            yield [row for row, v in zip(rows, values, strict=True) if reading.group(v).is_duty]

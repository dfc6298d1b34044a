"""The changes that were news, and any from an act's history that someone has taken up."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Q, QuerySet

from regwatch.reports.models import Change, Report


class Worklist:
    """What is due comes first, and then the newest report. A slice is (change id, report id) pairs.

    It grows for as long as nobody closes its changes, so they are counted by report, and only the
    reports on a page are sorted.
    """

    def __init__(self, among: QuerySet[Change], within_report: Sequence[Any] = ()) -> None:
        current = Report.objects.current()
        news = Q(event__isnull=False) | Q(kind=Report.Kind.VERSION, new_version__news=True)
        announced = Q(report__in=current.filter(news), minor=False)
        taken_up = Q(report__in=current, triage__isnull=False)
        order = ("-report", *within_report, "position")
        self._dated = among.filter(taken_up, triage__due__isnull=False).order_by(
            "triage__due", *order
        )
        self._undated = among.filter(announced | taken_up, triage__due=None).order_by(*order)
        # Counted apart, as one condition with "or" would read every stored change.
        self.by_report: Counter[int] = Counter()
        self._dated_by_report: Counter[int] = Counter()
        for part in (among.filter(announced, triage=None), among.filter(taken_up)):
            counts = (
                part.order_by().values_list("report").annotate(Count("pk"), Count("triage__due"))
            )
            for report, count, dated in counts:
                self.by_report[report] += count
                self._dated_by_report[report] += dated

    def __len__(self) -> int:
        return self.by_report.total()

    def __getitem__(self, span: slice) -> list[tuple[int, int]]:
        start, stop, _ = span.indices(len(self))
        passed = self._dated_by_report.total()
        found = list(self._dated.values_list("pk", "report")[start:stop]) if start < passed else []
        begins = {}  # the reports whose other changes are in the span, and where those begin
        for report, count in sorted((self.by_report - self._dated_by_report).items(), reverse=True):
            if start < passed + count and passed < stop:
                begins[report] = passed
            passed += count
        if begins:
            first = min(begins.values())
            undated = self._undated.filter(report__in=begins).values_list("pk", "report")
            found += undated[max(start - first, 0) : stop - first]
        return found

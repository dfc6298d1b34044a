"""What opens under a change: its context, the words behind its label, and whom it affects."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from regwatch.acts.models import Part
from regwatch.acts.store import document_of
from regwatch.jobs.requests import explain, request_explanation
from regwatch.law.document import Statement
from regwatch.reports.models import Change, Report
from regwatch.reports.values import change_values
from regwatch.web.reading.access import changes_for
from regwatch.web.reading.work import stuck
from regwatch.web.responses import from_htmx

AROUND = 10  # statements shown on each side of a change
STRONG, WEAK = 0.5, 0.15  # of the weight of the word that mattered most


def context(request: HttpRequest, pk: int) -> HttpResponse:
    row = _row(request, pk)
    (value,) = change_values([row], affected=False)
    stayed = value.new is not None and not row.moved_to
    side = value.new if stayed else value.old
    assert side
    own, parts = side.statement, _provision_text(row, stayed)
    # A split or merged sentence is stored joined, so its text is no one part's.
    likeness = [
        (part.citation == own.citation) + 2 * bool(part.words and part.words in own.words)
        for part in parts
    ]
    at = likeness.index(max(likeness)) if parts else 0
    start = max(at - AROUND, 0)
    values = {
        "row": row,
        "stayed": stayed,
        "version": row.report.new_version if stayed else row.report.old_version,
        "parts": parts[start : at + AROUND + 1],
        "at": at - start,
        "before": start,
        "after": max(len(parts) - at - AROUND - 1, 0),
    }
    return _panel(request, "reading/_context.html", values)


def words(request: HttpRequest, pk: int) -> HttpResponse:
    row = _row(request, pk)
    (value,) = change_values([row], affected=False)
    assert row.report.model
    sides = [
        (name, side, request_explanation(statement, row.report.model))
        for name, side, statement in (("Before", value.old, row.old), ("After", value.new, row.new))
        if side and statement
    ]
    waiting = [explanation.pk for _, _, explanation in sides if explanation.words is None]
    values = {
        "row": row,
        "stuck": stuck(explain, *waiting),
        "waiting": waiting,
        "sides": [(name, side, _graded(each.words or [])) for name, side, each in sides],
    }
    return _panel(request, "reading/_words.html", values)


def affected(request: HttpRequest, pk: int) -> HttpResponse:
    row = _row(request, pk)
    (value,) = change_values([row])
    return _panel(request, "reading/_affected.html", {"row": row, "sides": value.affected})


def _row(request: HttpRequest, pk: int) -> Change:
    return get_object_or_404(changes_for(request).select_related("report", "provision"), pk=pk)


def _panel(request: HttpRequest, template: str, values: dict[str, Any]) -> HttpResponse:
    """Alone for htmx; as a page for someone who opens the link by itself."""
    page = template if from_htmx(request) else "reading/panel.html"
    return render(request, page, {**values, "panel": template})


def _provision_text(row: Change, stayed: bool) -> Sequence[Statement]:
    """The provision as it now stands, or as it stood if the statement has left it."""
    report, provision = row.report, row.provision
    key = provision.key if stayed else provision.old_key or provision.key
    snapshot = report.new_snapshot if stayed else report.old_snapshot
    if not (version := snapshot.version_id) or Report.objects.reissues_after(snapshot).exists():
        # Only a version's present text is stored in parts.
        return next((p.parts for p in document_of(snapshot).provisions if p.id == key), ())
    parts = Part.objects.filter(provision__placements__version=version, provision__key=key)
    return [part.value for part in parts.select_related("statement")]


def _graded(weighed: list[tuple[str, float]]) -> list[tuple[str, str]]:
    return [(word, _grade(weight)) for word, weight in weighed]


def _grade(weight: float) -> str:
    if weight >= WEAK:
        return "strong" if weight >= STRONG else "weak"
    return "against" if weight <= -STRONG else ""

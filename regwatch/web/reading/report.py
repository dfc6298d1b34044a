"""A report, and one change of it."""

from collections import Counter
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh

from classifier import LABELS
from regwatch.accounts.roles import person
from regwatch.analysis.reading import OUTCOMES, in_words
from regwatch.jobs.requests import compare_requested
from regwatch.reports.models import Report
from regwatch.web.models import Seen
from regwatch.web.reading import outline
from regwatch.web.reading.access import changes_for, reports_for
from regwatch.web.reading.cards import PER_PAGE, WEIGHTY, sections
from regwatch.web.reading.filters import ChangeFilter, TriagedChangeFilter, signal_name
from regwatch.web.reading.versions import amending
from regwatch.web.reading.work import stuck


def report(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(_reports(request), pk=pk)
    if found.state in (Report.State.WAITING, Report.State.FAILED):
        waiting = {"report": found, "stuck": stuck(compare_requested, pk)}
        return render(request, "reading/waiting.html", waiting)
    if found.event_id:
        Seen.objects.get_or_create(user=person(request), event_id=found.event_id)
    kind = TriagedChangeFilter if found.kind in Report.RECORD else ChangeFilter
    filters = kind(request.GET, found.changes.all(), request=request)
    listed = list(filters.qs.values_list("pk", "provision", "group"))
    whole = request.GET.get("page") == "all"
    per_page = max(len(listed), 1) if whole else PER_PAGE
    page = Paginator(listed, per_page).get_page(request.GET.get("page"))
    shown = sections(request, [pk for pk, _, _ in page], [found])
    stops = outline.stops(found, listed, per_page)
    query = request.GET.copy()
    query.pop("page", None)
    context = {
        "report": found,
        "form": filters.form,
        "page": page,
        "sections": shown,
        "stops": stops,
        "map": outline.act_map(found, stops),
        "other_page": f"?{query.urlencode()}{'&' if query else ''}page=",
        **_overview(found),
    }
    return render(request, "reading/report.html", context)


def ready(request: HttpRequest, pk: int) -> HttpResponse:
    """What the waiting page asks, until there is something else to show."""
    waiting = reports_for(request).filter(pk=pk, state=Report.State.WAITING).exists()
    if waiting and not stuck(compare_requested, pk):
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()


def change(request: HttpRequest, pk: int) -> HttpResponse:
    row = get_object_or_404(changes_for(request), pk=pk)
    found = _reports(request).get(pk=row.report_id)
    shown = sections(request, [pk], [found])
    neighbours = found.changes.filter(position__in=[row.position - 1, row.position + 1])
    by_position = dict(neighbours.values_list("position", "pk"))
    context = {
        "report": found,
        "row": row,
        "sections": shown,
        "alone": True,
        "page_number": row.position // PER_PAGE + 1,
        "earlier": by_position.get(row.position - 1),
        "later": by_position.get(row.position + 1),
    }
    return render(request, "reading/change.html", context)


def _reports(request: HttpRequest) -> QuerySet[Report]:
    return reports_for(request).select_related(
        "act", "old_version", "new_version", "model", "first_model"
    )


def _overview(found: Report) -> dict[str, Any]:
    signalled = (
        found.changes.exclude(signal_names="").order_by().values_list("signal_names", flat=True)
    )
    signals = Counter(name for names in signalled for name in set(names.split()))
    series = Report.objects.current().filter(act=found.act_id, kind=Report.Kind.VERSION)
    return {
        "headline": in_words(found.summary),
        "counts": [
            (label, [found.summary[label][outcome] for outcome in OUTCOMES]) for label in LABELS
        ],
        "instruments": amending([found]).get(found.pk, []),
        "signals": [(name, signal_name(name), signals[name]) for name in WEIGHTY if signals[name]],
        "earlier": series.filter(new_version=found.old_version_id).only("pk").first(),
        "later": series.filter(old_version=found.new_version_id).only("pk").first(),
    }

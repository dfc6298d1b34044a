"""The team's worklist, and deciding on changes wherever they are shown."""

from collections.abc import Sequence
from itertools import groupby
from typing import cast

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from classifier import LABELS
from regwatch.accounts.roles import person, reviewer_required
from regwatch.jobs.corrections import correct
from regwatch.reports.models import Change, Report
from regwatch.review.models import Triage
from regwatch.review.worklist import Worklist
from regwatch.web.reading.access import changes_for, shared_statements
from regwatch.web.reading.cards import PER_PAGE, sections
from regwatch.web.reading.filters import DUTIES_FIRST, TriagedChangeFilter
from regwatch.web.responses import back, from_htmx
from regwatch.web.review import embed
from regwatch.web.review.editing import edit_many, edit_one
from regwatch.web.review.filters import TriageFilter
from regwatch.web.review.forms import TriageForm, posted_ids


def triage(request: HttpRequest) -> HttpResponse:
    query = {"status": "unfinished", **request.GET.dict()}
    filters = TriageFilter(query, Change.objects.all(), request=request)
    listed = Worklist(filters.qs, DUTIES_FIRST)
    # A paginator only counts and slices it.
    pairs = cast(Sequence[tuple[int, int]], listed)
    page = Paginator(pairs, PER_PAGE).get_page(request.GET.get("page"))
    reports = Report.objects.select_related("act", "old_version", "new_version")
    on_page = list(reports.filter(pk__in={report for _, report in page}))
    shown = sections(request, [pk for pk, _ in page], on_page)
    context = {
        "filters": filters,
        "page": page,
        "runs": [
            (report, listed.by_report[report.pk], list(run))
            for report, run in groupby(shown, lambda section: section.report)
        ],
        "filtered": filters.chosen != {"status": "unfinished"},
    }
    return render(request, "review/triage.html", context)


@reviewer_required
def triage_change(request: HttpRequest, pk: int) -> HttpResponse:
    row = get_object_or_404(changes_for(request).select_related("report"), pk=pk)
    decided = Triage.objects.filter(change=row)
    editor = edit_one(request, TriageForm, pk, lambda: decided.first() or Triage())
    if not (editor or from_htmx(request)):
        return redirect(row)
    embed.attach(request, [row])
    context = {"row": row, **editor}
    template = "review/_triage_answer.html" if from_htmx(request) else "review/triage_change.html"
    return render(request, template, context)


@reviewer_required
@require_POST
def triage_many(request: HttpRequest) -> HttpResponse:
    changes = Change.objects.filter(report__in=posted_ids(request.POST, "everything"))
    matching = TriagedChangeFilter(QueryDict(request.POST.get("query")), changes, request=request)
    unseen = matching.qs.values_list("pk", flat=True)
    return edit_many(request, TriageForm(request.POST), unseen, "change,changes", "Triaged")


@reviewer_required
@require_POST
def correct_label(request: HttpRequest) -> HttpResponse:
    ids = posted_ids(request.POST, "statement")
    statements, label = shared_statements().filter(pk__in=ids), request.POST.get("label", "")
    if label not in LABELS or not statements:
        return HttpResponse("Name a stored statement and a label.", "text/plain", status=400)
    correct(dict.fromkeys(statements, label), person(request))
    if from_htmx(request):
        return trigger_client_event(HttpResponse(status=204), "relabelled")
    return back(request)

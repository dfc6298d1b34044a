"""The team's worklist, and deciding on changes wherever they are shown."""

from itertools import groupby

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from classifier import LABELS
from regwatch.accounts.roles import person, reviewer_required
from regwatch.acts.models import Version
from regwatch.jobs.corrections import correct
from regwatch.reports.models import Change, Report
from regwatch.review.models import Triage
from regwatch.review.triage import Superseded, decide, mark_reviewed, worklist
from regwatch.web.reading.access import changes_for, shared_statements
from regwatch.web.reading.cards import PER_PAGE, sections
from regwatch.web.reading.filters import DUTIES_FIRST, ChangeFilter
from regwatch.web.review import embed
from regwatch.web.review.filters import TriageFilter
from regwatch.web.review.forms import TriageForm, posted_ids, selection
from regwatch.web.review.responses import back, from_htmx, not_saved, saved_in_bulk


def triage(request: HttpRequest) -> HttpResponse:
    form = TriageFilter({"status": "unfinished", **request.GET.dict()})
    changes = form.apply(worklist(), person(request))
    # What is due comes first, then the newest report, with its duties leading.
    due = F("triage__due").asc(nulls_last=True)
    listed = changes.order_by(due, "-report", *DUTIES_FIRST, "position").values_list("pk", "report")
    page = Paginator(listed, PER_PAGE).get_page(request.GET.get("page"))
    reports = Report.objects.select_related("act", "old_version", "new_version")
    on_page = list(reports.filter(pk__in={report for _, report in page}))
    shown = sections(request, [pk for pk, _ in page], on_page)
    totals = changes.order_by().values_list("report").annotate(count=Count("pk"))
    counts = dict(totals.filter(report__in=on_page))
    context = {
        "form": form,
        "page": page,
        "runs": [
            (report, counts[report.pk], list(run))
            for report, run in groupby(shown, lambda section: section.report)
        ],
        "filtered": form.chosen != {"status": "unfinished"},
    }
    return render(request, "review/triage.html", context)


@reviewer_required
def triage_change(request: HttpRequest, pk: int) -> HttpResponse:
    row = get_object_or_404(changes_for(request).select_related("report"), pk=pk)
    form, problems, at = None, [], f"change-{pk}"
    if request.method == "POST":
        form = TriageForm(request.POST, Triage(), at)
        if form.is_valid():
            seen, note = {pk: form.cleaned_data["revision"] or 0}, form.cleaned_data["note"]
            try:
                problems, form = decide(seen, form.edits, note, person(request)), None
            except Superseded as error:
                problems = [str(error)]
        if not (form or problems or from_htmx(request)):
            return redirect(row)
    if not form and (problems or request.method != "POST"):
        form = TriageForm(row=Triage.objects.filter(change=row).first() or Triage(), at=at)
    embed.attach(request, [row])
    context = {"row": row, "form": form, "problems": problems}
    template = "review/_triage_answer.html" if from_htmx(request) else "review/triage_change.html"
    return render(request, template, context)


@reviewer_required
@require_POST
def triage_many(request: HttpRequest) -> HttpResponse:
    form, seen = TriageForm(request.POST), selection(request.POST)
    if whole := posted_ids(request.POST, "everything"):
        query = QueryDict(request.POST.get("query"))
        changes = ChangeFilter(query).apply(Change.objects.filter(report__in=whole))
        changes = TriageFilter(query).apply(changes, person(request))
        # Changes on other pages were not seen, so nobody's decision on them is overwritten.
        seen = dict.fromkeys(changes.values_list("pk", flat=True), 0) | seen
    if not form.is_valid():
        return not_saved(request, form.problems)
    if not (seen and (form.edits or form.cleaned_data["note"])):
        return not_saved(request, ["Tick some changes, and choose something to set on them."])
    try:
        refused = decide(seen, form.edits, form.cleaned_data["note"], person(request))
    except Superseded as error:
        return not_saved(request, [str(error)])
    return saved_in_bulk(request, f"Triaged {len(seen):,} change{pluralize(len(seen))}.", refused)


@reviewer_required
@require_POST
def correct_label(request: HttpRequest) -> HttpResponse:
    ids = posted_ids(request.POST, "statement")
    statements, label = shared_statements().filter(pk__in=ids), request.POST.get("label", "")
    if label not in LABELS or not statements:
        return HttpResponse("Name a stored statement and a label.", "text/plain", status=400)
    correct(dict.fromkeys(statements, label), person(request))
    if from_htmx(request):
        return HttpResponse(status=204, headers={"HX-Trigger": "relabelled"})
    return back(request)


@require_POST
def reviewed(request: HttpRequest, pk: int) -> HttpResponse:
    """A reader may do this too: it is their own bookmark."""
    version = get_object_or_404(Version, pk=pk, text_from__isnull=False)
    mark_reviewed(version, person(request))
    messages.success(request, "Marked as reviewed. “Since my last review” now starts from here.")
    return back(request)

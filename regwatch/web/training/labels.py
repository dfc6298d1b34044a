"""The labelling queue, the team's corrections, and the labels that a report first showed."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from classifier import LABELS
from classifier.files import write_labelled
from regwatch.accounts.roles import person, reviewer_required
from regwatch.acts.models import Part
from regwatch.jobs.corrections import correct
from regwatch.labels.registry import active_model
from regwatch.reports.models import Report
from regwatch.training import corrections as stored
from regwatch.training.record import first_labels
from regwatch.web.reading.access import shared_statements
from regwatch.web.responses import from_htmx

PER_PAGE = 20


@reviewer_required
def queue(request: HttpRequest) -> HttpResponse:
    doubts = list(stored.least_sure(active_model()))
    page = Paginator(doubts, PER_PAGE).get_page(request.GET.get("page"))
    parts = Part.objects.filter(
        statement__fingerprint__in=[prediction.fingerprint for prediction in page], counts=True
    )
    latest = {
        part.statement.fingerprint: part
        for part in parts.select_related("statement", "provision__act").order_by("pk")
    }
    rows = [(latest[p.fingerprint], p) for p in page if p.fingerprint in latest]
    context = {"page": page, "rows": rows, "labels": LABELS}
    return render(request, "training/labelling.html", context)


@require_POST
@reviewer_required
def label(request: HttpRequest, pk: int) -> HttpResponse:
    statement, chosen = get_object_or_404(shared_statements(), pk=pk), request.POST.get("label", "")
    if chosen not in LABELS:
        return HttpResponseBadRequest(f"The label must be one of {', '.join(LABELS)}.")
    correct({statement: chosen}, person(request))
    if not from_htmx(request):
        return redirect("labelling")
    context = {"statement": statement, "chosen": chosen, "labels": LABELS}
    return render(request, "training/_choose.html", context)


@reviewer_required
def corrections(request: HttpRequest) -> HttpResponse:
    everything = stored.by_statement()
    disputed = [found for found in everything if found.disputed]
    shown = disputed if request.GET.get("disputed") else everything
    context = {
        "page": Paginator(shown, PER_PAGE).get_page(request.GET.get("page")),
        "total": len(everything),
        "disputed": len(disputed),
    }
    return render(request, "training/corrections.html", context)


@reviewer_required
def export(request: HttpRequest) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename="corrections.csv")
    return HttpResponse(
        write_labelled(stored.rows()),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def first_shown(request: HttpRequest, pk: int) -> HttpResponse:
    # Uploaded files are their owner's, and nobody was alerted to them.
    report = get_object_or_404(Report.objects.exclude(act=None).exclude(first_model=None), pk=pk)
    page = Paginator(first_labels(report), PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "training/first_labels.html", {"report": report, "page": page})

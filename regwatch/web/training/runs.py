"""Starting a run, following it, and comparing its candidate."""

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from classifier import LABELS
from regwatch.accounts.roles import admin_required, person
from regwatch.jobs import retrain as job
from regwatch.training import switching
from regwatch.training.comparison import Trial
from regwatch.training.models import Flip, Run
from regwatch.web.reading.access import shared_statements
from regwatch.web.training.figures import Figures, alert_rows
from regwatch.web.training.forms import RunForm

PER_PAGE = 50


@admin_required
def retrain(request: HttpRequest) -> HttpResponse:
    sent = request.method == "POST"
    form = RunForm(request.POST if sent else None, request.FILES or None)
    if form.is_valid():
        by = person(request)
        try:
            return redirect(job.start(form.options, f"by {by}", by, form.rows))
        except switching.Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "training/retrain.html", {"form": form, "dataset": job.has_dataset()})


@admin_required
def run(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Run.objects.select_related("candidate", "parent"), pk=pk)
    if found.state != Run.State.DONE:
        return render(request, "training/run.html", {"run": found})
    moves = _shown(found).values("before", "after").annotate(count=Count("pk")).order_by("-count")
    candidate = found.candidate
    context = {
        "run": found,
        "trials": [Figures(Trial(**fields)) for fields in found.findings["trials"]],
        "moves": moves,
        "flipped": sum(move["count"] for move in moves),
        "alerts": alert_rows(found.findings["alerts"]),
        "objection": candidate and switching.objection(candidate),
        "discardable": candidate and not switching.was_active(candidate),
    }
    return render(request, "training/comparison.html", context)


@admin_required
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Run, pk=pk)
    if not found.is_open:
        return HttpResponseClientRefresh()
    return render(request, "training/_progress.html", {"run": found})


@require_POST
@admin_required
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Run, pk=pk)
    job.cancel(found, person(request))
    return redirect(found)


@admin_required
def flips(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Run, pk=pk)
    chosen = {
        side: request.GET[side] for side in ("before", "after") if request.GET.get(side) in LABELS
    }
    rows = _shown(found).filter(**chosen).select_related("statement")
    page = Paginator(rows, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "training/flips.html", {"run": found, "page": page, "chosen": chosen})


def _shown(found: Run) -> QuerySet[Flip]:
    """Without the words of readers' uploaded files, which are not for an admin either."""
    return found.flips.filter(Exists(shared_statements().filter(pk=OuterRef("statement"))))

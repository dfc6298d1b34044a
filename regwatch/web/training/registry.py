"""The list of models, and changing which is active."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from regwatch.accounts.roles import admin_required, person
from regwatch.jobs import rescore
from regwatch.labels.models import TrainedModel
from regwatch.labels.registry import active_model
from regwatch.training import corrections, switching
from regwatch.training.models import Run, Switch
from regwatch.training.switching import Refused
from regwatch.web.training.forms import ReasonForm

RUNS_SHOWN = 20


@admin_required
def overview(request: HttpRequest) -> HttpResponse:
    active = active_model()
    models = TrainedModel.objects.select_related("run").defer("run__findings")
    history = Switch.objects.filter(state__in=Switch.MADE).select_related("model", "previous", "by")
    context = {
        "active": active,
        "models": models.order_by("-active", "-pk"),
        "earlier": {switch.previous_id for switch in history},
        "rollback": switching.rollback_target(),
        "history": history,
        "runs": Run.objects.defer("findings", "log")[:RUNS_SHOWN],
        "open_run": Run.objects.open().first(),
        "new_corrections": corrections.since_last_run(),
        "retrain_after": settings.RETRAIN_AFTER,
    }
    return render(request, "training/overview.html", context | _switch_context())


@admin_required
def switch_status(request: HttpRequest) -> HttpResponse:
    context = _switch_context()
    if not context["switch"] or context["switch"].state != request.GET.get("state"):
        return HttpResponseClientRefresh()
    return render(request, "training/_switch.html", context)


def _switch_context() -> dict[str, Any]:
    switch = Switch.objects.select_related("model", "previous").first()
    rescoring = switch and switch.state == Switch.State.RESCORING
    return {
        "switch": switch,
        "left": switch and rescoring and rescore.outdated(switch.model).count(),
    }


@require_POST
@admin_required
def promote(request: HttpRequest, pk: int) -> HttpResponse:
    model, form = get_object_or_404(TrainedModel, pk=pk), ReasonForm(request.POST)
    try:
        if not form.is_valid():
            raise Refused(form.errors["reason"][0])
        rescore.promote(model, person(request), form.cleaned_data["reason"])
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(getattr(model, "run", "training"))
    return redirect("training")


@require_POST
@admin_required
def roll_back(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        rescore.roll_back(get_object_or_404(TrainedModel, pk=pk), person(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("training")


@require_POST
@admin_required
def withdraw(request: HttpRequest) -> HttpResponse:
    switching.withdraw()
    return redirect("training")


@require_POST
@admin_required
def discard(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        switching.discard(get_object_or_404(TrainedModel, pk=pk), person(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("training")

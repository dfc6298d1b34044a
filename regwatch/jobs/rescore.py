"""Changing the active model, and bringing stored reports into line with it. Nobody is alerted."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from classifier import DamagedModel
from regwatch.accounts.models import User
from regwatch.acts.models import Statement, Version
from regwatch.batches import batches
from regwatch.jobs.models import Job
from regwatch.jobs.queue import BACKGROUND, URGENT, commit, task
from regwatch.jobs.register import find_outdated, update_register
from regwatch.jobs.runner import drain
from regwatch.labels.models import Prediction, TrainedModel
from regwatch.labels.predictions import predict
from regwatch.labels.registry import active_model, loaded
from regwatch.labels.tally import recount
from regwatch.reports.labelling import relabel
from regwatch.reports.models import Report
from regwatch.training import switching
from regwatch.training.models import Switch

AT_A_TIME = 10_000  # statements


@transaction.atomic
def promote(model: TrainedModel, by: User | None, reason: str = "") -> Switch:
    switch = switching.ask_promotion(model, by, reason)
    switch_model.enqueue()
    return switch


@transaction.atomic
def roll_back(model: TrainedModel, by: User | None) -> Switch:
    switch = switching.ask_rollback(model, by)
    switch_model.enqueue()
    return switch


def catch_up() -> None:
    """For commands, which need no worker: let an upgrade's model, or a chosen one, take over."""
    switch_model.enqueue()
    drain(switch_model, rescore, find_outdated, update_register)


def finish(switch: Switch) -> str:
    """Make the switch here, and say how it ended."""
    catch_up()
    switch.refresh_from_db()
    errors = dict(Job.objects.exclude(error="").values_list("task", "error"))
    if switch.state == Switch.State.FAILED:
        raise switching.Refused(switch.problem)
    if switch.state == Switch.State.WAITING:
        why = errors.get(switch_model.name, "")
        raise switching.Refused(f"{switch.model} is not active yet, and will be tried again. {why}")
    if why := errors.get(rescore.name, ""):
        raise switching.Refused(
            f"{switch.model} is active, but re-scoring failed and will be tried again. {why}"
        )
    return f"{switch.model} is active, in place of {switch.previous}."


@task("switch-model", priority=URGENT, every=timedelta(minutes=5))
def switch_model(_: int) -> None:
    """A model takes over only once it has classified all stored text, so no page lacks a label."""
    switching.note_shipped()
    waiting = Switch.objects.filter(state=Switch.State.WAITING)
    while switch := waiting.first():
        try:
            loaded(switch.model)
        except DamagedModel as error:
            waiting.filter(pk=switch.pk).update(state=Switch.State.FAILED, problem=str(error))
            return
        if classify_more(switch.model):
            continue
        with commit():
            if not unclassified(switch.model).exists():
                switching.complete(switch)
                rescore.enqueue()
                find_outdated.enqueue()


@task("rescore", priority=BACKGROUND, every=timedelta(minutes=1))
def rescore(_: int) -> None:
    """It repeats, for a report that was being built with the old model when the new took over."""
    model = active_model()
    switches = list(Switch.objects.filter(state=Switch.State.RESCORING))
    reports = list(outdated(model))
    if not (reports or switches):
        return
    while classify_more(model):
        pass
    for report in reports:
        with commit():
            if active_model() != model:
                return
            # Its act may have been removed meanwhile.
            if Report.objects.filter(pk=report.pk).exists():
                relabel(report, model)
    if switches:
        _recount(model, switches)


def _recount(model: TrainedModel, switches: list[Switch]) -> None:
    for pk in list(Version.objects.exclude(text_from=None).values_list("pk", flat=True)):
        with commit():
            if active_model() != model:
                return
            for version in Version.objects.filter(pk=pk):
                recount(version, model)
    with commit():
        Switch.objects.filter(pk__in=[s.pk for s in switches]).update(state=Switch.State.DONE)


def outdated(model: TrainedModel) -> QuerySet[Report]:
    """Newest first. Until its turn comes a report shows, on both sides, the model that it had."""
    return Report.objects.exclude(model=None).exclude(model=model).order_by("-pk")


def unclassified(model: TrainedModel) -> QuerySet[Statement]:
    known = Prediction.objects.filter(model=model, fingerprint=OuterRef("fingerprint"))
    return Statement.objects.exclude(Exists(known))


def classify_more(model: TrainedModel) -> bool:
    """False if the model had already classified every stored statement."""
    texts = list(unclassified(model).values_list("text", flat=True)[:AT_A_TIME])
    for batch in batches(texts, 1000):
        predict(model, batch)
    return bool(texts)

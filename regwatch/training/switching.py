"""Promotion, rollback, and what an upgrade does to the active model."""

from django.db import IntegrityError, transaction
from django.utils import timezone

import classifier
from regwatch.accounts.models import User
from regwatch.audit.trail import Topic, record
from regwatch.labels.models import Prediction, TrainedModel
from regwatch.labels.registry import active_model, keep_files, shipped_model
from regwatch.training.comparison import Verdict
from regwatch.training.models import Run, Switch


class Refused(Exception):
    """The message says why, for an admin."""


def objection(model: TrainedModel) -> str:
    """Why promoting it needs a reason, if it does."""
    run = Run.objects.filter(candidate=model).first()
    if run and run.worse:
        return "It is flagged as worse than the model it was compared with."
    if run and run.parent != active_model() and not was_active(model):
        return f"It was compared with {run.parent}, which is no longer the active model."
    return ""


def was_active(model: TrainedModel) -> bool:
    made = Switch.objects.filter(state__in=Switch.MADE)
    return model.active or made.filter(previous=model).exists()


def rollback_target() -> TrainedModel | None:
    """The model that the active one replaced. Rolling back again goes further back."""
    models: list[TrainedModel] = []
    for switch in Switch.objects.filter(state__in=Switch.MADE).order_by("pk"):
        if switch.kind == Switch.Kind.ROLLBACK:
            models.pop()
        else:
            models.append(switch.previous)
    return models[-1] if models else None


def ask_promotion(model: TrainedModel, by: User | None, reason: str = "") -> Switch:
    if not reason.strip() and (why := objection(model)):
        raise Refused(f"{why} Give a reason to promote it.")
    return _ask(Switch.Kind.PROMOTION, model, by, reason.strip())


def ask_rollback(model: TrainedModel, by: User | None) -> Switch:
    """The model is named, so that a second click cannot go back twice."""
    if model != rollback_target() and model != active_model():
        raise Refused(f"{model} is not the model that the active one replaced.")
    return _ask(Switch.Kind.ROLLBACK, model, by)


def withdraw() -> None:
    Switch.objects.exclude(state__in=Switch.MADE).delete()


def note_shipped() -> None:
    """Enter this release's model. If it is new it takes over, unless an admin has chosen one."""
    active = active_model()
    with transaction.atomic():
        shipped, new = shipped_model()
        promoted = active.switches.filter(kind=Switch.Kind.PROMOTION, state__in=Switch.MADE)
        waiting = Switch.objects.filter(state=Switch.State.WAITING).exclude(
            kind=Switch.Kind.UPGRADE
        )
        if new and active.shipped and not promoted.exists() and not waiting.exists():
            _ask(Switch.Kind.UPGRADE, shipped, None)
        if new:
            keep_files(shipped, classifier.SHIPPED)


@transaction.atomic
def complete(switch: Switch) -> None:
    """Move the one pointer that every worker and page reads."""
    waiting = Switch.objects.filter(pk=switch.pk, state=Switch.State.WAITING)
    if not waiting.update(state=Switch.State.RESCORING, at=timezone.now()):
        return
    TrainedModel.objects.filter(active=True).update(active=False)
    TrainedModel.objects.filter(pk=switch.model_id).update(active=True)
    new, old = switch.model, switch.previous
    summary = {
        "promotion": f"Promoted {new} in place of {old}.",
        "rollback": f"Rolled back from {old} to {new}.",
        "upgrade": f"{new} came with an upgrade and replaced {old}.",
    }[switch.kind]
    if Run.objects.filter(candidate=new, verdict=Verdict.WORSE).exists():
        summary += " It was flagged as worse."
    if switch.reason:
        summary += f" Reason: {switch.reason}"
    record(Topic.MODEL, summary, by=switch.by, model=new.name)


@transaction.atomic
def discard(model: TrainedModel, by: User) -> None:
    """Free a candidate's space. Its run and comparison stay."""
    model.refresh_from_db(from_queryset=TrainedModel.objects.select_for_update())
    if model.shipped or was_active(model) or model.switches.filter(state="waiting").exists():
        raise Refused("Only a candidate that was never promoted can be discarded.")
    record(Topic.MODEL, f"Discarded the candidate {model}.", by=by, model=model.name)
    Prediction.objects.filter(model=model).delete()
    model.delete()


def _ask(kind: Switch.Kind, model: TrainedModel, by: User | None, reason: str = "") -> Switch:
    try:
        with transaction.atomic():
            # First, because it waits for a switch that is just being completed.
            withdraw()
            active = active_model()
            if model == active:
                raise Refused(f"{model} is already the active model.")
            return Switch.objects.create(
                kind=kind, model=model, previous=active, by=by, reason=reason
            )
    except IntegrityError:
        raise Refused("Another change of model was asked for at the same moment.") from None

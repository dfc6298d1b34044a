"""Opening an act's obligations register, and what people enter in it."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from regwatch.accounts.models import User
from regwatch.acts.models import Act
from regwatch.audit.models import Entry
from regwatch.batches import batches
from regwatch.labels.registry import active_model
from regwatch.review.editing import merge, save_edits
from regwatch.review.models import Duty, Register
from regwatch.review.texts import applying
from regwatch.review.upkeep import Upkeep, duty_entry


def register_of(act: Act) -> Register | None:
    """Opened when first asked for, from stored labels. None while the act has no text."""
    if found := Register.objects.filter(act=act).first():
        return found
    if not applying().filter(act=act).exists():
        return None
    with transaction.atomic():
        register, created = Register.objects.get_or_create(act=act)
        if created:
            Upkeep(register).save()
    return register


def outdated() -> QuerySet[Register]:
    """The registers that do not yet reflect today's text, or the active model."""
    todays = applying().filter(act=OuterRef("act")).reverse().values("text_from")[:1]
    registers = Register.objects.annotate(todays=Subquery(todays)).filter(todays__isnull=False)
    return registers.filter(~Q(snapshot_id=F("todays")) | ~Q(model=active_model()))


@transaction.atomic
def enter(seen: Mapping[int, int], values: Mapping[str, Any], by: User) -> list[str]:
    """Set these fields on the duties, given as {id: the revision seen}.

    Returns a sentence for each value that was not set because another edit came first.
    """
    refused = []
    for ids in batches(sorted(seen)):
        duties = Duty.objects.filter(pk__in=ids).order_by("pk").select_for_update(of=["self"])
        duties = duties.select_related("owner", "statement")
        edited, entries = [], []
        for duty in duties.prefetch_related("register__act", "register__model"):
            outcome = merge(duty, values, seen[duty.pk], by)
            refused += [f"{duty.reference}: {sentence}" for sentence in outcome.refused]
            if outcome.done:
                if duty.status == Duty.State.REVIEWED:
                    duty.previous = None
                edited.append(duty)
                entries.append(duty_entry(duty, " ".join(outcome.done), by))
        save_edits(Duty.objects, edited, [*values, "previous"])
        Entry.objects.bulk_create(entries)
    return refused

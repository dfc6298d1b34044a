"""Deciding what to do about changes."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Q

from regwatch.accounts.models import User
from regwatch.audit.models import Entry
from regwatch.audit.trail import Topic, entry
from regwatch.batches import batches
from regwatch.reports.models import Change, Report
from regwatch.review.editing import merge, save_edits
from regwatch.review.models import CLOSED, Note, Status, Triage


class Superseded(Exception):
    """The report is no longer the record of the change. The message says what to do."""


def with_status(status: str) -> Q:
    """A condition on changes."""
    return Q(triage__status=status) | (Q(triage=None) if status == Status.OPEN else Q())


@transaction.atomic
def decide(seen: Mapping[int, int], values: Mapping[str, Any], note: str, by: User) -> list[str]:
    """Set these fields on the changes, given as {id: the revision seen}, and add the note.

    Returns a sentence for each value that was not set because someone else's came first.
    """
    refused = []
    for ids in batches(sorted(seen)):
        changes = Change.objects.filter(pk__in=ids)
        # Locked, so that nothing is decided on a report after its triage has been carried over.
        reports = Report.objects.filter(pk__in=changes.values("report")).order_by("pk")
        if len(reports.select_for_update()) != reports.current().count():
            raise Superseded(
                "This report is not the current record of these changes, so nothing was saved."
                " Open the act’s timeline to find the report that is."
            )
        Triage.objects.bulk_create(
            (Triage(change_id=pk) for pk in changes.values_list("pk", flat=True)),
            ignore_conflicts=True,
        )
        rows = Triage.objects.filter(change__in=ids).order_by("change")
        rows = rows.select_related("owner", "change__old", "change__new")
        edited, notes, entries = [], [], []
        for row in rows.prefetch_related("change__report__act", "change__report__model"):
            outcome = merge(row, values, seen[row.change_id], by)
            refused += [f"{row.change.citation}: {sentence}" for sentence in outcome.refused]
            if outcome.done:
                edited.append(row)
            if note:
                notes.append(Note(triage=row, by=by, text=note))
                outcome.done.append(f"Note: {note}")
            if outcome.done:
                entries.append(_entry(row.change, " ".join(outcome.done), by))
        save_edits(Triage.objects, edited, values)
        Note.objects.bulk_create(notes)
        Entry.objects.bulk_create(entries)
    return refused


def carry_over(superseded: Report, fresh: Report) -> None:
    """Copy triage to the changes of a report that covers part of the same span.

    A change that is now split over two reports keeps its owner, due date and notes in both,
    but is to be assessed again, as neither half is what was decided on. Triage already on the
    fresh report stays.
    """
    decided = Triage.objects.filter(change__report=superseded)
    decided = decided.select_related("change").prefetch_related("notes").order_by("change")
    same: dict[str, list[Triage]] = defaultdict(list)
    sharing: dict[tuple[str, int | None], list[Triage]] = defaultdict(list)
    for triage in decided:
        same[triage.change.key].append(triage)
        for end in _ends(triage.change):
            sharing[end].append(triage)
    for change in fresh.changes.filter(triage=None) if same else ():
        exact = same.get(change.key, [])
        found = exact or [triage for end in _ends(change) for triage in sharing.get(end, [])]
        if not found:
            continue
        # The same words may change in several places.
        source = min(found, key=lambda triage: triage.change.citation != change.citation)
        certain = bool(exact) and (len(exact) == 1 or source.change.citation == change.citation)
        status = source.status if certain or source.status not in CLOSED else Status.ASSESSING
        copy = Triage.objects.create(
            change=change, status=status, owner_id=source.owner_id, due=source.due
        )
        Note.objects.bulk_create(
            Note(triage=copy, by_id=note.by_id, text=note.text, created=note.created)
            for note in source.notes.all()
        )
        summary = f"Carried over from the report on {superseded}, as “{Status(status).label}”."
        _entry(change, summary, None).save()


def _ends(change: Change) -> list[tuple[str, int | None]]:
    return [end for end in (("old", change.old_id), ("new", change.new_id)) if end[1]]


def _entry(change: Change, summary: str, by: User | None) -> Entry:
    report = change.report
    sides = (("Before", change.old, change.old_label), ("After", change.new, change.new_label))
    return entry(
        Topic.TRIAGE,
        summary,
        by=by,
        act=report.act.identifier if report.act else "",
        version=str(report),
        citation=change.citation,
        text="\n".join(f"{when} ({label}): {side.text}" for when, side, label in sides if side),
        model=str(report.model),
        subject=f"change:{change.pk}",
    )

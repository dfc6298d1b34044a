"""Deleting an uploaded comparison, with its files and every sentence that only they held."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet

from regwatch.acts.models import Snapshot, Statement
from regwatch.batches import batches
from regwatch.jobs.models import Job
from regwatch.jobs.queue import Later, commit, task
from regwatch.jobs.report import report
from regwatch.jobs.requests import compare_requested, explain
from regwatch.jobs.retrain import retrain
from regwatch.labels.models import Correction
from regwatch.reports.models import Change, Report

# These hold the ids of statements before they save the rows that use them.
_HOLDING = [each.name for each in (report, compare_requested, explain, retrain)]


@transaction.atomic
def delete_upload(upload: Report) -> None:
    """Without its owner nobody can open it, so it is gone from the site before the job runs."""
    Report.objects.filter(pk=upload.pk).update(requested_by=None)
    erase_upload.enqueue(upload.pk)


@task("erase-upload")
def erase_upload(report_id: int) -> None:
    upload = Report.objects.filter(pk=report_id, kind=Report.Kind.UPLOAD).first()
    if upload is None:
        return
    with commit():
        if Job.objects.running().filter(task__in=_HOLDING).exists():
            raise Later(timedelta(seconds=10))
        held = {pk for sides in upload.changes.values_list("old", "new") for pk in sides if pk}
        held |= _affected(upload.changes.all())
        Snapshot.objects.filter(pk__in=[upload.old_snapshot_id, upload.new_snapshot_id]).delete()
        for ids in batches(held - _affected(Change.objects.all())):
            unused = Statement.objects.filter(
                pk__in=ids, parts=None, changes_from=None, changes_to=None
            )
            unused.exclude(pk__in=Correction.objects.values("statement")).delete()


def _affected(changes: QuerySet[Change]) -> set[int]:
    """Statements that these list as untouched duties. No foreign key protects them."""
    lists = changes.exclude(affected=[]).order_by().values_list("affected", flat=True)
    return {pk for listed in lists for pk, _ in listed}

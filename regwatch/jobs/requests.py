"""Work that a reader asks for and waits on, since views never classify."""

from django.db import transaction

from regwatch.accounts.models import User
from regwatch.acts.models import Snapshot, Statement, Version
from regwatch.acts.store import document_of, new_snapshot
from regwatch.jobs.queue import URGENT, commit, current_job, task
from regwatch.labels.models import Explanation, TrainedModel
from regwatch.labels.registry import active_model, loaded
from regwatch.labels.tally import recount
from regwatch.law.changes import DifferentActs
from regwatch.law.document import UnreadableDocument
from regwatch.reports.building import Findings, pair, texts_by_format
from regwatch.reports.models import Report

COMPARE_ATTEMPTS = 2


@transaction.atomic
def request_comparison(
    old: Version, new: Version, user: User, *, old_text: Snapshot | None = None
) -> Report:
    """The report between two versions that have `text_from`. It may still be waiting.

    `old_text` starts it from an earlier issue of the old version.
    """
    olds, news = (texts_by_format(list(v.snapshots.all())) for v in (old, new))
    before, after = pair({old_text.format: old_text} if old_text else olds, news)
    usable = Report.objects.filter(state__in=[Report.State.READY, Report.State.WAITING])
    if found := usable.filter(old_snapshot=before, new_snapshot=after).first():
        return found
    report = Report.objects.create(
        kind=Report.Kind.REQUESTED,
        act_id=new.act_id,
        title=new.act.title,
        old_version=old,
        new_version=new,
        old_snapshot=before,
        new_snapshot=after,
        old_name=old.name,
        new_name=new.name,
        requested_by=user,
    )
    compare_requested.enqueue(report.pk)
    return report


def request_upload(old_name: str, old: bytes, new_name: str, new: bytes, user: User) -> Report:
    before, after = new_snapshot(old), new_snapshot(new)
    with transaction.atomic():
        before.save()
        after.save()
        report = Report.objects.create(
            kind=Report.Kind.UPLOAD,
            old_snapshot=before,
            new_snapshot=after,
            old_name=old_name,
            new_name=new_name,
            requested_by=user,
        )
        compare_requested.enqueue(report.pk)
    return report


@task("compare", priority=URGENT)
def compare_requested(report_id: int) -> None:
    if (report := Report.objects.filter(pk=report_id, state=Report.State.WAITING).first()) is None:
        return
    # One reader's files must not keep crashing a worker, and every poll with it, for ever.
    if (job := current_job.get()) and job.failures >= COMPARE_ATTEMPTS:
        _fail(report, f"The comparison failed. {job.error}")
        return
    try:
        for name, snapshot in (
            (report.old_name, report.old_snapshot),
            (report.new_name, report.new_snapshot),
        ):
            try:
                document_of(snapshot, accepted=report.kind != Report.Kind.UPLOAD)
            except UnreadableDocument as error:
                raise UnreadableDocument(f"{name}: {error}") from error
        findings = Findings(report)
    except (UnreadableDocument, DifferentActs) as error:
        _fail(report, str(error))
        return
    with commit():
        # Saving must not give an upload back to an owner who has deleted it meanwhile.
        report.refresh_from_db(
            fields=["requested_by"], from_queryset=Report.objects.select_for_update()
        )
        findings.save()


def _fail(report: Report, problem: str) -> None:
    with commit():
        Report.objects.filter(pk=report.pk).update(state=Report.State.FAILED, problem=problem)


@transaction.atomic
def request_explanation(statement: Statement, model: TrainedModel) -> Explanation:
    """Its `words` are None until the job has run."""
    explanation, created = Explanation.objects.get_or_create(statement=statement, model=model)
    if created:
        explain.enqueue(explanation.pk)
    return explanation


@task("explain", priority=URGENT)
def explain(explanation_id: int) -> None:
    if (explanation := Explanation.objects.filter(pk=explanation_id).first()) is None:
        return
    words = loaded(explanation.model).explain(explanation.statement.text)
    with commit():
        Explanation.objects.filter(pk=explanation.pk).update(words=words)


@task("recount")
def recount_statement(statement_id: int) -> None:
    """Bring a correction into the tallies of the versions that hold the statement."""
    key = Statement.objects.filter(pk=statement_id).values("fingerprint")
    holding = Version.objects.filter(placements__provision__parts__statement__fingerprint__in=key)
    for pk in list(holding.values_list("pk", flat=True).order_by().distinct()):
        with commit():
            # Its act may have been removed meanwhile, or another model have taken over.
            for version in Version.objects.filter(pk=pk):
                recount(version, active_model())

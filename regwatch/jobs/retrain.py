"""A training run, from being asked for to its candidate. The active model is left alone."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from pathlib import Path

from celery.worker import state as worker
from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

import classifier
from classifier.dataset import LABELLED
from classifier.examples import Example
from classifier.files import Row
from classifier.gensim_build import MISSING, has_gensim
from regwatch.accounts.models import User
from regwatch.audit.trail import Topic, record
from regwatch.jobs.impact import Stored
from regwatch.jobs.queue import BACKGROUND, LeaseLost, commit, task
from regwatch.jobs.rescore import classify_more
from regwatch.labels.models import TrainedModel
from regwatch.labels.registry import active_model, folder_of, register
from regwatch.training import corrections
from regwatch.training.models import Flip, Run, Upload
from regwatch.training.options import Options
from regwatch.training.orders import CANDIDATE, Order, Outcome
from regwatch.training.process import TrainingFailed, train_apart
from regwatch.training.switching import Refused

STOPPED = "Its worker stopped before it was done."


class _Ended(Exception):
    """The run was cancelled."""


def start(options: Options, origin: str, by: User | None = None, rows: Sequence[Row] = ()) -> Run:
    if options.architecture and not (rows or has_dataset()):
        raise Refused(
            "A full run needs a labelled file, or the data set that `regwatch dataset` rebuilds."
        )
    if options.needs_gensim and not has_gensim():
        raise Refused(MISSING)
    try:
        with transaction.atomic():
            run = Run.objects.create(
                choices=asdict(options), origin=origin, by=by, last_correction=corrections.newest()
            )
            if rows:
                Upload.objects.create(run=run, rows=[(row.text, row.label) for row in rows])
            record(Topic.MODEL, f"{run} was started {origin}. {options}.", by=by)
            retrain.enqueue(run.pk, lane="training")
    except IntegrityError:
        raise Refused("A run is already under way. Wait for it, or cancel it.") from None
    return run


@transaction.atomic
def cancel(run: Run, by: User | None) -> None:
    """The worker sees it within a second, and kills the training process."""
    problem = f"Cancelled by {by}." if by else "Cancelled."
    if Run.objects.filter(pk=run.pk).end(Run.State.CANCELLED, problem):
        record(Topic.MODEL, f"{run} was cancelled.", by=by)


def has_dataset() -> bool:
    return Path(settings.DATASET, LABELLED).is_file()


@task("retrain-when-due", priority=BACKGROUND, every=timedelta(minutes=1))
def retrain_when_due(_: int) -> None:
    new = corrections.since_last_run()
    if 0 < settings.RETRAIN_AFTER <= new and not Run.objects.open().exists():
        start(Options(), f"after {new} new corrections")


@task("retrain", queue="training")
def retrain(run_id: int) -> None:
    this = Run.objects.filter(pk=run_id)
    # Runs take turns, so anything in here is left from one that was killed.
    folder = Path(settings.HOME, "training")
    shutil.rmtree(folder, ignore_errors=True)
    try:
        waiting, parent = this.filter(state=Run.State.WAITING), active_model()
        if not waiting.write([f"The active model is {parent}."], state="running", parent=parent):
            # Not started again: whatever killed the worker might well kill the next.
            raise TrainingFailed(STOPPED)
        folder.mkdir()
        _train(this.get(), parent, folder)
    except (TrainingFailed, classifier.DamagedModel) as error:
        _fail(run_id, str(error))
    except _Ended, LeaseLost:
        _fail(run_id, STOPPED)
    except Exception as error:
        _fail(run_id, f"{type(error).__name__}: {error}")
        raise
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        Upload.objects.filter(run=run_id).delete()


@transaction.atomic
def _fail(run_id: int, problem: str) -> None:
    """A run that has already ended keeps its ending."""
    if Run.objects.filter(pk=run_id).end(Run.State.FAILED, problem):
        record(Topic.MODEL, f"Run {run_id} failed. {problem}")


def _train(run: Run, parent: TrainedModel, folder: Path) -> None:
    stored = Stored()
    while classify_more(parent):
        pass
    uploaded = Upload.objects.filter(run=run).values_list("rows", flat=True).first() or []
    earlier = Run.objects.filter(candidate=parent).first()
    order = Order(
        options=run.options,
        parent=str(folder_of(parent)),
        parent_learnt=earlier.digests if earlier else [],
        parent_rules=[*earlier.rules, *earlier.inherited_rules] if earlier else [],
        corrections=[Example.labelled(row.text, row.label) for row in corrections.rows()],
        uploaded=[Example.labelled(text, label) for text, label in uploaded],
        stored=list(stored.texts.values()),
        dataset=str(settings.DATASET) if has_dataset() else "",
        general_vectors=settings.GENERAL_VECTORS,
    )
    outcome = train_apart(order, folder, partial(_beat, run))
    _keep(run, parent, outcome, stored, folder / CANDIDATE)


def _beat(run: Run, done: float, lines: list[str]) -> None:
    # A worker that is asked to stop would otherwise wait for the whole run.
    stopping = worker.should_stop is not None or worker.should_terminate is not None
    if stopping or not Run.objects.open().filter(pk=run.pk).write(lines, progress=done):
        raise _Ended


def _keep(run: Run, parent: TrainedModel, outcome: Outcome, stored: Stored, folder: Path) -> None:
    """All of the result in one transaction, or none of it."""
    after = dict(zip(stored.texts, outcome.predictions, strict=False))
    flips = stored.flips(run, parent, after)
    findings = {
        "grounds": outcome.grounds,
        "notes": outcome.notes,
        "rules": [asdict(rule) for rule in outcome.rules],
        "inherited": [asdict(rule) for rule in outcome.inherited],
        "trials": [asdict(trial) for trial in outcome.trials],
        "learnt_without_file": outcome.learnt_without_file,
        "compared": len(stored.texts),
        "stored": stored.total,
        "alerts": stored.alerts(parent, after),
    }
    # The run's number tells a candidate from a parent whose weights it kept.
    name = f"{classifier.describe(folder).name}-run{run.pk}"
    with commit():
        candidate = register(name, folder)
        if (
            not Run.objects.open()
            .filter(pk=run.pk)
            .write(
                [*outcome.grounds, f"The candidate is {name}."],
                state=Run.State.DONE,
                progress=1,
                ended=timezone.now(),
                candidate=candidate,
                verdict=outcome.verdict,
                learnt=outcome.learnt,
                findings=findings,
            )
        ):
            raise _Ended
        Flip.objects.bulk_create(flips, batch_size=5000)
        summary = f"{run} made the candidate {name}. {' '.join(outcome.grounds)}"
        record(Topic.MODEL, summary, model=name)

"""Claiming due jobs and running them under a lease."""

import importlib
import logging
import pkgutil
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from functools import cache

from django.conf import settings
from django.db import Error, IntegrityError, connection, transaction
from django.utils import timezone

from regwatch import jobs
from regwatch.jobs.models import Job, JobQuerySet
from regwatch.jobs.queue import TASKS, Later, LeaseLost, Task, current_job

logger = logging.getLogger(__name__)


@cache
def tasks() -> dict[str, Task]:
    """Every task, each declared in the module of this package that does its work."""
    for module in pkgutil.iter_modules(jobs.__path__, f"{jobs.__name__}."):
        importlib.import_module(module.name)
    return TASKS


def schedule_repeating() -> None:
    repeating = {name for name, task in tasks().items() if task.every}
    present = Job.objects.filter(task__in=repeating, subject=0).values_list("task", flat=True)
    for name in repeating.difference(present):
        tasks()[name].enqueue()


def run_next(candidates: JobQuerySet) -> bool:
    """Run the most urgent of these jobs that is due. False if there was none."""
    _recover_abandoned()
    job = _claim(candidates)
    if job is None:
        return False
    token = current_job.set(job)
    try:
        with _renewing(job):
            tasks()[job.task].run(job.subject)
    except LeaseLost:
        logger.warning("Job %s was taken over by another worker", job)
    except Later as later:
        _release(job, wait=later.wait)
    except Exception as error:
        logger.exception("Job %s failed", job)
        if connection.connection and not connection.is_usable():
            connection.close()
        _release(job, error=f"{type(error).__name__}: {error}")
    except KeyboardInterrupt:
        _release(job, wait=timedelta())
        raise
    else:
        _release(job)
    finally:
        current_job.reset(token)
    return True


def drain(*wanted: Task) -> None:
    """Do these tasks' due jobs here, and wait for those that a worker is doing."""
    candidates = Job.objects.filter(task__in=[task.name for task in wanted])
    while True:
        if run_next(candidates):
            continue
        if not (candidates.due() | candidates.running()).exists():
            return
        time.sleep(0.1)


def _claim(candidates: JobQuerySet) -> Job | None:
    busy = Job.objects.running().exclude(lane="").values("lane")
    for job in candidates.due().exclude(lane__in=busy).order_by("priority", "due", "pk")[:10]:
        # The constraint refuses it if another worker has just entered the lane.
        with suppress(IntegrityError), transaction.atomic():
            lease = uuid.uuid4()
            row = Job.objects.due().filter(pk=job.pk)
            if row.update(state=Job.State.RUNNING, lease=lease, lease_ends=_lease_end()):
                job.lease = lease
                return job
    return None


def _recover_abandoned() -> None:
    abandoned = Job.objects.running().filter(lease_ends__lt=timezone.now())
    for job in abandoned:
        with transaction.atomic():
            # One that is locked is in the middle of a commit, so its worker is alive.
            if abandoned.select_for_update(skip_locked=True).filter(pk=job.pk).first():
                # At once the first times; a job that keeps killing its worker backs off.
                wait = timedelta() if job.failures < 2 else None
                _release(job, error="Its worker stopped before it was done.", wait=wait)


@transaction.atomic
def _release(held: Job, *, error: str = "", wait: timedelta | None = None) -> None:
    job = Job.objects.select_for_update().filter(pk=held.pk, lease=held.lease).first()
    if job is None:
        return
    task, now = tasks()[job.task], timezone.now()
    job.error = error.replace("\0", "")
    job.failures = job.failures + 1 if error else 0
    if error and wait is None:
        wait = min(timedelta(seconds=5 * 2 ** min(job.failures, 10)), task.every or timedelta.max)
    elif wait is None:
        job.last_done = now
        wait = None if job.subject else task.every
    times = [when for when in (job.again, None if wait is None else now + wait) if when]
    if not times:
        job.delete()
        return
    given_up = task.attempts is not None and job.failures >= task.attempts and not job.again
    job.state = Job.State.FAILED if given_up else Job.State.WAITING
    job.due = min(times)
    job.again = job.lease = job.lease_ends = None
    job.save()


@contextmanager
def _renewing(job: Job) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        while not done.wait(settings.JOB_LEASE_SECONDS / 4):
            # The database may be restarting; `commit()` finds out if that cost the lease.
            with suppress(Error):
                Job.objects.filter(pk=job.pk, lease=job.lease).update(lease_ends=_lease_end())
            connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)

"""Asking for work. The database is the queue of record; a Celery message is only a nudge.

Every task may run twice or die halfway, so it writes through `commit()` and leaves
the next run something to recognise.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from regwatch.jobs.models import Job

logger = logging.getLogger(__name__)

URGENT, NORMAL, BACKGROUND = 0, 5, 9

TASKS: dict[str, Task] = {}
current_job: ContextVar[Job | None] = ContextVar("current_job", default=None)


class LeaseLost(Exception):
    """The job was given to another worker, so this one must write nothing more."""


class Later(Exception):
    """Raised by a task to be run again after a wait. It does not count as a failure."""

    def __init__(self, wait: timedelta) -> None:
        self.wait = wait


@dataclass(frozen=True)
class Task:
    name: str
    run: Callable[[int], None]
    queue: str
    priority: int
    every: timedelta | None
    attempts: int | None

    def enqueue(
        self,
        subject: int = 0,
        *,
        priority: int | None = None,
        lane: str = "",
        wait: timedelta = timedelta(),
    ) -> None:
        """Have it run once more, starting after the caller's transaction has committed."""
        due = timezone.now() + wait
        priority = self.priority if priority is None else priority
        with transaction.atomic():
            job, created = Job.objects.select_for_update().get_or_create(
                task=self.name,
                subject=subject,
                defaults={"queue": self.queue, "lane": lane, "priority": priority, "due": due},
            )
            if not created:
                if job.state == Job.State.RUNNING:
                    job.again = min(due, job.again or due)
                else:
                    job.due = min(due, job.due) if job.state == Job.State.WAITING else due
                    job.state, job.lane = Job.State.WAITING, lane
                job.priority = min(priority, job.priority)
                job.save()
            if not wait:
                transaction.on_commit(partial(nudge, self.queue))


def task(
    name: str,
    *,
    queue: str = "default",
    priority: int = NORMAL,
    every: timedelta | None = None,
    attempts: int | None = None,
) -> Callable[[Callable[[int], None]], Task]:
    """Declare a task. The name is stored in the database.

    With `every` it repeats by itself, with subject 0. One that fails is tried again
    at growing intervals: for ever, or until it has had its `attempts`.
    """

    def declare(run: Callable[[int], None]) -> Task:
        TASKS[name] = Task(name, run, queue, priority, every, attempts)
        return TASKS[name]

    return declare


@contextmanager
def commit() -> Iterator[None]:
    """A transaction that, within a job, is entered only while the job's lease is held."""
    with transaction.atomic():
        job = current_job.get()
        # An update, because its row lock keeps the lease ours until the transaction ends.
        if job and not Job.objects.filter(pk=job.pk, lease=job.lease).update(lease=F("lease")):
            raise LeaseLost(str(job))
        yield


def nudge(queue: str) -> None:
    from celery.exceptions import OperationalError  # slow to import, and most commands need none

    from regwatch.celery import app

    try:
        with app.connection_for_write(transport_options={"max_retries": 0}) as broker:
            app.send_task(
                "regwatch.work", [queue], queue=queue, expires=30, retry=False, connection=broker
            )
    except OperationalError as error:
        logger.warning("The broker cannot be reached, so work waits for the next beat: %s", error)

"""A whole round of checks, done in the calling process."""

from dataclasses import dataclass

from django.utils import timezone

from regwatch.acts.models import Act, Event, Search, Version
from regwatch.jobs.deliver import deliver_now
from regwatch.jobs.discover import discover
from regwatch.jobs.health import failing_acts, failing_searches, tell
from regwatch.jobs.models import Job
from regwatch.jobs.poll import POLLS
from regwatch.jobs.rescore import catch_up
from regwatch.jobs.runner import drain, tasks
from regwatch.jobs.watch import check_now


@dataclass(frozen=True)
class Round:
    acts: int
    new_texts: int
    events: list[Event]
    problems: list[str]


def run_round(*, sweep: bool = False) -> Round:
    """Returns when the fetches, reports and emails that follow are done, here or by a worker."""
    catch_up()
    texts = Version.objects.filter(state=Version.State.STORED)
    texts_before = texts.count()
    last_event = Event.objects.order_by("pk").last()

    check_now(Act.objects.all(), sweep=sweep)
    for search in Search.objects.values_list("pk", flat=True):
        discover.enqueue(search)
    work = [task for task in tasks().values() if task.queue == "default" and not task.every]
    names = [task.name for task in (*POLLS.values(), *work)]
    crashed = Job.objects.filter(task__in=names, state=Job.State.WAITING).exclude(error="")
    crashed.update(due=timezone.now())
    drain(*POLLS.values(), *work)
    tell.enqueue()
    drain(tell)
    deliver_now()

    events = Event.objects.filter(history=False, pk__gt=last_event.pk if last_event else 0)
    return Round(
        acts=Act.objects.filter(watched=True).count(),
        new_texts=texts.count() - texts_before,
        events=list(events.select_related("act", "version").order_by("pk")),
        problems=[
            *failing_acts(),
            *failing_searches(),
            *(f"The job “{job.task}” failed: {job.error}" for job in crashed[:1]),
        ],
    )

"""Whether monitoring is working, and telling people when it stops and starts again."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any
from uuid import uuid4

from django.db.models import Count, Max, Min, Q
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.utils.timesince import timesince

from regwatch.acts.models import Act, Event, Search, Version
from regwatch.acts.models.acts import GRACE
from regwatch.alerts.announce import announce
from regwatch.alerts.models import Email
from regwatch.jobs.locking import commit_to
from regwatch.jobs.models import Job
from regwatch.jobs.queue import BACKGROUND, task
from regwatch.law.identifiers import Source

FAILURES_BEFORE_TELLING = 3


@dataclass(frozen=True)
class PublisherHealth:
    name: str
    acts: int
    failing: int
    last_check: datetime | None


@dataclass(frozen=True)
class Health:
    problems: list[str]
    publishers: list[PublisherHealth]

    @property
    def healthy(self) -> bool:
        return not self.problems

    def as_dict(self) -> dict[str, Any]:
        publishers = [
            {**asdict(each), "last_check": each.last_check and each.last_check.isoformat()}
            for each in self.publishers
        ]
        return {"healthy": self.healthy, "problems": self.problems, "publishers": publishers}


def health() -> Health:
    """Worked out from the database by whoever asks, since a dead worker cannot report itself."""
    rows = (
        Act.objects.filter(watched=True)
        .values("source")
        .annotate(
            acts=Count("pk"),
            failing=Count("failing_since"),
            last_check=Max("checked"),
            due=Min("check_due"),
        )
        .order_by("source")
    )
    publishers = [
        PublisherHealth(Source(row["source"]).label, row["acts"], row["failing"], row["last_check"])
        for row in rows
    ]
    problems = _stalled([(row["due"], row["last_check"]) for row in rows])
    if any(publisher.failing for publisher in publishers):
        problems += failing_acts()
    return Health(problems + failing_searches() + _failing_jobs() + _failing_mail(), publishers)


def failing_acts() -> list[str]:
    failing = Act.objects.filter(watched=True, failing_since__isnull=False).order_by("pk")
    return [
        f"Checks of {_named(acts)} are failing. {acts[0].problem}"
        for acts in _by_source(list(failing))
    ]


def failing_searches() -> list[str]:
    failing = Search.objects.exclude(problem="").defer("seen")[:3]
    return [f"The search “{search}” is failing. {search.problem}" for search in failing]


def _failing_mail() -> list[str]:
    """One refused address is shown beside its email; this is for a mail server that takes none."""
    if waiting := Email.objects.failing().filter(state=Email.State.QUEUED).count():
        return [f"{waiting} email{pluralize(waiting)} could not be sent, and will be tried again."]
    # A server that will not relay for us says so as a final refusal of each address.
    refused = Email.objects.filter(state=Email.State.REFUSED).aggregate(at=Max("created"))["at"]
    if refused and not Email.objects.filter(state=Email.State.SENT, sent__gte=refused).exists():
        return ["The mail server refused the last email. An admin can try it again or give up."]
    return []


def _failing_jobs() -> list[str]:
    tasks = Job.objects.failing().filter(queue="default").values_list("task", flat=True)
    if names := sorted(set(tasks)):
        return [f"Background work keeps failing ({', '.join(names)}). The log has the cause."]
    return []


def _stalled(publishers: list[tuple[datetime, datetime | None]]) -> list[str]:
    late = timezone.now() - GRACE
    # A long run of checks is late but alive, and keeps its last check recent.
    waiting = [due for due, last_check in publishers if max(due, last_check or due) < late]
    # Another try at a missing text can wait for the next `regwatch poll`, where there is no worker.
    retries = Q(task="fetch", subject__in=Version.objects.filter(misses__gt=0).values("pk"))
    jobs = Job.objects.filter(queue="default").aggregate(
        due=Min("due", filter=Q(state=Job.State.WAITING, due__lt=late) & ~Q(subject=0) & ~retries),
        alive=Max("lease_ends"),
    )
    if jobs["due"] and not (jobs["alive"] and jobs["alive"] > late):
        # Between two jobs of a long backlog none is running, but the repeating ones are on time.
        on_time = Job.objects.filter(queue="default", last_done__gt=late)
        waiting += [] if on_time.exists() else [jobs["due"]]
    if not waiting:
        return []
    return [
        f"Checks are {timesince(min(waiting), depth=1)} overdue, so changes may be going "
        "unnoticed. See that the worker and the scheduler are running."
    ]


def take_stock(act_id: int) -> None:
    """Sum up the act's failing checks and fetches. The caller holds its row's lock."""
    act = Act.objects.get(pk=act_id)
    version = act.versions.filter(failing=True).order_by("-misses").first()
    act.problem = act.check_problem or (f"Version {version}: {version.problem}" if version else "")
    act.failures = max(act.check_failures, version.misses if version else 0)
    act.failing_since = (act.failing_since or timezone.now()) if act.problem else None
    act.save(update_fields=["problem", "failures", "failing_since"])


@task("tell", priority=BACKGROUND)
def tell(_: int) -> None:
    """One notice for all the acts that have begun to fail, and one for all that have recovered."""
    began = Q(outage=None, failures__gte=FAILURES_BEFORE_TELLING)
    ended = Q(outage__isnull=False, failing_since=None)
    with commit_to(Act.objects.filter(began | ended, watched=True)) as changed:
        for acts in _by_source([act for act in changed if not act.outage_id]):
            event = _event(Event.Kind.FAILING, acts, "are failing, so changes may go unnoticed")
            Act.objects.filter(pk__in=[act.pk for act in acts]).update(outage=event)
        for acts in _by_source([act for act in changed if act.outage_id]):
            _event(Event.Kind.RECOVERED, acts, "are working again")
            Act.objects.filter(pk__in=[act.pk for act in acts]).update(outage=None)


def _event(kind: Event.Kind, acts: list[Act], happening: str) -> Event:
    event = Event.objects.create(
        key=f"{kind}:{uuid4()}",
        kind=kind,
        act=acts[0] if len(acts) == 1 else None,
        title=f"Checks of {_named(acts)} {happening}.",
        details={
            "source": Source(acts[0].source).label,
            "acts": [act.pk for act in acts],
            "problem": acts[0].problem,
        },
    )
    announce(event)
    return event


def _by_source(acts: list[Act]) -> list[list[Act]]:
    groups = defaultdict(list)
    for act in acts:
        groups[act.source].append(act)
    return list(groups.values())


def _named(acts: list[Act]) -> str:
    others = len(acts) - 1
    more = f" and {others} other act{pluralize(others)}" if others else ""
    return f"{acts[0].identifier}{more} on {Source(acts[0].source).label}"

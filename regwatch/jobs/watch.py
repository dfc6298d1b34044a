"""Starting and stopping the watch on an act, and asking for a check now."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from regwatch.acts.models import Act, Version
from regwatch.jobs.fetch import fetch, request
from regwatch.jobs.models import Job
from regwatch.jobs.poll import POLLS
from regwatch.law.identifiers import InvalidIdentifier, is_fictional, parse, source_of
from regwatch.sources.names import known_as


def identify(text: str) -> str:
    """The act that an identifier, citation, address or common name stands for."""
    known = known_as(text)
    identifier = known.act if known else parse(text)
    if is_fictional(identifier):
        raise InvalidIdentifier(f"{identifier} is fictional, so no publisher has it.")
    return identifier


def watch(text: str) -> Act:
    identifier = identify(text)
    watch_all([identifier])
    return Act.objects.get(identifier=identifier)


@transaction.atomic
def watch_all(identifiers: Collection[str]) -> set[str]:
    """Returns those that were not watched before.

    It needs no publisher: the acts are listed by the next poll, which this asks for.
    """
    Act.objects.bulk_create(
        (Act(identifier=each, source=source_of(each)) for each in sorted(identifiers)),
        ignore_conflicts=True,
    )
    acts, now = Act.objects.filter(identifier__in=identifiers, watched=False), timezone.now()
    locked = acts.select_for_update(no_key=True).order_by("pk")
    started = set(locked.values_list("identifier", flat=True))
    acts.update(watched=True, check_due=now, sweep_due=now)
    for source in sorted(set(map(source_of, started))):
        POLLS[source].enqueue()
    return started


@transaction.atomic
def unwatch(act: Act) -> None:
    """Its texts and reports stay. If it is watched again, what came in between is history."""
    Act.objects.filter(pk=act.pk).update(
        watched=False,
        listed=None,
        marker="",
        check_failures=0,
        check_problem="",
        failures=0,
        problem="",
        failing_since=None,
        outage=None,
    )
    act.versions.filter(state=Version.State.WAITING).delete()
    act.versions.update(failing=False, misses=0)


@transaction.atomic
def check_now(acts: QuerySet[Act], *, sweep: bool = False) -> None:
    """Ask for a check of these acts, and for another try at their missing texts.

    A sweep lists them whatever the feeds say, and reads their current texts again.
    """
    now = timezone.now()
    acts = Act.objects.filter(pk__in=acts.values("pk"), watched=True)
    list(acts.select_for_update(no_key=True).order_by("pk").values("pk"))  # as the jobs lock them
    acts.update(check_due=now, **({"sweep_due": now} if sweep else {}))
    versions = Version.objects.filter(act__in=acts)
    if sweep:
        versions.exclude(reread_due=None).update(reread_due=now)
    retrying = Job.objects.filter(task=fetch.name, due__gt=now).values("subject")
    again = versions.filter(pk__in=retrying)
    # So that the reports of their neighbours wait for them, and do not span them.
    again.filter(state=Version.State.FAILED).update(state=Version.State.WAITING)
    for version in again.select_related("act"):
        request(version, version.act)
    for poll in POLLS.values():
        poll.enqueue()

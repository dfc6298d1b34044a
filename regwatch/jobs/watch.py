"""Starting and stopping the watch on an act, and asking for a check now."""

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


@transaction.atomic
def watch(text: str) -> Act:
    """It needs no publisher: the act is listed by the next poll, which this asks for."""
    identifier = identify(text)
    act, _ = Act.objects.select_for_update(no_key=True).get_or_create(
        identifier=identifier, defaults={"source": source_of(identifier)}
    )
    if not act.watched:
        act.watched, act.check_due, act.sweep_due = True, timezone.now(), timezone.now()
        act.save()
        POLLS[source_of(identifier)].enqueue()
    return act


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
    for version in versions.filter(pk__in=retrying).select_related("act"):
        request(version, version.act)
    for poll in POLLS.values():
        poll.enqueue()

"""Checking the watched acts that are due, one job for each publisher."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Min
from django.template.defaultfilters import pluralize
from django.utils import timezone

from regwatch.acts.models import Act
from regwatch.audit.trail import Topic, record
from regwatch.jobs.health import take_stock, tell
from regwatch.jobs.listings import record_listing
from regwatch.jobs.locking import commit_to
from regwatch.jobs.publishers import back_off, client_for
from regwatch.jobs.queue import URGENT, Later, task
from regwatch.law.identifiers import Source
from regwatch.sources.contract import Checked, Watched
from regwatch.sources.errors import SourceError

# Listings in one run, so that a thousand new acts or a sweep cannot keep the others waiting.
MAX_LISTINGS = {Source.EURLEX: 500, Source.UK: 20}
_AT_LEAST_EVERY = timedelta(minutes=5)


@task("poll-eu", priority=URGENT, every=_AT_LEAST_EVERY)
def poll_eu(_: int) -> None:
    _poll(Source.EURLEX)


@task("poll-uk", priority=URGENT, every=_AT_LEAST_EVERY)
def poll_uk(_: int) -> None:
    _poll(Source.UK)


POLLS = {Source.EURLEX: poll_eu, Source.UK: poll_uk}


def _poll(source: Source) -> None:
    started = timezone.now()
    acts = {act.identifier: act for act in _due(source, started)}
    asked = [Watched(act.identifier, act.marker, act.sweep_due <= started) for act in acts.values()]
    failed = 0
    for identifier, answer in client_for(source).check(asked):
        _record(acts[identifier], answer, started)
        failed += isinstance(answer, SourceError)
    if acts:
        checked = f"{len(acts)} act{pluralize(len(acts))} on {source.label}"
        record(Topic.POLL, f"Checked {checked}; {failed or 'none'} failed.")
        tell.enqueue()
    watched = Act.objects.filter(watched=True, source=source)
    next_due = watched.aggregate(first=Min("check_due"))["first"]
    if next_due and (wait := next_due - timezone.now()) < _AT_LEAST_EVERY:
        raise Later(max(wait, timedelta()))


def _due(source: Source, now: datetime) -> list[Act]:
    # Failing acts go last, and in any order, as a client may give up on the rest.
    acts = list(Act.objects.filter(watched=True, source=source).order_by("check_failures", "?"))
    due = [act for act in acts if act.check_due <= now]
    if not due:
        return []
    listings = [act for act in due if act.sweep_due <= now]
    listings.sort(key=lambda act: (act.check_failures, act.listed is None))
    # Acts that are nearly due come along, so that they keep sharing requests.
    soon = now + settings.POLL_INTERVAL / 2
    quiet = [
        act
        for act in acts
        if act.sweep_due > now and act.check_due <= (now if act.check_failures else soon)
    ]
    return sorted(quiet + listings[: MAX_LISTINGS[source]], key=lambda act: act.check_failures)


def _record(asked: Act, answer: Checked | SourceError, started: datetime) -> None:
    now = timezone.now()
    # Someone who asked for a check while this one was under way is owed a newer answer.
    same = Act.objects.filter(pk=asked.pk, watched=True, check_due=asked.check_due)
    with commit_to(same) as locked:
        if not locked:
            return
        (act,) = locked
        if isinstance(answer, SourceError):
            act.check_failures += 1
            act.check_problem = str(answer)
            act.check_due = now + back_off(act.check_failures, answer, settings.POLL_INTERVAL)
        else:
            if answer.listing and not record_listing(act, answer.listing, started):
                return
            act.check_failures, act.check_problem = 0, ""
            act.marker, act.checked = answer.marker, now
            act.check_due = now + settings.POLL_INTERVAL
        act.save()
        if act.check_problem or act.problem:
            take_stock(act.pk)

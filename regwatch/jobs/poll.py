"""Checking the watched acts that are due, one job for each publisher."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Min, Q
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
_AT_LEAST_EVERY = timedelta(minutes=5)  # it looks for due acts this often, and mostly finds none


@task("poll-eu", priority=URGENT, every=_AT_LEAST_EVERY)
def poll_eu(_: int) -> None:
    _poll(Source.EURLEX)


@task("poll-uk", priority=URGENT, every=_AT_LEAST_EVERY)
def poll_uk(_: int) -> None:
    _poll(Source.UK)


POLLS = {Source.EURLEX: poll_eu, Source.UK: poll_uk}


def _poll(source: Source) -> None:
    watched = Act.objects.filter(watched=True, source=source)
    # Failing acts go last, and in any order, as a client may give up on the rest.
    acts = {act.identifier: act for act in watched.order_by("check_failures", "?")}
    asked = _due(list(acts.values()), MAX_LISTINGS[source])
    swept = {each.act for each in asked if each.relist}
    failed = 0
    for identifier, answer in client_for(source).check(asked):
        _record(acts[identifier], answer, sweeping=identifier in swept)
        failed += isinstance(answer, SourceError)
    if asked:
        checked = f"{len(asked)} act{pluralize(len(asked))} on {source.label}"
        record(Topic.POLL, f"Checked {checked}; {failed or 'none'} failed.")
        tell.enqueue()
    due = watched.aggregate(a=Min("check_due"), b=Min("sweep_due", filter=Q(check_failures=0)))
    next_due = min(filter(None, due.values()), default=None)
    if next_due and (wait := next_due - timezone.now()) < _AT_LEAST_EVERY:
        raise Later(max(wait, timedelta()))


def _due(acts: list[Act], most_listings: int) -> list[Watched]:
    now = timezone.now()
    ready = [act for act in acts if not act.check_failures or act.check_due <= now]
    to_list = [act for act in ready if act.sweep_due <= now]
    to_list.sort(key=lambda act: (act.check_failures, act.listed is not None))
    listed = set(to_list[:most_listings])
    # Acts that are nearly due come along with any that is, so that they keep sharing requests.
    any_due = any(act.listed and act.check_due <= now for act in ready)
    horizon = now + settings.POLL_INTERVAL / 2 if any_due else now
    return [
        Watched(act.identifier, act.marker, relist=act in listed)
        for act in ready
        if act in listed or (act.listed and act.check_due <= horizon)
    ]


def _record(asked: Act, answer: Checked | SourceError, *, sweeping: bool) -> None:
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
            if answer.listing and not record_listing(act, answer.listing, sweeping=sweeping):
                return
            act.check_failures, act.check_problem = 0, ""
            act.marker, act.checked = answer.marker, now
            act.check_due = now + settings.POLL_INTERVAL
        act.save()
        if act.check_problem or act.problem:
            take_stock(act.pk)

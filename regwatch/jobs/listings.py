"""Storing what a publisher lists for an act, and asking for the texts that follow from it."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from regwatch.acts.models import Act, Version
from regwatch.jobs.fetch import request
from regwatch.jobs.notices import record_notices, settle
from regwatch.jobs.queue import NORMAL
from regwatch.jobs.report import report
from regwatch.sources.contract import Listing
from regwatch.sources.uk.metadata import ORIGINALS

# A text may be re-issued with no sign in any feed, so those that bind people are read again.
REREAD_EVERY = timedelta(days=7)


def record_listing(act: Act, listing: Listing, *, sweeping: bool) -> bool:
    """Updates `act`, for the caller to save. False if it is only another act's alias."""
    if listing.act != act.identifier:
        if own := Act.objects.filter(identifier=listing.act).first():
            _merge(act, own)
            return False
        act.identifier = listing.act
    now = timezone.now()
    act.title = listing.title or act.title
    settles = timedelta(seconds=listing.settles_in)
    new, touched = _record_versions(act, listing, now)
    _ask_for_texts(act, new, touched, sweeping=sweeping, settles=settles)
    record_notices(act, listing.notices, now)
    settle.enqueue(act.pk)
    act.listed = act.listed or now
    if sweeping:
        act.sweep_due = now + settings.SWEEP_INTERVAL
    if settles:
        act.sweep_due = min(act.sweep_due, now + settles)
    return True


def _record_versions(act: Act, listing: Listing, now: datetime) -> tuple[set[str], set[str]]:
    """Returns the names of those that are newly listed and have no text, and of those touched."""
    stored = {version.name: version for version in act.versions.all()}
    if any(not version.listed for version in stored.values()):
        report.enqueue(act.pk)  # an imported version may be about to become news
    original = next((name for name in stored if name in ORIGINALS), None)
    new, touched = set(), set()
    for listed in listing.versions:
        name = (listed.id in ORIGINALS and original) or listed.id
        version = stored.get(name) or act.versions.create(name=name, noticed=now)
        facts = {
            "applies_from": version.applies_from or listed.applies_from,
            "published": version.published or listed.published,
            "stamp": listed.stamp or version.stamp,
            "promised": listed.promised,
        }
        if not version.listed:
            facts |= {"listed": True, "news": act.listed is not None}
            if version.state != Version.State.STORED:
                new.add(name)
        elif facts["stamp"] != version.stamp:
            touched.add(name)
        if any(getattr(version, field) != value for field, value in facts.items()):
            act.versions.filter(pk=version.pk).update(**facts)
    return new, touched


def _ask_for_texts(
    act: Act, new: set[str], touched: set[str], *, sweeping: bool, settles: timedelta
) -> None:
    now = timezone.now()
    versions = list(act.versions.filter(listed=True))
    binding = _binding(versions)
    for version in reversed(versions):
        lacks_text = sweeping and version.state != Version.State.STORED
        reread = version.reread_due is not None and version.reread_due <= now
        if version.name in new | touched or lacks_text or reread:
            request(version, act, priority=NORMAL if version in binding else None)
        due = None if reread else version.reread_due
        if version in binding:
            # The publisher's cache may serve the old text for a while after it announces a new one.
            due = now + settles if settles and version.name in touched else due
            due = due or now + REREAD_EVERY
        if due != version.reread_due:
            act.versions.filter(pk=version.pk).update(reread_due=due)


def _binding(versions: list[Version]) -> list[Version]:
    """The latest text that applies today, and every version after it."""
    today = timezone.localdate()
    textless = (Version.State.NO_ENGLISH, Version.State.PDF_ONLY)
    current = [
        position
        for position, version in enumerate(versions)
        if (version.applies_from or today) <= today and version.state not in textless
    ]
    return versions[max(current, default=0) :]


def _merge(alias: Act, own: Act) -> None:
    """Hand an act's watchers to the one that the publisher says it is."""
    if not own.watched:
        Act.objects.filter(pk=own.pk).update(watched=True, check_due=timezone.now())
    alias.subscriptions.exclude(user__in=own.subscriptions.values("user")).update(act=own)
    if alias.versions.exists():  # its reports, and what people decided on them, must stay
        Act.objects.filter(pk=alias.pk).update(watched=False)
    else:
        alias.delete()

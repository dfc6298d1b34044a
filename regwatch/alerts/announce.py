"""Deciding who is alerted to an event, and to which of its changes."""

from collections import defaultdict
from typing import NamedTuple

from django.db import transaction

from regwatch.accounts.models import User
from regwatch.acts.models import Event, Version
from regwatch.alerts.models import Delivery, Subscription, Unheard
from regwatch.alerts.subscriptions import audience
from regwatch.analysis.reading import Group
from regwatch.reports.models import Report


class _Change(NamedTuple):
    key: str
    group: int
    provision: str
    provision_was: str


def announce(event: Event) -> None:
    """Write one delivery for each person it concerns. Call it in the event's own transaction.

    A report of the event must already point to it. Calling it again adds nothing.
    """
    if not _has_admin():
        Unheard.objects.get_or_create(event=event)
    report = _report_of(event)
    changes = _changes_of(report) if report else []
    told = _already_told(report) if report and event.kind != Event.Kind.COMMENCEMENT else {}
    knowing = _knowing_of_repeal(event)
    deliveries = []
    for subscription in audience(event):
        known = told.get(subscription.user_id, set())
        keys = [c.key for c in changes if _wants(subscription, c) and c.key not in known]
        if event.kind == Event.Kind.REPEAL or (report and report.repealed):
            concerned = subscription.user_id not in knowing
        elif report:
            concerned = bool(keys)
        else:
            # Which provisions it touches may be unknown, and whether they hold duties always is.
            concerned = not event.provisions or subscription.covers(*event.provisions)
        if concerned:
            deliveries.append(
                Delivery(
                    user_id=subscription.user_id,
                    event=event,
                    report=report,
                    changes=keys,
                    frequency=subscription.frequency,
                )
            )
        _follow_renumbering(subscription, changes)
    Delivery.objects.bulk_create(deliveries, ignore_conflicts=True)


def announce_unheard() -> None:
    """Tell the first admin what happened while the acts were watched by nobody."""
    if Unheard.objects.exists() and _has_admin():
        for unheard in Unheard.objects.select_related("event").order_by("event"):
            with transaction.atomic():
                announce(unheard.event)
                unheard.delete()


def _has_admin() -> bool:
    return User.objects.admins().exists()


def _report_of(event: Event) -> Report | None:
    if event.kind == Event.Kind.COMMENCEMENT:
        reports = Report.objects.current().filter(kind=Report.Kind.VERSION)
        return reports.filter(new_version=event.version).first()
    return Report.objects.filter(event=event).first()


def _changes_of(report: Report) -> list[_Change]:
    rows = report.changes.filter(minor=False)
    columns = rows.values_list("key", "group", "provision__key", "provision__old_key")
    return [_Change(*row) for row in columns]


def _wants(subscription: Subscription, change: _Change) -> bool:
    if subscription.duties_only and not Group(change.group).is_duty:
        return False
    return subscription.covers(change.provision, change.provision_was or change.provision)


def _already_told(report: Report) -> dict[int, set[str]]:
    """By person, the changes that they had from reports on an overlapping span of versions."""
    if report.kind != Report.Kind.VERSION:
        return {}
    # Current ones too: a spanning report stays current while part of its span is awaited.
    ids = list(Version.objects.filter(act=report.act_id).values_list("pk", flat=True))
    earlier = Delivery.objects.filter(
        report__kind=Report.Kind.VERSION,
        report__old_version__in=ids[: ids.index(report.new_version_id or 0)],
        report__new_version__in=ids[ids.index(report.old_version_id or 0) + 1 :],
    )
    told = defaultdict(set)
    for user, keys in earlier.values_list("user", "changes"):
        told[user].update(keys)
    return told


def _knowing_of_repeal(event: Event) -> set[int]:
    """A repeal is listed first, and its stub comes later. Only advance notice is followed up."""
    earlier = Delivery.objects.filter(event__act=event.act_id, event__kind=Event.Kind.REPEAL)
    today = event.noticed.date()
    ahead = bool(event.applies_from and event.applies_from > today)
    return {
        user
        for user, starts, noticed in earlier.values_list(
            "user", "event__applies_from", "event__noticed"
        )
        if ahead or not starts or starts <= noticed.date()
    }


def _follow_renumbering(subscription: Subscription, changes: list[_Change]) -> None:
    """Someone who follows Article 7 still does when it becomes Article 8."""
    moved = {c.provision for c in changes if c.provision_was in subscription.provisions}
    if new := sorted(moved.difference(subscription.provisions)):
        subscription.provisions += new
        subscription.save(update_fields=["provisions"])

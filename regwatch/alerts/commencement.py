"""Versions that were published ahead of their date, when that date comes."""

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from regwatch.acts.models import Event, Version
from regwatch.alerts.announce import announce
from regwatch.reports.models import Report


def commencing() -> QuerySet[Version]:
    """Those of watched acts that now apply, and that nobody has yet been told do."""
    # By the time it is a given day in UTC, it is that day in London and Brussels too.
    today = timezone.now().date()
    events = Event.objects.filter(version=OuterRef("pk"))
    arrivals = events.filter(kind__in=[Event.Kind.VERSION, Event.Kind.REPEAL])
    told_ahead = arrivals.filter(applies_from__gt=TruncDate("noticed"))
    reports = Report.objects.current().filter(kind=Report.Kind.VERSION, new_version=OuterRef("pk"))
    ahead = Version.objects.filter(
        Exists(reports),
        ~Exists(events.filter(kind=Event.Kind.COMMENCEMENT)),
        act__watched=True,
        applies_from__lte=today,
        applies_from__gt=TruncDate("noticed"),
    )
    # News whose text came only after its date is announced as applying in the first place.
    return ahead.filter(news=False) | ahead.filter(Exists(told_ahead))


def commence(version: Version) -> None:
    event, created = Event.objects.get_or_create(
        key=f"commencement:{version.pk}",
        defaults={
            "kind": Event.Kind.COMMENCEMENT,
            "act_id": version.act_id,
            "version": version,
            "applies_from": version.applies_from,
            "published": version.published,
        },
    )
    if created:
        announce(event)

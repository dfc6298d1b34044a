"""Uploaded files may be a draft or a client's, so only whoever uploaded them sees their text."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from regwatch.accounts.roles import person
from regwatch.acts.models import Part, Statement
from regwatch.reports.models import Change, Report


def reports_for(request: HttpRequest) -> QuerySet[Report]:
    return Report.objects.filter(Q(act__isnull=False) | Q(requested_by=person(request)))


def changes_for(request: HttpRequest) -> QuerySet[Change]:
    mine = Q(report__requested_by=person(request))
    return Change.objects.filter(Q(report__act__isnull=False) | mine)


def shared_statements() -> QuerySet[Statement]:
    """Those that can be corrected: a correction puts the words in the trail, for everyone."""
    this, of_acts = OuterRef("pk"), Change.objects.filter(report__act__isnull=False)
    return Statement.objects.filter(
        Exists(Part.objects.filter(statement=this))
        | Exists(of_acts.filter(old=this))
        | Exists(of_acts.filter(new=this))
    )
